"""What may be a name, when two names are one, and when they only look it."""

import re
import unicodedata
from typing import Final

from confusable_homoglyphs import categories, confusables
from django.core.exceptions import ValidationError

SHORTEST: Final = 2
LONGEST: Final = 24
LONGEST_OF_GROUP: Final = 40
DELETED_PLAYER: Final = "Deleted player"
PRIVATE_PLAYER: Final = "Private player"

_KEPT_FOR: Final = {
    DELETED_PLAYER: "accounts that have been deleted",
    PRIVATE_PLAYER: "those who play in private",
}
#: The library wraps right-to-left letters in this mark.
_LEFT_TO_RIGHT: Final = "\u200e"
#: Unicode's classes for right-to-left letters, Arabic letters and Arabic digits.
_RIGHT_TO_LEFT: Final = {"R", "AL", "AN"}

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


def skeleton_of(name: str) -> str:
    """The same for names that look alike, by Unicode's table of confusables (UTS #39)."""
    # Twice, since a capital has other look-alikes than its small letter.
    return _prototypes(key_of(_prototypes(name)))


def skeletons_near(name: str) -> set[str]:
    """What a new name could pass for: as it is typed, and in small letters."""
    return {skeleton_of(name), skeleton_of(key_of(name))}


def validate_name(typed: str) -> None:
    name = tidy(typed)
    _validate_characters(name, LONGEST)
    if {".", ".."} & set(name.split("/")):
        raise ValidationError("Dots like these cannot stand in a profile's address.", "dots")
    if letter := _disguised_letter(name):
        script = categories.alias(letter).title()
        why = f"“{letter}” is a {script} letter that looks Latin. Write each word in one alphabet."
        raise ValidationError(why, "mixed")
    for kept, whom in _KEPT_FOR.items():
        if skeleton_of(kept) in skeletons_near(name):
            raise ValidationError(f"That name is kept for {whom}.", "reserved")


def tidy_group_name(typed: str) -> str:
    return " ".join(tidy(typed).split())


def validate_group_name(typed: str) -> None:
    """It is in no address, and passes for nobody, so it need only be legible."""
    _validate_characters(tidy_group_name(typed), LONGEST_OF_GROUP)


def isolated(name: str) -> str:
    """The name, kept from reordering its sentence. The twin of `isolated` in format.js."""
    if _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def marked(name: str, *, is_bot: bool) -> str:
    """Where there can be no badge. The twin of `marked` in format.js."""
    return f"{isolated(name)} (bot)" if is_bot else name


def _validate_characters(name: str, longest: int) -> None:
    seen = _SHAPING.sub("", name)
    if len(seen) < SHORTEST or len(name) > longest:
        raise ValidationError(f"A name has {SHORTEST} to {longest} characters.", "length")
    if any(map(_is_invisible, seen)) or unicodedata.category(name[0]).startswith("M"):
        raise ValidationError("A name cannot hold control or invisible characters.", "invisible")


def _is_invisible(character: str) -> bool:
    is_space = unicodedata.category(character) == "Zs"
    return not (character.isprintable() or is_space) or bool(_BLANK.match(character))


def _disguised_letter(name: str) -> str | None:
    """The first letter of another script in a partly Latin word that looks wholly Latin."""
    for word in re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", name)):
        foreign = [c for c in word if categories.alias(c) not in ("LATIN", "COMMON")]
        is_mixed = foreign and "LATIN" in categories.unique_aliases(word)
        if is_mixed and all(_prototypes(letter)[0].isascii() for letter in foreign):
            return str(foreign[0])
    return None


def _prototypes(text: str) -> str:
    replaced = "".join(map(_prototype, unicodedata.normalize("NFD", text)))
    return unicodedata.normalize("NFD", replaced)


def _prototype(character: str) -> str:
    """The one that stands for all its look-alikes. The library lists them all under it alone."""
    table = confusables.confusables_data
    for entry in character, f"{_LEFT_TO_RIGHT}{character}{_LEFT_TO_RIGHT}":
        if entry in table:
            pair = entry, table[entry][0]["c"]
            prototype: str = max(pair, key=lambda glyph: (len(table[glyph]), len(glyph), glyph))
            return prototype.strip(_LEFT_TO_RIGHT)
    return character
