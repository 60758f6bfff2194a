"""Work that runs beside the requests, for as long as the process does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import Any

from games.refusal import DATABASE_ERRORS

logger = logging.getLogger(__name__)

# The event loop keeps only weak references to its tasks.
_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Run `work` in the background, free of the context of the request that started it."""
    task = asyncio.create_task(work, context=Context())
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


async def cancel_all() -> None:
    while _running:  # Again and again: on Python 3.11, `asyncio.wait_for` can swallow a cancel.
        for task in _running:
            task.cancel()
        await asyncio.wait(_running, timeout=0.1)


def every(seconds: float, job: Callable[[], Awaitable[object]]) -> None:
    """Run `job` now and then again after each pause, whatever goes wrong in it."""

    async def repeat() -> None:
        while True:
            try:
                await job()
            except DATABASE_ERRORS as error:
                logger.warning("The database is not available: %s", error)
                await asyncio.sleep(1)
            except Exception:
                logger.exception("A background job failed")
                await asyncio.sleep(1)
            await asyncio.sleep(seconds)

    spawn(repeat())
