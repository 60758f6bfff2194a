"""The route by which games played offline come in."""

from django.http import HttpRequest
from django.utils import timezone

from games.limits import NEW_GAMES
from games.protocol.offline import OfflineGame
from games.protocol.states import State, state_of
from games.refusal import Refusal
from games.services import offline
from games.views.contracts import Created
from games.views.costs import pay_to_hand_in
from games.views.routes import json_route
from games.views.visitors import account_tag, player_or_new_guest


@json_route("POST", refuses=["not_yours", "stale"])
def hand_in(request: HttpRequest, body: OfflineGame) -> Created[State] | State:
    """Hand in a finished game that was played with no server.

    A guest's game goes to whoever they have become. An account's goes to that account alone.
    The answer is 200 whenever its `key` comes again.
    """
    if body.player not in ("", account_tag(request)):
        raise Refusal("not_yours", "This game is that of an account that is not signed in.")
    pay_to_hand_in(request, len(body.steps))
    game, log = offline.judge(body)
    player = player_or_new_guest(request)
    NEW_GAMES.spend(player.pk)
    game, is_new = offline.store(player=player, key=body.key, game=game, log=log)
    shown = state_of(game, player.pk, timezone.now())
    return Created(shown) if is_new else shown
