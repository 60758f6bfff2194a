"""What all of the site's sockets share: who is asking, what they watch, and the limits."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from typing import Any, Final, TypeVar

import msgspec
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from games.bearer import bad_token, session_key_in
from games.feeds import Feeds
from games.limits import SOCKET_MESSAGE_BYTES
from games.live.feed import Feed
from games.live.threads import chores
from games.protocol.incoming import id_in, parse_frame
from games.protocol.outgoing import Outgoing, Pong
from games.protocol.states import Rejected
from games.refusal import DATABASE_ERRORS, Refusal
from games.selectors.sessions import players_by_session
from games.services import tokens
from games.services.presence import presence

T = TypeVar("T")

# Close codes mirror HTTP's statuses. Daphne lets an application use only 1000 and 3000 to 4999.
CLOSE_BASE: Final = 4000
NOT_FOUND: Final = 4404
TOO_LARGE: Final = 4413
UNAVAILABLE: Final = 4503

sessions: Feed[int] = Feed(Feeds.SESSION, players_by_session)


class LiveConsumer(AsyncWebsocketConsumer):
    """A subclass says in `open` what it watches. Unless it says more, it answers only pings.

    Channels' `connect`, `receive` and `disconnect` run as usual. There is no `channel_layer`:
    news comes through feeds.
    """

    #: Who the session acts for. None for a stranger, and from the moment the session ends.
    player_id: int | None = None
    _has_token = _is_refused = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop costs more than a move: for each message it makes a task and visits
        # the database thread. These consumers hold neither a channel nor a connection.
        self.scope, self.base_send = scope, send
        with ExitStack() as self._cleanup, suppress(StopConsumer):
            await self.websocket_connect(await receive())
            while not self._is_refused:
                event = await receive()
                if event["type"] == "websocket.receive":
                    await self.websocket_receive(event)
                else:
                    await self.websocket_disconnect(event)

    async def open(self) -> None:
        """Watch things and send the first message, or raise a `Refusal`."""
        raise NotImplementedError

    async def handle(self, text: str | None) -> None:
        """Answer a frame. `text` is None for a binary one."""
        try:
            if parse_frame(text).type != "ping":
                raise Refusal("malformed", "This socket takes only pings.")
        except Refusal as refusal:
            await self.push(Rejected(refusal.reason, refusal.message, reply_to=id_in(text)))
        else:
            await self.pong()

    async def viewer_changed(self) -> None:
        """`player_id` is no longer what it was."""

    async def push(self, message: Outgoing) -> None:
        await self.base_send(
            {"type": "websocket.send", "text": msgspec.json.encode(message).decode()}
        )

    async def pong(self) -> None:
        await self.push(Pong())

    def watch(
        self, feed: Feed[T], key: str, watcher: Callable[[T | None], Awaitable[None]]
    ) -> None:
        """Watch until the socket closes. Watch before reading, so that no change is missed."""
        feed.watch(key, watcher)
        self._cleanup.callback(feed.unwatch, key, watcher)

    async def enter(self, feed: str, key: str) -> None:
        """Count as present until the socket closes. That topic is announced at both ends."""
        self._cleanup.callback(presence.leave, await presence.enter(self.player_id, feed, key))

    async def connect(self) -> None:
        # Accepting first lets a refusal say why: a browser cannot read a failed handshake.
        await self.accept()
        try:
            await self._identify()
            await self.open()
        except Refusal as refusal:
            self._is_refused = True
            await self._turn_away(refusal)
        except DATABASE_ERRORS:
            self._is_refused = True
            await self.close(UNAVAILABLE)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        # `addiction serve` stops these before they are buffered; another server may not.
        if len(bytes_data or (text_data or "").encode()) > SOCKET_MESSAGE_BYTES:
            await self.close(TOO_LARGE)
        else:
            await self.handle(text_data)

    async def _identify(self) -> None:
        authorization = dict(self.scope["headers"]).get(b"authorization", b"").decode("latin-1")
        self.session_key: str = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        if key := session_key_in(authorization):
            self.session_key, self._has_token = key, True
            self.player_id = (await chores.run(tokens.use, key)).pk
        elif self.session_key.isalnum():
            self.player_id = await sessions.read(self.session_key)
        else:
            return
        self.watch(sessions, self.session_key, self._session_changed)
        sessions.mark_stale(self.session_key)  # It may have ended during the read.

    async def _session_changed(self, player_id: int | None) -> None:
        if player_id != self.player_id:
            self.player_id = player_id
            await (self._turn_away(bad_token()) if self._has_token else self.viewer_changed())

    async def _turn_away(self, refusal: Refusal) -> None:
        await self.push(Rejected(refusal.reason, refusal.message))
        await self.close(CLOSE_BASE + refusal.status)
