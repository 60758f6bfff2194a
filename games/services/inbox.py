"""Telling players what happened while they were away. Nothing is sent by mail."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Final

from django.utils import timezone

from games.models.news import Chase, Kind, News
from games.models.players import Player
from games.selectors.paging import in_batches

NEWS_KEPT_FOR: Final = timedelta(days=90)
_AT_ONCE: Final = 500


def notify(
    kind: Kind,
    subject: str,
    *,
    to: Iterable[int],
    by: Player | None = None,
    at: datetime | None = None,
) -> None:
    """Tell these players, bots and `by` apart. Whoever has been told this is not told again."""
    ids, at = sorted(set(to) - ({by.pk} if by else set())), at or timezone.now()
    for start in range(0, len(ids), _AT_ONCE):
        people = Player.objects.filter(pk__in=ids[start : start + _AT_ONCE], is_bot=False)
        _add(
            News(player_id=player_id, kind=kind, subject=subject, by=by, at=at)
            for player_id in people.order_by("pk").values_list("pk", flat=True)
        )


def mark_read(player: Player, **which: object) -> None:
    """All the player's news that matches this filter."""
    unread = player.news.filter(is_read=False, **which)
    if unread.exists():  # An update of nothing would still take SQLite's one write lock.
        unread.update(is_read=True)


def merge(guest: Player, account: Player) -> None:
    """What the two had to tell each other is dropped, and so is what both were told."""
    brought = list((guest.news.all() | guest.news_made.all()).order_by("pk"))
    for news in brought:
        news.pk = None
        if news.player_id == guest.pk:
            news.player = account
        else:
            news.by = account
    _add(news for news in brought if news.by_id != news.player_id)


def clear_old_news() -> int:
    long_ago = timezone.now() - NEWS_KEPT_FOR
    Chase.objects.filter(run__ended_at__lt=long_ago).delete()
    old, cleared = News.objects.filter(at__lt=long_ago), 0
    for batch in in_batches(old, _AT_ONCE):
        cleared += News.objects.filter(pk__in=[news.pk for news in batch]).delete()[0]
    return cleared


def _add(news: Iterable[News]) -> None:
    News.objects.bulk_create(news, ignore_conflicts=True)
