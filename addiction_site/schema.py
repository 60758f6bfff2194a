"""Migrating, for the commands that do it on their way."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder


def is_behind() -> bool:
    """Far quicker than a `migrate` that has nothing to do."""
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def needs_upgrade() -> bool:
    """Whether it is behind, and not merely new."""
    return bool(MigrationRecorder(connection).applied_migrations()) and is_behind()
