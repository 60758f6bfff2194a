"""A row of the cup's standings, and a player's cup rating and medals for their profile."""

from typing import Any, Final

from django import template
from django.utils.safestring import SafeString

from games.memory import remembered
from games.models.cups import SETTLED_FROM_DEALS, CupRating
from games.models.players import Player
from games.selectors.cups import Standing
from games.selectors.history import hand_stamp, results_stamp
from games.selectors.medals import medals_of
from games.selectors.ratings import cup_ratings_over_time, standing_of

register = template.Library()

_MEDALS_SHOWN: Final = 24


@register.filter
def is_provisional(deals: int) -> bool:
    return deals < SETTLED_FROM_DEALS


@register.filter
def deal_cells(row: Standing, shown: list[int]) -> str:
    """The matchpoints on the deals with these numbers. A loop in the template would be slow."""
    points = (row.deals[number - 1] for number in shown)
    cells = ("-" if each is None else round(each) for each in points)
    return SafeString("".join(f'<td class="number by-deal muted">{each}</td>' for each in cells))


@register.inclusion_tag("profile/cup.html")
def cup_panel(player: Player) -> dict[str, Any]:
    standing = standing_of(player, CupRating)
    games = results_stamp(player), hand_stamp(player)
    return {
        "standing": standing,
        "history": cup_ratings_over_time(player) if standing else [],
        "medals": remembered(("medals", games), lambda: medals_of(player))[:_MEDALS_SHOWN],
    }
