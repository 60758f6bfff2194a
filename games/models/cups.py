"""Ratings won in the cup. A cup itself is a `Contest`, and its standings follow from its games."""

from typing import Final

from django.db import models

from games.models.contests import Contest
from games.models.players import Player

#: With fewer deals, a rating still says more of luck than of skill.
SETTLED_FROM_DEALS: Final = 15


class CupRating(models.Model):
    """OpenSkill's belief about a player's skill, and the number that is shown for it."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="cup_rating"
    )
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField()
    #: The number of deals that it rests on.
    played = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["-points", "player"], name="cup_ratings_in_order")]

    def __str__(self) -> str:
        return f"{self.player}: {self.points}"


class CupRatingChange(models.Model):
    """What one cup did to one rating."""

    pk = models.CompositePrimaryKey("player", "cup")
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="cup_rating_changes", db_index=False
    )
    cup = models.ForeignKey(Contest, models.CASCADE, related_name="rating_changes")
    before = models.IntegerField()
    after = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.player}: {self.before} to {self.after}"

    @property
    def difference(self) -> int:
        return self.after - self.before
