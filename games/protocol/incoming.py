"""What clients may send. They send intents only: never a board, a score or a time."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Any, Final, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field

from games.engine.cards import CARDS
from games.engine.variants import VARIANTS
from games.models.variants import Variant
from games.protocol.complaints import complaint
from games.protocol.variants import check_variant
from games.refusal import Refusal

T = TypeVar("T")

Slot: TypeAlias = Annotated[int, Meta(ge=0, lt=max(rules.slots for rules in VARIANTS.values()))]
MessageId: TypeAlias = str | int | float | UnsetType | None


class Message(Struct):
    """Anything that comes over a socket."""

    type: Literal["move", "undo", "reshuffle", "give_up", "pause", "resume", "hint", "ping"]
    version: int | None = None
    card: str | None = None
    to: Slot | None = None
    id: MessageId = UNSET
    #: Of a hint.
    kind: Literal["win", "idea"] = "win"
    #: Of a move: Finish played it.
    finish: bool = False

    def __post_init__(self) -> None:
        if self.type != "ping" and self.version is None:
            raise ValueError("An action needs the `version` that it was made on")
        if self.type == "move" and self.card not in CARDS:
            raise ValueError('A move needs a `card`, named like "7D" or "TC"')


class NewGame(Struct):
    mode: Literal["classic", "daily", "practice"]
    seed: str | None = None
    retry: str | None = None
    from_version: Annotated[int, Meta(ge=0)] | None = field(default=None, name="from")
    difficulty: Literal[1, 2, 3, 4] | None = None
    replaces: dict[str, int] | None = None
    variant: Variant | None = None
    steps: list[str] = []
    day: date | None = None

    def __post_init__(self) -> None:
        given = self.seed, self.retry, self.difficulty, self.day
        sources = sum(source is not None for source in given)
        if self.day and (sources > 1 or self.mode != "practice"):
            raise ValueError(
                "`day` goes with practice, and with no `seed`, `retry` or `difficulty`"
            )
        is_fresh = self.variant and not sources
        if self.mode == "practice" and sources != 1 and not is_fresh:
            raise ValueError("A practice game needs one of `seed`, `retry` and `difficulty`")
        if self.mode != "practice" and sources:
            raise ValueError("Only a practice game takes a `seed`, `retry` or `difficulty`")
        if self.from_version is not None and self.retry is None:
            raise ValueError("`from` goes with `retry`")
        if self.steps and self.seed is None:
            raise ValueError("`steps` go with `seed`")
        if self.replaces is not None and self.mode != "classic" and self.retry is None:
            raise ValueError("Only a classic game or a `retry` takes `replaces`")
        if self.variant:
            check_variant(self.mode, self.variant)
            if self.difficulty and not self.variant.has_difficulty:
                raise ValueError(f"{self.variant.label} deals are not rated by `difficulty`")


class VariantQuery(Struct, kw_only=True):
    variant: Variant = Variant.ADDICTION


class _Labelled(Struct):
    id: MessageId = UNSET


def _whole_if_it_is(number: str) -> int | msgspec.Raw:
    return int(float(number)) if float(number).is_integer() else msgspec.Raw(number)


_WHOLE_NUMBERS: Final = msgspec.json.Decoder(float_hook=_whole_if_it_is)


def parse(data: str | bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal("malformed", complaint(error, shape)) from None


def parse_body(data: bytes, shape: type[T]) -> T:
    """To JSON Schema 3.0 is an integer, so a route takes it for one."""
    try:
        return parse(data, shape)
    except Refusal:
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            data = msgspec.json.encode(_WHOLE_NUMBERS.decode(data))
        return parse(data, shape)


def parse_query(query: dict[str, Any], shape: type[T]) -> T:
    try:
        return msgspec.convert(query, shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("malformed", complaint(error, shape)) from None


def parse_frame(text: str | None) -> Message:
    if text is None:
        raise Refusal("malformed", "Send JSON in text frames, not binary ones.")
    return parse(text, Message)


def id_in(text: str | None) -> MessageId:
    """The id of a message that is otherwise unfit, so that its refusal can repeat it."""
    try:
        return parse(text or "", _Labelled).id
    except Refusal:
        return UNSET
