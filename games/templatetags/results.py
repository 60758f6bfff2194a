"""How times, results and players are written on a page."""

from functools import cache
from typing import Final

from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from games.models.games import Game, Status
from games.models.players import Player

register = template.Library()

_TONES: Final[dict[str, str]] = {Status.WON: "good", Status.PLAYING: "warning"}


@register.filter
def duration(ms: float) -> str:
    """Milliseconds as "4:07" or "1:04:07", or as "3 days" for a game that was left lying."""
    minutes, seconds = divmod(int(ms // 1000), 60)
    hours, minutes = divmod(minutes, 60)
    if hours >= 48:
        return f"{hours // 24} days"
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def achievement(game: Game) -> str:
    """What a finished game came to, such as "won" or "31 placed"."""
    return "won" if game.status == Status.WON else f"{game.score} placed"


@register.filter
@cache
def result_badge(status: str) -> str:
    tone = _TONES.get(status, "")
    return format_html('<span class="badge {}">{}</span>', tone, Status(status).label)


@register.filter
def bot_badge(is_bot: object) -> str:
    """To follow a name. No person can type it into theirs."""
    return mark_safe(' <span class="badge">Bot</span>') if is_bot else ""


@register.filter
def player_name(player: Player) -> str:
    """The name, kept from turning the text around it, and with a bot's badge."""
    return format_html("<bdi>{}</bdi>{}", player.name, bot_badge(player.is_marked_as_bot))


@register.filter
def player_link(player: Player) -> str:
    """The same, linked to a public profile."""
    if not player.has_public_profile:
        return player_name(player)
    address, badge = player.get_absolute_url(), bot_badge(player.is_marked_as_bot)
    return format_html('<a href="{}"><bdi>{}</bdi></a>{}', address, player.name, badge)
