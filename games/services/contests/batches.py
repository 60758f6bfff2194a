"""The shape of work that follows a close."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from games.models.contests import Contest


class Batch(NamedTuple):
    #: Where the step goes on from once this is stored. It rises from batch to batch.
    bookmark: int
    #: Called at most once, in the transaction that stores the bookmark. Moves may wait for it.
    write: Callable[[], object]


#: Given the last bookmark stored, or 0, a step yields the rest of its work. It is in no
#: transaction itself, and so may read and reckon for as long as it likes.
Step: TypeAlias = Callable[[Contest, int], Iterator[Batch]]
