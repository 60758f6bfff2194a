from typing import Annotated, Final, TypeAlias

from msgspec import Meta

PAGE_SIZE: Final = 50

#: Counted from 1, and bounded so that no offset overflows the database's integers.
PageNumber: TypeAlias = Annotated[int, Meta(ge=1, le=1_000_000)]
