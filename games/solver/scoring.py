"""How promising a grid is: a sum of entries from fitted tables.

Every table is indexed by three cards or cells. The steady terms cover the whole grid, but a move
changes only a few of them, so the search updates their sum. The outlook terms follow what could
happen next, and are looked up afresh for each grid.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Final

import numpy as np

from games.solver.grid import ANCHORS, CELLS, DEUCE, GAP, KING, ROW, Grids, Ints, Moves

WEIGHTS_FILE: Final = Path(__file__).with_name("weights.npz")

#: Values are integers, in this many parts of a unit of log-odds.
SCALE: Final = 512

#: How many moves the outlook follows forwards from each gap, and back from the end of each run.
AHEAD, BEHIND = 3, 2
TABLES: Final = 2 + AHEAD + 1 + BEHIND
#: A weight depends on the three columns or ranks, and on which of the three share a row or suit.
WEIGHTS_SHAPE: Final = (TABLES, 5, ROW, ROW, ROW)
#: The kinds of sharing: 0 for none, 4 for all three, and 1 to 3 for just one pair.
SHARED_BY_FIRST_TWO, SHARED_BY_LAST_TWO, SHARED_BY_OUTER_TWO = (3, 4), (2, 4), (1, 4)
#: The table that has an entry for each card, with its predecessor's cell and its own.
LINKS: Final = 1

_SLOTS: Final = (ANCHORS + np.arange(1, GAP)).reshape(-1, 1).astype(np.uint8)
_CARDS: Final = (ANCHORS + np.arange(DEUCE, KING + 1)).reshape(-1, 1).astype(np.uint8)
_ROW_STARTS: Final = (ANCHORS + 1).astype(np.uint8)


def entry(first: Ints, second: Ints, third: Ints) -> Ints:
    index: Ints = (first.astype(np.int32) << 12) + ((second.astype(np.uint16) << 6) + third)
    return index


@cache
def weight_of_entry() -> Ints:
    """Which of a table's weights each entry holds. Rows are alike, so entries share weights."""
    rows, columns = np.divmod(np.indices((CELLS, CELLS, CELLS), np.int16).reshape(3, -1), ROW)
    # Gaps and padding belong to no row.
    a, b, c = np.where(columns < GAP, rows, [[-1], [-2], [-3]])
    sharing = np.select([(a == b) & (b == c), a == b, b == c, a == c], [4, 3, 2, 1])
    return np.ravel_multi_index((sharing, *columns), WEIGHTS_SHAPE[1:])


def steady_entries(grids: Grids) -> Iterator[Ints]:
    # Neighbours: each slot, with its card and the card to the left.
    yield entry(_SLOTS, grids.card_in(_SLOTS - 1), grids.card_in(_SLOTS))
    # Links: each card, with its cell and its predecessor's.
    yield entry(_CARDS, grids.cell_of(_CARDS - 1), grids.cell_of(_CARDS))


def outlook_entries(grids: Grids, runs: Ints) -> Iterator[Ints]:
    # The card that each gap takes, then the card that takes its place, and so on.
    gap = grids.gaps()
    for _ in range(AHEAD):
        card = grids.card_in(gap - 1) + 1
        source = grids.cell_of(card)
        yield entry(gap, card, source)
        gap = source
    # The card that each run needs, the card in its way, the card in that one's way, and so on.
    cell: Ints = _ROW_STARTS + runs
    yield entry(cell, grids.card_in(cell), grids.cell_of(cell))
    for _ in range(BEHIND):
        card = grids.card_in(cell)
        target = grids.cell_of(card - 1) + 1
        yield entry(cell, card, target)
        cell = target


class Scoring:
    def __init__(self, weights: Ints) -> None:
        tables = weights.astype(np.int16).reshape(TABLES, -1).take(weight_of_entry(), axis=1)
        self._neighbours, self._links, *self._outlook = tables
        # There is no slot after the last, and no card after a king.
        self._neighbours.reshape(4, ROW, -1)[:, GAP] = 0
        self._links.reshape(4, ROW, -1)[:, KING + 1] = 0

    def steady(self, grids: Grids) -> Ints:
        return _total([self._neighbours, self._links], steady_entries(grids))

    def outlook(self, grids: Grids, runs: Ints) -> Ints:
        return _total(self._outlook, outlook_entries(grids, runs))

    def steady_change(self, moved: Grids, moves: Moves) -> Ints:
        """What each move added to the steady sum, given the grids after it."""
        _, card, source, gap = moves
        # Two halves: the card fills the gap, and leaves its source. Each is measured against the
        # grid with both cells empty, in which a card that slid one cell left is no neighbour.
        cell = np.stack([gap, source])
        left, right = moved.card_in(cell - 1), moved.card_in(cell + 1)
        empty = moved.card_in(source)
        left[1] = np.where(left[1] == card, empty, left[1])
        before, after = moved.cell_of(card - 1), moved.cell_of(card + 1)
        worth = (
            self._neighbours.take(entry(cell, left, card)).astype(np.int32)
            - self._neighbours.take(entry(cell, left, empty))
            + self._neighbours.take(entry(cell + 1, card, right))
            - self._neighbours.take(entry(cell + 1, empty, right))
            + self._links.take(entry(card, before, cell))
            + self._links.take(entry(card + 1, cell, after))
        )
        change: Ints = worth[0] - worth[1]
        return change


def _total(tables: list[Ints], entries: Iterator[Ints]) -> Ints:
    terms = [table.take(index) for table, index in zip(tables, entries, strict=True)]
    total: Ints = np.concatenate(terms).sum(axis=0, dtype=np.int32)
    return total


@cache
def fitted_scoring() -> Scoring:
    with np.load(WEIGHTS_FILE) as stored:
        return Scoring(stored["weights"])
