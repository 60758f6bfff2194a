from itertools import islice

import numpy as np
import pytest

from games.engine.board import ROW_STARTS, Move, legal_moves, score
from games.engine.cards import DEUCES
from games.engine.seeds import deal
from games.solver import fitting, grid
from games.solver.beam import Beam, descend
from games.solver.grid import Grids
from games.solver.scoring import WEIGHTS_SHAPE, Scoring, fitted_scoring
from tests.solver.positions import boards_of

BOARDS = boards_of("1")[::3] + boards_of("7")[::3]


def levels(seed, beam, scoring, depth):
    data = grid.grids_of(deal(seed))
    return list(islice(descend(data, np.zeros(len(data), int), beam, scoring), depth))


def test_the_grids_have_the_engines_moves_and_score():
    for board in BOARDS:
        data = grid.grids_of(board)
        moves = grid.moves_in(Grids(data))
        found = {
            Move(board[grid.slot_of(source)], grid.slot_of(gap))
            for source, gap in zip(moves.source.tolist(), moves.gap.tolist(), strict=True)
        }
        assert found == set(legal_moves(board))
        assert grid.run_lengths(grid.at_home(data)).sum(axis=0).max() == score(board)


def test_a_deuce_in_the_first_column_moves_only_to_its_own_row():
    checked = 0
    for board in BOARDS:
        moves = grid.moves_in(Grids(grid.grids_of(board)))
        for _, card, source, gap in zip(*[field.tolist() for field in moves], strict=True):
            if (slot := grid.slot_of(source)) in ROW_STARTS and board[slot] in DEUCES:
                assert gap == card
                checked += 1
    assert checked


@pytest.mark.parametrize("seed", ["1", "2", "7"])
def test_updated_values_equal_those_that_the_fitting_works_out_afresh(seed):
    weights = np.random.default_rng(0).integers(-99, 100, WEIGHTS_SHAPE)
    searched = levels(seed, Beam(40), Scoring(weights), 40)
    assert len(searched) > 10
    for level in searched:
        assert (level.value == weights.take(fitting.weights_used(level.data)).sum(axis=0)).all()
        assert (level.placed == grid.run_lengths(grid.at_home(level.data)).sum(axis=0)).all()


def test_each_group_has_a_beam_of_its_own():
    data = np.concatenate([grid.grids_of(deal(seed)) for seed in "127"])
    search = descend(data, np.arange(3).repeat(24), Beam(5), fitted_scoring())
    for level in islice(search, 5):
        assert np.bincount(level.group[level.kept]).tolist() == [5, 5, 5]


def test_moves_made_in_another_order_are_not_searched_twice():
    boards = np.concatenate([level.data for level in levels("7", Beam(5000), fitted_scoring(), 4)])
    cards = boards[:, : grid.CELLS]
    distinct = np.unique(np.where(cards % grid.ROW == grid.GAP, grid.GAP, cards), axis=0)
    assert len(boards) <= 1.02 * len(distinct)
