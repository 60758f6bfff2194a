"""Where news of a change meets the feeds, in this process and in all others."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Final

from channels.layers import get_channel_layer
from django.db import transaction

from games.live.feed import Feed
from games.live.tasks import every

if TYPE_CHECKING:
    from games.live.relay import Relay

#: News between processes can be lost, with Redis or with its sender. This bounds the harm.
_REREAD_AFTER_SECONDS: Final = 4


class Hub:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._feeds: dict[str, Feed[Any]] = {}
        self._relay: Relay | None = None
        #: Hearers of news that is counted rather than read, by name.
        self.tallies: dict[str, Callable[[str, int], None]] = {}

    def start(self, feeds: Iterable[Feed[Any]]) -> None:
        self._loop = asyncio.get_running_loop()
        for feed in feeds:
            self._feeds[feed.name] = feed
            every(feed.pause, feed.refresh)
        if layer := get_channel_layer():
            from games.live.relay import Relay  # It imports Redis, which most sites do without.

            self._relay = Relay(layer, self._hear)
            self._relay.start()
            every(1, self._reread_quiet_keys)

    def announce(self, feed: str, key: str) -> None:
        """Have all watchers read this key again. Safe from any thread."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._spread, feed, key)

    async def publish(self, feed: str, key: str, value: object) -> None:
        """Like `announce`, for a caller on the loop who has the new value at hand."""
        self.tell_others(feed, key)
        if feed in self._feeds:
            await self._feeds[feed].deliver(key, value)

    def tell_others(self, name: str, key: str) -> None:
        if self._relay:
            self._relay.tell(name, key)

    def _spread(self, feed: str, key: str) -> None:
        self._hear(feed, key)
        self.tell_others(feed, key)

    def _hear(self, name: str, key: str, count: int = 1) -> None:
        if name in self._feeds:
            self._feeds[name].mark_stale(key)
        elif name in self.tallies:
            self.tallies[name](key, count)

    async def _reread_quiet_keys(self) -> None:
        for feed in self._feeds.values():
            feed.mark_quiet_keys_stale(_REREAD_AFTER_SECONDS)


hub = Hub()


def announce(feed: str, key: str) -> None:
    """From a service: tell the watchers of this key, once the transaction has committed."""
    transaction.on_commit(partial(hub.announce, feed, key))
