"""What a search may spend: CPU time, or positions where the result must be repeatable."""

import time
from typing import Final, Protocol

#: A guess at the positions searched in a second, for use until some have been timed.
_FIRST_GUESS: Final = 1_000_000
_GUESS_SECONDS: Final = 0.01


class Budget(Protocol):
    def spend(self, positions: int) -> None: ...

    @property
    def left(self) -> float:
        """How many more positions it allows. Zero or less when it is spent."""


class PositionBudget:
    def __init__(self, positions: int) -> None:
        self.left = positions

    def spend(self, positions: int) -> None:
        self.left -= positions


class CpuBudget:
    """Seconds of this thread's CPU time, told as positions at the pace so far."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._start, self._positions = seconds, time.thread_time(), 0

    def spend(self, positions: int) -> None:
        self._positions += positions

    @property
    def seconds_left(self) -> float:
        return self._seconds - (time.thread_time() - self._start)

    @property
    def left(self) -> float:
        seconds = time.thread_time() - self._start
        pace = (self._positions + _FIRST_GUESS * _GUESS_SECONDS) / (seconds + _GUESS_SECONDS)
        return (self._seconds - seconds) * pace
