import pytest

from games.engine.board import WINNING_SCORE, score
from games.engine.seeds import deal
from games.solver import appraisal
from games.solver.appraisal import Difficulty, appraise, difficulty, ease, find_deal
from games.solver.review import solver_play
from tests.solver.positions import WON, after


@pytest.fixture(scope="module")
def found():
    return appraise("2")


def test_the_line_wins_without_a_reshuffle_and_sets_par(found):
    assert score(after(deal("2"), found.line)) == WINNING_SCORE
    assert found.par == len(found.line)


def test_finding_skips_lost_deals_and_agrees_with_appraising(found):
    assert find_deal(["ab", "2"], found.level) == found


def test_a_review_has_the_same_par(found):
    played = solver_play("2")
    assert played.line == found.line
    assert (played.moves, played.scores[-1]) == (found.par, WINNING_SCORE)


def test_a_lost_deal_has_no_appraisal():
    assert appraise("ab") is None


def test_a_deal_of_another_level_is_not_searched(found, monkeypatch):
    monkeypatch.setattr(appraisal, "par_line", lambda board: pytest.fail("searched"))
    assert find_deal(["2"], found.level % 4 + 1) is None


def test_an_unknown_level_is_refused_instead_of_searched_for_ever():
    with pytest.raises(ValueError, match="5 is not a valid Difficulty"):
        find_deal(["2"], 5)


def test_every_level_is_common():
    assert {difficulty(deal(str(seed))) for seed in range(20)} == set(Difficulty)


def test_ease_counts_the_cards_that_are_placed_already():
    assert ease(WON) == WINNING_SCORE
