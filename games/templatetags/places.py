"""The header's five places, the tabs of each, and which of them a page belongs to."""

from typing import Final, NamedTuple
from urllib.parse import unquote

from django import template

from games.models.players import Player
from games.sessions import PLAYER_KEY

register = template.Library()


class Link(NamedTuple):
    label: str
    url: str


#: A place opens on its first tab, and a tab holds every address that starts with its own.
_PLACES: Final = {
    "Play": [Link("Play", "/")],
    "Daily": [Link("Daily", "/daily/")],
    "Learn": [
        Link("Lessons", "/learn/"),
        Link("Puzzles", "/puzzles/"),
        Link("Analysis", "/analysis/"),
        Link("Rules", "/rules/"),
    ],
    "Compete": [
        Link("Cup", "/cup/"),
        Link("Races", "/races/"),
        Link("Challenges", "/challenges/"),
        Link("Groups", "/groups/"),
        Link("Leaderboard", "/leaderboard/"),
    ],
    "You": [Link("History", "/history/"), Link("Inbox", "/inbox/")],
}
_ACCOUNT: Final = Link("Account", "/account/")
_SIGN_IN: Final = Link("Sign in", "/accounts/login/")
#: Pages that belong to a tab of another address, by the first part of their own.
_LODGERS: Final = {"games": "/", "offline": "/", "ghosts": "/races/"}


class Whereabouts(NamedTuple):
    place: str = ""
    tabs: tuple[Link, ...] = ()
    tab: Link | None = None


@register.simple_tag(takes_context=True)
def whereabouts(context: template.Context) -> Whereabouts:
    """An error page may have no request, and some pages belong to no place."""
    request = context.get("request")
    if request is None:
        return Whereabouts()
    user = context["user"]
    if user.is_authenticated:
        own = [Link("Profile", Player(name=user.username).get_absolute_url()), _ACCOUNT]
    else:
        own = [_ACCOUNT, _SIGN_IN] if PLAYER_KEY in request.session else [_SIGN_IN]
    folder = request.path.split("/")[1]
    path = own[-1].url if folder == "accounts" else _LODGERS.get(folder, request.path)
    for place, tabs in (_PLACES | {"You": _PLACES["You"] + own}).items():
        for tab in tabs:
            if path == tab.url or (tab.url != "/" and path.startswith(unquote(tab.url))):
                return Whereabouts(place, tuple(tabs), tab)
    return Whereabouts()
