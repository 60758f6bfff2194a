"""Ratings from races and from the cup: the boards, a player's history, and what a race changed."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta
from itertools import permutations
from typing import Final, NamedTuple, TypeAlias

from django.db.models import QuerySet

from games.models.cups import CupRating
from games.models.players import Player, off_boards
from games.models.ratings import Rating, RatingChange
from games.selectors.paging import PAGE_SIZE, one_page

_CHARTED_RACES: Final = 200

Kind: TypeAlias = type[Rating] | type[CupRating]


class Standing(NamedTuple):
    #: Equal ratings share one. None for a player who is removed from the boards.
    rank: int | None
    player: Player
    points: int
    #: Or for a cup rating, deals.
    races: int


class RatingsPage(NamedTuple):
    rows: list[Standing]
    has_next: bool


def ratings_page(page: int, kind: Kind = Rating) -> RatingsPage:
    in_order = _on_the_board(kind).prefetch_related("player").order_by("-points", "player")
    ratings: list[Rating | CupRating]
    ratings, has_next = one_page(in_order, page)
    # The first rows may tie with some of the page before.
    ranks = {ratings[0].points: _rank(ratings[0].points, kind)} if ratings else {}
    rows = []
    for place, rating in enumerate(ratings, start=(page - 1) * PAGE_SIZE + 1):
        rank = ranks.setdefault(rating.points, place)
        rows.append(Standing(rank, rating.player, rating.points, rating.played))
    return RatingsPage(rows, has_next)


def standing_of(player: Player, kind: Kind = Rating) -> Standing | None:
    rating = kind.objects.filter(player=player).first()
    if rating is None or player.is_bot_account:
        return None
    rank = None if player.is_banned else _rank(rating.points, kind)
    return Standing(rank, player, rating.points, rating.played)


def ratings_over_time(player: Player) -> list[tuple[datetime, int]]:
    """The rating before the player's latest races and after each of them, oldest first."""
    # By id: races that end together are rated in turn, and not always in the order of their ends.
    changes = list(player.rating_changes.order_by("-id")[:_CHARTED_RACES])[::-1]
    start = [(change.ended_at, change.before) for change in changes[:1]]
    return start + [(change.ended_at, change.after) for change in changes]


def cup_ratings_over_time(player: Player) -> list[tuple[datetime, int]]:
    """The same for all of the player's cups."""
    changes = list(player.cup_rating_changes.select_related("cup").order_by("cup__closes_at"))
    start = [(change.cup.started_at, change.before) for change in changes[:1]]
    return start + [(change.cup.closes_at, change.after) for change in changes]


def rating_history(player: Player) -> list[tuple[date, int]]:
    """`ratings_over_time` by the UTC day, as programs written against 1.0 have it."""
    return [(at.date(), points) for at, points in ratings_over_time(player)]


def rating_changes(codes: list[str]) -> dict[int, tuple[int, int]]:
    """The new rating and its change, by the id of each rated entrant of these races."""
    changes = RatingChange.objects.filter(race__in=codes)
    return {change.entrant_id: (change.after, change.difference) for change in changes}


def meetings_on(day: date, player_ids: Collection[int]) -> Counter[tuple[int, int]]:
    """For each pair of these players, the races of a UTC day in which both were rated."""
    midnight = datetime.combine(day, time.min, UTC)
    changes = RatingChange.objects.filter(
        player__in=player_ids, ended_at__gte=midnight, ended_at__lt=midnight + timedelta(days=1)
    )
    fields = defaultdict(list)
    for race_id, player_id in changes.values_list("race", "player"):
        fields[race_id].append(player_id)
    return Counter(pair for field in fields.values() for pair in permutations(field, 2))


def _on_the_board(kind: Kind) -> QuerySet[Rating] | QuerySet[CupRating]:
    """With no join, counting or skipping rows reads nothing but the index."""
    return kind.objects.exclude(player__in=Player.objects.filter(off_boards()))


def _rank(points: int, kind: Kind) -> int:
    return _on_the_board(kind).filter(points__gt=points).count() + 1
