"""`/races/`, and the page of one race."""

from typing import Any, Final
from urllib.parse import urlsplit

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import mark_safe
from msgspec import to_builtins

from games.models.races import MAX_MINUTES, SEATS, Link, Phase, Strength
from games.models.variants import RANKED
from games.protocol.races import RaceState, race_state
from games.refusal import Refusal
from games.selectors.races import LobbyClosed, clean_code, codes_in_hand, public_codes
from games.selectors.rooms import rooms
from games.selectors.watching import live_games
from games.views.races import read_race
from games.views.routes import page
from games.views.visitors import viewer_id

_LOCAL_HOSTS: Final = ("localhost", "127.0.0.1", "::1")


@page
def index(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "").strip()
    if not typed:
        return render(request, "races.html", _lists(request))
    try:
        last_part = typed.partition("?")[0].rstrip("/").rpartition("/")[2]  # Of a pasted link.
        return redirect("race", read_race(clean_code(last_part), None).code)
    except Refusal as refusal:
        return _no_race(request, typed, refusal, status=200)


@page
def lists(request: HttpRequest) -> HttpResponse:
    return render(request, "races/lists.html", _lists(request))


@page
def race_page(request: HttpRequest, code: str) -> HttpResponse:
    try:
        race = read_race(clean_code(code), viewer_id(request))
    except Refusal as refusal:
        return _no_race(request, code, refusal, status=refusal.status)
    if code != race.code:
        return redirect(reverse("race", args=[race.code], query=request.GET))
    link = request.build_absolute_uri(request.path)
    qr_code = segno.make_qr(link).svg_inline(omitsize=True, border=3, dark="#000", light="#fff")
    context = {
        "race": to_builtins(race),
        "link": link,
        "link_is_local": urlsplit(link).hostname in _LOCAL_HOSTS,
        "qr_code": mark_safe(qr_code),  # Paths only: the link's text is not in it.
        "clocks": range(1, MAX_MINUTES + 1),
        "strengths": list(Strength),
        "variants": RANKED,
    }
    return render(request, "race.html", context)


def _no_race(request: HttpRequest, typed: str, refusal: Refusal, *, status: int) -> HttpResponse:
    """The ways into another race, under the reason. A closed lobby is no error of the visitor's."""
    if isinstance(refusal, LobbyClosed):
        return render(request, "races.html", {"closed": refusal.message, **_lists(request)})
    context = {"typed": typed, "problem": refusal.message, **_lists(request)}
    return render(request, "races.html", context, status=status)


def _lists(request: HttpRequest) -> dict[str, Any]:
    viewer, now = viewer_id(request), timezone.now()
    own = codes_in_hand(viewer) if viewer else []
    codes = list(dict.fromkeys([*own, *public_codes()]))
    found = rooms(codes)
    races = [race_state(found[code], viewer, now) for code in codes if code in found]
    listed = [(race, race.code in own) for race in races if race.code in own or _is_lively(race)]
    return {"races": listed, "seats": SEATS, "live_games": live_games()}


def _is_lively(race: RaceState) -> bool:
    """A lobby that everyone has left is not worth joining."""
    players = (entrant for entrant in race.entrants if entrant.bot not in Strength.values)
    return race.status != Phase.LOBBY or any(player.link != Link.LOST for player in players)
