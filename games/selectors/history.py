"""A player's games, newest first."""

from typing import Final

from django.db.models import Q

from games.models.games import Game, GameQuerySet, Mode, Status
from games.models.players import Player, User

PAGE_SIZE: Final = 50


def games_in_hand(player: Player) -> GameQuerySet:
    """The latest first, and practice last."""
    games = player.games.in_hand()
    return games.alias(is_practice=Q(mode=Mode.PRACTICE)).order_by("is_practice", "-started_at")


def finished_games(player: Player) -> GameQuerySet:
    return player.games.finished().filter(discarded=False).order_by("-ended_at", "-id")


def filtered_games(player: Player, mode: Mode | None, status: Status | None) -> GameQuerySet:
    games = games_in_hand(player) if status == Status.PLAYING else finished_games(player)
    if mode:
        games = games.filter(mode=mode)
    return games.filter(status=status) if status else games


def page_of(games: GameQuerySet, page: int) -> list[Game]:
    # Skipping to a late page over ids alone stays within an index.
    ids = list(games.values_list("id", flat=True)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE])
    found = Game.objects.whole().in_bulk(ids)
    return [found[game_id] for game_id in ids if game_id in found]


def profile_owner(name: str, viewer_id: int | None) -> Player | None:
    """A private player is not found, except by themselves."""
    visible = Q(is_private=False) | Q(pk=viewer_id)
    return Player.objects.filter(visible, user__in=User.objects.named(name)).first()
