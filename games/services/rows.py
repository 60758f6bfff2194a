"""Statements over many rows at once. `executemany` would queue for the GIL again at each row."""

from collections.abc import Sequence
from itertools import chain
from typing import Any


def values(rows: Sequence[Sequence[Any]]) -> tuple[str, list[Any]]:
    """A `VALUES` clause and its parameters. Both databases name its columns `column1` onwards."""
    # With no spaces, since Django runs a regular expression over each character for SQLite.
    placeholders = f"({','.join(['%s'] * len(rows[0]))})"
    return f"VALUES {','.join([placeholders] * len(rows))}", list(chain.from_iterable(rows))
