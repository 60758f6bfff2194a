"""All that a serving process does unasked."""

from contextlib import suppress
from functools import cache

from games.consumers import base, contest_clock, eraser, game, leaderboard, race, race_clock
from games.consumers.midnight import Midnight
from games.live.checkpoints import start_checkpoints
from games.live.hub import hub
from games.live.tasks import cancel_all, every
from games.live.threads import chores
from games.refusal import DATABASE_ERRORS
from games.services import pace, stock
from games.services.bots import MUSTER_SECONDS, bots
from games.services.cups import dealing as cup_dealing
from games.services.pool import hint_pool
from games.services.presence import PROCESS_ID, presence, retire
from games.services.puzzles import stock as puzzle_stock
from games.services.writer import writer


@cache
def start_upkeep() -> None:
    """Call on the event loop. Only the first call does anything."""
    boards = leaderboard.leaderboards, leaderboard.sheets
    hub.start([base.sessions, game.games, game.audience, race.races, *boards])
    every(0.1, presence.sync)
    every(1, Midnight(leaderboard.leaderboards).check)
    every(10, game.allowance.forget_full)
    every(stock.RESTOCK_SECONDS, stock.restock)
    every(puzzle_stock.RESTOCK_SECONDS, puzzle_stock.restock)
    every(cup_dealing.LOOK_SECONDS, cup_dealing.prepare)
    every(pace.LOOK_SECONDS, pace.set_paces)
    every(0, race_clock.tick)
    every(contest_clock.TICK_SECONDS, contest_clock.settle_challenges)
    every(contest_clock.TICK_SECONDS, contest_clock.close_due)
    every(eraser.LOOK_SECONDS, eraser.erase_pending)
    every(MUSTER_SECONDS, bots.muster)
    start_checkpoints()
    hint_pool.start()


async def stop_upkeep() -> None:
    """Finish what is in flight, and leave at once rather than wait to be missed."""
    await writer.idle()
    await cancel_all()
    with suppress(*DATABASE_ERRORS):
        await chores.run(retire, PROCESS_ID)
