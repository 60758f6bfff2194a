"""What has been found out so far about a finished game."""

from typing import Final, NamedTuple

import msgspec
from msgspec import Struct

from games.models.games import Game
from games.solver.review import Verdict

#: The part of a review that is the solver's own game. Each other part has its round's number.
SOLVER_PART: Final = 0


class Finding(Struct):
    """The stored result of the search of one round."""

    verdict: Verdict
    possible: int
    #: For a missed win: how many steps of the game led to the turning point, and the win from it.
    step: int = 0
    line: list[str] = []
    proved: bool = False


class Findings(NamedTuple):
    solver_line: list[str]
    rounds: list[Finding]


class Progress(Struct):
    done: int
    total: int


def findings_of(game: Game) -> Findings | Progress:
    """`total` is 0 until somebody has asked for the review."""
    results = list(game.review_parts.order_by("number").values_list("result", flat=True))
    if not results or None in results:
        return Progress(len(results) - results.count(None), len(results))
    solver_line, *rounds = results
    return Findings(msgspec.convert(solver_line, list[str]), msgspec.convert(rounds, list[Finding]))
