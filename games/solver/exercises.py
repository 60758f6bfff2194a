"""All that can happen in a lesson's small position: which steps keep its goal in reach."""

from collections import defaultdict
from typing import NamedTuple

from games.engine.board import Board, Move, legal_moves, placed_slots, score
from games.engine.cards import Card
from games.solver.lines import after


class Goal(NamedTuple):
    """So many cards placed in all, or this card among them."""

    score: int = 0
    card: Card | None = None
    #: It is only reached by reshuffling at such a board.
    then_reshuffle: bool = False

    def is_met_by(self, board: Board) -> bool:
        if self.card:
            return board.index(self.card) in placed_slots(board)
        return score(board) >= self.score

    def is_reached_at(self, board: Board) -> bool:
        return self.is_met_by(board) and not self.then_reshuffle


def ways_to(goal: Goal, start: Board) -> dict[Board, tuple[Move, ...]]:
    """A shortest line to the goal from each board that has one, of all that can follow."""
    sources = _sources(goal, start)
    ways: dict[Board, tuple[Move, ...]] = {board: () for board in sources if goal.is_met_by(board)}
    queue = list(ways)
    for board in queue:  # The list grows as it is walked.
        for source, move in sources[board]:
            if source not in ways:
                ways[source] = (move, *ways[board])
                queue.append(source)
    return ways


def most_after(goal: Goal, board: Board) -> int:
    """The most cards that can be placed from a board that has no way to the goal."""
    return max(map(score, _sources(goal, board)))


def _sources(goal: Goal, start: Board) -> dict[Board, list[tuple[Board, Move]]]:
    """Each board that can follow, with every move that leads to it."""
    sources: dict[Board, list[tuple[Board, Move]]] = defaultdict(list, {start: []})
    queue = [start]
    for board in queue:
        for move in [] if goal.is_reached_at(board) else legal_moves(board):
            if (moved := after(board, move)) not in sources:
                queue.append(moved)
            sources[moved].append((board, move))
    return sources
