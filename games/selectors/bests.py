"""What a finished game is the best of. An equal is no best, and nor is one since beaten."""

from enum import StrEnum

from django.db.models import Max, Min

from games.models.games import Game, GameQuerySet, Status
from games.selectors.statistics import whole_wins


class Feat(StrEnum):
    FIRST_WIN = "first_win"
    SCORE = "score"
    MOVES = "moves"
    TIME = "time"


def bests_of(game: Game, games: GameQuerySet) -> list[Feat]:
    """A game that is not among the `games` holds none of their bests."""
    if not games.filter(id=game.id).exists():
        return []
    others = games.exclude(id=game.id)
    if game.status != Status.WON:
        most = others.aggregate(most=Max("score"))["most"]
        return [Feat.SCORE] if most is not None and game.score > most else []

    wins = others.filter(status=Status.WON)
    if not wins.filter(ended_at__lte=game.ended_at).exists():
        return [Feat.FIRST_WIN]
    bests = []
    if game.moves < wins.aggregate(fewest=Min("moves"))["fewest"]:
        bests.append(Feat.MOVES)
    as_fast = whole_wins(wins).filter(elapsed_ms__lte=game.elapsed_ms)
    if not game.from_version and not as_fast.exists():
        bests.append(Feat.TIME)
    return bests


def best_in(game: Game, games: GameQuerySet) -> int:
    """The length of the run of latest `games` in which this one placed the most, or 0."""
    equals = games.exclude(id=game.id).filter(score__gte=game.score)
    since = equals.aggregate(latest=Max("ended_at"))["latest"]
    if game.is_untouched or (since and since >= game.ended_at):
        return 0
    return (games.filter(ended_at__gt=since) if since else games).count()
