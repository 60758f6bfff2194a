"""Rating the accounts of a quick race."""

from datetime import datetime
from typing import Final

from django.db.models import Q
from openskill.models import PlackettLuce

from games.models.players import off_boards
from games.models.races import SEATS, Entrant, Kind, Race, Unrated
from games.models.ratings import Rating
from games.selectors.ratings import meetings_on

MEETINGS_A_DAY: Final = 3
FIRST_POINTS: Final = 1500
_POINTS_A_UNIT: Final = 20
# If sigma, the uncertainty of a skill, could grow, a win could lower the number shown.
_MODEL: Final = PlackettLuce(limit_sigma=True)


def rate_race(race: Race) -> None:
    """Call in the transaction that finishes the race, once its ranks are saved."""
    if race.kind != Kind.QUICK or race.ended_at is None:
        return
    seats = _rated_seats(race)
    if len(seats) < 2:
        reason = Unrated.NO_RIVAL
    elif not any(seat.game and seat.game.moves for seat in seats.values()):
        reason = Unrated.NO_MOVES
    else:
        _rate(race, race.ended_at, seats)
        reason = Unrated.MET_ENOUGH
    rated = race.rating_changes.values("player")
    left_out = race.entrants.filter(strength="").exclude(player__in=rated)
    left_out.update(unrated=reason)
    left_out.filter(player__is_banned=True).update(unrated=Unrated.BANNED)
    left_out.filter(player__is_bot_account=True).update(unrated=Unrated.BOT)
    left_out.filter(player__user=None).update(unrated=Unrated.GUEST)


def _rate(race: Race, ended_at: datetime, seats: dict[int, Entrant]) -> None:
    ratings = _lock_ratings(sorted(pk for pk, seat in seats.items() if not seat.player.is_guest))
    if race.rating_changes.exists():
        return
    met = meetings_on(ended_at.date(), seats)
    # A deleted account took its rating with it, and counts as a new player.
    skills = {pk: _MODEL.rating() for pk in seats}
    skills |= {rating.pk: _MODEL.rating(rating.mu, rating.sigma) for rating in ratings}
    for rating in ratings:
        rivals = [pk for pk in seats if pk != rating.pk and met[rating.pk, pk] < MEETINGS_A_DAY]
        if not rivals:
            continue
        seat, before, field = seats[rating.pk], rating.points, [rating.pk, *rivals]
        places: list[float] = [_place(seats[pk]) for pk in field]
        (skill,), *_ = _MODEL.rate([[skills[pk]] for pk in field], places)
        if _may_rise(seat) or skill.ordinal() < skills[rating.pk].ordinal():
            rating.mu, rating.sigma = skill.mu, skill.sigma
            # A skill that the player very likely exceeds, so that a lucky start tops no board.
            rating.points = round(skill.ordinal(alpha=_POINTS_A_UNIT, target=FIRST_POINTS))
        rating.races += 1
        rating.save(force_update=True)
        race.rating_changes.create(
            player_id=rating.pk, entrant=seat, before=before, after=rating.points, ended_at=ended_at
        )


def _rated_seats(race: Race) -> dict[int, Entrant]:
    """By player. Of an account's two seats the worse counts, so that a second never helps."""
    seats = race.entrants.select_related("player", "game").filter(
        Q(player__user__isnull=False) | Q(was_ratable=True), ~off_boards("player__")
    )
    return {seat.player_id: seat for seat in sorted(seats, key=_place)}


def _place(seat: Entrant) -> int:
    """A held game comes last. To leave it out would let a loser void the winner's result."""
    return SEATS + 1 if seat.game and seat.game.held else seat.rank or 0


def _may_rise(seat: Entrant) -> bool:
    return seat.game is not None and seat.game.moves > 0 and not seat.game.held


def _lock_ratings(player_ids: list[int]) -> list[Rating]:
    """In one order, so that races that share players take turns and never deadlock."""
    first = {"mu": _MODEL.mu, "sigma": _MODEL.sigma, "points": FIRST_POINTS}
    Rating.objects.bulk_create((Rating(pk=pk, **first) for pk in player_ids), ignore_conflicts=True)
    return list(Rating.objects.select_for_update().filter(pk__in=player_ids).order_by("pk"))
