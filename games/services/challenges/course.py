"""A challenge from its first game to its close."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from games.models.challenges import Challenge
from games.models.contests import Contest
from games.models.games import Game
from games.models.news import Kind
from games.models.players import Player
from games.refusal import Refusal
from games.selectors.challenges import Field, field_of, get_challenge, obstacle
from games.services.challenges.invitations import withdraw
from games.services.challenges.news import tell_of_answers
from games.services.contests.closing import close, end_early
from games.services.contests.entering import enter
from games.services.inbox import notify


def play(*, code: str, player: Player) -> tuple[Game, bool]:
    """The player's try, and whether it was dealt just now."""
    with _locked(code) as field:
        if player.pk not in field.games and (refusal := obstacle(field, player.pk, timezone.now())):
            raise refusal
        return enter(player=player, contest=field.challenge.contest)


def shut(*, code: str, maker: Player) -> None:
    """Let nobody else begin. It closes as soon as no game is being played."""
    with _locked(code) as field:
        if field.challenge.maker != maker:
            raise Refusal("not_yours", "Only its maker can close a challenge.")
        Challenge.objects.filter(pk=code).update(is_shut=True, is_stirred=True)


def decline(*, code: str, opponent: Player) -> None:
    """An opponent ends the challenge. One of several who are invited gives up only their place."""
    with _locked(code) as (challenge, games, invited):
        if challenge.opponent != opponent and opponent.pk not in invited:
            raise Refusal("not_yours", "Only a player who was challenged can decline.")
        if opponent.pk in games:
            raise Refusal("illegal", "You have begun this challenge already.")
        if challenge.is_by_invitation:
            withdraw(challenge.invitations.filter(player=opponent))
        elif not (challenge.is_shut or challenge.contest.is_over(timezone.now())):
            Challenge.objects.filter(pk=code).update(
                is_declined=True, is_shut=True, is_stirred=True
            )
            notify(Kind.CHALLENGE_DECLINED, code, to=[challenge.maker_id], by=opponent)


def catch_up(code: str) -> Challenge:
    """Take any step that is due. When none is, this costs one read and no lock."""
    challenge = get_challenge(code)
    contest = challenge.contest
    if not challenge.is_stirred and (contest.closed_at or not contest.is_over(timezone.now())):
        return challenge
    _settle(code)
    close(contest)
    return get_challenge(code)


def stirred() -> list[str]:
    return list(Challenge.objects.filter(is_stirred=True).values_list("pk", flat=True))


@transaction.atomic
def _settle(code: str) -> None:
    Contest.objects.locked().filter(pk=code).first()
    # Before the games are read, so that one which ends meanwhile stirs it again.
    Challenge.objects.filter(pk=code).update(is_stirred=False)
    field = field_of(get_challenge(code))
    contest = field.challenge.contest
    if not contest.is_over(timezone.now()):
        tell_of_answers(field)
        # The field has only tries, and a `repeat` in hand is not to be cut off either.
        in_hand = Game.objects.in_hand().filter(deal__contest=contest, mode=contest.mode)
        if field.is_played_out and not in_hand.exists():
            end_early(contest)


@contextmanager
def _locked(code: str) -> Iterator[Field]:
    with transaction.atomic():
        Contest.objects.locked().filter(pk=code).first()
        yield field_of(get_challenge(code))
