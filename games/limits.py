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
from games.refusal import Refusal

logger = logging.getLogger(__name__)

SOCKET_MESSAGE_BYTES: Final = 4 * 1024
REQUEST_BODY_BYTES: Final = 64 * 1024
SOCKETS_PER_PLAYER: Final = 20
ACTIONS_PER_SECOND: Final = 50
ACTIONS_PER_BURST: Final = 600
ACTIONS_PER_GAME: Final = 10_000

_IN_MEMORY: Final = "memory://"


class RateLimit(NamedTuple):
    rate: str
    what: str

    def spend(self, who: object) -> None:
        """Count one use by `who`, or refuse it."""
        if not settings.RATE_LIMITS:
            return
        use = (parse(self.rate), self.what, str(who))
        try:
            allowed = _limiter(settings.REDIS_URL or _IN_MEMORY).hit(*use)
        except StorageError as error:
            logger.warning("Redis is not available: %s", error.storage_error)
            allowed = _limiter(_IN_MEMORY).hit(*use)  # Each process counts for itself meanwhile.
        if not allowed:
            metrics.limits_hit.labels(self.what).inc()
            raise Refusal("too_fast", f"The limit on {self.what} is {self.rate}. Try again soon.")


NEW_GAMES: Final = RateLimit("60 per minute", "new games and races")
NEW_GUESTS: Final = RateLimit("600 per hour", "new guests from one address")
DOWNLOADS: Final = RateLimit("10 per minute", "downloads")
SOLVER_SEARCHES: Final = RateLimit("30 per minute", "solver searches")


def counts_are_shared() -> bool:
    """Whether Redis answers."""
    return _limiter(settings.REDIS_URL).storage.check()


@cache
def _limiter(url: str) -> MovingWindowRateLimiter:
    storage = storage_from_string(url, wrap_exceptions=True, **settings.REDIS_TIMEOUTS)
    return MovingWindowRateLimiter(storage)
