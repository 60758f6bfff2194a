"""The best line within one round. Nothing here knows of seeds or reshuffles."""

from collections import deque
from collections.abc import Iterable
from typing import Final, NamedTuple

import numpy as np

from games.engine import play
from games.engine.board import WINNING_SCORE, Board, Move, legal_moves, score, slide
from games.solver.beam import descend
from games.solver.budget import Budget
from games.solver.grid import Ints, grids_of, slot_of
from games.solver.scoring import fitted_scoring

#: What other work costs, counted in the beam's positions.
_LEVEL_COST: Final = 700
_ENGINE_COST: Final = 50
#: The most positions that a complete search holds in memory.
_MAX_EXHAUSTIVE: Final = 300_000


class Line(NamedTuple):
    """Legal moves from some board, and the score that they reach."""

    moves: tuple[Move, ...]
    score: int
    #: No line from that board reaches a higher score: a complete search says so.
    proved_best: bool = False

    @property
    def wins(self) -> bool:
        return self.score == WINNING_SCORE


def better(one: Line, other: Line) -> Line:
    return max(one, other, key=lambda line: (line.score, line.proved_best, -len(line.moves)))


def best_line(board: Board, widths: Iterable[int], budget: Budget) -> Line:
    """Widen the beam until it wins. If none does, try a complete search with what is left."""
    best = Line((), score(board))
    for width in widths:
        if best.wins or budget.spent:
            return best
        line, overflowed = beam_line(board, width, budget)
        best = better(best, line)
        if not overflowed:
            break
    return best if best.wins else better(best, exhaustive_line(board, budget))


def beam_line(board: Board, width: int, budget: Budget) -> tuple[Line, bool]:
    """The best line that one beam finds, and whether a wider beam would have seen more."""
    data = grids_of(board)
    history: list[tuple[Ints, Ints, Ints]] = []
    most_placed, ending, overflowed = score(board), None, False
    for level in descend(data, np.zeros(len(data), np.int64), width, fitted_scoring()):
        grid, _, source, gap = level.moves
        top = int(level.placed.argmax())
        if level.placed[top] > most_placed:
            most_placed = int(level.placed[top])
            ending = len(history), int(grid[top]), int(source[top]), int(gap[top])
        overflowed |= len(level.value) > width
        budget.spend(len(level.value) + _LEVEL_COST)
        if most_placed == WINNING_SCORE or budget.spent:
            break
        kept = level.kept
        history.append((grid.take(kept).astype(np.int32), source.take(kept), gap.take(kept)))

    slides = []
    if ending:
        depth, parent, *last_slide = ending
        slides.append(last_slide)
        for parents, sources, gaps in reversed(history[:depth]):
            slides.append([int(sources[parent]), int(gaps[parent])])
            parent = int(parents[parent])
    return _played(board, reversed(slides)), overflowed


def _played(board: Board, slides: Iterable[list[int]]) -> Line:
    """Turn pairs of cells into moves. The engine makes each one, so no line can be illegal."""
    game, moves = play.Play(board), []
    for source, gap in slides:
        card = game.board[slot_of(source)]
        assert card is not None
        moves.append(Move(card, slot_of(gap)))
        game = play.move(game, *moves[-1])
    return Line(tuple(moves), score(game.board))


def exhaustive_line(board: Board, budget: Budget) -> Line:
    """Try every legal move, breadth first. The line is proved best if the budget lasts."""
    came_from: dict[Board, tuple[Board, Move] | None] = {board: None}
    waiting = deque([board])
    best, best_score = board, score(board)
    while waiting and best_score < WINNING_SCORE:
        if budget.spent or len(came_from) > _MAX_EXHAUSTIVE:
            break
        budget.spend(_ENGINE_COST)
        here = waiting.popleft()
        for move in legal_moves(here):
            there = slide(here, here.index(move.card), move.to)
            if there not in came_from:
                came_from[there] = here, move
                waiting.append(there)
                if (placed := score(there)) > best_score:
                    best, best_score = there, placed

    moves = []
    while step := came_from[best]:
        best, move = step
        moves.append(move)
    return Line(tuple(reversed(moves)), best_score, proved_best=not waiting)
