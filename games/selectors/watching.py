"""Classic games that anyone may watch right now."""

from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef

from games.engine.board import parse_board, runs
from games.feeds import Feeds
from games.models.games import Game
from games.models.modes import mode_is
from games.models.players import off_boards
from games.models.presence import Socket
from games.selectors.presence import audiences

_LISTED: Final = 12


class LiveGame(NamedTuple):
    game: Game
    rows: list[int]
    watching: int


def live_games() -> list[LiveGame]:
    """The furthest along of those whose player is connected, allows it and has not paused."""
    at_tables = Socket.objects.filter(feed=Feeds.AUDIENCE)
    player_is_there = Exists(at_tables.filter(key=OuterRef("id"), player=OuterRef("player")))
    # Starting from the open sockets keeps this quick however many games are in hand.
    connected = Game.objects.in_hand().filter(player_is_there, id__in=at_tables.values("key"))
    watchable = connected.filter(mode_is(lambda terms: terms.watchable))
    shown = watchable.filter(~off_boards("player__"), paused=False, player__is_private=False)
    games = list(shown.select_related("player").order_by("-score", "-started_at")[:_LISTED])
    watching = audiences([game.id for game in games])
    return [LiveGame(game, runs(parse_board(game.board)), watching[game.id]) for game in games]
