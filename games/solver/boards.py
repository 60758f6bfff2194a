"""Many boards at once, as they lie: in the arrays of `grid.py`, but with no suit given a row.

The beam needs a home for every card. A model of a player and a complete search do not, for they
must see every move and count every placed card.
"""

from collections.abc import Sequence
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from games.engine.board import Board, Move, width_of
from games.engine.cards import RANKS, SUITS
from games.solver import grid
from games.solver.grid import ANCHORS, CELLS, DEUCE, GAP, NOWHERE, ROW, Grids, Ints, Moves

_NUMBERS: Final = {None: GAP} | {
    rank + suit: row * ROW + column
    for row, suit in enumerate(SUITS)
    for column, rank in enumerate(RANKS, start=DEUCE)
}
_CARDS: Final = {number: card for card, number in _NUMBERS.items()}
_CARD_NUMBERS: Final = np.array([number for number in _CARDS if number != GAP])
#: A key for each card in each cell. NumPy promises never to change this stream.
_KEYS: Final = np.random.PCG64(0).random_raw(CELLS * CELLS)


class Boards:
    """Boards of one width. Equal boards have equal keys."""

    def __init__(self, data: NDArray[np.uint8], keys: Ints, columns: int) -> None:
        self.data, self.keys, self.columns = data, keys, columns

    @classmethod
    def of(cls, boards: Sequence[Board]) -> Self:
        columns = width_of(boards[0])
        cards = np.array([[_NUMBERS[card] for card in board] for board in boards], np.uint8)
        cards[cards == GAP] = np.tile(ANCHORS.ravel() + GAP, len(boards))
        data = grid.laid_out(cards, columns)
        cells = data[:, CELLS + _CARD_NUMBERS]
        return cls(data, np.bitwise_xor.reduce(_KEYS[_CARD_NUMBERS * CELLS + cells], 1), columns)

    def __len__(self) -> int:
        return len(self.keys)

    def take(self, chosen: Ints) -> Self:
        return type(self)(self.data.take(chosen, axis=0), self.keys.take(chosen), self.columns)

    def unpack(self) -> list[Board]:
        rows = self.data[:, grid.slot_cells(self.columns)].tolist()
        return [tuple(map(_CARDS.get, row)) for row in rows]

    def runs(self) -> Ints:
        """The placed cards in each of the four rows."""
        cards = self.data[:, :CELLS]
        follows = np.zeros(cards.shape, bool)
        follows[:, 1:] = cards[:, 1:] == cards[:, :-1] + 1
        follows[:, DEUCE::ROW] = cards[:, DEUCE::ROW] % ROW == DEUCE
        return grid.run_lengths(grid.bits_of(follows))

    def placed(self) -> Ints:
        placed: Ints = self.runs().sum(axis=0, dtype=np.int16)
        return placed

    def live_gaps(self) -> Ints:
        grids = Grids(self.data)
        wanted = grids.card_in(grids.gaps() - 1) + 1
        live: Ints = (grids.cell_of(wanted) != NOWHERE).sum(axis=0, dtype=np.int16)
        return live

    def moves(self, *, settled_deuces: bool = True) -> Moves:
        """Every legal move, or all but those of deuces that start a row already."""
        grids = Grids(self.data)
        gaps, board = grids.gaps().ravel(), np.tile(np.arange(len(self)), len(ANCHORS))
        cards = self.data[board, gaps - 1] + 1
        # A gap that starts a row wants that row's deuce so far. The other three fit too.
        starts = np.flatnonzero(gaps % ROW == DEUCE)
        others = (cards[starts] ^ ANCHORS[1:].astype(np.uint8)).ravel()
        again = np.tile(starts, len(ANCHORS) - 1)
        board, gaps = np.append(board, board[again]), np.append(gaps, gaps[again])
        cards = np.append(cards, others)
        sources = self.data[board, CELLS + cards]
        fits = sources != NOWHERE
        if not settled_deuces:
            fits &= (sources % ROW != DEUCE) | (cards % ROW != DEUCE)
        return subset(Moves(board, cards, sources, gaps), np.flatnonzero(fits))

    def keys_after(self, moves: Moves) -> Ints:
        card = moves.card.astype(np.intp) * CELLS
        keys: Ints = self.keys[moves.grid] ^ _KEYS[card + moves.source] ^ _KEYS[card + moves.gap]
        return keys

    def after(self, moves: Moves) -> Self:
        """A new board for each move."""
        data = self.data.take(moves.grid, axis=0)
        Grids(data).make(moves)
        return type(self)(data, self.keys_after(moves), self.columns)


def subset(moves: Moves, chosen: Ints) -> Moves:
    return Moves(*[field.take(chosen) for field in moves])


def move_of(moves: Moves, index: int, columns: int) -> Move:
    """One of the moves, as the engine knows it."""
    card = _CARDS[int(moves.card[index])]
    assert card is not None
    return Move(card, grid.slot_of(int(moves.gap[index]), columns))
