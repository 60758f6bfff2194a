"""What a seed deals. Stored games depend on this, so its results may never change."""

import hashlib
import hmac
import unicodedata
from typing import Final

from games.engine.board import Board, placed_slots, row_starts, runs
from games.engine.cards import ACES
from games.engine.variants import ADDICTION, Rules

MAX_SEED_LENGTH: Final = 64


class InvalidSeed(ValueError):
    """A text that cannot be a seed. The message is fit to show to whoever typed it."""


def clean_seed(typed: str) -> str:
    """The seed that a typed text stands for."""
    seed = unicodedata.normalize("NFC", typed.strip()).lower()
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        raise InvalidSeed(
            f"A deal’s name (its seed) has 1 to {MAX_SEED_LENGTH} characters, not {len(seed)}."
        )
    if not seed.isprintable():
        raise InvalidSeed("A deal’s name (its seed) has only printable characters.")
    return seed


def commitment(seed: str) -> str:
    """A fingerprint that binds the server to a seed without revealing it."""
    return hashlib.sha256(seed.encode()).hexdigest()


def deal(seed: str, rules: Rules = ADDICTION) -> Board:
    return redeal((None,) * rules.slots, seed, 0, rules)


def redeal(board: Board, seed: str, round_number: int, rules: Rules = ADDICTION) -> Board:
    """Keep the placed cards, and deal all others in the seed's order for this round."""
    kept = {slot: board[slot] for slot in placed_slots(board)}
    deck = set(rules.cards)
    if round_number and rules.gaps_follow_runs:
        kept |= {
            start + run: None for start, run in zip(row_starts(board), runs(board), strict=True)
        }
    else:
        deck.update(ACES)
    loose = sorted(
        deck.difference(kept.values()),
        key=lambda card: hmac.digest(seed.encode(), f"{round_number}:{card}".encode(), "sha256"),
    )
    dealt = (None if card in ACES else card for card in loose)
    return tuple(kept[slot] if slot in kept else next(dealt) for slot in range(rules.slots))
