"""Judging a line, and what that does to ratings."""

import random

import pytest

from benchmarks.puzzles import simulate
from games.engine.board import legal_moves, parse_board
from games.engine.cards import label
from games.models.players import Player
from games.models.puzzles import FIRST_RATING, Encounter, Puzzle
from games.protocol.misses import miss_of
from games.protocol.puzzles import solves
from games.services.puzzles import stock
from games.solver.lines import after
from games.solver.model import CASUAL, KEEN, SHARP
from games.solver.proofs import prove
from games.solver.reasons import Theme
from tests.puzzles.helpers import attempt, solution_of, starter_cuts, stock_puzzles, wrong_line


@pytest.fixture
def puzzle(db):
    return stock_puzzles(1, moves=5, theme=Theme.ORDER)[0]


def rating_of(puzzle):
    return Puzzle.objects.get(pk=puzzle.pk).rating


def test_a_solution_raises_the_player_and_lowers_the_puzzle_once(solver, puzzle):
    answer = solver.send(puzzle.id, solution_of(puzzle))
    assert (answer["solved"], answer["miss"]) == (True, None)
    assert answer["solution"] == puzzle.solution.split()
    assert answer["rating"] - FIRST_RATING == answer["rating_change"] > 0
    assert "Order matters" in answer["why"]
    assert (lowered := rating_of(puzzle)) < puzzle.rating

    again = solver.send(puzzle.id, [])
    assert (again["solved"], again["rating_change"]) == (False, None)
    assert (again["rating"], again["first"]) == (answer["rating"], answer["first"])
    assert again["first"]["rating_change"] == answer["rating_change"]
    assert rating_of(puzzle) == lowered


def test_a_miss_costs_points_and_shows_why_and_the_solution(solver, puzzle):
    line = wrong_line(puzzle)
    answer = solver.send(puzzle.id, line)
    assert (answer["solved"], answer["solution"]) == (False, puzzle.solution.split())
    assert answer["rating"] - FIRST_RATING == answer["rating_change"] < 0
    assert label(line[answer["miss"]["right"]].card) in answer["miss"]["why"]
    assert rating_of(puzzle) > puzzle.rating
    copied = solver.send(puzzle.id, answer["solution"])
    assert (copied["solved"], copied["rating_change"]) == (True, None)


def test_giving_up_on_the_right_track_is_a_miss_that_says_so(solver, puzzle):
    answer = solver.send(puzzle.id, solution_of(puzzle)[:2])
    assert answer["miss"] == {"right": 2, "why": "Your first 2 moves were right."}
    assert answer["rating_change"] < 0


def test_any_order_that_works_solves_it(db):
    puzzle = next(each for each in stock_puzzles(30, moves=6) if other_order(each))
    assert solves(puzzle, other_order(puzzle))


def other_order(puzzle):
    board, line = parse_board(puzzle.board), []
    ways = prove(board, puzzle.goal).ways
    while board in ways:
        line.append(ways[board][-1])
        board = after(board, line[-1])
    return line if line != solution_of(puzzle) else None


def test_each_wrong_first_move_is_blamed_in_a_whole_sentence():
    kinds = set()
    for found in starter_cuts()[:40]:
        right = prove(found.board, found.goal).ways[found.board]
        for move in set(legal_moves(found.board)) - set(right):
            miss = miss_of(found.board, found.goal, [move])
            assert miss.right == 0
            assert miss.why.startswith("At the start you ")
            assert label(move.card) in miss.why
            assert "None" not in miss.why
            kinds.add(miss.why.split()[-1])
    assert {"first.", "needed.", "spare."} <= kinds


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({}, "`line` is missing."),
        ({"line": "7D>18"}, "`line` must be a list"),
        ({"line": ["undo"]}, "Step 1, “undo”, is no move."),
        ({"line": ["seven"]}, "Step 1, “seven”, cannot be read."),
        ({"line": ["7D>99"]}, "Step 1, “7D>99”, cannot be played."),
        ({"line": ["2C>0"] * 6}, "it has 6 moves, and this puzzle allows 5."),
    ],
)
def test_an_unfit_line_is_refused_by_name_and_costs_nothing(solver, puzzle, body, message):
    refusal = solver.post(f"{puzzle.id}/attempts", body, 400)
    assert message in refusal["message"]
    assert not Encounter.objects.exists()


def test_a_line_may_be_typed_loosely(solver, puzzle):
    typed = [f" {label(card)} > {to}".lower() for card, to in solution_of(puzzle)]
    assert solver.send(puzzle.id, typed)["solved"]


def test_there_is_no_such_puzzle(solver):
    assert solver.send("nothing", [], 404)["reason"] == "not_found"


def test_a_banned_player_moves_no_puzzles_rating(puzzle):
    assert attempt(Player.objects.create(is_banned=True), puzzle, solved=False) < 0
    assert rating_of(puzzle) == puzzle.rating


def test_simulated_players_end_up_rated_in_their_order(db):
    random.seed(1)
    stock.store(starter_cuts()[:600])
    ratings = simulate([CASUAL, KEEN, SHARP], attempts=20)
    assert ratings == sorted(ratings)
    assert ratings[-1] - ratings[0] > 400
