"""A player's games, newest first."""

from collections.abc import Hashable
from typing import NamedTuple

from django.db.models import Count, Max, Q, Sum

from games.models.games import Game, GameQuerySet, Status
from games.models.modes import Mode, mode_is
from games.models.players import Player, User
from games.selectors.paging import one_page


class Page(NamedTuple):
    games: list[Game]
    has_next: bool


def games_in_hand(player: Player) -> GameQuerySet:
    """The latest first, and practice last."""
    games = player.games.in_hand().alias(is_practice=mode_is(lambda terms: terms.is_practice))
    return games.order_by("is_practice", "-started_at")


def finished_games(player: Player) -> GameQuerySet:
    return player.games.finished().filter(discarded=False).order_by("-ended_at", "-id")


def results_stamp(player: Player) -> Hashable:
    """Differs once a game of theirs ends, is marked or changes hands, or their standing changes."""
    marked = Sum("elapsed_ms", filter=Q(held=True) | Q(assisted=True) | Q(repeat=True))
    facts = player.games.finished().aggregate(games=Count("*"), any=Max("id"), marked=marked)
    return player.pk, player.user_id, player.is_bot_account, *facts.values()


def hand_stamp(player: Player) -> Hashable:
    """Differs after each action in a game that goes on."""
    return tuple(player.games.in_hand().values_list("id", "version"))


def filtered_games(
    player: Player, mode: Mode | None, status: Status | None, variant: str | None = None
) -> GameQuerySet:
    games = games_in_hand(player) if status == Status.PLAYING else finished_games(player)
    wanted = {"mode": mode, "status": status, "variant": variant}
    return games.filter(**{column: value for column, value in wanted.items() if value})


def page_of(games: GameQuerySet, number: int) -> Page:
    # Skipping to a late page over ids alone stays within an index.
    ids, has_next = one_page(games.values_list("id", flat=True), number)
    found = Game.objects.whole().in_bulk(ids)
    return Page([found[id] for id in ids if id in found], has_next)


def profile_owner(name: str, viewer_id: int | None) -> Player | None:
    """A private player is not found, except by themselves."""
    visible = Q(is_private=False) | Q(pk=viewer_id)
    return Player.objects.filter(visible, user__in=User.objects.named(name)).first()
