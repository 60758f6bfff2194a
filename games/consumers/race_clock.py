"""Moves races on while nobody asks: countdowns, deadlines, lost links and idle lobbies."""

import asyncio
import logging
from typing import Final

from django.utils import timezone

from games.live.threads import DatabaseThread
from games.refusal import DATABASE_ERRORS
from games.selectors.races import due_races, next_due_at
from games.services.races.course import advance

logger = logging.getLogger(__name__)

#: How soon a lost link or the end of the last game is noticed. Set times are kept exactly.
_TICK_SECONDS: Final = 0.25

_thread = DatabaseThread("races")


async def tick() -> None:
    await asyncio.sleep(await _thread.run(_advance_all))


def _advance_all() -> float:
    """Returns the seconds until the next look."""
    now, due_at = timezone.now(), next_due_at()
    if due_at is None:
        return _TICK_SECONDS
    if codes := list(due_races(now).order_by("due_at").values_list("code", flat=True)):
        for code in codes:
            _advance(code)
        due_at = next_due_at()
    if due_at is None or due_at <= now:  # What is still due waits for something else.
        return _TICK_SECONDS
    return min(_TICK_SECONDS, (due_at - timezone.now()).total_seconds())


def _advance(code: str) -> None:
    try:
        advance(code)
    except DATABASE_ERRORS:
        raise
    except Exception:  # One race's fault must not stop the others.
        logger.exception("Race %s could not go on", code)
