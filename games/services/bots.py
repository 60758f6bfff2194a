"""Bots at play. They act as any player does, and all that they need is in their games' rows.

An action is due a pause after the stored time of the one before, and names its version. So a bot
keeps its pace through a restart, and even while two processes both take it for theirs. Once
no person is left in its race, the rest of its game is worked out and stored at once.
"""

import asyncio
from contextlib import suppress
from datetime import datetime
from typing import Final, TypeAlias

from django.db import transaction
from django.db.models.functions import Least
from django.utils import timezone

from games.live.tasks import spawn
from games.live.threads import chores, reader
from games.models.games import MILLISECOND, Action, ActionType, Game
from games.refusal import DATABASE_ERRORS, Refusal
from games.selectors.bots import bots_of, left_alone_at
from games.selectors.games import get_game
from games.services import log, referee
from games.services.attempts import Attempt
from games.services.pool import work_pool
from games.services.presence import PROCESS_ID
from games.services.referee import Intent
from games.services.writer import writer
from games.solver.advice import Plan
from games.solver.rounds import planner
from games.solver.strengths import STYLES, Style

MUSTER_SECONDS: Final = 1
#: Bots wait their turn here, and so never fill the pool's queue, which people need too.
_SEARCHES_AT_ONCE: Final = 2

#: An action, and when it is taken.
Turn: TypeAlias = tuple[Intent, datetime]


class Bots:
    def __init__(self) -> None:
        #: By game, and by the time at which the people of its race finished, if they have.
        self._driven: dict[tuple[str, datetime | None], asyncio.Task[None]] = {}
        self._searching = asyncio.Semaphore(_SEARCHES_AT_ONCE)

    async def muster(self) -> None:
        """Drive the bots that fall to this process now, and no others."""
        mine = await reader.run(bots_of, PROCESS_ID)
        alone = await reader.run(left_alone_at, list(mine)) if mine else {}
        jobs = {(game_id, alone.get(game_id)) for game_id in mine}
        for job, task in tuple(self._driven.items()):
            if task.done() or job not in jobs:
                self._driven.pop(job).cancel()
        for game_id, alone_at in jobs - self._driven.keys():
            driving = self._drive(game_id, mine[game_id], alone_at)
            self._driven[game_id, alone_at] = spawn(driving)

    async def _drive(self, game_id: str, strength: str, alone_at: datetime | None) -> None:
        """Stop at any setback: the next muster starts again from what is stored."""
        with suppress(Refusal, *DATABASE_ERRORS):
            game = await reader.run(get_game, game_id)
            if alone_at:
                await self._play_out(game, strength, alone_at)
            else:
                await self._play_live(game, strength)

    async def _play_live(self, game: Game, strength: str) -> None:
        while not game.is_finished:
            for intent in await self._next_intents(game, strength):
                wait = due_at(game, intent, STYLES[strength]) - timezone.now()
                await asyncio.sleep(wait.total_seconds())
                attempt = Attempt(game.id, game.version, intent, game.player_id, known=game)
                verdict = await writer.act(attempt)
                if verdict.refusal or verdict.game is None:
                    return
                game = verdict.game

    async def _play_out(self, game: Game, strength: str, alone_at: datetime) -> None:
        """Play to the end in memory, without the waits, and store all of it or nothing."""
        version, turns = game.version, []
        while not game.is_finished:
            intents = await self._next_intents(game, strength)
            turns += take_turns(game, intents, STYLES[strength], alone_at)
        if turns:
            await chores.run(store_turns, game.id, version, turns)

    async def _next_intents(self, game: Game, strength: str) -> list[Intent]:
        async with self._searching:
            return intents_of(
                await work_pool.run(planner(strength, game.id, game.play, game.rules))
            )


def intents_of(plan: Plan) -> list[Intent]:
    """A bot with nothing more to gain gives up, so that nobody waits for it."""
    return list(map(Intent.of, plan.steps)) or [Intent(ActionType.GIVE_UP)]


def due_at(game: Game, intent: Intent, style: Style) -> datetime:
    """A bot takes longer over a fresh board, and before it reshuffles or gives up."""
    looks_around = not game.trail or intent.type != ActionType.MOVE
    pause_ms = style.pause_ms(f"{game.id} {game.version}", looks_around=looks_around)
    return game.started_at + (game.elapsed_ms + pause_ms) * MILLISECOND


def take_turns(game: Game, intents: list[Intent], style: Style, not_before: datetime) -> list[Turn]:
    """Apply each action in memory at the time that it is due, as far as the race's deadline.

    A bot that had fallen behind gains nothing here: no turn is dated before `not_before`.
    """
    turns = []
    for intent in intents:
        at = max(due_at(game, intent, style), not_before)
        turn = Intent(ActionType.TIME_OUT) if game.is_overdue(at) else intent, at
        referee.apply(game, *turn)
        turns.append(turn)
        if game.is_finished:
            break
    return turns


@transaction.atomic
def store_turns(game_id: str, version: int, turns: list[Turn]) -> None:
    """Store the rest of a game, unless it has moved on from the version that they start at."""
    game = Game.objects.locked().filter(id=game_id, version=version).first()
    if game is None:
        return
    *earlier, last = turns
    Action.objects.bulk_create(Action(**referee.apply(game, *turn)._asdict()) for turn in earlier)
    log.record(game, *last)
    # Its clock keeps the bot's time, but no game is dated in the future.
    Game.objects.filter(id=game_id).update(ended_at=Least("ended_at", timezone.now()))


bots = Bots()
