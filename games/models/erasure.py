"""Deletions that are under way."""

from django.db import models

from games.models.players import Player


class Erasure(models.Model):
    """Stored as the account goes, and deleted with the player, so that no stop can lose it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Erasure of player {self.player_id}"
