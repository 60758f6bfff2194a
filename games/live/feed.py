"""A kind of thing that sockets watch: games, races, leaderboards."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from itertools import islice
from typing import Final, Generic, TypeVar

from games.live.threads import DatabaseThread, reader

logger = logging.getLogger(__name__)

T = TypeVar("T")

#: Keys read in one go. Small enough that delivering them does not hold up a move.
_BATCH: Final = 50


class Feed(Generic[T]):
    """Reads what has changed once for the whole process, and hands it to each local watcher.

    `load` maps keys to their values as the database has them now. A key that it leaves out is
    delivered as None. A value may be delivered again unchanged.
    """

    def __init__(
        self,
        name: str,
        load: Callable[[list[str]], Mapping[str, T]],
        *,
        pause: float = 0.01,
        thread: DatabaseThread = reader,
    ) -> None:
        self.name = name
        #: Seconds between reads. Changes that come in the meantime are read together.
        self.pause = pause
        self._load, self._thread = load, thread
        self._watchers: dict[str, list[Callable[[T | None], Awaitable[None]]]] = {}
        self._delivered_at: dict[str, float] = {}
        self._stale: dict[str, None] = {}  # A set that keeps its order.
        self._wanted = asyncio.Event()

    def watch(self, key: str, watcher: Callable[[T | None], Awaitable[None]]) -> None:
        self._watchers.setdefault(key, []).append(watcher)
        self._delivered_at.setdefault(key, time.monotonic())

    def unwatch(self, key: str, watcher: Callable[[T | None], Awaitable[None]]) -> None:
        self._watchers[key].remove(watcher)
        if not self._watchers[key]:
            del self._watchers[key], self._delivered_at[key]

    async def read(self, key: str) -> T | None:
        return (await self._thread.run(self._load, [key])).get(key)

    async def deliver(self, key: str, value: T | None) -> None:
        if key not in self._watchers:
            return
        self._delivered_at[key] = time.monotonic()
        for watcher in tuple(self._watchers[key]):
            try:
                await watcher(value)
            except Exception:
                logger.exception("A watcher of the %s feed failed", self.name)

    def mark_stale(self, key: str) -> None:
        if key in self._watchers:
            self._stale[key] = None
            self._wanted.set()

    def mark_quiet_keys_stale(self, seconds: float) -> None:
        """Read again whatever has had no news for so long, in case its news was lost."""
        cutoff = time.monotonic() - seconds
        for key, delivered_at in self._delivered_at.items():
            if delivered_at < cutoff:
                self.mark_stale(key)

    async def refresh(self) -> None:
        """Wait until some keys are stale, then read and deliver them."""
        while not self._stale:
            self._wanted.clear()
            await self._wanted.wait()
        keys = list(islice(self._stale, _BATCH))
        for key in keys:
            del self._stale[key]
        try:
            values = await self._thread.run(self._load, keys)
        except Exception:
            self._stale.update(dict.fromkeys(keys))
            raise
        for key in keys:
            await self.deliver(key, values.get(key))
