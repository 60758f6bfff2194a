"""Beam search over arrays: make every move in every kept grid, and keep the best results."""

from collections.abc import Iterator
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.grid import CELLS, Grids, Ints, Moves, at_home, moves_in, run_lengths
from games.solver.scoring import Scoring

#: Keys leave their low bits free, for a grid's number within its level.
_NUMBER_BITS: Final = 22
_NUMBER_MASK: Final = (1 << _NUMBER_BITS) - 1
_VALUE_BITS: Final = 22


def _scrambled(numbers: Ints) -> Ints:
    """Keys that look random, and are the same on every machine and with every NumPy."""
    keys = numbers.astype(np.uint64) + np.uint64(1)
    for odd in (0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93, 0xA0761D6478BD642F):
        keys *= np.uint64(odd)
        keys ^= keys >> np.uint64(31)
    return (keys >> np.uint64(1)).astype(np.int64) & ~_NUMBER_MASK


_CARD_IN_CELL_KEYS: Final = _scrambled(np.arange(CELLS * CELLS))


class Level(NamedTuple):
    """The new grids at one depth. Each array but `kept` has an item for every grid."""

    data: NDArray[np.uint8]
    beam: Ints
    value: Ints
    placed: Ints
    #: The move that led here. Its `grid` counts among the grids kept in the level before.
    moves: Moves
    #: The grids that the search goes on from: beam by beam, the best first.
    kept: Ints


def descend(
    data: NDArray[np.uint8], beam: Ints, width: int, scoring: Scoring, blur: int = 0
) -> Iterator[Level]:
    """Search from the grids in `data`, one move deeper at a time, until no move is left.

    Grids compete only with those of the same `beam` number, so one call can run many small
    searches. `blur` adds up to that much noise to each value, to play less well.
    """
    key = _scrambled(np.arange(len(data)) + CELLS * CELLS)
    steady = scoring.steady(Grids(data))
    seen = _Seen(width * (int(beam.max()) + 1))
    kept: Ints = np.arange(len(data))
    while True:
        moves = moves_in(Grids(data, kept))
        parent = kept.take(moves.grid)
        card_keys = moves.card.astype(np.intp) * CELLS
        key = (
            key.take(parent)
            ^ _CARD_IN_CELL_KEYS.take(card_keys + moves.source)
            ^ _CARD_IN_CELL_KEYS.take(card_keys + moves.gap)
        )
        new = seen.admit(key)
        if not len(new):
            return
        moves = Moves(*[field.take(new) for field in moves])
        parent, key = parent.take(new), key.take(new)

        data, beam = data.take(parent, axis=0), beam.take(parent)
        grids = Grids(data)
        grids.put(grids.card_in(moves.gap), moves.source)
        grids.put(moves.card, moves.gap)

        runs = run_lengths(at_home(data))
        steady = steady.take(parent) + scoring.steady_change(grids, moves)
        value = steady + scoring.outlook(grids, runs)
        if blur:
            value += (key >> _NUMBER_BITS) % blur
        kept = _best(value, beam, width)
        yield Level(data, beam, value, runs.sum(axis=0, dtype=np.uint8), moves, kept)


def _best(value: Ints, beam: Ints, width: int) -> Ints:
    """The best `width` of each beam, by one sort of integers that hold beam, value and number."""
    rank = (beam << _VALUE_BITS) + ((1 << _VALUE_BITS - 1) - value)
    order = np.sort((rank << _NUMBER_BITS) + np.arange(len(value)))
    beams = order >> (_VALUE_BITS + _NUMBER_BITS)
    keep = np.ones(len(order), bool)
    keep[width:] = beams[width:] != beams[:-width]
    best: Ints = order[keep] & _NUMBER_MASK
    return best


class _Seen:
    """Recent keys, in a hash table that overwrites. Forgetting one only costs a duplicate."""

    def __init__(self, grids_a_level: int) -> None:
        bits = min(grids_a_level.bit_length() + 4, 22)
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
