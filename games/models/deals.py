import secrets
from datetime import datetime
from functools import cached_property
from typing import Final

from django.db import models

from games.engine.seeds import MAX_SEED_LENGTH, commitment
from games.models.contests import Contest
from games.models.variants import variant_field

#: Raise it when the levels change their meaning. The stock is then rated afresh.
SCALE: Final = 1


def secret_seed() -> str:
    return secrets.token_hex(16)


class Deal(models.Model):
    """A seed, and the moment from which it is no secret."""

    class Difficulty(models.IntegerChoices):
        GENTLE = 1
        MEDIUM = 2
        TRICKY = 3
        HARD = 4

        @property
        def odds(self) -> str:
            """How often the steady model wins, as `python -m benchmarks.teaching levels` finds."""
            return ("1 in 2", "1 in 4", "1 in 7", "1 in 12")[self - 1]

        @property
        def meaning(self) -> str:
            return f"Our model of a steady player wins about {self.odds} {self.label} deals."

    seed = models.CharField(max_length=MAX_SEED_LENGTH, default=secret_seed, editable=False)
    #: Null until the end of the classic game or the race that it waits for.
    opens_at = models.DateTimeField(null=True, blank=True)
    #: The UTC day whose daily this is.
    day = models.DateField(null=True, blank=True, unique=True)
    contest = models.ForeignKey(
        Contest, models.CASCADE, null=True, blank=True, related_name="deals", db_index=False
    )
    #: Which of its contest's deals this is, from 1.
    number = models.PositiveSmallIntegerField(null=True, blank=True)
    #: A win without a reshuffle, as "7D>18 2C>0 …", if one is known. As secret as the seed.
    line = models.TextField(blank=True, editable=False)
    difficulty = models.PositiveSmallIntegerField(null=True, blank=True, choices=Difficulty)
    #: The scale that `difficulty` is on. Null is release 1.0's, which says little of people's odds.
    scale = models.PositiveSmallIntegerField(null=True, default=SCALE, editable=False)
    #: The variant that `line` and `difficulty` were worked out for.
    variant = variant_field()
    #: Proven winnable ahead of need, and not yet dealt to anyone.
    in_stock = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["difficulty"], condition=models.Q(in_stock=True), name="stock")
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["contest", "number"],
                condition=models.Q(contest__isnull=False),
                name="one_deal_a_number",
            )
        ]

    def __str__(self) -> str:
        return f"Daily of {self.day}" if self.day else f"Deal {self.pk}"

    @cached_property
    def commitment(self) -> str:
        return commitment(self.seed)

    @property
    def par(self) -> int | None:
        return len(self.line.split()) or None

    @property
    def difficulty_meaning(self) -> str | None:
        """A deal that was dealt keeps its label, even from a scale whose meaning has gone."""
        level = self.difficulty
        return self.Difficulty(level).meaning if level and self.scale == SCALE else None

    def is_open(self, now: datetime) -> bool:
        return self.opens_at is not None and self.opens_at <= now

    def is_sealed(self, now: datetime) -> bool:
        """While a contest is open, a game on its deal tells nobody else even a score."""
        return self.contest_id is not None and not self.is_open(now)
