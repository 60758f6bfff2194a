"""Who is connected to what, across all serving processes."""

from datetime import timedelta
from typing import Final

from django.db import models

from games.models.players import Player

HEARTBEAT: Final = timedelta(seconds=3)
DEAD_AFTER: Final = 4 * HEARTBEAT


class Process(models.Model):
    """A serving process. When its heartbeat stops, another deletes it and its sockets."""

    id = models.UUIDField(primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.id)


class Socket(models.Model):
    """An open socket. `feed` and `key` name the topic that is announced as it comes and goes."""

    id = models.UUIDField(primary_key=True)
    process = models.ForeignKey(Process, models.CASCADE, related_name="sockets")
    # No constraint: a socket can outlast its player by a moment.
    player = models.ForeignKey(
        Player, models.DO_NOTHING, null=True, db_constraint=False, related_name="sockets"
    )
    feed = models.CharField(max_length=20)
    key = models.CharField(max_length=40, db_index=True)

    def __str__(self) -> str:
        return f"{self.feed} {self.key}"
