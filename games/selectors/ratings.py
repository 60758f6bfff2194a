"""Ratings: the board, a player's history, and what a race changed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import UTC, date, datetime, time, timedelta
from itertools import permutations

from msgspec import Struct

from games.models.ratings import RatingChange


class Change(Struct):
    rating: int
    change: int


def changes_in(race_ids: Iterable[str]) -> dict[str, Change]:
    """What these races did to ratings, by the id of each rated game."""
    changes = RatingChange.objects.filter(race__in=race_ids)
    return {change.game_id: Change(change.after, change.difference) for change in changes}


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
