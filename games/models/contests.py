"""A contest is secret deals and a closing time. Its entrants are whoever has a game on one."""

from datetime import datetime, timedelta
from typing import Final, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.modes import Mode
from games.models.variants import variant_field

#: No contest stays open for longer.
LONGEST: Final = timedelta(days=7)


class ContestQuerySet(models.QuerySet["Contest"]):
    def locked(self) -> Self:
        """Nobody enters meanwhile. A contest is always locked before its games."""
        return self.select_for_update(no_key=True).order_by("code")


class Contest(models.Model):
    code = models.CharField(primary_key=True, max_length=12, editable=False)
    mode = models.CharField(max_length=12, choices=Mode)
    variant = variant_field()
    started_at = models.DateTimeField(default=timezone.now)
    #: Its deals open and its games run out of time at this moment, with no work done.
    closes_at = models.DateTimeField()

    #: How far the work that follows the close has come: which step, and where in it.
    step = models.PositiveSmallIntegerField(default=0)
    bookmark = models.BigIntegerField(default=0)
    worked_at = models.DateTimeField(null=True, blank=True)
    #: When the last of that work was done.
    closed_at = models.DateTimeField(null=True, blank=True)

    objects = ContestQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["closes_at"], condition=Q(closed_at__isnull=True), name="open_contests"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_mode_display()} {self.code}"

    def is_over(self, now: datetime) -> bool:
        return self.closes_at <= now
