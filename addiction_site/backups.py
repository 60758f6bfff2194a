"""Backing up and restoring. SQLite makes a copy in one step, so the site may be running."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import connection, transaction

from addiction_site import schema
from games.models.challenges import Challenge
from games.models.deals import Deal
from games.models.games import Game
from games.models.presence import Process, Socket
from games.models.races import Phase, Race
from games.models.tokens import Token
from games.services import tokens


def back_up(path: Path) -> None:
    live = _live_database("pg_dump")
    try:
        path.touch(mode=0o600, exist_ok=False)  # It will hold secret seeds and password hashes.
    except OSError as error:
        raise CommandError(f"Cannot create {path}: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # One file, with no -wal beside it.
            for model in (Socket, Process):  # Who is connected now is of no use later.
                copy.execute(f"DELETE FROM {model._meta.db_table}")
    except sqlite3.Error as error:
        path.unlink()
        raise CommandError(f"Cannot write {path}: {error}.") from None


def restore(path: Path) -> None:
    live = _live_database("pg_restore")
    with opened(path) as copy:
        copy.backup(live)
    after_restore()


def after_restore() -> None:
    """Deals that were waiting at the backup may have been played since, and their seeds shown."""
    if schema.is_behind():
        call_command("migrate", verbosity=0)
    with transaction.atomic():
        Deal.objects.filter(in_stock=True).update(in_stock=False)
        Race.objects.filter(status=Phase.LOBBY).update(deal=None)
        unclosed = Challenge.objects.filter(contest__closed_at=None)
        unclosed.update(is_shut=True, is_stirred=True)
        tokens.revoke(Token.objects.all())  # Any of them may have been revoked since.


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A sound database of this site, to read."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as copy:
            copy.execute(f"SELECT 1 FROM {Game._meta.db_table} LIMIT 1")
            if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise CommandError(f"{path} is damaged.")
            yield copy
    except sqlite3.Error as error:
        raise CommandError(f"Cannot use {path} as a database of this site: {error}.") from None


def _live_database(postgres_program: str) -> sqlite3.Connection:
    if connection.vendor != "sqlite":
        raise CommandError(f"This is for SQLite. On PostgreSQL, use {postgres_program}.")
    connection.ensure_connection()
    live: sqlite3.Connection = connection.connection
    return live
