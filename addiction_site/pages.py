"""Django's side of the application, on threads that outlive a request."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase


class Pages(ASGIHandler):
    """Django would start a thread and open a database connection for each request, and cross
    between that thread and the event loop a dozen times. Moves wait at each crossing."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        #: `Admission` bounds their number.
        self._idle: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "page")
        async with ThreadSensitiveContext(executor=thread):
            await super().__call__(scope, receive, send)
        self._idle.append(thread)  # Not after a failure, when it may still be at work.

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
