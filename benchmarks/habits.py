"""What each lesson's habit is worth: the model player with it, against the same player without.

Both play the same deals, from "bench-0" on, so an error is that of the difference on a deal.
"""

import argparse
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.seeds import deal
from games.engine.variants import ADDICTION
from games.solver.boards import Boards, subset
from games.solver.grid import ANCHORS, CELLS, DEUCE, GAP, KING, ROW, Grids, Ints, Moves
from games.solver.model import A_LIVE_GAP, A_PLACED_CARD, CASUAL, STEADY, Habits, play_games

_LAST_COLUMN: Final = ADDICTION.columns


def _card_in(boards: Boards, cells: Ints) -> Ints:
    return Grids(boards.data).card_in(cells % CELLS)


def _cell_of(boards: Boards, cards: Ints) -> Ints:
    return Grids(boards.data).cell_of(cards % CELLS).astype(np.intp)


def _count(truths: Ints) -> Ints:
    """For each board, of its four gaps, rows or kings."""
    counts: Ints = truths.sum(axis=0, dtype=np.int16)
    return counts


def _in_reach(boards: Boards, moves: int) -> Ints:
    """The most cards that can be placed on each board within so many moves."""
    most = boards.placed()
    if moves and len((choices := boards.moves(settled_deuces=False)).grid):
        np.maximum.at(most, choices.grid, _in_reach(boards.after(choices), moves - 1))
    return most


def _only(moves: Moves, kept: NDArray[np.bool_]) -> Moves:
    return subset(moves, np.flatnonzero(kept))


class IgnoresGaps(Habits):
    def worth(self, boards: Boards) -> Ints:
        return super().worth(boards) - A_LIVE_GAP * boards.live_gaps()


class IgnoresKings(Habits):
    """To it, a gap behind a king is as good as any."""

    def worth(self, boards: Boards) -> Ints:
        before = _card_in(boards, Grids(boards.data).gaps() - 1)
        return super().worth(boards) + A_LIVE_GAP * _count(before % ROW == KING)


class LeavesKings(Habits):
    """It puts off moving a king that has a gap behind it."""

    def appeal(self, moves: Moves, moved: Boards, sights: Ints) -> Ints:
        frees = (moves.card % ROW == KING) & (moves.source % ROW < _LAST_COLUMN)
        frees &= _card_in(moved, moves.source + 1) % ROW == GAP
        appeal: Ints = super().appeal(moves, moved, sights) - 2 * A_LIVE_GAP * frees
        return appeal


class ComparesDeuces(Habits):
    """Of the deuces, it considers only those that place the most within four more moves."""

    def choices(self, boards: Boards) -> Moves:
        moves = super().choices(boards)
        deuces = np.flatnonzero(moves.card % ROW == DEUCE)
        reach, best = np.zeros(len(moves.grid), int), np.zeros(len(boards), int)
        reach[deuces] = _in_reach(boards.after(subset(moves, deuces)), 4)
        np.maximum.at(best, moves.grid, reach)
        return _only(moves, (reach == 0) | (reach == best[moves.grid]))


class MovesDeucesAgain(Habits):
    """It moves a deuce to another row if that places more within five moves than all else."""

    def choices(self, boards: Boards) -> Moves:
        moves = boards.moves()
        again = (moves.card % ROW == DEUCE) & (moves.source % ROW == DEUCE)
        tried, pays = _only(moves, again), np.zeros(len(again), bool)
        grids, of_move = np.unique(tried.grid, return_inverse=True)
        pays[again] = _in_reach(boards.after(tried), 4) > _in_reach(boards.take(grids), 5)[of_move]
        return _only(moves, np.where(np.isin(moves.grid, moves.grid[pays]), pays, ~again))


class WorksBackwards(Habits):
    """From each row's next slot it asks where the card there must go, up to four cards back."""

    def worth(self, boards: Boards) -> Ints:
        worth, runs = super().worth(boards), boards.runs()
        cell: Ints = ANCHORS + 1 + runs
        is_open = runs < ADDICTION.full_row
        for back in range(5):
            card = _card_in(boards, cell)
            worth += (70 - 8 * back) * _count(is_open & (card % ROW == GAP))
            cell = _cell_of(boards, card - 1) + 1
            is_open &= ~np.isin(card % ROW, (GAP, DEUCE)) & (cell % ROW <= _LAST_COLUMN)
        return worth


