"""Bots on real servers."""

from contextlib import suppress
from itertools import count, pairwise

import psutil
import pytest
from django.utils import timezone

from games.engine import play as rules
from games.models.games import Game
from games.models.presence import Process
from games.solver.advice import Position, advise
from games.solver.strengths import STYLES
from tests.factories import play
from tests.processes import workers_of
from tests.rivals.races import racing_bots
from tests.servers import Server, wait_for
from tests.stock import WINNABLE
from tests.vectors import steps_of

SEED = WINNABLE[0]["seed"]


@pytest.fixture(autouse=True)
def no_bot_outlasts_its_test(shared_db):
    yield
    Game.objects.in_hand().update(deadline=timezone.now())


def wait_for_moves(games, more):
    targets = {game: game.actions.count() + more for game in games}
    wait_for(lambda: all(game.actions.count() >= targets[game] for game in games), seconds=90)


def assert_never_early(game):
    style = STYLES[game.entrant.strength]
    times = [0, *game.actions.values_list("at_ms", flat=True)]
    for version, (before, after) in enumerate(pairwise(times)):
        assert after - before >= style.pause_ms(f"{game.id} {version}", looks_around=False) - 1


def kill_solvers(server):
    """Returns whether that has cost a search yet."""
    for worker in workers_of(server):
        with suppress(psutil.NoSuchProcess):
            worker.kill()
    return "A solver process was lost" in server.log


def bot_with_nothing_to_gain():
    """It has no reshuffle left and no way to a higher score, but it could still move."""
    seeds = count()
    while True:
        (game,) = racing_bots("expert", seed=str(next(seeds)))
        play(game, ["reshuffle"] * 3, ms_each=0)
        while steps := advise(Position(game.play.board, 0), STYLES["expert"].effort).steps:
            play(game, steps, ms_each=0)
        if not game.is_finished:
            return game


def test_bots_follow_the_solver_at_their_pace_through_the_death_of_processes(tmp_path):
    first, second = Server(tmp_path), Server(tmp_path)
    with first, second:
        wait_for(lambda: Process.objects.count() == 2)
        games = racing_bots(*["expert"] * 6, seed=SEED)
        wait_for_moves(games, 1)
        plan = advise(Position(rules.start(SEED).board, 3), STYLES["expert"].effort)
        assert {game.actions.first().step for game in games} == {plan.steps[0]}

        first.kill()
        wait_for_moves(games, 1)
        second.kill()
        first.start()
        wait_for_moves(games, 1)

    for game in games:
        assert_never_early(game)
    assert "Traceback" not in first.log + second.log


def test_bots_outlast_a_lost_search_and_then_win_or_give_up(tmp_path):
    (winner,) = racing_bots("expert", seed="2")
    play(winner, steps_of("2")[:-1], ms_each=0)
    loser = bot_with_nothing_to_gain()
    games = Game.objects.filter(id__in=[winner.id, loser.id])

    with Server(tmp_path) as server:
        wait_for(lambda: kill_solvers(server) or not games.in_hand().exists())
        wait_for(lambda: not games.filter(entrant__rank=None).exists())

    assert dict(games.values_list("id", "status")) == {winner.id: "won", loser.id: "gave_up"}
    assert "Traceback" not in server.log
