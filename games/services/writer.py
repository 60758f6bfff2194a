"""Group commit: all actions that arrive during one commit share the next.

A commit costs far more than a move. Sharing it lets one process take thousands of moves a second,
and still answer each only once it is on disk.
"""

import asyncio
import logging
from collections import Counter
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from games import metrics
from games.live.hub import hub
from games.live.tasks import spawn
from games.live.threads import DatabaseThread
from games.models.games import Game
from games.refusal import Refusal, unavailable
from games.selectors.sessions import players_by_session
from games.services import log, referee

logger = logging.getLogger(__name__)


class Attempt(NamedTuple):
    game_id: str
    version: int | None
    intent: referee.Intent
    #: The key of the session that acts, or the id of a player who has none, such as a bot.
    actor: str | int


class Verdict(NamedTuple):
    #: The game as it is stored now, unless it could not be read.
    game: Game | None
    refusal: Refusal | None = None


@transaction.atomic
def commit(attempts: list[Attempt]) -> list[Verdict]:
    """Judge and store attempts on different games, against nothing but what the database holds."""
    games = {
        game.id: game for game in Game.objects.locked().filter(id__in=[a.game_id for a in attempts])
    }
    sessions = players_by_session([a.actor for a in attempts if isinstance(a.actor, str)])
    now = timezone.now()
    verdicts, changes = [], []
    for game_id, version, intent, actor in attempts:
        game = games.get(game_id)
        try:
            if game is None:
                raise Refusal("not_yours", "This game has been deleted.")
            player_id = sessions.get(actor) if isinstance(actor, str) else actor
            referee.admit(game, player_id, version, now)
            changes.append((game, referee.apply(game, intent, now)))
            verdicts.append(Verdict(game))
        except Refusal as refusal:
            verdicts.append(Verdict(game, refusal))
    log.store(changes)
    return verdicts


class Writer:
    def __init__(self) -> None:
        self._thread = DatabaseThread("writer")
        self._waiting: list[tuple[Attempt, asyncio.Future[Verdict]]] = []
        self._working: asyncio.Task[None] | None = None

    async def act(self, attempt: Attempt) -> Verdict:
        """Returns once the action is committed or refused. Its watchers are told next."""
        answer: asyncio.Future[Verdict] = asyncio.get_running_loop().create_future()
        self._waiting.append((attempt, answer))
        self._working = self._working or spawn(self._work())
        return await answer

    async def idle(self) -> None:
        """Returns once nothing is in flight."""
        while self._working:
            await asyncio.shield(self._working)

    async def _work(self) -> None:
        while self._waiting:
            batch = self._next_batch()
            verdicts = await self._commit([attempt for attempt, _ in batch])
            for (_, answer), verdict in zip(batch, verdicts, strict=True):
                if not answer.cancelled():
                    answer.set_result(verdict)
            spawn(_publish(verdicts))
        self._working = None

    def _next_batch(self) -> list[tuple[Attempt, asyncio.Future[Verdict]]]:
        """The oldest attempt on each game. Later ones must see what it did, so they wait."""
        waiting, self._waiting = self._waiting, []
        batch = {}
        for entry in waiting:
            if entry[0].game_id in batch:
                self._waiting.append(entry)
            else:
                batch[entry[0].game_id] = entry
        return list(batch.values())

    async def _commit(self, attempts: list[Attempt]) -> list[Verdict]:
        try:
            with metrics.commit_seconds.time():
                return await self._thread.run(commit, attempts)
        except (OperationalError, InterfaceError) as error:
            logger.warning("The database is not available: %s", error)
        except Exception:
            if len(attempts) > 1:  # One game's fault must not fail the others.
                return [(await self._commit([attempt]))[0] for attempt in attempts]
            logger.exception("An action on game %s failed", attempts[0].game_id)
        return [Verdict(None, unavailable())] * len(attempts)


async def _publish(verdicts: list[Verdict]) -> None:
    outcomes = Counter(refusal.reason if refusal else "stored" for _, refusal in verdicts)
    for outcome, count in outcomes.items():
        metrics.actions.labels(outcome).inc(count)
    for game, refusal in verdicts:
        if game and not refusal:
            await hub.publish("game", game.id, game)
            if game.race_id:
                hub.announce("race", game.race_id)


writer = Writer()
