"""The route by which games played offline come in."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.limits import NEW_GAMES
from games.protocol.offline import OfflineGame
from games.protocol.states import state_of
from games.refusal import Refusal
from games.services import offline
from games.views.costs import pay_to_hand_in
from games.views.routes import body_of, json_response, json_route
from games.views.visitors import account_tag, player_or_new_guest


@json_route("POST")
def hand_in(request: HttpRequest) -> HttpResponse:
    """A guest's game goes to whoever they have become. An account's goes to that account alone."""
    played = body_of(request, OfflineGame)
    if played.player not in ("", account_tag(request)):
        raise Refusal("not_yours", "This game is that of an account that is not signed in.")
    pay_to_hand_in(request, len(played.steps))
    game, log = offline.judge(played)
    player = player_or_new_guest(request)
    NEW_GAMES.spend(player.pk)
    game, is_new = offline.store(player=player, key=played.key, game=game, log=log)
    return json_response(state_of(game, player.pk, timezone.now()), 201 if is_new else 200)
