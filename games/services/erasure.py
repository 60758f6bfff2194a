"""Deleting players, in transactions short enough that nobody's move waits."""

import time
from collections.abc import Iterator
from typing import Final

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet

from games.feeds import Feeds
from games.live.hub import announce
from games.live.threads import rest_after
from games.models.cups import CupRating
from games.models.deals import Deal
from games.models.erasure import Erasure
from games.models.games import Game
from games.models.players import Player, User
from games.models.ratings import Rating
from games.names import DELETED_PLAYER
from games.services import accounts, groups, leaderboards, seats
from games.services.challenges import leaving

_GAMES_AT_ONCE: Final = 25
_ACTIONS_AT_ONCE: Final = 2000


def delete_account(*, user: User) -> None:
    """All of it, however long that takes."""
    if player := _close(user):
        erase(player)


def begin_deleting(*, user: User) -> bool:
    """True if all is gone. A large account's games are left to the serving processes."""
    player = _close(user)
    if player is None or player.games.count() > _GAMES_AT_ONCE:
        return False
    erase(player)
    return True


def pending() -> list[Player]:
    return [each.player for each in Erasure.objects.select_related("player")]


@transaction.atomic
def _close(user: User) -> Player | None:
    """All that names the player goes in one step. What is left is a guest, to be erased."""
    player = Player.objects.select_for_update(no_key=True).filter(user=user).first()
    if player is None:  # Asked twice at once.
        return None
    Erasure.objects.create(player=player)
    accounts.end_sessions(user=user)
    _forget_admin_log(user, player)
    player.user, player.name, player.is_private = None, DELETED_PLAYER, True
    player.save()
    leaderboards.rebuild(player)
    Rating.objects.filter(player=player).delete()
    CupRating.objects.filter(player=player).delete()
    groups.leave_all(player)
    user.delete()
    _forget_logged_addresses()
    return player


def erase(player: Player) -> None:
    """Delete a guest and their games. Their races and challenges stand, with a nameless player."""
    for rest in erasing(player):
        time.sleep(rest)


def erasing(player: Player) -> Iterator[float]:
    """`erase` in steps, each with the seconds to rest after it. Any number may run at once."""
    seats.leave_stand_in(player)
    leaving.leave_stand_in(player)
    yield from _deleting(player.games.all())
    player.delete()


def delete_games(games: QuerySet[Game]) -> None:
    for rest in _deleting(games):
        time.sleep(rest)


def _deleting(games: QuerySet[Game]) -> Iterator[float]:
    while batch := _next_batch(games):
        started = time.monotonic()
        _delete_batch(batch)
        yield rest_after(started)


def _forget_admin_log(*named: User | Player) -> None:
    for subject in named:
        kind = ContentType.objects.get_for_model(subject)
        LogEntry.objects.filter(content_type=kind, object_id=str(subject.pk)).delete()


def _forget_logged_addresses() -> None:
    """An entry quotes its address. Once that is gone, nothing tells whose it was, so all go."""
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(EmailAddress))
    in_use = EmailAddress.objects.in_bulk({int(entry.object_id or 0) for entry in entries})
    entries.exclude(object_id__in=map(str, in_use)).delete()


def _next_batch(games: QuerySet[Game]) -> list[str]:
    batch, actions = [], 0
    for game_id, version in games.values_list("id", "version")[:_GAMES_AT_ONCE]:
        if actions < _ACTIONS_AT_ONCE:
            batch.append(game_id)
            actions += version
    return batch


@transaction.atomic
def _delete_batch(ids: list[str]) -> None:
    games = list(Game.objects.locked().filter(id__in=ids))
    Game.objects.filter(id__in=ids).delete()
    # A typed seed is the player's own words. A deal stays if it was or is for others too.
    deals = Deal.objects.filter(id__in=[game.deal_id for game in games])
    deals.filter(day=None, contest=None, games=None).delete()
    for game in games:
        announce(Feeds.GAME, game.id)
