import itertools
import time

import pytest

from games.engine import play
from games.engine.board import WINNING_SCORE, score
from games.engine.seeds import deal
from games.solver import driver
from games.solver.advice import Position
from games.solver.budget import PositionBudget
from games.solver.driver import Result, solve
from games.solver.search import best_line, exhaustive_line, shortened
from tests.solver.positions import after, best_score, boards_of, reachable


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """CPU time that runs by the positions searched, so that no result depends on the machine."""
    now = [0.0]

    class Metered(driver.CpuBudget):
        def spend(self, positions):
            now[0] += positions / 1_000_000
            super().spend(positions)

    monkeypatch.setattr(driver, "CpuBudget", Metered)
    monkeypatch.setattr(time, "thread_time", lambda: now[0])
    return now


def final(seed, line):
    *_, game = play.replay(seed, line)
    return game


def test_a_won_line_wins_in_the_engine_and_within_the_time(clock):
    solution = solve("2", seconds=0.3)
    assert solution.result == Result.WON
    assert final("2", solution.line).outcome == play.Outcome.WON
    assert "reshuffle" not in solution.line
    assert clock[0] <= 0.31


def test_impossible_agrees_with_a_plain_search_of_every_position():
    assert solve("ab") == (Result.IMPOSSIBLE, ())
    assert best_score(deal("ab")) < WINNING_SCORE


def test_complete_searches_find_the_true_best_score():
    for board in boards_of("11")[-12::2] + boards_of("2")[-12::4]:
        line = best_line(board, [1], PositionBudget(1_000_000))
        assert line.score == best_score(board) == score(after(board, line.moves))
        assert line.wins or line.proved_best


def test_a_search_cut_short_proves_nothing():
    board = deal("ab")
    assert not exhaustive_line(board, PositionBudget(len(reachable(board)))).proved_best
    assert solve("ab", seconds=0.001).result == Result.UNKNOWN


def test_with_reshuffles_a_lost_layout_is_never_impossible():
    solution = solve("ab", seconds=1, reshuffles=3)
    assert solution.result == Result.WON
    assert solution.line[0] == "reshuffle"
    assert final("ab", solution.line).outcome == play.Outcome.WON
    assert solve("ab", seconds=1e-9, reshuffles=1) == (Result.UNKNOWN, ())


def test_shortening_shortens_a_roundabout_win():
    boards = boards_of("7")
    start = boards[len(boards) // 3]
    narrow = (best_line(start, [width], PositionBudget(90_000)) for width in (20, 80, 320))
    win = next(line for line in narrow if line.wins)
    padded = win._replace(moves=win.moves + win.moves[:9])
    shorter = shortened(start, padded, 1000, PositionBudget(200_000))
    assert len(shorter.moves) < len(padded.moves)
    assert score(after(start, shorter.moves)) == WINNING_SCORE


@pytest.mark.parametrize("reshuffles", range(4))
def test_the_adviser_sees_only_positions_and_the_reshuffles_allowed(reshuffles):
    seen = []

    def adviser(position):
        seen.append(position)
        return driver.Plan(("reshuffle",) if position.reshuffles_left else (), 0, False)

    assert not driver.play_deal("1", adviser, reshuffles).won
    games = play.replay("1", itertools.repeat("reshuffle", reshuffles))
    assert seen == [Position(game.board, reshuffles - used) for used, game in enumerate(games)]
