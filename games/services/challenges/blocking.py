"""Keeping one player's challenges from another."""

from contextlib import suppress

from django.utils import timezone

from games.models.challenges import Block
from games.models.players import Player
from games.refusal import Refusal
from games.selectors.challenges import field_of, get_challenge, waiting_for
from games.services.challenges.course import decline
from games.services.challenges.invitations import withdraw
from games.services.inbox import mark_read


def block(*, player: Player, blocked: Player) -> Block:
    """This declines their challenges that wait, and tells them nothing else."""
    if blocked == player:
        raise Refusal("illegal", "You cannot block yourself.")
    stored, _ = Block.objects.get_or_create(player=player, blocked=blocked)
    for challenge in waiting_for(player, timezone.now()).filter(maker=blocked):
        with suppress(Refusal):  # Begun on another device just now.
            decline(code=challenge.code, opponent=player)
    withdraw(blocked.invitations.filter(challenge__maker=player))
    mark_read(player, by=blocked)
    return stored


def block_maker(*, player: Player, code: str) -> Block:
    """Not for an outsider, whose list of blocks would give away a private maker's name."""
    field = field_of(get_challenge(code))
    if not field.includes(player.pk):
        raise Refusal("not_yours", "Only a challenge’s players can block its maker from it.")
    return block(player=player, blocked=field.challenge.maker)


def unblock(*, player: Player, block_id: int) -> None:
    player.blocks.filter(pk=block_id).delete()
