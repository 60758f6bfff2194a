"""A result beside its player's earlier ones."""

from statistics import median

from msgspec import Struct

from games.models.games import Game
from games.selectors.leaderboards import rank_of


class Result(Struct):
    score: int
    moves: int
    elapsed_ms: int


class Summary(Struct):
    earlier: int
    best: Result | None = None
    typical: Result | None = None
    rank: int | None = None


def summary_of(game: Game) -> Summary:
    earlier = game.player.games.counted().filter(ended_at__lt=game.ended_at)
    ranked = earlier.order_by("-score", "moves", "elapsed_ms")
    results = list(ranked.values_list(*Result.__struct_fields__))
    summary = Summary(earlier=len(results), rank=rank_of(game))
    if results:
        summary.best = Result(*results[0])
        summary.typical = Result(*(round(median(column)) for column in zip(*results, strict=True)))
    return summary
