import pytest

from games.engine.board import WINNING_SCORE, legal_moves, score
from games.solver import review
from games.solver.budget import PositionBudget
from games.solver.review import Round, Verdict, review_round, rounds_of
from tests.solver.positions import after, best_score, boards_of
from tests.vectors import steps_of


@pytest.fixture(scope="module")
def blunder():
    """The end of a won game, up to the last chance to go wrong, and the move that does."""
    boards = boards_of("2")
    for at in range(len(boards) - 2, 0, -1):
        for move in legal_moves(boards[at]):
            if best_score(wrong := after(boards[at], [move])) < WINNING_SCORE:
                return (*boards[at - 5 : at + 1], wrong)
    pytest.fail("This game cannot be lost.")


def test_a_game_splits_into_rounds_at_its_reshuffles():
    steps, boards = steps_of("1"), boards_of("1")
    rounds = rounds_of("1", steps)
    assert [board for played in rounds for board in played.boards] == boards
    assert [steps[played.first_step - 1] for played in rounds[1:]] == ["reshuffle"] * 3


def test_a_won_round_has_no_turning_point():
    (played,) = rounds_of("2", steps_of("2"))
    assert review_round(played) == (Verdict.WON, 48, 48, None)


def test_the_turning_point_is_the_last_position_that_could_be_won(blunder):
    verdict, placed, possible, point = review_round(Round(100, blunder))
    assert (verdict, placed, possible) == (Verdict.WIN_MISSED, score(blunder[-1]), 48)
    assert (point.step, point.board, point.proved) == (105, blunder[-2], True)
    assert score(after(point.board, point.line)) == WINNING_SCORE


def test_a_blunder_that_was_undone_is_no_turning_point(blunder):
    boards = (*blunder, blunder[-2], blunder[-3])
    point = review_round(Round(0, boards)).turning_point
    assert (point.step, point.proved) == (len(boards) - 1, False)


def test_no_win_exists_only_where_none_does(blunder):
    result = review_round(Round(0, blunder[-1:]))
    assert (result.verdict, result.possible) == (Verdict.NO_WIN_EXISTS, best_score(blunder[-1]))


def test_a_search_that_finds_nothing_still_credits_the_players_cards(monkeypatch):
    monkeypatch.setattr(review, "_ROUND_POSITIONS", 1)
    boards = tuple(boards_of("2")[:-1])
    result = review_round(Round(0, boards))
    assert result.verdict == Verdict.NO_WIN_FOUND
    assert result.possible >= result.placed == score(boards[-1])


def test_ten_thousand_actions_cost_no_more_than_the_game_without_its_undos(blunder, monkeypatch):
    spent = []
    monkeypatch.setattr(PositionBudget, "spend", lambda budget, count: spent.append(count))
    review_round(Round(0, blunder))
    plain = spent.copy()
    spent.clear()
    point = review_round(Round(0, blunder[:2] * 5000 + blunder)).turning_point
    assert (point.step, spent) == (10_005, plain)
