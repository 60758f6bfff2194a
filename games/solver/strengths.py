"""How well and how quickly each kind of bot plays."""

from enum import IntEnum
from random import Random
from typing import Final

from games.engine.play import Step
from games.solver import advice

#: Twice the pace at which a result is held.
QUICKEST_MS: Final = 500
_LONGEST_BEATS: Final = 4
_LOOK_BEATS: Final = 1.5


class Strength(IntEnum):
    NOVICE = 1
    REGULAR = 2
    EXPERT = 3

    @property
    def effort(self) -> advice.Effort:
        return (advice.NOVICE, advice.REGULAR, advice.EXPERT)[self - 1]

    @property
    def beat_ms(self) -> int:
        """The median time that it thinks about a move."""
        return (2000, 1400, 900)[self - 1]


def pause_ms(strength: Strength, step: Step, *, fresh_board: bool, moment: str) -> int:
    """How long a bot takes over a step: mostly a moment, and now and then a long think.

    It looks random, yet the same `moment` gives the same pause in any process.
    """
    beats = min(Random(moment).lognormvariate(0, 0.7), _LONGEST_BEATS)
    if fresh_board or step == "reshuffle":
        beats += _LOOK_BEATS
    return QUICKEST_MS + round(beats * strength.beat_ms)
