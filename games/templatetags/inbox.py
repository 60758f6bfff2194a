"""The header's count."""

from contextlib import suppress

from django import template

from games.refusal import DATABASE_ERRORS
from games.selectors.inbox import unread_count
from games.sessions import PLAYER_KEY

register = template.Library()


@register.simple_tag(takes_context=True)
def unread_news(context: template.Context) -> int:
    """An error page may have no request, or no database."""
    session = getattr(context.get("request"), "session", {})
    with suppress(*DATABASE_ERRORS):
        return unread_count(session[PLAYER_KEY]) if PLAYER_KEY in session else 0
    return 0
