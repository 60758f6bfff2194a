"""Deals that are proved winnable without a reshuffle, each with a par and a difficulty."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Final, NamedTuple

import numpy as np

from games.engine.board import Board, Move, score
from games.engine.seeds import deal
from games.solver.beam import Beam, descend
from games.solver.budget import PositionBudget
from games.solver.grid import HOMES, grids_of
from games.solver.scoring import fitted_scoring
from games.solver.search import Line, best_line, shortened


class Difficulty(IntEnum):
    GENTLE = 1
    MEDIUM = 2
    TRICKY = 3
    HARD = 4


class Appraisal(NamedTuple):
    seed: str
    line: tuple[Move, ...]
    level: Difficulty

    @property
    def par(self) -> int:
        return len(self.line)


#: It holds two positions in mind, and misjudges each a little.
_WEAK_PLAYER: Final = Beam(width=2, blur=300)
_TRIES: Final = 32
#: The least `ease` of a gentle, a medium and a tricky deal: about the quartiles of those found.
_EASE_FLOORS: Final = (19, 14, 10.5)


def appraise(seed: str) -> Appraisal | None:
    """None unless a win without a reshuffle is found."""
    return find_deal([seed])


def find_deal(seeds: Iterable[str], level: int | None = None) -> Appraisal | None:
    """The first winnable deal of this level, or of any. None if the seeds run out."""
    wanted = None if level is None else Difficulty(level)
    for seed in seeds:
        board = deal(seed)
        if wanted and difficulty(board) != wanted:
            continue
        if (line := par_line(board)).wins:
            return Appraisal(seed, line.moves, wanted or difficulty(board))
    return None


def par_line(board: Board) -> Line:
    """A quick search, and if that wins, a thorough one for a shorter win."""
    line = best_line(board, [500], PositionBudget(120_000))
    return shortened(board, line, 4000, PositionBudget(450_000)) if line.wins else line


def difficulty(board: Board) -> Difficulty:
    placed = ease(board)
    return Difficulty(1 + sum(placed < floor for floor in _EASE_FLOORS))


def ease(board: Board) -> float:
    """The cards that a short-sighted, erratic player places in one round, on average."""
    data = np.tile(grids_of(board), (_TRIES, 1))
    tries = np.arange(_TRIES).repeat(len(HOMES))
    placed = np.full(_TRIES, score(board), np.uint8)
    for level in descend(data, tries, _WEAK_PLAYER, fitted_scoring()):
        np.maximum.at(placed, level.group, level.placed)
    return float(placed.mean())
