"""Work that a process need not do twice.

Nothing is ever invalidated. A key holds all that its value depends on, with a stamp from the
database for whatever is stored, so a change made by any process simply leads to another key.
"""

import time
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Final, TypeVar, cast

T = TypeVar("T")

#: The largest values are tables of fifty rows, at about 35 KB.
_KEYS_KEPT: Final = 1000
#: This bounds the harm of a change that no stamp tells of, such as one made in SQL.
_SECONDS_KEPT: Final = 600


class _Slot:
    value: object = None
    expires = 0.0


def remembered(key: Hashable, work: Callable[[], T]) -> T:
    """The value is shared between threads, so leave it as it is."""
    slot, now = _slot(key), time.monotonic()
    if slot.expires < now:
        slot.value, slot.expires = work(), now + _SECONDS_KEPT
    return cast("T", slot.value)


def forget_all() -> None:
    _slot.cache_clear()


@lru_cache(_KEYS_KEPT)
def _slot(key: Hashable) -> _Slot:
    return _Slot()
