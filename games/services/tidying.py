"""Clearing out what nobody can come back to, in steps small enough for a running site."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import chain
from typing import Final

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.models.games import Game
from games.models.modes import Ranking, mode_is
from games.models.players import Player, Session
from games.models.races import Race
from games.selectors.paging import in_batches
from games.services.challenges import leaving
from games.services.erasure import delete_games

GUESTS_KEPT_FOR: Final = timedelta(days=365)
_AT_ONCE: Final = 500


def lost_guests() -> QuerySet[Player]:
    """Unseen for a year, and with no session that could bring them back."""
    now = timezone.now()
    live = Session.objects.filter(player=OuterRef("pk"), expire_date__gt=now)
    long_ago = (now - GUESTS_KEPT_FOR).date()
    unseen = Player.objects.filter(user=None, is_bot=False, seen_on__lt=long_ago)
    return unseen.filter(~Exists(live))


def each_lost_guest() -> Iterator[Player]:
    return chain.from_iterable(in_batches(lost_guests(), _AT_ONCE))


def clear_guest(guest: Player) -> bool:
    """False if the guest stays, as the player of games that someone else raced against."""
    unwanted = guest.games.filter(~Exists(_raced_by_someone_who_stays()))
    for race in Race.objects.filter(code__in=unwanted.values("race")):
        _delete_race(race)
    delete_games(unwanted.filter(race=None))
    if guest.games.exists():
        return False
    leaving.leave_stand_in(guest)
    guest.delete()
    return True


def clear_dead_sessions() -> int:
    dead, cleared = Session.objects.filter(expire_date__lte=timezone.now()), 0
    while keys := list(dead.values_list("pk", flat=True)[:_AT_ONCE]):
        cleared += Session.objects.filter(pk__in=keys).delete()[0]
    return cleared


def _raced_by_someone_who_stays() -> QuerySet[Game]:
    """A race or a challenge is games on one deal, and racing a ghost is practice on its deal."""
    is_lost = Exists(lost_guests().filter(pk=OuterRef("player")))
    head_to_head = mode_is(lambda terms: terms.ranks_on in (Ranking.RACE, Ranking.CHALLENGE, None))
    rivals = Game.objects.filter(head_to_head, deal=OuterRef("deal"))
    return rivals.filter(~is_lost, player__is_bot=False)


@transaction.atomic
def _delete_race(race: Race) -> None:
    race.games.all().delete()
    race.delete()
    if race.deal and not race.deal.games.exists():
        race.deal.delete()
