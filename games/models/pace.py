"""Pace-setters: bots that play every daily and cup deal, so that a lone player has a field."""

from django.db import models

from games.models.deals import Deal
from games.models.games import Game


class PaceSetter(models.TextChoices):
    """Weakest first. Each is a strength of the model of a player."""

    CASUAL = "casual"
    STEADY = "steady"
    KEEN = "keen"
    SHARP = "sharp"


class Pace(models.Model):
    """A pace-setter's game. Its key settles which process's game stands."""

    pk = models.CompositePrimaryKey("deal", "setter")
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="paces", db_index=False)
    setter = models.CharField(max_length=6, choices=PaceSetter)
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.name} on {self.deal}"

    @property
    def name(self) -> str:
        return str(PaceSetter(self.setter).label)
