"""Cards, named by rank then suit: "7D", "TC"."""

from itertools import pairwise
from typing import Final, TypeAlias

Card: TypeAlias = str

RANKS: Final = "23456789TJQK"
SUITS: Final = "CDHS"

CARDS: Final = tuple(rank + suit for suit in SUITS for rank in RANKS)
ACES: Final = tuple("A" + suit for suit in SUITS)
DEUCES: Final = tuple("2" + suit for suit in SUITS)

#: The card of the same suit one rank higher. A king has none.
SUCCESSOR: Final[dict[Card | None, Card]] = {
    low + suit: high + suit for suit in SUITS for low, high in pairwise(RANKS)
}
#: The card of the same suit one rank lower. A deuce has none.
PREDECESSOR: Final = {high: low for low, high in SUCCESSOR.items() if low}

_SUIT_SYMBOLS: Final = dict(zip(SUITS, "♣♦♥♠", strict=True))


def label(card: Card) -> str:
    """The card as players know it: "10♦" for "TD"."""
    rank, suit = card[0], card[1]
    return rank.replace("T", "10") + _SUIT_SYMBOLS[suit]
