"""Finding games, and who may see what of them."""

from datetime import datetime

from games.models.games import Game, Mode
from games.models.players import Player
from games.refusal import Refusal


def get_game(game_id: str) -> Game:
    # PostgreSQL raises on a NUL in a query, and no id has anything but letters and digits.
    game = Game.objects.whole().filter(id=game_id).first() if game_id.isalnum() else None
    if game is None:
        raise Refusal("not_found", "There is no such game.")
    return game


def games_by_id(ids: list[str]) -> dict[str, Game]:
    return Game.objects.whole().in_bulk(ids)


def classic_in_hand(player: Player) -> Game | None:
    """Signing in can leave a player with two. This is the one with more to lose."""
    return player.games.whole().in_hand().filter(mode=Mode.CLASSIC).order_by("-moves").first()


def is_public(game: Game, now: datetime) -> bool:
    """Whether anyone may replay and retry it."""
    return game.is_finished and game.deal.is_open(now)


def may_see_player(game: Game, viewer_id: int | None, now: datetime) -> bool:
    return viewer_id == game.player_id or not game.player.is_private or is_public(game, now)


def may_see_board(game: Game, viewer_id: int | None, now: datetime) -> bool:
    if game.paused or (game.mode == Mode.RACE and now < game.started_at):
        return False
    if viewer_id == game.player_id:
        return True
    # Only a classic game has a secret deal that nobody else will ever be ranked on.
    harmless = game.mode == Mode.CLASSIC or game.deal.is_open(now)
    return harmless and may_see_player(game, viewer_id, now)


def may_replay(game: Game, viewer_id: int | None, now: datetime) -> bool:
    return (viewer_id == game.player_id or is_public(game, now)) and may_see_board(
        game, viewer_id, now
    )


def may_retry(game: Game, viewer_id: int | None, now: datetime) -> bool:
    return game.deal.is_open(now) or (viewer_id == game.player_id and game.is_finished)
