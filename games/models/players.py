"""People: the account, the player who owns games, and the browser session that acts for them."""

from django.contrib.auth.models import AbstractUser
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils import timezone


class User(AbstractUser):
    """An account."""


class Player(models.Model):
    """Whoever owns games. A guest is a player without a user, so signing up copies nothing."""

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="player")
    name = models.CharField(max_length=40)
    is_private = models.BooleanField(default=False, help_text="Hides the profile and live games.")
    is_banned = models.BooleanField(default=False, help_text="Removed from all leaderboards.")
    is_bot = models.BooleanField(default=False)
    seen_on = models.DateField(default=timezone.localdate)

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.user_id is None


class Session(AbstractBaseSession):
    """Names its player in a column, so that the right to move can be checked with each move."""

    # No constraint: a guest is merged away while their session is still being saved.
    player = models.ForeignKey(
        Player, models.DO_NOTHING, null=True, db_constraint=False, related_name="sessions"
    )
