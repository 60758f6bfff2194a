"""Long lists, a piece at a time."""

from collections.abc import Iterator
from typing import Annotated, Any, Final, TypeAlias, TypeVar

from django.db.models import Model, QuerySet
from msgspec import Meta

M = TypeVar("M", bound=Model)
Row = TypeVar("Row")

PAGE_SIZE: Final = 50

#: Counted from 1, and bounded so that no offset overflows the database's integers.
PageNumber: TypeAlias = Annotated[int, Meta(ge=1, le=1_000_000)]


def one_page(
    rows: QuerySet[Any, Row], number: int, size: int = PAGE_SIZE
) -> tuple[list[Row], bool]:
    """And whether there is another. Django's paginator would count all the rows to tell."""
    found = list(rows[(number - 1) * size : number * size + 1])
    return found[:size], len(found) > size


def in_batches(rows: QuerySet[M], size: int) -> Iterator[list[M]]:
    """A short read for each, where `iterator()` would hold one transaction open throughout."""
    rest = rows = rows.order_by("pk")
    while batch := list(rest[:size]):
        rest = rows.filter(pk__gt=batch[-1].pk)  # Now: deleting a row clears its key.
        yield batch
