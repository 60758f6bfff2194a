import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from games.engine.seeds import deal
from games.refusal import Refusal
from games.services import pool as pools
from games.services.pool import Pool
from games.solver.advice import NOVICE, Position, advise
from tests.processes import is_gone
from tests.servers import ROOT, wait_for


@pytest.fixture(scope="module")
def pool():
    return Pool("test", workers=1, queue=2, niceness=3)


def worker_of(pool):
    return psutil.Process(pool.submit(os.getpid).result())


def reason_of(result):
    return result.exception().reason


def test_a_job_runs_in_a_process_of_low_priority_without_django(pool):
    position = Position(deal("2"), 3)
    assert pool.submit(advise, position, NOVICE).result() == advise(position, NOVICE)
    assert worker_of(pool).nice() == min(psutil.Process().nice() + 3, 19)
    modules = pool.submit(eval, "list(__import__('sys').modules)").result()
    assert "numpy" in modules
    assert "django" not in modules


def test_a_full_queue_refuses_at_once_and_a_killed_worker_loses_only_its_job(pool, tmp_path):
    worker, started = worker_of(pool), tmp_path / "started"
    endless = pool.submit(exec, f"open({str(started)!r}, 'w'); __import__('time').sleep(600)")
    wait_for(started.exists)
    waiting = [pool.submit(abs, -1), pool.submit(abs, -2)]
    for ask in (pool.require_room, lambda: pool.submit(abs, -3)):
        with pytest.raises(Refusal, match="Try again") as refused:
            ask()
        assert refused.value.reason == "busy"

    worker.kill()
    assert reason_of(endless) == "busy"
    assert [result.result() for result in waiting] == [1, 2]


def test_a_worker_that_dies_while_idle_costs_no_job(pool):
    worker = worker_of(pool)
    worker.kill()
    wait_for(lambda: is_gone(worker))
    assert worker_of(pool).pid != worker.pid


def test_a_stuck_worker_is_replaced(pool, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pools, "STUCK_AFTER_SECONDS", 0.01)
        assert reason_of(pool.submit(time.sleep, 600)) == "busy"
    assert pool.submit(abs, -1).result() == 1


def test_a_job_that_fails_leaves_the_pool_working(pool):
    assert reason_of(pool.submit(int, "seven")) == "busy"
    assert pool.submit(int, "7").result() == 7


SERVER = """
import os, sys, time
from games.services.pool import work_pool
work_pool.submit(time.sleep, 600)
print(work_pool.submit(os.getpid).result(), flush=True)
sys.stdin.read()
"""


@pytest.mark.parametrize("killed", [False, True])
def test_workers_end_with_their_server_even_in_the_middle_of_a_job(killed):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SERVER], cwd=ROOT, **pipes) as server:
        server.stdout.readline()
        workers = psutil.Process(server.pid).children()
        if killed:
            server.send_signal(signal.SIGKILL)
    assert len(workers) == 2
    wait_for(lambda: all(map(is_gone, workers)))
