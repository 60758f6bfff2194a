"""How far a player has come in the lessons."""

from django.db import models
from django.utils import timezone

from games.models.players import Player


class FinishedLesson(models.Model):
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="finished_lessons", db_index=False
    )
    #: A key of `course.LESSONS`.
    lesson = models.CharField(max_length=24)
    #: When the server first heard of it, which is later if it was finished offline.
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "lesson"], name="finished_once")]

    def __str__(self) -> str:
        return f"{self.player}: {self.lesson}"
