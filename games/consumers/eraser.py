"""Erases what deleted accounts have left."""

from typing import Final

from games.live.threads import DatabaseThread
from games.services import erasure

LOOK_SECONDS: Final = 1

_thread = DatabaseThread("eraser")


async def erase_pending() -> None:
    for player in await _thread.run(erasure.pending):
        await _thread.run_in_steps(erasure.erasing(player))
