import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import play as rules
from games.engine.board import SLOTS, Move, gaps_for, legal_moves, parse_board, placed_slots
from games.engine.cards import CARDS, RANKS

seeds = st.integers().map(str)
choices = st.lists(st.integers(0, 99), max_size=150)


def wander(seed, choices):
    """Play one possible step for each choice, and return the last play."""
    play = rules.start(seed)
    for choice in choices:
        steps = legal_moves(play.board) or ["reshuffle"] * play.reshuffles_left
        if play.trail and choice > 90:
            steps = ["undo"]
        if steps:
            play = rules.advance(play, steps[choice % len(steps)], seed)
    return play


@given(seeds, choices)
def test_there_are_always_48_cards_and_4_gaps(seed, choices):
    board = wander(seed, choices).board
    assert sorted(filter(None, board)) == sorted(CARDS)
    assert len(board) == SLOTS


@given(seeds, choices)
def test_placed_cards_survive_a_reshuffle_which_cannot_be_undone(seed, choices):
    before = wander(seed, choices)._replace(reshuffles_left=1)
    after = rules.reshuffle(before, seed)
    assert all(after.board[slot] == before.board[slot] for slot in placed_slots(before.board))
    assert after.moves == before.moves
    with pytest.raises(rules.IllegalStep):
        rules.undo(after)
    with pytest.raises(rules.IllegalStep):
        rules.reshuffle(after, seed)


@given(seeds, choices)
def test_the_same_placed_cards_get_the_same_reshuffle(seed, choices):
    play = wander(seed, choices)._replace(reshuffles_left=2)
    placed = placed_slots(play.board)
    bare = tuple(card if slot in placed else None for slot, card in enumerate(play.board))
    assert rules.reshuffle(play, seed) == rules.reshuffle(play._replace(board=bare), seed)


@given(seeds, choices)
def test_undo_restores_all_but_the_count_of_moves(seed, choices):
    play = wander(seed, choices)
    for move in legal_moves(play.board):
        assert rules.undo(rules.move(play, *move)) == play._replace(moves=play.moves + 2)


@given(seeds, choices)
def test_cards_and_gaps_agree_on_what_is_legal(seed, choices):
    board = wander(seed, choices).board
    by_card = [Move(card, gap) for card in CARDS for gap in gaps_for(board, card)]
    assert sorted(by_card) == sorted(legal_moves(board))


def test_the_game_goes_on_while_only_deuces_can_move():
    rows = [[rank + suit for rank in RANKS] for suit in "CDHS"]
    board = parse_board(" ".join(["--", *rows[0], *(c for row in rows[1:] for c in [*row, "--"])]))
    assert {move.card[0] for move in legal_moves(board)} == {"2"}
    assert rules.Play(board, reshuffles_left=0).outcome == "playing"


@pytest.mark.parametrize(
    ("card", "to", "why"),
    [
        ("JD", None, "J♦ needs a gap after 10♦."),
        ("4C", 6, "4♣ needs a gap after 3♣."),
        ("2C", 4, "2♣ needs a gap in the first column."),
    ],
)
def test_an_illegal_move_says_why(card, to, why):
    with pytest.raises(rules.IllegalStep, match=why):
        rules.move(rules.start("1"), card, to)
