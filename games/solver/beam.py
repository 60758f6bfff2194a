"""Beam search over arrays: make every move in every kept grid, and keep the best results."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver import grid
from games.solver.grid import CELLS, Grids, Ints, Moves
from games.solver.scoring import SCALE, Scoring

#: A key leaves its low bits free for a grid's number within its level, and so does a sort key.
_NUMBER_BITS: Final = 22
_NUMBER_MASK: Final = (1 << _NUMBER_BITS) - 1
_MERIT_BITS: Final = 20
#: What a grid loses for being the nth best of those with the same homes and the same runs.
_CROWDING: Final = np.rint(SCALE * np.log1p(np.arange(4096))).astype(np.int32)


class Beam(NamedTuple):
    #: The most grids that are kept at each depth.
    width: int
    #: A bonus for each card at home. More of it finds shorter wins, and fewer.
    haste: int = 0
    #: Up to this much noise is added to each value, to play less well.
    blur: int = 0


class Level(NamedTuple):
    """The new grids at one depth. Each array but `kept` has an item for every grid."""

    data: NDArray[np.uint8]
    group: Ints
    value: Ints
    placed: Ints
    #: The move that led here. Its `grid` counts among the grids kept in the level before.
    moves: Moves
    #: The grids that the search goes on from.
    kept: Ints


def descend(
    data: NDArray[np.uint8],
    groups: Ints,
    beam: Beam,
    scoring: Scoring,
    widths: Iterable[int] | None = None,
) -> Iterator[Level]:
    """Search from the grids in `data`, one move deeper at a time, until no move is left.

    Each group, numbered from 0, has a beam of its own, so one call can run many small searches.
    `widths` narrows the beam depth by depth, and ends the search when it runs out.
    """
    kept: Ints = np.arange(len(data))
    origin, key = kept, _scrambled(kept + CELLS * CELLS)
    home, steady = grid.at_home(data), scoring.steady(Grids(data))
    seen = _Seen(beam.width * (int(groups.max()) + 1))
    for width in repeat(beam.width) if widths is None else widths:
        moves = grid.moves_in(Grids(data, kept))
        parent = kept.take(moves.grid)
        key = key.take(parent) ^ _key_change(moves)
        new = seen.admit(key)
        if not len(new):
            return
        moves = Moves(*[field.take(new) for field in moves])
        parent, key = parent.take(new), key.take(new)

        data, origin = data.take(parent, axis=0), origin.take(parent)
        home = grid.at_home_after(home.take(parent), moves)
        runs = grid.run_lengths(home)
        grids = Grids(data)
        grids.make(moves)
        steady = steady.take(parent) + scoring.steady_change(grids, moves)
        value = steady + scoring.outlook(grids, runs)

        merit = value + np.int32(beam.haste) * np.bitwise_count(home)
        if beam.blur:
            merit += (key >> _NUMBER_BITS) % beam.blur
        # Left alone, a beam fills with variations of one idea, which all share its flaw.
        order, rank = _ranking(_kind(origin, runs), merit)
        merit[order] -= _CROWDING.take(rank, mode="clip")
        group = groups.take(origin)
        order, rank = _ranking(group, merit)
        kept = order[rank < width]
        yield Level(data, group, value, runs.sum(axis=0, dtype=np.uint8), moves, kept)


def _kind(origin: Ints, runs: Ints) -> Ints:
    """A hash of 21 bits."""
    kind = origin.astype(np.uint32)
    for run in runs:
        kind = (kind << 4) + run
    return kind * np.uint32(0x9E3779B1) >> 11


def _ranking(group: Ints, merit: Ints) -> tuple[Ints, Ints]:
    """The grids in order of group and then merit, and the rank of each of those in its group.

    Sorting whole integers is several times faster than `argsort`, and settles ties alike on
    every machine.
    """
    number = np.arange(len(merit))
    sort_key = (group.astype(np.int64) << _MERIT_BITS) + ((1 << _MERIT_BITS - 1) - merit)
    ordered = np.sort((sort_key << _NUMBER_BITS) + number)
    group = ordered >> (_MERIT_BITS + _NUMBER_BITS)
    group_start = np.zeros_like(number)
    group_start[1:] = (group[1:] != group[:-1]) * number[1:]
    return ordered & _NUMBER_MASK, number - np.maximum.accumulate(group_start)


def _scrambled(numbers: Ints) -> Ints:
    """Keys that look random, and are the same on every machine and with every NumPy."""
    keys = numbers.astype(np.uint64) + np.uint64(1)
    for odd in (0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93, 0xA0761D6478BD642F):
        keys *= np.uint64(odd)
        keys ^= keys >> np.uint64(31)
    return (keys >> np.uint64(1)).astype(np.int64) & ~_NUMBER_MASK


_CARD_IN_CELL_KEYS: Final = _scrambled(np.arange(CELLS * CELLS))


def _key_change(moves: Moves) -> Ints:
    card = moves.card.astype(np.intp) * CELLS
    return _CARD_IN_CELL_KEYS.take(card + moves.source) ^ _CARD_IN_CELL_KEYS.take(card + moves.gap)


class _Seen:
    """Recent keys, in a hash table that overwrites. Forgetting one only costs a duplicate."""

    def __init__(self, grids_a_level: int) -> None:
        bits = grids_a_level.bit_length() + 4
        self._shift = 63 - bits
        self._keys = np.zeros(1 << bits, np.int64)

    def admit(self, keys: Ints) -> Ints:
        """Remember the keys, and return the index of one of each that is new."""
        places = keys >> self._shift
        unseen = (self._keys.take(places) ^ keys) > _NUMBER_MASK
        numbered = keys + np.arange(len(keys))
        self._keys[places] = numbered
        difference = self._keys.take(places) ^ numbered
        return np.flatnonzero(unseen & ((difference == 0) | (difference > _NUMBER_MASK)))
