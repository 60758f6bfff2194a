"""The JSON routes of races."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest
from django.utils import timezone

from games.limits import NEW_GAMES
from games.models.players import Player
from games.models.variants import Variant
from games.protocol.races import (
    Left,
    NewBot,
    NewRace,
    RaceSettings,
    RaceState,
    SeatNumber,
    race_state,
)
from games.refusal import Refusal
from games.selectors.races import clean_code, missing_race
from games.selectors.rooms import rooms
from games.services.races import requests
from games.services.races.course import catch_up
from games.views.contracts import Created
from games.views.routes import body_of, json_route
from games.views.visitors import player_or_new_guest, viewer_id


def read_race(code: str, viewer: int | None) -> RaceState:
    catch_up(code)
    room = rooms([code]).get(code)
    if room is None:
        raise missing_race(code)
    return race_state(room, viewer, timezone.now())


def _as_player(change: Callable[..., RaceState]) -> Callable[..., RaceState]:
    """Gives a view the code in its address as it is stored, and the player who asks."""

    @wraps(change)
    def view(request: HttpRequest, code: str, **sent: object) -> RaceState:
        return change(request, clean_code(code), player_or_new_guest(request), **sent)

    return view


@json_route("POST")
def create(request: HttpRequest, body: NewRace) -> Created[RaceState]:
    """Open a lobby, with the asker as its host."""
    host = player_or_new_guest(request)
    NEW_GAMES.spend(host.pk)
    race = requests.create(
        host=host, minutes=body.minutes, is_public=body.public, variant=body.variant
    )
    return Created(read_race(race.code, host.pk))


@json_route("POST", refuses=["malformed"])
def quick(request: HttpRequest) -> RaceState:
    """Take a seat in a quick race, beside whoever waits."""
    # Release 1.0 read no body here, so one that names no variant may be anything.
    names_variant = request.content_type != "multipart/form-data" and b'"variant"' in request.body
    if names_variant and body_of(request, NewRace).variant != Variant.ADDICTION:
        raise Refusal("malformed", "Quick races are Addiction. For another `variant`, create one.")
    player = player_or_new_guest(request)
    NEW_GAMES.spend(player.pk)
    return read_race(requests.join_quick(player=player).code, player.pk)


@json_route("GET")
def state(request: HttpRequest, code: str) -> RaceState:
    """Get a race."""
    return read_race(clean_code(code), viewer_id(request))


@json_route("POST", refuses=["started", "full", "removed"])
@_as_player
def join(request: HttpRequest, code: str, player: Player) -> RaceState:
    """Take a seat in a race. Joining twice keeps one."""
    requests.join(code=code, player=player)
    return read_race(code, player.pk)


@json_route("POST", refuses=["not_yours", "too_few", "illegal"], waits=True)
@_as_player
def start(request: HttpRequest, code: str, player: Player) -> RaceState:
    """Begin the countdown, as the host."""
    requests.start(code=code, host=player)
    return read_race(code, player.pk)


@json_route("POST", refuses=["not_yours", "started", "illegal"])
@_as_player
def settings(request: HttpRequest, code: str, player: Player, body: RaceSettings) -> RaceState:
    """Change a lobby's settings, as the host."""
    requests.change_settings(
        code=code,
        host=player,
        minutes=body.minutes,
        is_public=body.public,
        variant=body.variant,
    )
    return read_race(code, player.pk)


@json_route("POST", refuses=["not_yours", "started", "full"])
@_as_player
def add_bot(request: HttpRequest, code: str, player: Player, body: NewBot) -> RaceState:
    """Seat a bot, as the host."""
    requests.add_bot(code=code, host=player, strength=body.strength)
    return read_race(code, player.pk)


@json_route("POST", refuses=["not_yours", "started", "illegal"])
@_as_player
def remove(request: HttpRequest, code: str, player: Player, body: SeatNumber) -> RaceState:
    """Free a seat, as the host.

    Its player cannot join again.
    """
    requests.remove(code=code, host=player, seat=body.seat)
    return read_race(code, player.pk)


@json_route("POST", refuses=["started"])
def leave(request: HttpRequest, code: str) -> Left:
    """Give up the asker's seat.

    The lobby may close behind its last player, so there is no race to answer with.
    """
    code = clean_code(code)
    requests.leave(code=code, player=player_or_new_guest(request))
    return Left(code)


@json_route("POST", refuses=["not_yours", "illegal", "started", "full", "removed"])
def rematch(request: HttpRequest, code: str) -> RaceState:
    """Open or join the one rematch of a finished race."""
    code, player = clean_code(code), player_or_new_guest(request)
    NEW_GAMES.spend(player.pk)
    catch_up(code)
    return read_race(requests.rematch(code=code, player=player), player.pk)
