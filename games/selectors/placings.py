"""The order of a race: final score, then the time at which it was first reached, then moves."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine import play as rules
from games.engine.board import score
from games.models.games import Game


class Result(NamedTuple):
    score: int
    reached_ms: int
    moves: int

    @property
    def order(self) -> tuple[int, int, int]:
        """Lower is better."""
        return -self.score, self.reached_ms, self.moves


def result_of(game: Game) -> Result:
    """Replays the game's log, so keep it out of a transaction."""
    steps = [(action.at_ms, step) for action in game.actions.all() if (step := action.step)]
    times = [0, *(at_ms for at_ms, _ in steps)]
    plays = rules.replay(game.deal.seed, (step for _, step in steps))
    timeline = zip(times, plays, strict=True)
    reached_ms = next(at_ms for at_ms, play in timeline if score(play.board) == game.score)
    return Result(game.score, reached_ms, game.moves)


def rank_of(result: Result, field: Iterable[Result]) -> int:
    """Equal results share a rank, and the next is skipped: 1, 1, 3."""
    return 1 + sum(other.order < result.order for other in field)
