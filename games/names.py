"""What may be a name, and when two names are one."""

import re
import unicodedata
from typing import Final

from django.core.exceptions import ValidationError

SHORTEST: Final = 2
LONGEST: Final = 24
DELETED_PLAYER: Final = "Deleted player"

#: Joiners and variation selectors are unseen, but Persian, Indic scripts and emoji need them.
_SHAPING: Final = re.compile(r"(?<=[^\x00-\u02ff])[\u200c\u200d\ufe00-\ufe0f]+")
#: Unicode files these as letters, marks or symbols, yet they draw nothing.
_BLANK: Final = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U000e0100-\U000e01ef]"
)


def tidy(typed: str) -> str:
    """The name as it is stored and shown."""
    return unicodedata.normalize("NFC", typed.strip())


def key_of(name: str) -> str:
    """The same for all spellings of a name, whatever their case, Unicode form or spacing."""
    folded = unicodedata.normalize("NFKC", _SHAPING.sub("", tidy(name))).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def validate_name(typed: str) -> None:
    name = tidy(typed)
    seen = _SHAPING.sub("", name)
    if len(seen) < SHORTEST or len(name) > LONGEST:
        raise ValidationError(f"A name has {SHORTEST} to {LONGEST} characters.", "length")
    if any(map(_is_invisible, seen)) or unicodedata.category(name[0]).startswith("M"):
        raise ValidationError("A name cannot hold control or invisible characters.", "invisible")
    if {".", ".."} & set(name.split("/")):
        raise ValidationError("Dots like these cannot stand in a profile's address.", "dots")
    if key_of(name) == key_of(DELETED_PLAYER):
        raise ValidationError("That name is kept for accounts that have been deleted.", "reserved")


def _is_invisible(character: str) -> bool:
    is_space = unicodedata.category(character) == "Zs"
    return not (character.isprintable() or is_space) or bool(_BLANK.match(character))
