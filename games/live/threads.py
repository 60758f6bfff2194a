"""Threads that do database work for the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")


class DatabaseThread:
    """One thread that keeps its connection, where `database_sync_to_async` opens one a call.

    Each kind of work has its own, so that a slow read or chore never holds up a move.
    """

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._executor.submit(_guarded, partial(work, *args, **kwargs))

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(self.submit(work, *args, **kwargs))


def _guarded(job: Callable[[], T]) -> T:
    try:
        return job()
    except Error:
        _drop_connection()
        raise


def _drop_connection() -> None:
    """It may be dead. If so its fellows in PostgreSQL's pool are too, and slow to be found out."""
    pool = getattr(connection, "pool", None)
    if pool and connection.connection and not connection.is_usable():
        pool.drain()
    connection.close()


#: Quick reads on behalf of sockets.
reader = DatabaseThread("reader")
#: Short writes that nobody waits for.
chores = DatabaseThread("chores")
