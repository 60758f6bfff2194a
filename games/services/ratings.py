"""Rating the accounts of a quick race."""

from typing import Final

from openskill.models import PlackettLuce

from games.models.races import Entrant, Kind, Race
from games.models.ratings import Rating
from games.selectors.ratings import meetings_on

MEETINGS_A_DAY: Final = 3
FIRST_POINTS: Final = 1500
_POINTS_A_UNIT: Final = 20
# Doubt about a skill may not grow, or a win could lower the number shown.
_MODEL: Final = PlackettLuce(limit_sigma=True)


def rate_race(race: Race) -> None:
    """Call in the transaction that finishes the race, once its ranks are saved."""
    if race.kind != Kind.QUICK or race.ended_at is None:
        return
    seats = _rated_seats(race)
    if len(seats) < 2:
        return
    ratings = _lock_ratings(sorted(seats))
    if race.rating_changes.exists():
        return

    met = meetings_on(race.ended_at.date(), seats)
    skills = {rating.pk: _MODEL.rating(rating.mu, rating.sigma) for rating in ratings}
    for rating in ratings:
        rivals = [pk for pk in seats if pk != rating.pk and met[rating.pk, pk] < MEETINGS_A_DAY]
        if not rivals:
            continue
        field = [rating.pk, *rivals]
        ranks: list[float] = [seats[pk].rank or 0 for pk in field]
        (skill,), *_ = _MODEL.rate([[skills[pk]] for pk in field], ranks)
        # A skill that the player very likely exceeds, so that a lucky start tops no board.
        points = round(skill.ordinal(alpha=_POINTS_A_UNIT, target=FIRST_POINTS))
        race.rating_changes.create(
            player_id=rating.pk,
            entrant=seats[rating.pk],
            before=rating.points,
            after=points,
            ended_at=race.ended_at,
        )
        rating.mu, rating.sigma, rating.points = skill.mu, skill.sigma, points
        rating.races += 1
        rating.save(force_update=True)


def _rated_seats(race: Race) -> dict[int, Entrant]:
    """By player. Of an account's two seats the worse counts, so that a second never helps."""
    seats = race.entrants.filter(
        player__user__isnull=False, player__is_banned=False, game__held=False
    )
    return {seat.player_id: seat for seat in seats.order_by("rank")}


def _lock_ratings(player_ids: list[int]) -> list[Rating]:
    """In one order, so that races that share players take turns and never deadlock."""
    first = {"mu": _MODEL.mu, "sigma": _MODEL.sigma, "points": FIRST_POINTS}
    Rating.objects.bulk_create((Rating(pk=pk, **first) for pk in player_ids), ignore_conflicts=True)
    return list(Rating.objects.select_for_update().filter(pk__in=player_ids).order_by("pk"))
