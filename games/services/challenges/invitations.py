"""The places that a group's challenge, or a rematch of several, keeps for its players."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from games.models.challenges import Challenge, Invitation


def invite(challenge: Challenge, player_ids: Iterable[int]) -> None:
    invitations = [Invitation(challenge=challenge, player_id=each) for each in player_ids]
    Invitation.objects.bulk_create(invitations, ignore_conflicts=True)


@transaction.atomic
def withdraw(invitations: QuerySet[Invitation]) -> None:
    """A game that has begun stands. The challenge may now have nobody left to wait for."""
    awaiting = Challenge.objects.filter(contest__closed_at=None)
    awaiting.filter(pk__in=invitations.values("challenge")).update(is_stirred=True)
    invitations.delete()
