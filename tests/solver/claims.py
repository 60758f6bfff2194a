"""Reads a reason as a player would, and checks each thing that it says against the line."""

import re

from games.engine.board import gaps_for, placed_slots, row_starts, score
from games.engine.cards import CARDS, DEUCES, PREDECESSOR, SUCCESSOR, label
from tests.solver.positions import after

NAMED = {label(card): card for card in CARDS}


def check_reason(words, board, line, plan=None):
    """The plan is all that was found, of which the line is the start."""
    sentences = re.findall(r"[^. ][^.]*\.", words)
    assert sentences
    for sentence in sentences:
        [(check, found)] = [
            (check, found)
            for pattern, check in CLAIMS.items()
            if (found := re.fullmatch(pattern, sentence))
        ]
        parts = {k: NAMED.get(v, v) for k, v in found.groupdict().items()}
        check(board, list(line), list(plan or line), **parts)


def _comes_home(board, line, plan, card, blocker, prepares, follows=None, waits=None):
    ends = [after(board, plan[:n]) for n in range(1, len(plan) + 1)]
    homes = {end.index(card) for end in ends if end.index(card) in placed_slots(end)}
    homes = {home for home in homes if board[home] in ([blocker] if blocker else [None, card])}
    assert homes
    assert card in [move.card for move in plan]
    assert bool(prepares) == (score(after(board, line)) <= score(board))
    if follows:
        assert follows == PREDECESSOR[card]
    elif card not in DEUCES and blocker != PREDECESSOR[card]:
        assert board.index(PREDECESSOR[card]) + 1 in homes
        assert board.index(PREDECESSOR[card]) in placed_slots(board)
    if waits:
        assert any(line[0] != (card, home) for home in homes & {*gaps_for(board, card)})


def _frees_a_gap(board, line, plan, king):
    gap = board.index(king) + 1
    assert (board[gap], SUCCESSOR.get(king, "none") in board) == (None, False)
    assert [move.card for move in line].index(king) < [move.to for move in line].index(gap)


def _keeps_a_gap(board, line, plan, king, card):
    moved, slot = [move.card for move in line], board.index(card)
    assert (board[slot - 1], SUCCESSOR.get(king, "none") in board) == (king, False)
    assert moved.index(king) < moved.index(card) < [move.to for move in line].index(slot)


def _starts_a_run(board, line, plan, deuce, last):
    end = after(board, plan)
    assert (deuce, end.index(deuce)) in line
    assert end.index(deuce) < end.index(last) in placed_slots(end)
    assert last[1] == deuce[1]
    assert any(board.index(other) not in row_starts(board) for other in {*DEUCES} - {deuce})


def _is_parked(board, line, plan, deuce):
    assert deuce in [move.card for move in line]
    assert [move.card for move in plan].count(deuce) > 1


def _moves_again(board, line, plan, deuce, three):
    end = after(board, plan)
    assert board.index(deuce) in placed_slots(board)
    assert deuce in [move.card for move in line]
    if three:
        assert board[board.index(deuce) + 1] == three == end[end.index(deuce) + 1]


def _comes_first(board, line, plan, card, other):
    first = line.index((card, board.index(other) + 1))
    assert other in [move.card for move in line[first:]]


def _waits_for(board, plan, blocker, other):
    """Where the blocker goes."""
    moved = [move.card for move in plan]
    assert not gaps_for(board, blocker)
    assert moved.index(other) < moved.index(blocker)
    return plan[moved.index(blocker)].to


def _needs_a_slot(board, line, plan, blocker, other, before=None):
    to = _waits_for(board, plan, blocker, other)
    assert board[to] == other
    assert board[to - 1] == before if before else to in row_starts(board)


def _follows_later(board, line, plan, blocker, other):
    _waits_for(board, plan, blocker, other)
    assert other == PREDECESSOR[blocker]


def _leaves(board, line, plan, moves):
    scores = [score(after(board, plan[:n])) for n in range(len(line) + int(moves) + 1)]
    assert scores[-1] > max(scores[:-1]) == scores[0]


def _card(name):
    return rf"(?P<{name}>\w+[♣♦♥♠])"


def _claim(words):
    """A pattern, in which each {name} stands for a card."""
    return re.sub(r"{(\w+)}", lambda found: _card(found[1]), words) + r"\."


_HINDERED = "(?:: {blocker} is in the way|(?P<waits>, but not at once))?"
CLAIMS = {
    _claim(
        "(?:Get|(?P<prepares>Prepare) to get) {card} home(?: after {follows})?" + _HINDERED
    ): _comes_home,
    _claim("(?:Start|(?P<prepares>Prepare) to start) a row with {card}" + _HINDERED): _comes_home,
    _claim("Once {king} moves, the dead gap behind it can be used"): _frees_a_gap,
    _claim("Move {king} before {card}, or .* leaves a dead gap"): _keeps_a_gap,
    _claim("Pick a 2 whose run can follow: {deuce} can reach {last}"): _starts_a_run,
    _claim("Park {deuce} for now: a 2 can move again"): _is_parked,
    _claim("A 2 can move again: {deuce} changes rows(?:, and {three} will follow)?"): _moves_again,
    _claim("Order matters: put {card} after {other} before .* moves away"): _comes_first,
    _claim("Work backwards: {blocker} needs the slot after {before}, where {other} is"): (
        _needs_a_slot
    ),
    _claim("Work backwards: {blocker} needs the start of a row, where {other} is"): _needs_a_slot,
    _claim(r"That leaves (?P<moves>\d+) moves? to go"): _leaves,
    _claim("Work backwards: {blocker} can follow {other} once that has moved"): _follows_later,
}
