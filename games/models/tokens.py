"""Personal tokens, by which a program acts for an account."""

from typing import Final, Self

from django.db import models
from django.utils import timezone

from games.models.players import Player, Session

TOKENS_AN_ACCOUNT: Final = 10
LONGEST_NAME: Final = 40


class TokenQuerySet(models.QuerySet["Token"]):
    def of(self, player: Player) -> Self:
        return self.filter(session__player=player).order_by("made_at", "pk")


class Token(models.Model):
    """A session that has a name, and whose key is the hash of a secret.

    So a move is checked in one way for browsers and programs, and to end the session is to revoke.
    """

    session = models.OneToOneField(Session, models.CASCADE, related_name="token")
    name = models.CharField(max_length=LONGEST_NAME)
    made_at = models.DateTimeField(default=timezone.now)
    used_on = models.DateField(null=True, blank=True)

    objects = TokenQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
