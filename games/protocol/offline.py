"""A game that a browser dealt and played with no server, as it is handed in."""

from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Struct, field

from games.models.variants import Variant

_YEAR_MS: Final = 365 * 24 * 60 * 60 * 1000

Milliseconds: TypeAlias = Annotated[int, Meta(ge=0, le=_YEAR_MS)]


class OfflineGame(Struct):
    """Its times are the browser's word, which is why it can only be practice."""

    #: Chosen at random by the browser. A game that is sent again has the same.
    key: Annotated[str, Meta(min_length=1, max_length=64)]
    #: The tag of the account that played it, or "" for a guest.
    player: str
    seed: str
    steps: list[str]
    #: The game's clock at each step.
    at_ms: list[Milliseconds]
    variant: Variant = Variant.ADDICTION
    gave_up_at_ms: Milliseconds | None = None
    #: Not a date, since the browser's may be wrong.
    ended_ms_ago: Milliseconds = 0
    #: So many of the steps were taken over from another game, as by Keep going.
    from_version: Annotated[int, Meta(ge=0)] = field(default=0, name="from")

    def __post_init__(self) -> None:
        if len(self.at_ms) != len(self.steps):
            raise ValueError("`at_ms` needs one time for each of `steps`")
        if self.times != sorted(self.times):
            raise ValueError("The game's clock cannot run backwards")
        if self.from_version and self.from_version >= len(self.times):
            raise ValueError("`from` must lie before the game's end")

    @property
    def times(self) -> list[int]:
        return self.at_ms if self.gave_up_at_ms is None else [*self.at_ms, self.gave_up_at_ms]
