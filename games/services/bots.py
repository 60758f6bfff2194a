"""Bots at play. They act as any player does, and all that they need is in their games' rows.

An action is due a pause after the stored time of the one before, and names its version. So a bot
keeps its pace through a restart, and even while two processes both take it for theirs.
"""

import asyncio
from contextlib import suppress
from datetime import datetime
from typing import Final

from django.utils import timezone

from games.engine.board import Move
from games.live.tasks import spawn
from games.live.threads import reader
from games.models.games import MILLISECOND, ActionType, Game
from games.refusal import DATABASE_ERRORS, Refusal
from games.selectors.bots import bots_of
from games.selectors.games import get_game
from games.services.attempts import Attempt
from games.services.pool import work_pool
from games.services.presence import PROCESS_ID
from games.services.referee import Intent
from games.services.writer import writer
from games.solver.advice import Plan, Position, advise
from games.solver.strengths import STYLES, Style

MUSTER_SECONDS: Final = 1
#: Bots wait their turn here, and so never fill the pool's queue, which people need too.
_SEARCHES_AT_ONCE: Final = 2


class Bots:
    def __init__(self) -> None:
        self._driven: dict[str, asyncio.Task[None]] = {}
        self._searching = asyncio.Semaphore(_SEARCHES_AT_ONCE)

    async def muster(self) -> None:
        """Drive the bots that fall to this process now, and no others."""
        mine = await reader.run(bots_of, PROCESS_ID)
        for game_id, task in tuple(self._driven.items()):
            if task.done() or game_id not in mine:
                self._driven.pop(game_id).cancel()
        for game_id in mine.keys() - self._driven.keys():
            self._driven[game_id] = spawn(self._drive(game_id, STYLES[mine[game_id]]))

    async def _drive(self, game_id: str, style: Style) -> None:
        """Stop at any setback: the next muster starts again from what is stored."""
        with suppress(Refusal, *DATABASE_ERRORS):
            game = await reader.run(get_game, game_id)
            while not game.is_finished:
                position = Position(game.play.board, game.reshuffles_left)
                async with self._searching:
                    plan = await work_pool.run(advise, position, style.effort)
                for intent in intents_of(plan):
                    wait = due_at(game, intent, style) - timezone.now()
                    await asyncio.sleep(wait.total_seconds())
                    attempt = Attempt(game.id, game.version, intent, game.player_id, known=game)
                    verdict = await writer.act(attempt)
                    if verdict.refusal or verdict.game is None:
                        return
                    game = verdict.game


def intents_of(plan: Plan) -> list[Intent]:
    """A bot with nothing more to gain gives up, so that nobody waits for it."""
    intents = [
        Intent(ActionType.MOVE, *step) if isinstance(step, Move) else Intent(step)
        for step in plan.steps
    ]
    return intents or [Intent(ActionType.GIVE_UP)]


def due_at(game: Game, intent: Intent, style: Style) -> datetime:
    """A bot takes longer over a fresh board, and before it reshuffles or gives up."""
    looks_around = not game.trail or intent.type != ActionType.MOVE
    pause_ms = style.pause_ms(f"{game.id} {game.version}", looks_around=looks_around)
    return game.started_at + (game.elapsed_ms + pause_ms) * MILLISECOND


bots = Bots()
