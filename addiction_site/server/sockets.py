"""Sockets with backpressure. Daphne would queue any amount, in either direction."""

# ruff: noqa: N802, N803 - the names are Twisted's.

import asyncio
import time
from contextlib import suppress
from typing import Any, Final

from daphne.ws_protocol import WebSocketProtocol

from games import metrics

#: Twisted reads this much at a time, and calls `pauseProducing` once more than this is unsent.
_BUFFER_BYTES: Final = 4096
_WAITING_MESSAGES: Final = 64
#: A client is dropped once it is this far behind, or has been behind for this long.
_BACKLOG_BYTES: Final = 1024 * 1024
_BACKLOG_SECONDS: Final = 10
_SERVICE_RESTART: Final = 1012


class BoundedSocket(WebSocketProtocol):
    """Reads from a client only while the site keeps up with it, and it with the site."""

    maxMessagePayloadSize: int  # noqa: N815
    muted = False
    _reading = True
    _behind_since: float | None = None
    _backlog = 0

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.bufferSize = _BUFFER_BYTES
        self.transport.unregisterProducer()  # The HTTP channel that this socket came from.
        self.transport.registerProducer(self, streaming=True)

    def dataReceived(self, data: bytes) -> None:
        self._dataReceived(data)  # Past autobahn's debug line, which it formats even when off.

    def applicationCreateWorked(self, application_queue: asyncio.Queue[Any]) -> None:
        super().applicationCreateWorked(application_queue)
        self._inbox = application_queue

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        self._regulate()

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return  # The client is leaving. Daphne would raise.
        # The limit is for what comes in, and autobahn would hold what goes out to it too.
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().serverSend(content, binary)
        finally:
            self.maxMessagePayloadSize = limit
        if self._behind_since is not None:
            self._backlog += len(content)
            if self._backlog > _BACKLOG_BYTES:
                self._drop()
        self._regulate()  # Each message is answered, so this is when the inbox has shrunk.

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Write at once if nothing is waiting. Twisted would first ask the event loop for a turn,
        which costs more than the write. Whatever is left, or fails, is Twisted's to handle."""
        transport = self.transport
        if transport.connected and not (transport.dataBuffer or transport._tempDataLen):
            with suppress(OSError):
                data = data[transport.socket.send(data) :]
        transport.write(data)

    def check_timeouts(self) -> None:
        super().check_timeouts()
        if self._behind_since and time.monotonic() - self._behind_since > _BACKLOG_SECONDS:
            self._drop()

    def end_input(self) -> None:
        """Let the consumer answer what has come, and then finish."""
        self.muted = True
        self._inbox.put_nowait({"type": "websocket.disconnect", "code": _SERVICE_RESTART})

    def say_goodbye(self) -> None:
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=_SERVICE_RESTART)

    def pauseProducing(self) -> None:
        self._behind_since = self._behind_since or time.monotonic()
        self._regulate()

    def resumeProducing(self) -> None:
        self._behind_since, self._backlog = None, 0
        self._regulate()

    def stopProducing(self) -> None:
        """The connection is lost, which `onClose` hears as well."""

    def _regulate(self) -> None:
        if self.state == self.STATE_CONNECTING or not hasattr(self, "_inbox"):
            return
        keeping_up = self._behind_since is None and self._inbox.qsize() < _WAITING_MESSAGES
        if keeping_up != self._reading:
            self._reading = keeping_up
            if keeping_up:
                self.transport.resumeProducing()
            else:
                self.transport.pauseProducing()

    def _drop(self) -> None:
        metrics.limits_hit.labels("unread messages").inc()
        self._behind_since = None
        self.dropConnection(abort=True)
