"""Group commit: all actions that arrive during one commit share the next.

A commit costs far more than a move. Sharing it lets one process take thousands of moves a second,
and still answer each only once it is on disk.
"""

import asyncio
import logging
from collections import Counter
from typing import Final, TypeAlias

from games import metrics
from games.feeds import Feeds
from games.live.hub import hub
from games.live.tasks import spawn
from games.live.threads import DatabaseThread
from games.refusal import DATABASE_ERRORS, unavailable
from games.services import attempts
from games.services.attempts import Attempt, Verdict

logger = logging.getLogger(__name__)

_LARGEST_BATCH: Final = 200

#: Attempts on different games, by the future that awaits each one's verdict.
Batch: TypeAlias = dict[asyncio.Future[Verdict], Attempt]


class Writer:
    def __init__(self) -> None:
        self._thread = DatabaseThread("writer")
        self._waiting: Batch = {}
        self._working: asyncio.Task[None] | None = None

    async def act(self, attempt: Attempt) -> Verdict:
        """Returns once the action is committed or refused. Its watchers are told next."""
        answer: asyncio.Future[Verdict] = asyncio.get_running_loop().create_future()
        self._waiting[answer] = attempt
        self._working = self._working or spawn(self._work())
        return await answer

    async def idle(self) -> None:
        """Returns once nothing is in flight."""
        while self._working:
            await asyncio.shield(self._working)

    async def _work(self) -> None:
        while self._waiting:
            with metrics.commit_seconds.time():
                await self._commit(self._next_batch())
            if self._waiting:
                await asyncio.sleep(0)  # Answers go first, and what has just been read joins in.
        self._working = None

    def _next_batch(self) -> Batch:
        """The oldest attempt on each game. Later ones must see what it did, so they wait."""
        oldest: dict[str, asyncio.Future[Verdict]] = {}
        for answer, attempt in self._waiting.items():
            oldest.setdefault(attempt.game_id, answer)
            if len(oldest) == _LARGEST_BATCH:
                break
        return {answer: self._waiting.pop(answer) for answer in oldest.values()}

    async def _commit(self, batch: Batch) -> None:
        try:
            verdicts = await self._thread.run(attempts.commit, list(batch.values()))
        except DATABASE_ERRORS as error:
            logger.warning("The database is not available: %s", error)
            _answer(dict.fromkeys(batch, Verdict(None, unavailable())))
        except Exception:
            if len(batch) == 1:
                logger.exception("An action could not be stored")
                _answer(dict.fromkeys(batch, Verdict(None, unavailable())))
            else:  # One game's fault must not fail the others.
                for answer, attempt in batch.items():
                    await self._commit({answer: attempt})
        else:
            _answer(dict(zip(batch, verdicts, strict=True)))


def _answer(verdicts: dict[asyncio.Future[Verdict], Verdict]) -> None:
    for answer, verdict in verdicts.items():
        if not answer.cancelled():
            answer.set_result(verdict)
    spawn(_publish(list(verdicts.values())))


async def _publish(verdicts: list[Verdict]) -> None:
    outcomes = Counter(refusal.reason if refusal else "stored" for _, refusal in verdicts)
    for outcome, count in outcomes.items():
        metrics.actions.labels(outcome).inc(count)
    for game, refusal in verdicts:
        if game and not refusal:
            await hub.publish(Feeds.GAME, game.id, game)
            if game.race_id:
                hub.announce(Feeds.RACE, game.race_id)


writer = Writer()
