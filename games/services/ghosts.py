"""Telling a player that their ghost was beaten.

Deciding that replays two logs, so it is done when the player looks, and not where moves run.
"""

from typing import Final

from django.db import transaction

from games.models.games import Game
from games.models.news import Chase, Kind
from games.models.players import Player
from games.selectors.challenges import kept_apart_from
from games.selectors.placings import result_of
from games.services import inbox

_AT_ONCE: Final = 20


def note_chase(*, run: Game, ghost: Game) -> None:
    """If this retry stands beside someone else's finished game."""
    is_alike = run.variant == ghost.variant and not (run.from_version or ghost.from_version)
    is_rival = run.player_id != ghost.player_id and not ghost.player.is_bot
    if is_alike and is_rival and ghost.is_finished and not ghost.is_untouched:
        Chase.objects.create(run=run, ghost=ghost)


def settle_chases(player: Player) -> None:
    """Of those that have ended. A rival who wins again and again is one piece of unread news."""
    ended = Chase.objects.filter(ghost__player=player, run__ended_at__isnull=False)
    for chase in ended.select_related("run__player", "run__deal", "ghost__deal")[:_AT_ONCE]:
        run, is_beaten = chase.run, _beats(chase.run, chase.ghost)
        told = player.news.filter(kind=Kind.GHOST_BEATEN, by=run.player, is_read=False)
        with transaction.atomic():
            if is_beaten and _may_be_named(run.player, to=player) and not told.exists():
                inbox.notify(
                    Kind.GHOST_BEATEN, run.id, to=[player.pk], by=run.player, at=run.ended_at
                )
            chase.delete()


def _may_be_named(rival: Player, *, to: Player) -> bool:
    """The news would lead to a game that a private player has shown to nobody."""
    return not (rival.is_private or rival.pk in kept_apart_from(to))


def _beats(run: Game, ghost: Game) -> bool:
    if run.assisted or run.was_paused or run.held or run.player.is_off_boards:
        return False
    if run.score != ghost.score:
        return run.score > ghost.score
    return not run.is_untouched and result_of(run).order < result_of(ghost).order
