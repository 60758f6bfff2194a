"""What becomes of challenges when a guest signs in, or a player is deleted."""

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.models.challenges import Block, Challenge
from games.models.contests import Contest
from games.models.games import ActionType, Game
from games.models.news import News
from games.models.players import Player
from games.names import DELETED_PLAYER
from games.selectors.challenges import challenges_of
from games.services import log
from games.services.challenges.invitations import invite, withdraw
from games.services.referee import Intent


def merge(guest: Player, account: Player) -> None:
    """Call once the games have moved. A challenge between the two has nobody left to wait for."""
    guest.challenges_made.update(maker=account, is_stirred=True)
    guest.challenges_received.update(opponent=account, is_stirred=True)
    account.challenges_made.filter(opponent=F("maker")).update(is_shut=True)
    for challenge in Challenge.objects.filter(invitations__player=guest):
        invite(challenge, [account.pk])
    withdraw(guest.invitations.all())
    blocks = Block.objects.filter(Q(player=guest) | Q(blocked=guest))
    pairs = (
        [account.pk if each == guest.pk else each for each in pair]
        for pair in blocks.values_list("player", "blocked")
    )
    Block.objects.bulk_create(
        [Block(player_id=one, blocked_id=other) for one, other in pairs if one != other],
        ignore_conflicts=True,
    )


def leave_stand_in(player: Player) -> None:
    """What others played stands, with a nameless player in this one's place. The rest goes."""
    withdraw(player.invitations.all())
    stand_in = None
    for code in list(challenges_of(player).values_list("pk", flat=True)):
        with transaction.atomic():
            contest = Contest.objects.locked().filter(pk=code)
            named = Challenge.objects.filter(Q(maker=player) | Q(opponent=player), pk=code)
            games = Game.objects.filter(deal__contest=code)
            if contest and games.exclude(player=player).exists():
                stand_in = stand_in or Player.objects.create(
                    name=DELETED_PLAYER, is_banned=player.is_banned
                )
                _hand_over(code, player, stand_in)
            elif pair := named.values_list("maker", "opponent").first():
                News.objects.filter(player__in=pair, subject=code).delete()
                games.delete()
                contest.delete()


def _hand_over(code: str, player: Player, stand_in: Player) -> None:
    games = player.games.filter(deal__contest=code)
    for game in games.locked().in_hand():
        log.record(game, Intent(ActionType.GIVE_UP), timezone.now())
    games.tries().update(player=stand_in)
    challenge = Challenge.objects.filter(pk=code)
    challenge.filter(maker=player).update(maker=stand_in, is_shut=True, is_stirred=True)
    challenge.filter(opponent=player).update(opponent=stand_in, is_shut=True, is_stirred=True)
