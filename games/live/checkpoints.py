"""Moves SQLite's write-ahead log into the database, which a commit would otherwise stop to do."""

from django.db import connection

from games.live.tasks import every
from games.live.threads import DatabaseThread


def start_checkpoints() -> None:
    if connection.vendor == "sqlite":
        thread = DatabaseThread("checkpoints")
        every(1, lambda: thread.run(_checkpoint))


def _checkpoint() -> None:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
