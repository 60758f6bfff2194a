"""Which player a request acts for."""

from collections.abc import Callable
from typing import Final, cast

from allauth.account.adapter import get_adapter
from django.contrib.sessions.backends.base import UpdateError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone

from games.limits import NEW_GUESTS
from games.models.players import Player, User
from games.refusal import DATABASE_ERRORS
from games.services.guests import create_guest
from games.sessions import PLAYER_KEY

#: In `request.META`: the player whose token came with the request.
BEARER_KEY: Final = "games.bearer"
_SEEN_KEY: Final = "seen"


def player_of(request: HttpRequest) -> Player | None:
    if bearer := request.META.get(BEARER_KEY):
        return cast(Player, bearer)
    user_id = request.user.pk  # First: this empties a session whose password has changed.
    if PLAYER_KEY not in request.session:
        return None
    return Player.objects.filter(pk=request.session[PLAYER_KEY], user=user_id).first()


def viewer_id(request: HttpRequest) -> int | None:
    player = player_of(request)
    return player.pk if player else None


def account_tag(request: HttpRequest) -> str:
    """That of the account that is signed in, or "" for a guest."""
    return request.user.tag if isinstance(request.user, User) else ""


def address_of(request: HttpRequest) -> str:
    """The client's, as far behind proxies as they are trusted."""
    return str(get_adapter(request).get_client_ip(request))


def player_or_new_guest(request: HttpRequest) -> Player:
    if player := player_of(request):
        return player
    NEW_GUESTS.spend(address_of(request))
    return remember(request, create_guest())


def remember(request: HttpRequest, player: Player) -> Player:
    request.session[PLAYER_KEY] = player.pk
    request.session[_SEEN_KEY] = player.seen_on.isoformat()
    return player


def keep_visitors(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware: gives each page a CSRF cookie, and renews a session once on each day of use."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            get_token(request)
        if request.session.accessed and response.status_code < 500:
            _renew(request)
        return response

    return middleware


def _renew(request: HttpRequest) -> None:
    """This can wait for another request, so a database that takes no writes costs no page."""
    session, today = request.session, timezone.localdate()
    if PLAYER_KEY not in session or session.get(_SEEN_KEY) == today.isoformat():
        return
    was_modified = session.modified
    session[_SEEN_KEY] = today.isoformat()
    try:
        with transaction.atomic():
            Player.objects.filter(pk=session[PLAYER_KEY]).update(seen_on=today)
            session.save()
    except (*DATABASE_ERRORS, UpdateError):
        session.modified = was_modified
