"""The `addiction` command: Django's own, with this site's settings and plain errors."""

import gc
import os
import shlex
import sys
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, connection

from addiction_site.clock import clock
from addiction_site.logs import one_line, without_secrets


def main() -> None:
    gc.set_threshold(100_000)  # Importing and migrating make many objects and little garbage.
    module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "addiction_site.settings")
    try:
        import_module(module)  # Django would hide an error here, and fail later with another.
        _mention_another_site()
        if sys.argv[1:2] == ["serve"]:
            clock.install()
        execute_from_command_line()
    except (ImproperlyConfigured, DatabaseError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(without_secrets(_explain(error)))


def _mention_another_site() -> None:
    """`make run` names a data folder of its own, which a command typed after it does not know."""
    is_named = os.environ.get("ADDICTION_DATA_DIR") or os.environ.get("DATABASE_URL")
    if not is_named and Path(".data/lock").exists():
        print(
            f"This uses the site in {settings.DATA_DIR}. For that of `make run`, use: "
            f"make manage ARGS={shlex.quote(shlex.join(sys.argv[1:]))}",
            file=sys.stderr,
        )


def _explain(error: Exception) -> str:
    if isinstance(error, ImproperlyConfigured):
        return one_line(error)
    if connection.vendor == "sqlite":
        source = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "ADDICTION_DATA_DIR"
        name = settings.DATABASES["default"]["NAME"]
        return f"Cannot use the database {name}, from {source}: {one_line(error)}."
    return f"Cannot use the database in DATABASE_URL: {one_line(_refusal() or error)}"


def _refusal() -> Exception | None:
    """Why PostgreSQL gives no connection. The pool says only that it got none in time."""
    import psycopg  # Slow to import, and of no use to a site on SQLite.

    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        return error
    return None
