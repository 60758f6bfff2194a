"""Threads that do database work for the event loop."""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Final, ParamSpec, TypeVar

from django.db import Error, connection

from games.live.disk import disk

P = ParamSpec("P")
T = TypeVar("T")

_TRUSTED_SECONDS: Final = 0.2


class DatabaseThread:
    """One thread that keeps its connection, where `database_sync_to_async` opens one a call.

    Each kind of work has its own, so that a slow read or chore never holds up a move.
    """

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)
        self._last_used = 0.0

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._executor.submit(self._guarded, partial(work, *args, **kwargs))

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self.submit(work, *args, **kwargs))

    async def run_in_steps(self, steps: Iterator[float]) -> None:
        """Rests for as many seconds as each step yields. A process may stop between two."""
        while (rest := await self.run(lambda: next(steps, None))) is not None:
            await asyncio.sleep(rest)

    def _guarded(self, job: Callable[[], T]) -> T:
        if time.monotonic() - self._last_used > _TRUSTED_SECONDS:
            _drop_if_dead()  # The database may have restarted while this thread was idle.
        try:
            return job()
        except Error as error:
            disk.note(error)
            _drop_if_dead()
            connection.close()
            raise
        finally:
            self._last_used = time.monotonic()


def rest_after(started: float) -> float:
    """The seconds to leave the database alone after a step of long work that began then.

    SQLite's lock has no queue: a move gets in only if it happens to find the lock free.
    """
    return 2 * (time.monotonic() - started)


def _drop_if_dead() -> None:
    """With its fellows in PostgreSQL's pool, which are dead too, and slow to be found out."""
    if connection.connection and not connection.is_usable():
        if pool := getattr(connection, "pool", None):
            pool.drain()
        connection.close()


#: Quick reads on behalf of sockets.
reader = DatabaseThread("reader")
#: Short writes that nobody waits for.
chores = DatabaseThread("chores")
