"""A player's rating, for their profile."""

from typing import Any

from django import template

from games.models.players import Player
from games.selectors.ratings import ratings_over_time, standing_of

register = template.Library()


@register.inclusion_tag("profile/rating.html")
def rating_panel(player: Player) -> dict[str, Any]:
    standing = standing_of(player)
    return {"standing": standing, "history": ratings_over_time(player) if standing else []}
