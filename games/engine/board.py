"""A layout of 48 cards and 4 gaps: what is placed, and what can move where."""

from functools import lru_cache
from typing import Final, NamedTuple, Self, TypeAlias

from games.engine.cards import CARDS, DEUCES, PREDECESSOR, RANKS, SUCCESSOR, Card

#: 52 slots, row by row from the top left. A gap is None.
Board: TypeAlias = tuple[Card | None, ...]

COLUMNS: Final = 13
SLOTS: Final = 52
ROW_STARTS: Final = range(0, SLOTS, COLUMNS)
FULL_ROW: Final = len(RANKS)
WINNING_SCORE: Final = len(CARDS)

_GAP: Final = "--"
_NAMED: Final = {_GAP: None} | {card: card for card in CARDS}


class Move(NamedTuple):
    """A card and the slot it goes to. As text: "7D>18"."""

    card: Card
    to: int

    def __str__(self) -> str:
        return f"{self.card}>{self.to}"

    @classmethod
    def parse(cls, text: str) -> Self:
        card, to = text.split(">")
        return cls(card, int(to))


@lru_cache(maxsize=4096)  # A stored board is read for each watcher, and again for the next move.
def parse_board(text: str) -> Board:
    """Read "8C JH -- …", the form that `format_board` writes."""
    return tuple(map(_NAMED.__getitem__, text.split()))


def format_board(board: Board) -> str:
    return " ".join([card or _GAP for card in board])


def runs(board: Board) -> list[int]:
    """The number of placed cards in each row."""
    return [_run_length(board, start) for start in ROW_STARTS]


def _run_length(board: Board, start: int) -> int:
    if board[start] not in DEUCES:
        return 0
    end = start + 1
    # A run stops at its king at the latest, so it never leaves its row.
    while board[end] and board[end] == SUCCESSOR.get(board[end - 1]):
        end += 1
    return end - start


def score(board: Board) -> int:
    return sum(runs(board))


def placed_slots(board: Board) -> set[int]:
    return {start + step for start in ROW_STARTS for step in range(_run_length(board, start))}


def gaps_for(board: Board, card: Card) -> list[int]:
    """The gaps that take this card, with its default gap first."""
    if card in DEUCES:
        gaps = [slot for slot in ROW_STARTS if board[slot] is None]
        here = board.index(card)
        if here in ROW_STARTS:
            gaps.sort(key=lambda slot: (slot - here) % SLOTS)
        return gaps
    slot = board.index(PREDECESSOR[card]) + 1
    return [slot] if slot % COLUMNS and board[slot] is None else []


def legal_moves(board: Board) -> list[Move]:
    moves = []
    for slot, card in enumerate(board):
        if card is not None:
            continue
        if slot in ROW_STARTS:
            moves += [Move(deuce, slot) for deuce in DEUCES]
        elif wanted := SUCCESSOR.get(board[slot - 1]):
            moves.append(Move(wanted, slot))
    return moves


def slide(board: Board, source: int, gap: int) -> Board:
    """Put the card at `source` into `gap`, without asking the rules."""
    slots = list(board)
    slots[gap], slots[source] = slots[source], None
    return tuple(slots)
