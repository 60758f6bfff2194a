"""`addiction migrate`: Django's own, as one transaction.

Django commits each migration by itself, so a full disk would leave a database that neither release
can serve. Here the whole upgrade happens, or none of it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import DatabaseError, connection, transaction

from addiction_site import schema
from addiction_site.logs import one_line, without_secrets
from games.models.games import Action

_SQLITE_CACHE_KIB: Final = 32 * 1024


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"] or not schema.needs_upgrade():
            super().handle(*args, **options)
            return
        try:
            with _on_sqlite() if connection.vendor == "sqlite" else _on_postgres():
                super().handle(*args, **options)
        except DatabaseError as error:
            why = without_secrets(one_line(_first_of(error)))
            raise CommandError(f"The upgrade failed, and nothing was changed: {why}.") from error


def _first_of(error: BaseException) -> BaseException:
    """A full disk ends the transaction, and Django then fails again as it clears up."""
    earlier = error.__context__
    return _first_of(earlier) if isinstance(earlier, DatabaseError) else error


@contextmanager
def _on_postgres() -> Iterator[None]:
    with transaction.atomic(), connection.cursor() as cursor:
        yield
        cursor.execute("ANALYZE")  # Autovacuum would not, since adding a column changes no row.


@contextmanager
def _on_sqlite() -> Iterator[None]:
    """After each migration Django would check every foreign key, and so read every move ever made.

    They are checked once, and the log is left out: its one key is to games, which keep their ids.
    """
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA cache_size = -{_SQLITE_CACHE_KIB}")
    with connection.constraint_checks_disabled(), transaction.atomic():
        connection.check_constraints = lambda table_names=None: None  # type: ignore[method-assign]
        try:
            yield
        finally:
            del connection.check_constraints
        tables = connection.introspection.table_names()
        connection.check_constraints([name for name in tables if name != Action._meta.db_table])
