"""The inbox. It stores facts, which get their words when they are shown."""

from typing import Final

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.games import Game
from games.models.players import Player


class Kind(models.TextChoices):
    # The subject of these is a challenge's code.
    CHALLENGE_CAME = "challenge_came"
    CHALLENGE_ANSWERED = "challenge_answered"
    CHALLENGE_DECLINED = "challenge_declined"
    CHALLENGE_CLOSED = "challenge_closed"
    #: The Monday on which it began.
    CUP_ENDED = "cup_ended"
    #: The id of the game that did it.
    GHOST_BEATEN = "ghost_beaten"
    # The id of a group.
    GROUP_JOINED = "group_joined"
    GROUP_INHERITED = "group_inherited"
    GROUP_RACE = "group_race"


OF_GROUPS: Final = (Kind.GROUP_JOINED, Kind.GROUP_INHERITED, Kind.GROUP_RACE)


class News(models.Model):
    # No constraints: checking them would make whatever brings news wait for the players' rows.
    player = models.ForeignKey(
        Player, models.CASCADE, db_constraint=False, db_index=False, related_name="news"
    )
    by = models.ForeignKey(
        Player, models.CASCADE, null=True, db_constraint=False, related_name="news_made"
    )
    kind = models.CharField(max_length=24, choices=Kind)
    subject = models.CharField(max_length=32)
    at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "news"
        indexes = [models.Index(fields=["player", "is_read"], name="inbox")]
        constraints = [
            models.UniqueConstraint(fields=["player", "kind", "subject", "by"], name="told_once"),
            models.UniqueConstraint(
                fields=["player", "kind", "subject"], condition=Q(by=None), name="told_once_by_none"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"


class Chase(models.Model):
    """A run against someone else's ghost, kept until its result has been looked at."""

    run = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    ghost = models.ForeignKey(Game, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.run_id} after {self.ghost_id}"
