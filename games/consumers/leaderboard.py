"""`/ws/leaderboards/<topic>/`: says when a leaderboard has changed, and keeps a page drawn."""

import asyncio
from typing import ClassVar, Final, NamedTuple

from django.http import QueryDict
from django.utils import timezone

from games.consumers.base import LiveConsumer
from games.feeds import Feeds
from games.live.feed import Feed
from games.live.threads import DatabaseThread
from games.models.leaderboards import AnyLeaderboard, board_named
from games.models.players import Player
from games.protocol.incoming import parse_query
from games.protocol.leaderboards import ReaderQuery, Stamp
from games.refusal import Refusal
from games.selectors.leaderboards import Tally, stamps, standings_of, tally_of
from games.templatetags.leaderboards import Drawing, Sheet

#: The more readers, the longer each waits before it asks for more than the socket brings.
_MS_A_READER: Final = 500
_LONGEST_WAIT_MS: Final = 60_000


class _Place(NamedTuple):
    page: int
    player_id: int | None


class _Edition(NamedTuple):
    stamp: str
    parts: dict[_Place, dict[str, str]]


def _editions(topics: list[str]) -> dict[str, _Edition]:
    editions = {}
    for topic in topics:
        board = board_named(topic, timezone.localdate())
        tally = tally_of(board)
        places = LeaderboardConsumer.places_behind(topic, tally.stamp)
        editions[topic] = _Edition(tally.stamp, _parts_for(places, board, tally))
    return editions


def _parts_for(
    places: set[_Place], board: AnyLeaderboard, tally: Tally
) -> dict[_Place, dict[str, str]]:
    """With the same few queries for any number of readers."""
    ids = {place.player_id for place in places if place.player_id}
    standings = standings_of(board, ids)
    unranked = Player.objects.in_bulk(ids - standings.keys())
    pages = {place.page for place in places}
    drawings = {page: Drawing(Sheet.of(board, page, tally.stamp), tally) for page in pages}
    return {
        _Place(page, who): drawings[page].parts_for(unranked.get(who), standings.get(who or 0))
        for page, who in places
    }


_thread = DatabaseThread("leaderboards")
leaderboards: Feed[str] = Feed(Feeds.LEADERBOARD, stamps, pause=0.25, thread=_thread)
sheets: Feed[_Edition] = Feed(Feeds.SHEET, _editions, pause=0.4, thread=_thread)


class LeaderboardConsumer(LiveConsumer):
    _readers: ClassVar[set["LeaderboardConsumer"]] = set()
    _shown: str | None = None
    _was_told = False

    @classmethod
    def places_behind(cls, topic: str, stamp: str) -> set[_Place]:
        readers = cls._readers.copy()  # This runs off the event loop.
        behind = (each for each in readers if each._topic == topic and each._shown != stamp)
        return {_Place(each._page, each.player_id) for each in behind if each._page}

    async def open(self) -> None:
        try:
            asked = self.scope["url_route"]["kwargs"]["topic"]
            self._topic = topic = board_named(asked, timezone.localdate()).topic
        except ValueError:
            raise Refusal("not_found", "There is no such leaderboard.") from None
        query = parse_query(QueryDict(self.scope["query_string"]).dict(), ReaderQuery)
        self._page, self._shown = query.page, query.stamp
        self._parts: dict[str, str] = {}
        await self.enter(Feeds.READERS, topic)
        self._readers.add(self)
        self._cleanup.callback(self._readers.remove, self)
        self.watch(leaderboards, topic, self._changed)
        if self._page:
            self.watch(sheets, topic, self._drawn)
        leaderboards.mark_stale(topic)  # All who connect at about the same time share one read.

    async def viewer_changed(self) -> None:
        if self._page:
            self._shown = None
            sheets.mark_stale(self._topic)

    async def _changed(self, stamp: str | None) -> None:
        if self._page and stamp != self._shown:
            sheets.mark_stale(self._topic)
        elif stamp and (stamp != self._shown or not self._was_told):
            await self._tell(stamp)

    async def _drawn(self, edition: _Edition | None) -> None:
        if not (edition and self._page) or edition.stamp == self._shown:
            return
        if parts := edition.parts.get(_Place(self._page, self.player_id)):
            before, self._parts = self._parts, parts
            # msgspec encodes no subclass of `str`, and `strip` gives a plain one.
            changed = {id: html.strip() for id, html in parts.items() if html != before.get(id)}
            await self._tell(edition.stamp, changed)

    async def _tell(self, stamp: str, parts: dict[str, str] | None = None) -> None:
        self._shown, self._was_told = stamp, True
        wait_ms = min(_MS_A_READER * len(self._readers), _LONGEST_WAIT_MS)
        await self.push(Stamp(stamp, wait_ms, parts))
        await asyncio.sleep(0)  # Moves go between one reader and the next.
