"""A group is a name and the accounts that joined by its link. Its tables follow from the games."""

from datetime import datetime
from typing import Final, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import get_random_string

from games import names
from games.models.players import Player
from games.models.races import CODE_ALPHABET, Race

MEMBERS: Final = 500
GROUPS_A_PLAYER: Final = 20
ID_LENGTH: Final = 8
_SECRET_LENGTH: Final = 12  # 51 bits


def new_group_id() -> str:
    return get_random_string(ID_LENGTH, CODE_ALPHABET)


def new_secret() -> str:
    return get_random_string(_SECRET_LENGTH, CODE_ALPHABET)


class Group(models.Model):
    id = models.CharField(primary_key=True, max_length=8, default=new_group_id, editable=False)
    #: The part of the link that lets people in. Members find the group by its id alone.
    secret = models.CharField(max_length=12, default=new_secret, editable=False)
    name = models.TextField(validators=[names.validate_group_name])
    made_at = models.DateTimeField(default=timezone.now, editable=False)
    is_closed = models.BooleanField(default=False, help_text="Nobody can see or join it.")
    #: The latest that was started for them all.
    race = models.ForeignKey(Race, models.SET_NULL, null=True, editable=False, related_name="+")

    class Meta:
        verbose_name = "group of players"  # Django's own groups hold permissions.
        verbose_name_plural = "groups of players"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/groups/{self.code}/"

    @property
    def code(self) -> str:
        return self.id + self.secret

    @property
    def owner(self) -> Player | None:
        """Whoever has been in it longest, so a group with members is never without one."""
        first = self.memberships.current().select_related("player").first()
        return first.player if first else None


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> Self:
        return self.filter(left_at=None)

    def held_at(self, moment: datetime) -> Self:
        return self.filter(Q(left_at=None) | Q(left_at__gte=moment), joined_at__lt=moment)


class Membership(models.Model):
    """A spell in a group. One that has ended is kept, so that past months keep their winners."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True, blank=True)
    #: Removed by the owner, and kept out until the link is renewed.
    is_barred = models.BooleanField(default=False)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["group", "player"], condition=Q(left_at=None), name="member_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.group}"
