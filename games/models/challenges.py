"""A challenge is a contest of one deal, which a player makes for others or for a link."""

from typing import Final

from django.db import models
from django.db.models import F, Q

from games.models.contests import Contest
from games.models.groups import Group
from games.models.players import Player

#: How many may take up a link, besides its maker.
PLACES: Final = 50


class Challenge(models.Model):
    """Its row is locked after its contest's, and after its games."""

    contest = models.OneToOneField(
        Contest, models.CASCADE, primary_key=True, related_name="challenge"
    )
    maker = models.ForeignKey(Player, models.CASCADE, related_name="challenges_made")
    #: Null if it is for several.
    opponent = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="challenges_received"
    )
    group = models.ForeignKey(
        Group, models.SET_NULL, null=True, blank=True, related_name="challenges"
    )
    #: For those who have no `Invitation`.
    places = models.PositiveSmallIntegerField(default=PLACES)
    #: Nobody else may start, and it closes once the games in hand have ended.
    is_shut = models.BooleanField(default=False)
    is_declined = models.BooleanField(default=False)
    #: A game has ended, and what follows from that has yet to be stored.
    is_stirred = models.BooleanField(default=False)
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch_of"
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["contest"], condition=Q(is_stirred=True), name="stirred_challenges"
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return f"/challenges/{self.code}/"

    @property
    def code(self) -> str:
        return self.contest_id

    @property
    def is_by_invitation(self) -> bool:
        return self.places == 0


class Invitation(models.Model):
    """A place that is kept for one player."""

    challenge = models.ForeignKey(
        Challenge, models.CASCADE, related_name="invitations", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="invited_once")]

    def __str__(self) -> str:
        return f"{self.player} to {self.challenge_id}"


class Block(models.Model):
    """Neither can challenge the other, or take up the other's link."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "blocked"], name="blocked_once"),
            models.CheckConstraint(condition=~Q(player=F("blocked")), name="blocks_another"),
        ]

    def __str__(self) -> str:
        return f"{self.blocked} by {self.player}"
