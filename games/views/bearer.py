"""Requests that come with a personal token."""

from collections.abc import Callable
from typing import Any, Final

from django.http import HttpRequest, HttpResponse

from games.bearer import session_key_in
from games.refusal import Refusal
from games.services import tokens
from games.views.routes import refusal_response
from games.views.visitors import BEARER_KEY

TOKEN_ROUTES: Final = ("/api/", "/healthz")
_NO_PAGES: Final = Refusal("not_yours", "A token is for sockets and the routes under /api/ alone.")


class BearerMiddleware:
    """The token alone says who asks. This comes before all middleware that reads a cookie."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            key = session_key_in(request.headers.get("Authorization", ""))
            player = tokens.use(key) if key else None
        except Refusal as refusal:
            response = refusal_response(refusal)
            response["WWW-Authenticate"] = 'Bearer error="invalid_token"'
            return response
        if player:
            if not request.path_info.startswith(TOKEN_ROUTES):
                return refusal_response(_NO_PAGES)
            request.META[BEARER_KEY], request.COOKIES = player, {}
        return self._get_response(request)

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if player := request.META.get(BEARER_KEY):
            request.user = player.user
            # No browser adds this header by itself, so no other site can borrow it.
            request.csrf_processing_done = True  # type: ignore[attr-defined]
