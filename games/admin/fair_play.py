"""The list of players who win as the solver does. Holds and bans are on the pages it links to."""

from datetime import datetime
from typing import Final

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.models.games import Game
from games.models.players import Player
from games.selectors import fair_play

_PLAYERS_A_PAGE: Final = 25
_WINS_SHOWN: Final = 10


@admin.site.admin_view
def report(request: HttpRequest) -> HttpResponse:
    if not any(map(request.user.has_perm, ("games.view_game", "games.change_game"))):
        raise PermissionDenied
    now = timezone.now()
    records = fair_play.like_the_solver(now)
    page = Paginator(records, _PLAYERS_A_PAGE).get_page(request.GET.get("page"))
    players = Player.objects.in_bulk([record.player_id for record in page])
    context = {
        **admin.site.each_context(request),
        "title": "Fair play",
        "rule": fair_play,
        "page": page,
        "rows": [
            (players[record.player_id], record, _latest_wins(record.player_id, now))
            for record in page
            if record.player_id in players
        ],
    }
    return render(request, "admin/fair_play.html", context)


def _latest_wins(player_id: int, now: datetime) -> list[tuple[Game, float]]:
    """Each with its seconds a move."""
    wins = fair_play.straight_wins(now).filter(player=player_id).select_related("deal")
    latest = wins.order_by("-ended_at")[:_WINS_SHOWN]
    return [(game, game.elapsed_ms / 1000 / game.moves) for game in latest]
