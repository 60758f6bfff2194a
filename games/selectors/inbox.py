"""Reading a player's inbox."""

from games.models.news import News
from games.selectors.paging import one_page


def unread_count(player_id: int) -> int:
    return News.objects.filter(player=player_id, is_read=False).count()


def newest_unread(player_id: int) -> News | None:
    return News.objects.filter(player=player_id, is_read=False).order_by("at", "id").last()


def page_of_news(player_id: int, page: int) -> tuple[list[News], bool]:
    """Newest first, and whether there is another page."""
    news = News.objects.filter(player=player_id).select_related("by").order_by("-at", "-id")
    return one_page(news, page)
