"""Finding games, and who may see what of them."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from games.models.games import Game, reshuffles_used
from games.models.modes import Opens, mode_is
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
    return player.games.whole().ending_on_deal().order_by("-moves", -reshuffles_used()).first()


def games_to_resume(player: Player) -> list[Game]:
    """The classic game in hand and the latest practice game in hand, with the newer first."""
    practice = player.games.practice().in_hand().order_by("-started_at").first()
    games = filter(None, (classic_in_hand(player), practice))
    return sorted(games, key=lambda game: game.started_at, reverse=True)


def is_left_behind(game: Game) -> bool:
    """Whether it is practice, and its player has since begun and ended another game."""
    later = Game.objects.filter(player_id=game.player_id, ended_at__gt=game.started_at)
    return game.terms.is_practice and later.filter(started_at__gt=game.started_at).exists()


def running_against_others(player: Player, now: datetime) -> Game | None:
    """A game in hand that still counts against others, and whose clock cannot be stopped."""
    scheduled = mode_is(lambda terms: terms.opens is Opens.ON_SCHEDULE)
    counts = Q(deadline__gt=now) | Q(scheduled, deal__opens_at__gt=now)
    return player.games.in_hand().filter(counts, repeat=False).order_by("-started_at").first()


def is_public(game: Game, now: datetime) -> bool:
    """Whether anyone may replay and retry it."""
    return game.is_finished and game.deal.is_open(now)


def is_hidden_from(game: Game, viewer_id: int | None, now: datetime | None = None) -> bool:
    """Nobody else sees anything of a private player's game in hand, or of a game that is sealed."""
    if viewer_id == game.player_id:
        return False
    return game.deal.is_sealed(now or timezone.now()) or (
        game.player.is_private and not game.is_finished
    )


class Access(NamedTuple):
    """What one viewer may see and do of a game, besides reading its counters."""

    player: bool
    board: bool
    replay: bool
    retry: bool


def access_to(game: Game, viewer_id: int | None, now: datetime) -> Access:
    if is_hidden_from(game, viewer_id, now):
        return Access(player=False, board=False, replay=False, retry=False)
    is_open, is_finished = game.deal.is_open(now), game.is_finished
    on_show = not game.paused and not (now < game.started_at and game.terms.common_start)
    if viewer_id == game.player_id:
        return Access(player=True, board=on_show, replay=on_show, retry=is_open or is_finished)
    player = is_open or not game.player.is_private
    board = on_show and player and (is_open or game.terms.watchable)
    return Access(player, board, replay=is_open and is_finished, retry=is_open)
