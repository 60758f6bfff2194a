"""How much one player or one address may ask for. Counts live in Redis where there is one."""

import logging
from functools import cache
from typing import Final, NamedTuple

from django.conf import settings
from limits import parse
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import MovingWindowRateLimiter

from games import metrics
from games.live.waiting import current_visit
from games.refusal import Refusal

logger = logging.getLogger(__name__)

SOCKET_MESSAGE_BYTES: Final = 4 * 1024
REQUEST_BODY_BYTES: Final = 64 * 1024
ADDRESS_BYTES: Final = 16 * 1024
SOCKETS_PER_PLAYER: Final = 20
OPEN_CHALLENGES: Final = 20
ACTIONS_PER_SECOND: Final = 50
ACTIONS_PER_BURST: Final = 600
ACTIONS_PER_GAME: Final = 10_000
#: In a line that is sent whole. So many fit into an address, at 8 bytes a move.
STEPS_PER_LINE: Final = 1500
#: In a game played offline. So many fit into a request's body, with their times.
STEPS_OFFLINE: Final = 3000

_IN_MEMORY: Final = "memory://"


class RateLimit(NamedTuple):
    rate: str
    what: str

    def spend(self, who: object) -> None:
        """Count one use by `who`, or refuse it."""
        if not _allows(self, who, cost=1):
            raise _too_fast(self.what, self.rate)


class StepLimit(NamedTuple):
    """For work that grows with the length of a game. It counts whole hundreds of steps."""

    steps_a_minute: int
    what: str

    def spend(self, who: object, steps: int) -> None:
        in_hundreds = RateLimit(f"{self.steps_a_minute // 100} per minute", self.what)
        if not _allows(in_hundreds, who, cost=steps // 100):
            raise _too_fast(self.what, f"{self.steps_a_minute:,} per minute")


NEW_GAMES: Final = RateLimit("60 per minute", "new games and races")
NEW_GUESTS: Final = RateLimit("600 per hour", "new guests from one address")
DOWNLOADS: Final = RateLimit("10 per minute", "downloads")
SOLVER_SEARCHES: Final = RateLimit("30 per minute", "solver searches")
#: Apart from other searches, so that stepping through a game never uses up a hint.
ANALYSES: Final = RateLimit("120 per minute", "new positions analysed")
DEBRIEFS: Final = RateLimit("60 per minute", "games searched for their moments")
PUZZLES: Final = RateLimit("600 per minute", "puzzles and attempts")
GROUP_CHANGES: Final = RateLimit("30 per minute", "changes to groups")
NEW_TOKENS: Final = RateLimit("30 per minute", "new tokens")
STEPS_READ: Final = StepLimit(20 * ACTIONS_PER_GAME, "moves read in replays and reviews")
STEPS_COPIED: Final = StepLimit(2 * ACTIONS_PER_GAME, "moves copied into retries")
STEPS_HANDED_IN: Final = StepLimit(2 * ACTIONS_PER_GAME, "moves of games played offline")


def counts_are_shared() -> bool:
    """Whether Redis answers."""
    return _limiter(settings.REDIS_URL).storage.check()


def _allows(limit: RateLimit, who: object, cost: int) -> bool:
    use = (parse(limit.rate), limit.what, str(who))
    visit = current_visit.get()  # A request that has waited runs again, and pays only once.
    if not settings.RATE_LIMITS or not cost or (visit and use in visit.paid):
        return True
    try:
        allowed = _limiter(settings.REDIS_URL or _IN_MEMORY).hit(*use, cost=cost)
    except StorageError as error:
        logger.warning("Redis is not available: %s", error.storage_error)
        # Each process counts for itself meanwhile.
        allowed = _limiter(_IN_MEMORY).hit(*use, cost=cost)
    if allowed and visit:
        visit.paid.add(use)
    return allowed


def _too_fast(what: str, rate: str) -> Refusal:
    metrics.limits_hit.labels(what).inc()
    return Refusal("too_fast", f"The limit on {what} is {rate}. Try again soon.")


@cache
def _limiter(url: str) -> MovingWindowRateLimiter:
    storage = storage_from_string(url, wrap_exceptions=True, **settings.REDIS_TIMEOUTS)
    return MovingWindowRateLimiter(storage)
