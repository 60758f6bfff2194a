"""Each exercise against a search that shares no code with the site: its goal, and every verdict."""

import re
from functools import cache

import pytest

from benchmarks.habits import TAUGHT
from games.course import HABITS, LESSONS, RULES
from games.engine.board import Move
from games.engine.seeds import redeal
from games.engine.variants import Rules
from games.protocol.lessons import chart
from games.solver.lines import boards_along
from games.solver.reasons import Theme
from tests.lessons.search import GAP, RANKS, all_from, moves_on, placed

CARD = r"((?:10|[2-9JQK])[♣♦♥♠])"


def card_named(label):
    return label[:-1].replace("10", "T") + "CDHS"["♣♦♥♠".index(label[-1])]


class Judge:
    """It knows the goal only from the words that the player is given."""

    def __init__(self, exercise):
        self.chart, self.start = chart(exercise), tuple(" ".join(exercise.rows).split())
        task, self.card, self.wanted = self.chart.task, None, len(self.start) - 4
        self.reshuffles = task.endswith("then reshuffle")
        if found := re.fullmatch(f"Get {CARD} home", task):
            self.card = card_named(found[1])
        elif task != "Finish all four rows":
            self.wanted = len(placed(self.start)) + int(re.match(r"Place (\d)", task)[1])
        self.in_reach = cache(self.in_reach)

    def is_met(self, board):
        return self.card in placed(board) if self.card else len(placed(board)) >= self.wanted

    def is_over(self, board):
        return self.is_met(board) and not self.reshuffles

    def in_reach(self, board, never=None):
        return any(map(self.is_met, all_from(board, never=never, stop=self.is_met)))

    def mistakes(self):
        for name, stop in self.chart.stops.items():
            for step, mistake in stop.mistakes.items():
                yield tuple(name.split()), step, mistake


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(exercise, id=f"{lesson.name}-{number}")
        for lesson in LESSONS.values()
        for number, exercise in enumerate(lesson.exercises, start=1)
    ],
)
def judge(request):
    return Judge(request.param)


def test_the_board_is_a_whole_deck_and_its_words_name_only_its_cards(judge):
    width = len(judge.start) // 4
    deck = [rank + suit for rank in RANKS[: width - 1] for suit in "CDHS"]
    assert sorted(judge.start) == sorted(deck + [GAP] * 4)
    words = f"{judge.chart.say} {judge.chart.praise}"
    assert set(map(card_named, re.findall(CARD, words))) <= set(deck)


def test_the_goal_can_be_reached_and_hints_lead_there_from_anywhere(judge):
    assert not judge.is_met(judge.start)
    assert judge.in_reach(judge.start)
    stops = judge.chart.stops
    for name in stops:
        board = tuple(name.split())
        for _ in stops:
            if (hint := stops[" ".join(board)].hint) not in (None, "reshuffle"):
                board = moves_on(board)[hint]
        assert judge.is_met(board)
        assert hint == ("reshuffle" if judge.reshuffles else None)


def test_a_step_is_a_mistake_when_it_loses_the_goal_and_only_then(judge):
    boards = set(filter(judge.in_reach, all_from(judge.start, stop=judge.is_over)))
    assert set(judge.chart.stops) == set(map(" ".join, boards))
    assert len(boards) < 100, "That is too much for a page."
    for board in boards:
        moves = {} if judge.is_over(board) else moves_on(board)
        losing = {move for move, moved in moves.items() if not judge.in_reach(moved)}
        if judge.reshuffles and not judge.is_met(board):
            losing.add("reshuffle")
        stop = judge.chart.stops[" ".join(board)]
        assert set(stop.mistakes) == losing
        assert (stop.hint is None) == judge.is_over(board)


def test_a_reshuffle_is_asked_for_only_when_nothing_more_can_be_placed(judge):
    most = max(len(placed(board)) for board in all_from(judge.start))
    assert not judge.reshuffles or most == judge.wanted


def test_each_mistake_says_truly_what_is_lost(judge):
    for board, step, mistake in judge.mistakes():
        if step == "reshuffle":
            card = card_named(re.match(f"{CARD} could still get home", mistake.why)[1])
            assert card not in placed(board)
            assert any(card in placed(each) for each in all_from(board))
        elif found := re.fullmatch(
            r"Now (?:no more|only (\d) of the (\d)) can be .*", mistake.loss
        ):
            most = max(len(placed(each)) for each in all_from(moves_on(board)[step]))
            assert max(0, most - len(placed(judge.start))) == int(found[1] or 0)
            assert found[2] in (None, str(judge.wanted - len(placed(judge.start))))
        elif found := re.fullmatch(f"Now {CARD} cannot get home", mistake.loss):
            assert card_named(found[1]) == judge.card
        else:
            assert mistake.loss == "Now the rows cannot be finished"
            assert judge.wanted == len(board) - 4


def test_each_reason_is_true_of_that_move_and_of_every_way_to_the_goal(judge):
    for board, step, mistake in judge.mistakes():
        if step == "reshuffle":
            continue
        cause, _, dead = mistake.why.partition(" It left a dead gap, behind ")
        card, other = map(card_named, re.findall(CARD, cause))
        played, to = step.split(">")
        left, moved = board.index(card), moves_on(board)[step]
        assert card == played
        if "had to follow it first" in cause:
            assert RANKS.index(other[0]) - RANKS.index(card[0]) == 1
            assert other[1] == card[1]
            to = left + 1
        elif "belongs" in cause:
            ends = filter(judge.is_met, all_from(board, stop=judge.is_met))
            assert all(end[int(to)] == other and other in placed(end) for end in ends)
        else:
            assert "needed" in cause
        assert not judge.in_reach(board, never=f"{other}>{to}"), mistake.why

        assert bool(dead) != any(move.endswith(f">{left}") for move in moves_on(moved))
        if dead:
            before = GAP if dead == "another gap." else card_named(dead[:-1])
            assert moved[left - 1] == before


def test_a_board_that_is_said_to_come_from_a_reshuffle_does():
    stuck, dealt = LESSONS["reshuffle"].exercises
    end = boards_along(stuck.board, list(map(Move.parse, ["3S>11", "4S>12"])))[-1]
    assert redeal(end, stuck.reshuffle, 1, Rules(columns=5, reshuffles=3)) == dealt.board


def test_every_theme_has_its_lesson_and_every_habit_its_measure():
    assert set(Theme) <= set(LESSONS)
    assert [lesson.name for lesson in HABITS] == list(TAUGHT)


def test_the_rules_are_taught_on_small_boards_and_every_habit_can_be_got_wrong():
    assert max(len(each.board) for lesson in RULES for each in lesson.exercises) <= 20
    for lesson in HABITS:
        assert any(Judge(lesson.exercises[-1]).mistakes()), lesson.name
