"""The JSON routes of challenges and blocks."""

from django.http import HttpRequest
from django.utils import timezone

from games.limits import NEW_GAMES
from games.protocol.challenges import (
    Blocked,
    ChallengeState,
    NewBlock,
    NewChallenge,
    Unblocked,
    challenge_state,
)
from games.protocol.states import State, state_of
from games.selectors.challenges import field_of, player_named
from games.services.challenges import blocking, course, making
from games.views.contracts import Created
from games.views.routes import json_route
from games.views.visitors import player_or_new_guest, viewer_id


@json_route("POST", refuses=["not_found", "blocked", "too_many", "illegal"], waits=True)
def create(request: HttpRequest, body: NewChallenge) -> Created[ChallengeState]:
    """Make a challenge."""
    opponent = None if body.opponent is None else player_named(body.opponent)
    maker = player_or_new_guest(request)
    NEW_GAMES.spend(maker.pk)
    challenge = making.challenge(maker=maker, opponent=opponent, variant=body.variant)
    return Created(_read(challenge.code, maker.pk))


@json_route("GET")
def state(request: HttpRequest, code: str) -> ChallengeState:
    """Get a challenge."""
    return _read(code, viewer_id(request))


@json_route("POST", refuses=["not_yours", "closed", "full", "blocked"])
def play(request: HttpRequest, code: str) -> Created[State] | State:
    """Begin the asker's game in a challenge.

    The answer is 200 if they have it already.
    """
    course.catch_up(code)
    player = player_or_new_guest(request)
    NEW_GAMES.spend(player.pk)
    game, is_new = course.play(code=code, player=player)
    shown = state_of(game, player.pk, timezone.now())
    return Created(shown) if is_new else shown


@json_route("POST", refuses=["not_yours"])
def close(request: HttpRequest, code: str) -> ChallengeState:
    """Close a challenge to new players.

    Only its maker may. It closes once no game is in hand.
    """
    player = player_or_new_guest(request)
    course.shut(code=code, maker=player)
    return _read(code, player.pk)


@json_route("POST", refuses=["not_yours", "illegal"])
def decline(request: HttpRequest, code: str) -> ChallengeState:
    """Decline a challenge.

    One of several who are invited gives up only their own place.
    """
    player = player_or_new_guest(request)
    course.decline(code=code, opponent=player)
    return _read(code, player.pk)


@json_route("POST", refuses=["not_yours", "illegal", "blocked", "too_many"], waits=True)
def rematch(request: HttpRequest, code: str) -> ChallengeState:
    """Make or find the one rematch of a closed challenge."""
    course.catch_up(code)
    player = player_or_new_guest(request)
    NEW_GAMES.spend(player.pk)
    return _read(making.rematch(code=code, player=player).code, player.pk)


@json_route("POST", refuses=["not_found", "not_yours", "illegal"])
def block(request: HttpRequest, body: NewBlock) -> Blocked:
    """Block a player, or the maker of a challenge."""
    if body.player is None:
        player = player_or_new_guest(request)
        return Blocked(blocking.block_maker(player=player, code=body.challenge or "").pk)
    blocked = player_named(body.player)
    return Blocked(blocking.block(player=player_or_new_guest(request), blocked=blocked).pk)


@json_route("POST")
def unblock(request: HttpRequest, block_id: int) -> Unblocked:
    """Remove a block."""
    blocking.unblock(player=player_or_new_guest(request), block_id=block_id)
    return Unblocked(block_id)


def _read(code: str, viewer: int | None) -> ChallengeState:
    return challenge_state(field_of(course.catch_up(code)), viewer, timezone.now())
