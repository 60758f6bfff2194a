"""The generator and the file that it made, judged by a search that shares no code with them."""

from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from games.engine.board import gaps_for, legal_moves, score, slide
from games.solver import starters
from games.solver.proofs import prove
from games.solver.puzzles import KINDS, cut, rounds_of
from games.solver.reasons import Theme
from tests.puzzles.helpers import starter_cuts


def after(board, move):
    assert move.to in gaps_for(board, move.card)
    return slide(board, board.index(move.card), move.to)


def lines_by_end(board, moves):
    """For each length up to `moves`: how many lines of that length end on each board."""
    lines = Counter([board])
    for _ in range(moves):
        before, lines = lines, Counter()
        for each, count in before.items():
            for move in legal_moves(each):
                lines[after(each, move)] += count
        yield lines


def assert_is_a_puzzle(found):
    board = found.board
    for move in found.line:
        board = after(board, move)
    assert score(board) == found.goal > score(found.board)
    *shorter, whole = lines_by_end(found.board, len(found.line))
    assert all(score(end) < found.goal for lines in shorter for end in lines)
    assert [end for end in whole if score(end) >= found.goal] == [board]


def yields_to_greed(found):
    board = found.board
    for _ in found.line:
        board = max((after(board, move) for move in legal_moves(board)), key=score, default=board)
    return score(board) >= found.goal


def test_a_sample_of_the_file_has_one_ending_and_no_shorter_line():
    sample = starter_cuts()[::40]
    assert {kind for found in sample for kind in found.kinds} == set(KINDS)
    for found in sample:
        assert_is_a_puzzle(found)


def test_the_file_has_enough_of_every_kind_and_little_for_greed():
    cuts = starter_cuts()
    kinds = Counter(kind for found in cuts for kind in found.kinds)
    assert len({found.board for found in cuts}) == len(cuts) >= 2000
    assert set(kinds) == {*Theme, *range(2, 11)}
    assert min(kinds.values()) >= starters.OF_EACH_KIND
    greedy = list(filter(yields_to_greed, cuts[::3]))
    assert 0 < len(greedy) <= 0.3 * len(cuts[::3])
    wins = [found for found in cuts if found.goal == 48]
    assert sum(map(yields_to_greed, wins)) < len(wins) / 2


def test_the_command_cuts_puzzles_from_the_models_games(tmp_path, monkeypatch):
    monkeypatch.setattr(starters, "KINDS", [Theme.HOME, 8])
    call_command("cut_puzzles", tmp_path / "few.gz", each=1)
    cuts = list(starters.read(tmp_path / "few.gz"))
    assert {Theme.HOME, 8} <= {kind for found in cuts for kind in found.kinds}
    assert cuts[0].board in {board for boards in rounds_of("puzzles-1") for board in boards}
    for found in cuts:
        assert_is_a_puzzle(found)


def test_the_file_is_what_the_generator_makes():
    """After a change to the generator or the model, run `addiction cut_puzzles` again."""
    first = cut("puzzles-1", Counter(), starters.OF_EACH_KIND)
    assert first == starter_cuts()[: len(first)] != []


def test_only_what_the_stock_lacks_is_cut():
    stock = Counter(kind for kind in KINDS if kind != 3)
    assert [len(found.line) for found in cut("puzzles-1", stock, 1)] == [3]


def test_the_command_refuses_before_it_searches(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot write .*: No such file"):
        call_command("cut_puzzles", tmp_path / "nowhere" / "few.gz")
    with pytest.raises(CommandError, match="above 0"):
        call_command("cut_puzzles", tmp_path / "few.gz", each=0)


def test_a_proof_knows_exactly_the_moves_that_keep_the_goal_in_reach():
    def reaches(board, goal, moves):
        ends = [board, *(end for lines in lines_by_end(board, moves) for end in lines)]
        return max(map(score, ends)) >= goal

    for found in [each for each in starter_cuts() if len(each.line) in (4, 5)][:12]:
        proof, board = prove(found.board, found.goal), found.board
        for made, move in enumerate(found.line, start=1):
            left = len(found.line) - made
            right = {m for m in legal_moves(board) if reaches(after(board, m), found.goal, left)}
            assert set(proof.ways[board]) == right
            board = after(board, move)