class TriesBothOrders(Habits):
    """When a card can move, and so can the one that it follows, it looks four moves into each."""

    def choices(self, boards: Boards) -> Moves:
        moves = super().choices(boards)
        named = moves.grid * CELLS + moves.card
        _, leaders, followers = np.intersect1d(named + 1, named, return_indices=True)
        lead, follow = (
            self.outlook(boards.after(subset(moves, first)), np.full(len(first), 4))
            for first in (leaders, followers)
        )
        kept = np.ones(len(named), bool)
        kept[leaders[lead < follow]] = kept[followers[follow < lead]] = False
        return _only(moves, kept)


class ReshufflesEarly(Habits):
    """Until the last 12 cards, it reshuffles once only one gap is live."""

    def choices(self, boards: Boards) -> Moves:
        moves = super().choices(boards)
        return _only(moves, ((boards.live_gaps() > 1) | _is_late(boards))[moves.grid])


class ThinksAtTheEnd(Habits):
    """For the last 12 cards it sees eight moves ahead."""

    def appeal(self, moves: Moves, moved: Boards, sights: Ints) -> Ints:
        return super().appeal(moves, moved, np.where(_is_late(moved), 8, sights))


def _is_late(boards: Boards) -> NDArray[np.bool_]:
    return boards.placed() >= ADDICTION.winning_score - 12


class ParksKings(Habits):
    def worth(self, boards: Boards) -> Ints:
        parked = _cell_of(boards, ANCHORS + KING) % ROW == _LAST_COLUMN
        return super().worth(boards) + A_LIVE_GAP // 2 * _count(parked)


class PlacesAtOnce(Habits):
    def appeal(self, moves: Moves, moved: Boards, sights: Ints) -> Ints:
        run = moved.runs()[moves.gap // ROW, np.arange(len(moved))]
        return super().appeal(moves, moved, sights) + A_PLACED_CARD * (moves.gap % ROW <= run)


class Trial(NamedTuple):
    habit: str
    with_it: Habits | None = None
    without_it: Habits | None = None


#: By lesson. The side that is left out is the model as it is.
TAUGHT: Final = {
    "gap": [Trial("Keeps gaps live", without_it=IgnoresGaps())],
    "king": [
        Trial("Avoids a gap behind a king", without_it=IgnoresKings()),
        Trial("Moves a king to free a gap", without_it=LeavesKings()),
    ],
    "deuce": [Trial("Plays each 2 out first", ComparesDeuces())],
    "deuce_again": [Trial("Moves a 2 again if that pays", MovesDeucesAgain())],
    "home": [Trial("Works back from a home", WorksBackwards())],
    "order": [Trial("Tries both orders", TriesBothOrders())],
    "early": [Trial("Plays on to the last gap", without_it=ReshufflesEarly())],
    "last": [Trial("Thinks the last cards out", ThinksAtTheEnd())],
}
NOT_TAUGHT: Final = [
    Trial("Parks kings at a row's end", ParksKings()),
    Trial("Always places a card at once", PlacesAtOnce()),
]


def gains(trials: list[Trial], deals: int) -> None:
    dealt = [(deal(seed), seed) for seed in map("bench-{}".format, range(deals))]
    models = [CASUAL, STEADY]
    usual = play_games(dealt, models)
    print(f"{'':30}{'casual: wins':>16}{'cards':>16}{'steady: wins':>16}{'cards':>16}")
    print(f"{'The model as it is':30}{_figures(_outcomes(usual))}")
    for name, *sides in trials:
        with_it, without_it = (
            _outcomes(play_games(dealt, models, habits=side) if side else usual) for side in sides
        )
        print(f"{name:30}{_figures(with_it - without_it, sign='+')}", flush=True)


def _outcomes(scores: Ints) -> Ints:
    """A row a deal: for each model, 100 if it won, and the cards that it placed."""
    return np.dstack([100 * (scores == ADDICTION.winning_score), scores]).reshape(len(scores), -1)


def _figures(outcomes: Ints, sign: str = "") -> str:
    means, errors = outcomes.mean(axis=0), outcomes.std(axis=0) / len(outcomes) ** 0.5
    return "".join(f"{m:{sign}9.2f} ± {e:.2f}" for m, e in zip(means, errors, strict=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000)
    taught = [trial for trials in TAUGHT.values() for trial in trials]
    gains(taught + NOT_TAUGHT, parser.parse_args().deals)
