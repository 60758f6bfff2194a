"""A cup's close is done exactly once, by real processes that are killed or run at the same time."""

import signal
import sys
from contextlib import ExitStack
from datetime import date, timedelta
from subprocess import PIPE, Popen

import pytest
from django.db import transaction
from django.utils import timezone

from games.models.contests import Contest
from games.models.cups import CupRating, CupRatingChange
from games.models.games import Action, Game, Status
from games.models.news import News
from games.models.pace import PaceSetter
from tests.contests.helpers import run_out
from tests.cup.weeks import make_cup, make_pace, make_try
from tests.factories import make_account, make_game
from tests.servers import ROOT, Server, wait_for

#: Enough for three batches of each step.
ENTRANTS = 210


@pytest.fixture
def cup(shared_db):
    """Everyone has the same result on one deal, and every other player a game in hand."""
    with transaction.atomic():
        cup = make_cup(date(2020, 1, 6))
        for setter in PaceSetter:
            make_pace(cup, 1, setter.value, 30)
        for number in range(ENTRANTS):
            make_try(player := make_account(f"Player {number}"), cup, 1)
            if number % 2:
                make_game(player, deal=cup.deals.get(number=2), mode=cup.mode)
        run_out(cup)
    return cup


def done():
    """Games timed out, players rated and players told."""
    return Action.objects.count(), CupRatingChange.objects.count(), News.objects.count()


def test_through_two_kills_and_two_processes_at_once(cup, tmp_path):
    server = Server(tmp_path)

    def closer(*awkwardness):
        command = [sys.executable, "-m", "tests.contests.closer", cup.code, *awkwardness]
        return Popen(command, cwd=ROOT, env=server.environment, stdin=PIPE, stdout=PIPE, text=True)

    with closer("time_out_games", "go", "die") as process:
        assert process.wait() == -signal.SIGKILL
    assert done() == (50, 0, 0)

    # Each has worked out the same ratings before either stores them. The quicker is then killed.
    with ExitStack() as stack:
        both = []
        for _ in range(2):
            both.append(stack.enter_context(closer("rate_entrants", "wait", "die")))
            assert both[-1].stdout.readline() == "ready\n"
        for process in both:
            print(file=process.stdin, flush=True)
    assert sorted(process.returncode for process in both) == [-signal.SIGKILL, 0]
    assert done() == (ENTRANTS // 2, 100, 0)

    Contest.objects.update(worked_at=timezone.now() - timedelta(seconds=5))
    with server:  # Which nobody asks for anything.
        wait_for(lambda: Contest.objects.get(pk=cup.pk).closed_at)
    assert "Traceback" not in server.log
    assert done() == (ENTRANTS // 2, ENTRANTS, ENTRANTS)
    assert Game.objects.filter(status=Status.TIMED_OUT).count() == ENTRANTS // 2
    [(_, played)] = set(CupRating.objects.values_list("mu", "played"))
    assert played == 1
