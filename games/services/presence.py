"""Keeps the database's picture of this process and its sockets true."""

import time
from collections import Counter
from typing import Final, NamedTuple
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.limits import SOCKETS_PER_PLAYER
from games.live.hub import announce
from games.live.threads import chores, reader
from games.models.presence import DEAD_AFTER, HEARTBEAT, Process, Socket
from games.refusal import Refusal
from games.selectors.presence import sockets_elsewhere

PROCESS_ID: Final = uuid4()


class Visit(NamedTuple):
    id: UUID
    player_id: int | None
    feed: str
    key: str


class Presence:
    """The truth is in memory. It is written in batches, so a socket never waits for a commit."""

    def __init__(self) -> None:
        self._open: set[Visit] = set()
        self._stored: set[Visit] = set()
        self._changed = False
        self._beat_due = 0.0
        self._count_by_player: Counter[int | None] = Counter()

    def __len__(self) -> int:
        return len(self._open)

    async def enter(self, player_id: int | None, feed: str, key: str) -> Visit:
        if player_id is not None and settings.RATE_LIMITS:
            elsewhere = await reader.run(sockets_elsewhere, player_id, PROCESS_ID)
            if elsewhere + self._count_by_player[player_id] >= SOCKETS_PER_PLAYER:
                raise Refusal(
                    "too_fast", f"The limit is {SOCKETS_PER_PLAYER} open sockets. Close some tabs."
                )
        visit = Visit(uuid4(), player_id, feed, key)
        self._open.add(visit)
        self._count_by_player[player_id] += 1
        self._changed = True
        return visit

    def leave(self, visit: Visit) -> None:
        self._open.remove(visit)
        self._count_by_player[visit.player_id] -= 1
        if not self._count_by_player[visit.player_id]:
            del self._count_by_player[visit.player_id]
        self._changed = True

    async def sync(self) -> None:
        """Store what has changed, and a heartbeat if one is due."""
        if not self._changed and time.monotonic() < self._beat_due:
            return
        self._changed, current = False, set(self._open)
        self._beat_due = 0  # Should the write fail, the next call tries again.
        await chores.run(_store, current, self._stored)
        self._stored, self._beat_due = current, time.monotonic() + HEARTBEAT.total_seconds()


@transaction.atomic
def _store(current: set[Visit], stored: set[Visit]) -> None:
    now = timezone.now()
    if not Process.objects.filter(id=PROCESS_ID).update(seen_at=now):
        Process.objects.create(id=PROCESS_ID, seen_at=now)
        stored = set()  # This process is new, or was taken for dead along with its sockets.
    for dead in Process.objects.filter(seen_at__lt=now - DEAD_AFTER):
        retire(dead.id)

    came, went = current - stored, stored - current
    Socket.objects.filter(id__in=[visit.id for visit in went]).delete()
    Socket.objects.bulk_create(
        (Socket(process_id=PROCESS_ID, **visit._asdict()) for visit in came), ignore_conflicts=True
    )
    for feed, key in {(visit.feed, visit.key) for visit in came | went}:
        announce(feed, key)


def retire(process_id: UUID) -> None:
    """Forget a process that has ended, and tell those who watched its sockets."""
    topics = set(Socket.objects.filter(process=process_id).values_list("feed", "key"))
    Process.objects.filter(id=process_id).delete()
    for feed, key in topics:
        announce(feed, key)


presence = Presence()
