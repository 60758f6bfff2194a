"""Closes contests while nobody asks."""

import asyncio
import logging
from contextlib import suppress
from typing import Final

from django.utils import timezone

from games.live.threads import DatabaseThread
from games.refusal import DATABASE_ERRORS, Refusal
from games.selectors.contests import due_contests
from games.services.challenges.course import catch_up, stirred
from games.services.contests.closing import closing

logger = logging.getLogger(__name__)

TICK_SECONDS: Final = 0.5

_thread = DatabaseThread("contests")


async def settle_challenges() -> None:
    for code in await _thread.run(stirred):
        with suppress(Refusal):  # Deleted meanwhile.
            await _thread.run(catch_up, code)


async def close_due() -> None:
    due = due_contests(timezone.now()).values_list("code", flat=True)
    for code in await _thread.run(list, due):
        try:
            await _close(code)
        except DATABASE_ERRORS:
            raise
        except Exception:  # One contest's fault must not stop the others.
            logger.exception("Contest %s could not close", code)


async def _close(code: str) -> None:
    """A batch at a time, so that a process that is told to stop need not finish."""
    batches = closing(code)
    while (rest := await _thread.run(lambda: next(batches, None))) is not None:
        await asyncio.sleep(rest)
