"""`addiction import_sqlite`: the move from SQLite to PostgreSQL.

`dumpdata` and `loaddata` would round times to milliseconds, hold all rows in memory, and hand out
again the ids of deleted players, which old sessions may still name.
"""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any, Final

from django.apps import apps
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone
from tqdm import tqdm

from addiction_site import backups
from games.models.players import Player, User
from games.models.presence import DEAD_AFTER, Process

_SOURCE: Final = "source"


class Command(BaseCommand):
    help = "Copies a stopped SQLite site into the new PostgreSQL database of DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="addiction.sqlite3, or a backup of it")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Name the PostgreSQL database in DATABASE_URL.")
        with backups.opened(file) as source:
            last_ids = dict(source.execute("SELECT name, seq FROM sqlite_sequence"))
        sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": {}}
        connections.settings[_SOURCE] = connection.settings_dict | sqlite
        call_command("migrate", verbosity=0)
        _check_both_sides(file)

        models = apps.get_models(include_auto_created=True)
        total = sum(model._base_manager.using(_SOURCE).count() for model in models)
        with (
            transaction.atomic(),
            transaction.atomic(_SOURCE),
            tqdm(total=total, unit=" rows", disable=None) as progress,
        ):
            # Migrating made rows too, such as permissions, under ids of its own.
            call_command("flush", interactive=False, inhibit_post_migrate=True, verbosity=0)
            for model in models:
                _copy_rows(model, progress)
                _continue_ids(model, last_ids.get(model._meta.db_table))
        self.stdout.write(f"Copied {total:,} rows. Keep the secret key, or everyone is signed out.")


def _check_both_sides(file: Path) -> None:
    running = Process.objects.filter(seen_at__gt=timezone.now() - DEAD_AFTER)
    theirs, ours = (
        MigrationRecorder(db).applied_migrations() for db in (connections[_SOURCE], connection)
    )
    if set(theirs) != set(ours):
        raise CommandError(f"{file} is of another release. Run `addiction migrate` on it first.")
    if running.using(_SOURCE).exists() or running.exists():
        raise CommandError("A server is using one of the two databases. Stop it first.")
    if Player.objects.exists() or User.objects.exists():
        raise CommandError("The PostgreSQL database has players already. Name an empty one.")


def _copy_rows(model: type[Model], progress: "tqdm[Any]") -> None:
    fields = model._meta.concrete_fields
    rows = model._base_manager.using(_SOURCE).order_by().values_list(*(f.attname for f in fields))
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    statement = f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN"
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(statement) as copy,
    ):
        for row in rows.iterator():
            values = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(value, connection) for field, value in values])
            progress.update()


def _continue_ids(model: type[Model], last_id: int | None) -> None:
    if last_id:
        with connection.cursor() as cursor:
            sequence = [model._meta.db_table, model._meta.pk.column]
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*sequence, last_id]
            )
