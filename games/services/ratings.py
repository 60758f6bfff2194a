"""Rating the accounts of a quick race."""

from collections.abc import Iterable
from datetime import datetime
from typing import Final

from openskill.models import PlackettLuce, PlackettLuceRating

from games.models.games import Game
from games.models.ratings import Rating, RatingChange
from games.selectors.ratings import meetings_on

MEETINGS_A_DAY: Final = 3
FIRST_POINTS: Final = 1500
_POINTS_A_UNIT: Final = 20
# Doubt about a skill may not grow, or a win could lower the number shown.
_MODEL: Final = PlackettLuce(limit_sigma=True)


def rate_race(race_id: str, placings: Iterable[tuple[Game, int]], ended_at: datetime) -> None:
    """Call in the transaction that finishes the race, with each seat's game and rank."""
    # From best to worst, so that an account with two seats is left with the worse one.
    in_order = sorted(placings, key=lambda placing: placing[1])
    seats = {game.player_id: (game, rank) for game, rank in in_order if _is_rated(game)}
    if len(seats) < 2:
        return
    ratings = _lock_ratings(sorted(seats))
    if RatingChange.objects.filter(race=race_id).exists():
        return

    met = meetings_on(ended_at.date(), seats)
    skills = {rating.pk: _MODEL.rating(rating.mu, rating.sigma) for rating in ratings}
    changes = []
    for rating in ratings:
        rivals = [pk for pk in seats if pk != rating.pk and met[rating.pk, pk] < MEETINGS_A_DAY]
        if not rivals:
            continue
        field = [rating.pk, *rivals]
        outcome = _MODEL.rate([[skills[pk]] for pk in field], [seats[pk][1] for pk in field])
        skill = outcome[0][0]
        change = RatingChange(
            race_id=race_id,
            player_id=rating.pk,
            game=seats[rating.pk][0],
            before=rating.points,
            after=_points(skill),
            ended_at=ended_at,
        )
        changes.append(change)
        rating.mu, rating.sigma, rating.points = skill.mu, skill.sigma, change.after
        rating.races += 1
        rating.save(force_update=True)
    RatingChange.objects.bulk_create(changes)


def _is_rated(game: Game) -> bool:
    """Bots have no account, and so are guests."""
    return not (game.player.is_guest or game.player.is_banned or game.held)


def _lock_ratings(player_ids: list[int]) -> list[Rating]:
    """In one order, so that races that share players take turns and never deadlock."""
    Rating.objects.bulk_create(
        (Rating(pk, _MODEL.mu, _MODEL.sigma, FIRST_POINTS) for pk in player_ids),
        ignore_conflicts=True,
    )
    return list(Rating.objects.select_for_update().filter(pk__in=player_ids).order_by("pk"))


def _points(skill: PlackettLuceRating) -> int:
    """A skill that the player very likely exceeds, so that a lucky start tops no board."""
    return round(skill.ordinal(alpha=_POINTS_A_UNIT, target=FIRST_POINTS))
