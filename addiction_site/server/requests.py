"""HTTP requests with bounds. Daphne would buffer a body, or an answer, of any size."""

# ruff: noqa: N802 - the names are Twisted's.

import asyncio
import time
from typing import Any, Final

from daphne.http_protocol import HTTPFactory, WebRequest

from addiction_site.admission import TOO_LARGE
from games import metrics
from games.limits import REQUEST_BODY_BYTES

#: Most clients read no answer until they have sent everything, so the rest is read and dropped.
_LINGER_SECONDS: Final = 5
#: It is cheaper to buffer this much than to let a slow reader keep its turn at Django.
_SMALL_ANSWER_BYTES: Final = 1024 * 1024
_READ_WITHIN_SECONDS: Final = 10


class BoundedRequest(WebRequest):
    _refused = False

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)  # Django parses forms.

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # Keeps it in memory: what is let in is small.
        if length and length > REQUEST_BODY_BYTES:
            self.requestHeaders.removeHeader(b"Expect")  # Or Twisted would ask for the body.
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if self._refused:
            return
        if self.content.tell() + len(data) > REQUEST_BODY_BYTES:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._refused:
            self.channel.loseConnection()
            return
        has_unread_answers = self.channel._waitingForTransport
        if has_unread_answers or self.server.is_stopping:
            self.channel.persistent = False
            self.setHeader(b"Connection", b"close")
        super().process()

    async def until_read(self) -> None:
        """Wait for the client to take what has been written, or else drop it."""
        if self.sentLength < _SMALL_ANSWER_BYTES:
            return
        deadline = time.monotonic() + _READ_WITHIN_SECONDS
        while self.channel and self.channel._waitingForTransport:
            if time.monotonic() > deadline:
                metrics.limits_hit.labels("unread answer").inc()
                self.transport.abortConnection()
                return
            await asyncio.sleep(0.02)

    def _refuse(self) -> None:
        self._refused = True
        metrics.limits_hit.labels("request body").inc()
        head = (
            "HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(TOO_LARGE.content)}\r\nConnection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + TOO_LARGE.content)
        self.channel.callLater(_LINGER_SECONDS, self.transport.abortConnection)


class BoundedRequests(HTTPFactory):
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = BoundedRequest
        return protocol
