from datetime import timedelta

import pytest
from django.db import IntegrityError

from games.engine.board import score
from games.engine.play import replay
from games.limits import ACTIONS_PER_GAME
from games.models.games import Action, Game, Mode
from games.refusal import Refusal
from games.services import referee
from games.services.referee import FinishMove, Intent
from tests.factories import make_account, make_finished, make_game, play
from tests.vectors import steps_of

pytestmark = pytest.mark.django_db


def after(game, seconds):
    return game.started_at + timedelta(seconds=seconds)


def test_the_clock_runs_from_the_deal_to_the_end_but_not_in_a_pause():
    game = make_game()
    referee.apply(game, Intent("pause"), after(game, 10))
    assert game.clock_ms(after(game, 50)) == 10_000
    referee.apply(game, Intent("resume"), after(game, 100))
    assert game.clock_ms(after(game, 105)) == 15_000
    referee.apply(game, Intent("give_up"), after(game, 107))
    assert game.clock_ms(after(game, 999)) == 17_000


@pytest.mark.parametrize(("seconds", "held"), [(16, False), (42 - 3600, True)])
def test_a_game_whose_clock_was_set_back_is_held(seconds, held):
    game = make_game()
    referee.apply(game, Intent("reshuffle"), after(game, 17))
    referee.apply(game, Intent("give_up"), after(game, seconds))
    assert (game.elapsed_ms, game.held) == (17_000, held)


def test_a_race_that_was_dealt_has_started_whatever_the_clock_says():
    game = make_game(mode=Mode.RACE)
    assert referee.apply(game, Intent("reshuffle"), after(game, -3600)).at_ms == 0


def test_a_game_waits_for_as_long_as_it_takes():
    year_ms = 365 * 24 * 3600 * 1000
    game = play(make_game(), ["reshuffle"], ms_each=year_ms)
    assert Game.objects.get().elapsed_ms == game.actions.get().at_ms == year_ms


@pytest.mark.parametrize("kind", ["move", "undo", "reshuffle", "pause", "hint"])
def test_a_paused_game_takes_only_resume_and_give_up(kind):
    game = play(make_game(), ["pause"])
    with pytest.raises(Refusal, match="paused"):
        referee.apply(game, Intent(kind, "2D"), after(game, 2))
    assert play(game, ["give_up"]).paused is False


@pytest.mark.parametrize("mode", [Mode.DAILY, Mode.RACE])
def test_a_contest_cannot_be_paused(mode):
    with pytest.raises(Refusal, match="cannot be paused"):
        play(make_game(mode=mode), ["pause"])


def test_after_ten_thousand_actions_only_a_give_up_is_taken():
    game = make_game()
    game.version = ACTIONS_PER_GAME - 1
    play(game, ["reshuffle"])
    with pytest.raises(Refusal, match="10,000"):
        play(game, ["reshuffle"])
    assert play(game, ["give_up"]).status == "gave_up"


def test_a_win_with_no_reshuffle_left_is_won_and_not_stuck():
    game = make_finished(seed="1")
    assert (game.status, game.reshuffles_left) == ("won", 0)


@pytest.mark.parametrize(
    ("steps", "ms_each", "held"),
    [(None, 249, True), (None, 250, False), (19, 1, False), (20, 1, True)],
)
def test_an_inhuman_pace_is_held(steps, ms_each, held):
    assert make_finished(steps=steps, ms_each=ms_each).held is held


@pytest.mark.parametrize(
    ("kind", "ms_a_move", "held"),
    [(FinishMove, 250, False), (FinishMove, 249, True), (Intent, 250, True)],
)
def test_the_moves_of_finish_count_and_are_left_out_of_the_pace(kind, ms_a_move, held):
    steps, game = steps_of("2"), make_game()
    scores = [score(each.board) for each in replay("2", steps)]
    by_hand = max(n for n in range(len(steps)) if scores[n + 1] <= scores[n]) + 1
    assert len(steps) - by_hand > 2
    play(game, steps[:by_hand], ms_each=ms_a_move)
    for move in steps[by_hand:]:
        referee.apply(game, kind("move", *move), after(game, game.elapsed_ms / 1000))
    assert (game.status, game.moves, game.held) == ("won", len(steps), held)


def test_a_program_gains_nothing_by_calling_every_move_one_of_finish():
    game = make_game()
    for number, move in enumerate(steps_of("2")):
        referee.apply(game, FinishMove("move", *move), after(game, number * 0.02))
    assert (game.status, game.held) == ("won", True)


def test_the_first_reason_to_be_unranked_is_given():
    game = make_finished(make_account("Ada"))
    now = after(game, 100)
    assert game.unranked(now) is None
    game.player.user = None
    assert game.unranked(now) == "guest"
    for field, value, reason in [
        ("held", True, "held"),
        ("repeat", True, "repeat"),
        ("mode", Mode.DAILY, "late"),
        ("was_paused", True, "paused"),
        ("assisted", True, "assisted"),
        ("mode", Mode.PRACTICE, "practice"),
        ("mode", Mode.RACE, None),
    ]:
        setattr(game, field, value)
        assert game.unranked(now) == reason


def test_the_database_takes_only_one_action_for_a_version():
    game = play(make_game(), ["reshuffle"])
    with pytest.raises(IntegrityError):
        Action.objects.create(game=game, number=1, type="undo", at_ms=0)
