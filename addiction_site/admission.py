"""What an HTTP request must pass before Django spends a thread and a connection on it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Final

from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse

from games import metrics
from games.limits import REQUEST_BODY_BYTES
from games.refusal import Refusal
from games.views.errors import unavailable_response
from games.views.routes import refusal_response

TOO_LARGE: Final = refusal_response(
    Refusal("too_large", f"The limit on a request's body is {REQUEST_BODY_BYTES // 1024} KiB.")
)
_OVERLOADED: Final = Refusal("unavailable", "The site is very busy. Try again in a moment.")
_WAIT_SECONDS: Final = 15


class Admission:
    """Django would start a thread for every request at once, and these would take the whole
    connection pool and most of the CPU from the threads that store moves."""

    def __init__(self, django: ASGIHandler) -> None:
        self._django = django
        self._pages = asyncio.Semaphore(settings.PAGES_AT_ONCE)
        # Apart, so that the page which says that the database is away gets its styles.
        self._files = asyncio.Semaphore(settings.FILES_AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body, more = b"", True
        while more:
            event = await receive()
            if event["type"] == "http.disconnect":
                return None
            body, more = body + event.get("body", b""), event.get("more_body", False)
            if len(body) > REQUEST_BODY_BYTES:  # `addiction serve` has refused it sooner.
                return await self._refuse("request body", TOO_LARGE, send)

        turns = self._files if scope["path"].startswith(settings.STATIC_URL) else self._pages
        try:
            async with asyncio.timeout(_WAIT_SECONDS):
                await turns.acquire()
        except TimeoutError:
            return await self._refuse(
                "waiting", unavailable_response(scope["path"], _OVERLOADED), send
            )
        try:
            await self._django(scope, _replaying(body, receive), send)
        finally:
            turns.release()

    async def _refuse(self, limit: str, response: HttpResponse, send: Any) -> None:
        metrics.limits_hit.labels(limit).inc()
        await self._django.send_response(response, send)


def _replaying(body: bytes, receive: Callable[[], Awaitable[Any]]) -> Callable[[], Awaitable[Any]]:
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Any:
        return unread.pop() if unread else await receive()

    return replay
