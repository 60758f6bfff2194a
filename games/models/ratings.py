"""Ratings won in quick races."""

from django.db import models

from games.models.players import Player
from games.models.races import Entrant, Race


class Rating(models.Model):
    """OpenSkill's belief about a player's skill, and the number that is shown for it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField()
    races = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["-points", "player"], name="ratings_in_order")]

    def __str__(self) -> str:
        return f"{self.player}: {self.points}"

    @property
    def played(self) -> int:
        return self.races


class RatingChange(models.Model):
    """What one race did to one rating."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="rating_changes", db_index=False)
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="rating_changes", db_index=False
    )
    #: The seat that counted. Signing in can leave an account with two.
    entrant = models.OneToOneField(Entrant, models.CASCADE, related_name="rating_change")
    before = models.IntegerField()
    after = models.IntegerField()
    ended_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["player", "ended_at"], name="rating_changes_of_player")]
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="rated_once_a_race")]

    def __str__(self) -> str:
        return f"{self.player}: {self.before} to {self.after}"

    @property
    def difference(self) -> int:
        return self.after - self.before
