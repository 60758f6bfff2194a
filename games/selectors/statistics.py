"""A player's record in one variant. Each query is answered from the index of their results."""

from collections.abc import Collection
from datetime import datetime
from statistics import mean
from typing import Final, NamedTuple

from django.db.models import Avg, Count, Max, Min, Q

from games.models.games import GameQuerySet, Status
from games.models.modes import mode_is
from games.models.players import Player
from games.models.variants import Variant

CHARTED_GAMES: Final = 60

_WON: Final = Q(status=Status.WON)
#: Left in hand until its contest closed, so its clock may have run for days. The mode comes
#: first, since the index of times has it and not the status.
_ABANDONED: Final = mode_is(lambda terms: terms.one_try) & Q(status=Status.TIMED_OUT)


class Statistics(NamedTuple):
    played: int
    won: int
    #: From here on, without practice, assisted, repeat and held games, unless all were asked for.
    counted: int
    counted_wins: int
    best_score: int | None
    fewest_moves: int | None
    fastest_ms: int | None
    average_score: float | None
    average_moves: float | None
    typical_ms: float | None

    @property
    def win_percentage(self) -> float | None:
        return 100 * self.counted_wins / self.counted if self.counted else None


class Trends(NamedTuple):
    """The latest games, oldest first."""

    score: list[tuple[datetime, int]]
    moves: list[tuple[datetime, int]]
    time: list[tuple[datetime, int]]


def usual_variant(player: Player) -> Variant:
    """Addiction, unless the player has only ever finished games of others."""
    played = player.games.finished().played()
    known = (each for each in Variant if played.filter(variant=each).exists())
    return next(known, Variant.ADDICTION)


def statistics_of(
    player: Player,
    variant: str = Variant.ADDICTION,
    without: Collection[str] = (),
    *,
    of_all: bool = False,
) -> Statistics:
    played = _games(player, variant, without, of_all=True)
    counted = _games(player, variant, without, of_all=of_all)
    totals = played.aggregate(played=Count("*"), won=Count("status", filter=_WON))
    figures = counted.aggregate(
        counted=Count("*"),
        timed=Count("status", filter=~_ABANDONED),
        counted_wins=Count("status", filter=_WON),
        best_score=Max("score"),
        fewest_moves=Min("moves", filter=_WON),
        fastest_ms=Min("elapsed_ms", filter=_WON),
        average_score=Avg("score"),
        average_moves=Avg("moves"),
    )
    if of_all:
        figures |= whole_wins(counted).aggregate(fastest_ms=Min("elapsed_ms"))
    typical_ms = _median_time(counted.exclude(_ABANDONED), figures.pop("timed"))
    return Statistics(**totals, **figures, typical_ms=typical_ms)


def highest_score_of(player: Player, variant: str, without: Collection[str] = ()) -> int | None:
    """In any game, whether it counts or not."""
    games = _games(player, variant, without, of_all=True)
    score: int | None = games.aggregate(most=Max("score"))["most"]
    return score


def whole_wins(games: GameQuerySet) -> GameQuerySet:
    """The time of practice that began part-way says nothing. This alone reads the wide rows."""
    return games.filter(_WON, from_version=None)


def trends_of(
    player: Player,
    variant: str = Variant.ADDICTION,
    without: Collection[str] = (),
    *,
    of_all: bool = False,
) -> Trends:
    games = _games(player, variant, without, of_all=of_all).annotate(abandoned=_ABANDONED)
    latest = games.order_by("-ended_at")[:CHARTED_GAMES]
    trends = Trends([], [], [])
    rows = latest.values_list("ended_at", "score", "moves", "elapsed_ms", "abandoned")
    for ended_at, score, moves, elapsed_ms, abandoned in reversed(rows):
        assert ended_at is not None
        trends.score.append((ended_at, score))
        trends.moves.append((ended_at, moves))
        if not abandoned:
            trends.time.append((ended_at, elapsed_ms))
    return trends


def _games(player: Player, variant: str, without: Collection[str], *, of_all: bool) -> GameQuerySet:
    games = player.games.filter(variant=variant).exclude(id__in=without)
    return games.finished().played() if of_all else games.counted()


def _median_time(games: GameQuerySet, count: int) -> float | None:
    times = games.order_by("elapsed_ms").values_list("elapsed_ms", flat=True)
    middle = list(times[(count - 1) // 2 : count // 2 + 1]) if count else []
    return mean(middle) if middle else None
