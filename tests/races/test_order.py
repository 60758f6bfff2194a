"""Final score, then the time at which it was first reached, then moves."""

import pytest

from games.engine import play as rules
from games.engine.board import score
from games.models.games import Status
from tests.factories import play
from tests.races.rooms import finish, games_of, go_on, guests, running_race
from tests.stock import winning_moves

pytestmark = pytest.mark.django_db


def race_of(size):
    race = running_race(guests(size), elapsed=250)
    return race, games_of(race), winning_moves(race.deal)


def up_to_a_gain(race, line, gain=0):
    """The line as far as a move that sets a new best score: the first such, or a later one."""
    scores = [score(each.board) for each in rules.replay(race.deal.seed, line)]
    gains = [n for n in range(1, len(scores)) if scores[n] > max(scores[:n])]
    return line[: gains[gain]]


def ranks(race):
    return list(finish(race).entrants.values_list("rank", flat=True))


def test_a_higher_score_beats_a_quicker_one():
    race, (quick, slow, _), line = race_of(3)
    play(quick, up_to_a_gain(race, line), ms_each=300)
    play(slow, up_to_a_gain(race, line, 1), ms_each=2000)
    assert ranks(race) == [2, 1, 3]


def test_of_equal_scores_the_first_reached_wins_whatever_came_after():
    race, (steady, wanderer), line = race_of(2)
    steps = up_to_a_gain(race, line)
    play(steady, steps, ms_each=1000)
    play(wanderer, steps, ms_each=900)
    play(wanderer, ["undo", steps[-1]], ms_each=60_000)
    assert ranks(race) == [2, 1]
    assert [e.reached_ms for e in race.entrants.all()] == [1000 * len(steps), 900 * len(steps)]


def test_a_score_that_was_given_back_does_not_count():
    race, (regretful, modest), line = race_of(2)
    play(regretful, [*up_to_a_gain(race, line, 1), "undo"], ms_each=1000)
    play(modest, up_to_a_gain(race, line), ms_each=900)
    assert ranks(race) == [2, 1]


def test_then_fewer_moves_win_and_equal_results_share_a_rank():
    race, (first, fidgety, second), line = race_of(3)
    steps = up_to_a_gain(race, line)
    play(first, steps)
    play(fidgety, [*steps, "undo", steps[-1]])
    play(second, steps)
    assert ranks(race) == [1, 3, 1]


def test_the_race_goes_on_until_the_last_has_finished():
    race, (winner, last), line = race_of(2)
    play(winner, line)
    assert go_on(race).status == "running"
    assert not race.entrants.filter(rank__isnull=False).exists()
    play(last, ["give_up"])
    assert go_on(race).status == "finished"


def test_the_clock_ends_it_and_walking_away_counts_as_the_score_on_the_board():
    race, (_, walker), line = race_of(2)
    play(walker, up_to_a_gain(race, line))
    race = go_on(race, 3600)
    assert (race.status, race.ended_at) == ("finished", race.deadline)
    endings = {(game.status, game.elapsed_ms, game.ended_at) for game in games_of(race)}
    assert endings == {(Status.TIMED_OUT, 300_000, race.deadline)}
    assert [entrant.rank for entrant in race.entrants.all()] == [2, 1]
