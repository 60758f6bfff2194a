"""`/challenges/`, and the page of one challenge."""

from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from msgspec import Struct, to_builtins

from games.models.challenges import PLACES
from games.models.variants import Variant
from games.protocol.challenges import ChallengeState, Entrant, challenge_state
from games.selectors.challenges import challenges_of, field_of, fields_of, obstacle, running_score
from games.selectors.paging import PageNumber, one_page
from games.services.challenges.course import catch_up
from games.services.inbox import mark_read
from games.views.choices import CHOICES
from games.views.routes import page, query_of
from games.views.visitors import player_of

#: More boards than this cannot be followed at once.
_REPLAYED: Final = 6


class Selection(Struct):
    opponent: str = ""
    variant: Variant = Variant.ADDICTION
    page: PageNumber = 1


@page
def index(request: HttpRequest) -> HttpResponse:
    selection, player, now = query_of(request, Selection), player_of(request), timezone.now()
    context: dict[str, object] = {
        "selection": selection,
        "variants": [choice for choice in CHOICES if choice.is_ranked],
        "chosen": selection.variant if selection.variant.is_ranked else Variant.ADDICTION,
        "places": PLACES,
    }
    if player:
        latest = challenges_of(player).order_by("-contest__closes_at")
        listed, has_next = one_page(latest, selection.page)
        states = [challenge_state(each, player.pk, now) for each in fields_of(listed)]
        context |= {
            "open": [state for state in states if state.status == "open"],
            "closed": [state for state in states if state.status == "closed"],
            "has_next": has_next,
            "blocks": player.blocks.select_related("blocked").order_by("pk"),
        }
    return render(request, "challenges.html", context)


@page
def challenge_page(request: HttpRequest, code: str) -> HttpResponse:
    field, player, now = field_of(catch_up(code)), player_of(request), timezone.now()
    viewer = player.pk if player else None
    state = challenge_state(field, viewer, now)
    context = {
        "challenge": state,
        "is_shut": field.challenge.is_shut,
        "obstacle": obstacle(field, viewer, now),
        "link": request.build_absolute_uri(request.path),
        "replayed": to_builtins(_replayed(state)),
    }
    if player:
        mark_read(player, subject=code)
        context["has_blocked"] = player.blocks.filter(blocked=field.challenge.maker).exists()
        if state.you and len(state.others) == 1:
            [rival] = set(field.players) - {player}
            context["score"] = running_score(player, rival)
    return render(request, "challenge.html", context)


def _replayed(state: ChallengeState) -> list[Entrant]:
    """The best games, with the viewer's own among them."""
    played = [each for each in state.entrants if each.game and state.status == "closed"]
    own = [each for each in played[_REPLAYED:] if each.you]
    return [*played[: _REPLAYED - len(own)], *own]
