"""Carries news between processes over the channel layer, many items to a message.

A publish for each move would cost more than the move. News is only ever a name and a key, so no
board and no seed passes through Redis.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from typing import Any, Final
from uuid import uuid4

from redis import RedisError

from games.live.tasks import every

logger = logging.getLogger(__name__)

_GROUP: Final = "news"
_SEND_EVERY: Final = 0.025
_RETRY_AFTER: Final = 1.0


class Relay:
    def __init__(self, layer: Any, hear: Callable[[str, str, int], None]) -> None:
        """`hear` gets the name, the key and the count of each item from another process."""
        self._layer = layer
        self._hear = hear
        self._id = uuid4().hex
        self._outbox: Counter[tuple[str, str]] = Counter()

    def start(self) -> None:
        every(_SEND_EVERY, self._send)
        every(_RETRY_AFTER, self._listen)

    def tell(self, name: str, key: str) -> None:
        self._outbox[name, key] += 1

    async def _send(self) -> None:
        items = [(name, key, count) for (name, key), count in self._outbox.items()]
        self._outbox.clear()
        if not items:
            return
        try:
            await self._layer.group_send(_GROUP, {"type": "news", "from": self._id, "items": items})
        except (RedisError, OSError) as error:
            # Nothing is kept for later: every process re-reads what has been quiet for long.
            logger.warning("Redis is not available: %s", error)
            await asyncio.sleep(_RETRY_AFTER)

    async def _listen(self) -> None:
        try:
            channel = await self._layer.new_channel()
            await self._layer.group_add(_GROUP, channel)
        except (RedisError, OSError) as error:
            logger.warning("Redis is not available: %s", error)
            await self._layer.flush()
            return
        while True:  # Once subscribed, the layer reconnects by itself.
            message = await self._layer.receive(channel)
            if message["from"] != self._id:
                for item in message["items"]:
                    self._hear(*item)
