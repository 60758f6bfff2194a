from concurrent.futures import Future
from functools import partial

import pytest
from django.db import connections

from games.live.threads import chores
from games.services import hints, reviews, stock
from games.services.pool import busy
from games.services.writer import writer


class HeldPool:
    """Stands in for the solver's pool, and holds each job until the test lets it go."""

    def __init__(self):
        self.room = 100
        self.jobs = []

    def require_room(self):
        if len(self.jobs) >= self.room:
            raise busy()

    def submit(self, work, *args):
        self.require_room()
        self.jobs.append((partial(work, *args), result := Future()))
        return result

    def finish(self, *, lost=False):
        """End the oldest job, and wait until what follows from it is stored."""
        work, result = self.jobs.pop(0)
        if lost:
            result.set_exception(busy())
        else:
            result.set_result(work())
        chores.submit(lambda: None).result()


@pytest.fixture
def held_pool(monkeypatch):
    pool = HeldPool()
    monkeypatch.setattr(reviews, "work_pool", pool)
    monkeypatch.setattr(stock, "work_pool", pool)
    return pool


@pytest.fixture(scope="module")
def threaded_db(shared_db):
    """The database, for services that reach it from threads of their own."""
    yield
    for thread in (chores, hints._thread, writer._thread):
        thread.submit(connections.close_all).result()
