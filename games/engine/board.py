"""A layout of cards and gaps: what is placed, and what can move where.

A board's length tells its width, and moves are the same in every variant, so none takes `Rules`.
"""

from functools import lru_cache
from typing import Final, NamedTuple, Self, TypeAlias

from games.engine.cards import CARDS, DEUCES, PREDECESSOR, SUCCESSOR, Card
from games.engine.variants import ADDICTION, ROWS

#: The slots, row by row from the top left. A gap is None.
Board: TypeAlias = tuple[Card | None, ...]

# The measures of the full-size board.
COLUMNS: Final = ADDICTION.columns
SLOTS: Final = ADDICTION.slots
ROW_STARTS: Final = range(0, SLOTS, COLUMNS)
FULL_ROW: Final = ADDICTION.full_row
WINNING_SCORE: Final = ADDICTION.winning_score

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


def width_of(board: Board) -> int:
    return len(board) // ROWS


def row_starts(board: Board) -> range:
    return range(0, len(board), len(board) // ROWS)


def winning_score(board: Board) -> int:
    return len(board) - ROWS


def runs(board: Board) -> list[int]:
    """The number of placed cards in each row."""
    return list(_runs(tuple(board)))


@lru_cache(maxsize=4096)  # Each move asks for its score, for its outcome, and for each watcher.
def _runs(board: Board) -> tuple[int, ...]:
    return tuple([_run_length(board, start) for start in row_starts(board)])


def _run_length(board: Board, start: int) -> int:
    if board[start] not in DEUCES:
        return 0
    end = start + 1
    # A run stops at the highest rank at the latest, so it never leaves its row.
    while board[end] and board[end] == SUCCESSOR.get(board[end - 1]):
        end += 1
    return end - start


def score(board: Board) -> int:
    return sum(_runs(tuple(board)))


def placed_slots(board: Board) -> set[int]:
    return {
        start + step for start in row_starts(board) for step in range(_run_length(board, start))
    }


def gaps_for(board: Board, card: Card) -> list[int]:
    """The gaps that take this card, with its default gap first."""
    starts = row_starts(board)
    if card in DEUCES:
        gaps = [slot for slot in starts if board[slot] is None]
        here = board.index(card)
        if here in starts:
            gaps.sort(key=lambda slot: (slot - here) % len(board))
        return gaps
    if card not in board:
        return []
    slot = board.index(PREDECESSOR[card]) + 1
    return [slot] if slot % width_of(board) and board[slot] is None else []


def legal_moves(board: Board) -> list[Move]:
    moves, starts = [], row_starts(board)
    for slot, card in enumerate(board):
        if card is not None:
            continue
        if slot in starts:
            moves += [Move(deuce, slot) for deuce in DEUCES]
        elif (wanted := SUCCESSOR.get(board[slot - 1])) and wanted in board:
            moves.append(Move(wanted, slot))
    return moves


def slide(board: Board, source: int, gap: int) -> Board:
    """Put the card at `source` into `gap`, without asking the rules."""
    slots = list(board)
    slots[gap], slots[source] = slots[source], None
    return tuple(slots)
