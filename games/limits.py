"""How much one player or one address may ask for. Counts live in Redis where there is one."""

import logging
from functools import cache
from typing import Final, NamedTuple

from django.conf import settings
from limits import parse
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import MovingWindowRateLimiter

from games.refusal import Refusal

logger = logging.getLogger(__name__)

SOCKET_MESSAGE_BYTES: Final = 4 * 1024
REQUEST_BODY_BYTES: Final = 64 * 1024
SOCKETS_PER_PLAYER: Final = 20
ACTIONS_PER_SECOND: Final = 50
ACTIONS_PER_BURST: Final = 600
ACTIONS_PER_GAME: Final = 10_000


class RateLimit(NamedTuple):
    rate: str
    what: str

    def spend(self, who: object) -> None:
        """Count one use by `who`, or refuse it."""
        if not settings.RATE_LIMITS:
            return
        try:
            allowed = _limiter().hit(parse(self.rate), self.what, str(who))
        except StorageError as error:
            logger.warning("Not counting %s while Redis is down: %s", self.what, error)
            return
        if not allowed:
            raise Refusal("too_fast", f"The limit on {self.what} is {self.rate}. Try again soon.")


NEW_GAMES: Final = RateLimit("60 per minute", "new games and races")
NEW_GUESTS: Final = RateLimit("600 per hour", "new guests from one address")
SOLVER_SEARCHES: Final = RateLimit("30 per minute", "solver searches")


@cache
def _limiter() -> MovingWindowRateLimiter:
    storage = storage_from_string(settings.REDIS_URL or "memory://", wrap_exceptions=True)
    return MovingWindowRateLimiter(storage)
