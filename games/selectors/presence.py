"""Who is connected. These lag the sockets themselves by a moment."""

from uuid import UUID

from django.db.models import Exists, OuterRef

from games.feeds import Feeds
from games.models.games import Game
from games.models.presence import Socket


def sockets_elsewhere(player_id: int, process_id: UUID) -> int:
    return Socket.objects.filter(player_id=player_id).exclude(process_id=process_id).count()


def audiences(game_ids: list[str]) -> dict[str, int]:
    """How many are watching each game. A watcher's tabs count once, and the player's never."""
    own = Game.objects.filter(id=OuterRef("key"), player=OuterRef("player"))
    sockets = Socket.objects.filter(~Exists(own), feed=Feeds.AUDIENCE, key__in=game_ids)
    watchers: dict[str, set[int | UUID]] = {game_id: set() for game_id in game_ids}
    for game_id, player_id, socket_id in sockets.values_list("key", "player_id", "id"):
        watchers[game_id].add(player_id or socket_id)
    return {game_id: len(found) for game_id, found in watchers.items()}
