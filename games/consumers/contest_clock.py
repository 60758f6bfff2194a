"""Closes contests while nobody asks."""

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
            await _thread.run_in_steps(closing(code))
        except DATABASE_ERRORS:
            raise
        except Exception:  # One contest's fault must not stop the others.
            logger.exception("Contest %s could not close", code)
