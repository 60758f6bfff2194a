"""A result beside its player's earlier ones in the same variant."""

from datetime import datetime
from statistics import median

from django.utils import timezone
from msgspec import Struct

from games.models.games import Game
from games.selectors.bests import Feat, best_in, bests_of
from games.selectors.leaderboards import board_of, rank_of, standing_of


class Result(Struct):
    score: int
    moves: int
    elapsed_ms: int


class Summary(Struct):
    earlier: int
    best: Result | None = None
    typical: Result | None = None
    #: Where this result would stand, if it were the player's best.
    rank: int | None = None
    #: Where the player does stand, and whether by this game.
    player_rank: int | None = None
    is_on_board: bool = False
    #: The best of all the games that go into statistics, later ones too, and whether it is this.
    record: Result | None = None
    is_record: bool = False
    #: The result beside the pace-setters', in a sentence.
    pace: str | None = None
    #: The player's bests that this game holds: among all their games, and among those that count.
    bests: list[Feat] = []
    counted_bests: list[Feat] = []
    #: Of so many of the latest games, whether they count or not, this one placed the most.
    best_in: int = 0
    #: When a deal that is still a secret opens, if that is known.
    opens_at: datetime | None = None
    #: A daily's result, to be passed on.
    share: str | None = None


def summary_of(game: Game) -> Summary:
    alike = game.player.games.filter(variant=game.variant)
    counted = alike.counted().order_by("-score", "moves", "elapsed_ms", "ended_at")
    earlier = counted.filter(ended_at__lt=game.ended_at)
    results = list(earlier.values_list(*Result.__struct_fields__))
    summary = Summary(earlier=len(results), rank=rank_of(game))
    if results:
        summary.best = Result(*results[0])
        summary.typical = Result(*(round(median(column)) for column in zip(*results, strict=True)))
    if record := counted.values_list("id", *Result.__struct_fields__).first():
        summary.is_record, summary.record = record[0] == game.id, Result(*record[1:])
    played = alike.finished().played()
    summary.bests, summary.counted_bests = bests_of(game, played), bests_of(game, alike.counted())
    summary.best_in = best_in(game, played)
    if not game.deal.is_open(timezone.now()):
        summary.opens_at = game.deal.opens_at
    if summary.rank and (standing := standing_of(board_of(game), game.player)):
        summary.player_rank, summary.is_on_board = standing.rank, standing.game == game.id
    return summary
