"""Lets a socket in only from the site's own pages."""

from io import BytesIO
from typing import Any

from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest


class SameOriginOnly(BaseMiddleware):
    """Compares the whole origin, where Channels' validator ignores the scheme and the port."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        app = self.inner if _is_own(scope) else WebsocketDenier.as_asgi()
        return await app(scope, receive, send)


def _is_own(scope: dict[str, Any]) -> bool:
    request = ASGIRequest({**scope, "method": "GET"}, BytesIO())
    try:
        own = f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        return False
    # Browsers always name the origin. A program that does not has no victim's cookie to borrow.
    return request.headers.get("Origin", own).lower() == own.lower()
