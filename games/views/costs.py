"""Counting the work that grows with the length of a game, against whoever asks for it."""

from django.http import HttpRequest

from games.limits import STEPS_COPIED, STEPS_HANDED_IN, STEPS_READ
from games.models.games import Game
from games.views.visitors import address_of


def pay_to_read(request: HttpRequest, *games: Game) -> None:
    STEPS_READ.spend(_payer(request), sum(game.version for game in games))


def pay_to_copy(request: HttpRequest, game: Game, until: int) -> None:
    STEPS_COPIED.spend(_payer(request), min(until, game.version))


def pay_to_hand_in(request: HttpRequest, steps: int) -> None:
    STEPS_HANDED_IN.spend(_payer(request), steps)


def _payer(request: HttpRequest) -> str:
    """A new guest is to be had for the asking, so guests are counted by their address."""
    return f"user {request.user.pk}" if request.user.is_authenticated else address_of(request)
