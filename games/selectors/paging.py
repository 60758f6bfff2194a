"""Long lists, a piece at a time."""

from collections.abc import Iterator
from typing import Annotated, Final, TypeAlias, TypeVar

from django.db.models import Model, QuerySet
from msgspec import Meta

M = TypeVar("M", bound=Model)

PAGE_SIZE: Final = 50

#: Counted from 1, and bounded so that no offset overflows the database's integers.
PageNumber: TypeAlias = Annotated[int, Meta(ge=1, le=1_000_000)]


def in_batches(rows: QuerySet[M], size: int) -> Iterator[list[M]]:
    """A short read for each, where `iterator()` would hold one transaction open throughout."""
    rest = rows = rows.order_by("pk")
    while batch := list(rest[:size]):
        rest = rows.filter(pk__gt=batch[-1].pk)  # Now: deleting a row clears its key.
        yield batch
