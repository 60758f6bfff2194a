"""The JSON routes of challenges and blocks."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games.limits import NEW_GAMES
from games.protocol.challenges import ChallengeState, NewBlock, NewChallenge, challenge_state
from games.protocol.states import state_of
from games.selectors.challenges import field_of, player_named
from games.services.challenges import blocking, course, making
from games.views.routes import body_of, json_response, json_route
from games.views.visitors import player_or_new_guest, viewer_id


@json_route("POST")
def create(request: HttpRequest) -> HttpResponse:
    wanted = body_of(request, NewChallenge)
    opponent = None if wanted.opponent is None else player_named(wanted.opponent)
    maker = player_or_new_guest(request)
    NEW_GAMES.spend(maker.pk)
    challenge = making.challenge(maker=maker, opponent=opponent, variant=wanted.variant)
    return json_response(_read(challenge.code, maker.pk), 201)


@json_route("GET")
def state(request: HttpRequest, code: str) -> ChallengeState:
    return _read(code, viewer_id(request))


@json_route("POST")
def play(request: HttpRequest, code: str) -> HttpResponse:
    course.catch_up(code)
    player = player_or_new_guest(request)
    NEW_GAMES.spend(player.pk)
    game, is_new = course.play(code=code, player=player)
    return json_response(state_of(game, player.pk, timezone.now()), 201 if is_new else 200)


@json_route("POST")
def close(request: HttpRequest, code: str) -> ChallengeState:
    player = player_or_new_guest(request)
    course.shut(code=code, maker=player)
    return _read(code, player.pk)


@json_route("POST")
def decline(request: HttpRequest, code: str) -> ChallengeState:
    player = player_or_new_guest(request)
    course.decline(code=code, opponent=player)
    return _read(code, player.pk)


@json_route("POST")
def rematch(request: HttpRequest, code: str) -> ChallengeState:
    course.catch_up(code)
    player = player_or_new_guest(request)
    NEW_GAMES.spend(player.pk)
    return _read(making.rematch(code=code, player=player).code, player.pk)


@json_route("POST")
def block(request: HttpRequest) -> dict[str, object]:
    wanted = body_of(request, NewBlock)
    if wanted.player is None:
        player = player_or_new_guest(request)
        return {"id": blocking.block_maker(player=player, code=wanted.challenge or "").pk}
    blocked = player_named(wanted.player)
    return {"id": blocking.block(player=player_or_new_guest(request), blocked=blocked).pk}


@json_route("POST")
def unblock(request: HttpRequest, block_id: int) -> dict[str, int]:
    blocking.unblock(player=player_or_new_guest(request), block_id=block_id)
    return {"removed": block_id}


def _read(code: str, viewer: int | None) -> ChallengeState:
    return challenge_state(field_of(course.catch_up(code)), viewer, timezone.now())
