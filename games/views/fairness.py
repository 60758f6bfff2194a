"""How a player can know that a deal was fair."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.protocol.states import state_of
from games.selectors.games import classic_in_hand, get_game
from games.views.routes import page
from games.views.visitors import player_of, viewer_id


@page
def fairness_page(request: HttpRequest, game_id: str | None = None) -> HttpResponse:
    """With the proof of the game that is named, or else of the asker's game in hand."""
    player = player_of(request)
    game = get_game(game_id) if game_id else player and classic_in_hand(player)
    state = game and state_of(game, viewer_id(request), timezone.now())
    return render(request, "fairness.html", {"state": state})
