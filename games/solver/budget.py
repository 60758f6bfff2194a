"""What a search may spend: CPU time, or positions where the result must be repeatable."""

import time
from typing import Protocol


class Budget(Protocol):
    def spend(self, positions: int) -> None: ...

    @property
    def spent(self) -> bool: ...


class PositionBudget:
    def __init__(self, positions: int) -> None:
        self.left = positions

    def spend(self, positions: int) -> None:
        self.left -= positions

    @property
    def spent(self) -> bool:
        return self.left <= 0


class CpuBudget:
    def __init__(self, seconds: float) -> None:
        self._deadline = time.thread_time() + seconds

    def spend(self, positions: int) -> None:
        """The clock does the counting."""

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.thread_time()

    @property
    def spent(self) -> bool:
        return self.seconds_left <= 0
