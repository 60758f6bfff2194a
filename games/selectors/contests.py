"""The tries in a contest, which of them count, and who may know how they went."""

from datetime import datetime, timedelta
from typing import Final

from django.db.models import Q

from games.models.contests import LONGEST, Contest, ContestQuerySet
from games.models.deals import Deal
from games.models.games import Game, GameQuerySet
from games.models.players import Player, off_boards

#: A close that has made no progress for so long has lost its process.
_ABANDONED_AFTER: Final = timedelta(seconds=5)


def tries(contest: Contest) -> GameQuerySet:
    return Game.objects.tries().filter(deal__contest=contest)


def try_of(player: Player, deal: Deal) -> Game | None:
    return player.games.whole().tries().filter(deal=deal).first()


def counting(games: GameQuerySet) -> GameQuerySet:
    return games.finished().filter(~off_boards("player__"), held=False)


def sees_results(own: Game | None, deal: Deal, now: datetime) -> bool:
    """Whether whoever has this try may know how others did: it would tell them what to aim for."""
    return deal.is_open(now) or (own is not None and own.is_finished)


def sealed_results(player: Player, now: datetime) -> list[str]:
    """The ids of their finished games on the deals of contests that are still open."""
    recent = player.games.filter(ended_at__gt=now - LONGEST)
    sealed = recent.filter(deal__contest__isnull=False, deal__opens_at__gt=now)
    return list(sealed.values_list("id", flat=True))


def due_contests(now: datetime) -> ContestQuerySet:
    """Those that are over, with work left that no process is seen to be doing."""
    unattended = Q(worked_at__isnull=True) | ~Q(worked_at__range=(now - _ABANDONED_AFTER, now))
    due = Contest.objects.filter(unattended, closed_at__isnull=True, closes_at__lte=now)
    return due.order_by("closes_at")
