"""Token buckets for limits that are checked too often to ask Redis each time."""

import time

from games.live.hub import hub


class Buckets:
    """A bucket for each key. Each process keeps its own, and hears what the others spend."""

    def __init__(self, name: str, *, per_second: int, burst: int) -> None:
        self._name = name
        self._seconds_each = 1 / per_second
        self._depth = burst / per_second
        #: When each bucket will be full again. A full one needs no entry.
        self._full_at: dict[str, float] = {}
        hub.tallies[name] = self._drain

    def take(self, key: str) -> bool:
        """Spend a token, if there is one."""
        now = time.monotonic()
        if self._full_at.get(key, now) - now > self._depth - self._seconds_each / 2:
            return False
        self._drain(key, 1)
        hub.tell_others(self._name, key)
        return True

    async def forget_full(self) -> None:
        now = time.monotonic()
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}

    def _drain(self, key: str, tokens: int) -> None:
        now = time.monotonic()
        self._full_at[key] = max(self._full_at.get(key, now), now) + tokens * self._seconds_each
