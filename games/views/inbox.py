"""The inbox, and the count that the header asks for."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models.players import Player
from games.protocol.inbox import InboxQuery, NewsRow, NewsRows, Unread, news_rows
from games.selectors.inbox import newest_unread, page_of_news, unread_count
from games.services import inbox
from games.services.ghosts import settle_chases
from games.views.routes import json_route, page, query_of
from games.views.visitors import player_of


@page
def inbox_page(request: HttpRequest) -> HttpResponse:
    number = query_of(request, InboxQuery).page
    news, has_next = [], False
    if player := _reader(request):
        shown, has_next = page_of_news(player.pk, number)
        news = news_rows(shown, player)
        if request.method == "GET":
            inbox.mark_read(player, pk__in=[each.pk for each in shown])
    return render(request, "inbox.html", {"news": news, "page": number, "has_next": has_next})


@json_route("GET")
def rows(request: HttpRequest, query: InboxQuery) -> NewsRows:
    """List the asker's news, newest first, and mark none as read."""
    player = _reader(request)
    return NewsRows(news_rows(page_of_news(player.pk, query.page)[0], player) if player else [])


@json_route("GET")
def unread(request: HttpRequest) -> Unread:
    """Count the asker's unread news."""
    # A poll may cross a sign-in. Told of its dead cookie, the browser would drop the new one.
    request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
    player = _reader(request)
    return Unread(unread_count(player.pk) if player else 0)


@json_route("POST")
def read(request: HttpRequest) -> Unread:
    """Mark all of the asker's news as read."""
    if player := _reader(request):
        inbox.mark_read(player)
    return Unread(0)


def latest_unread(player: Player) -> NewsRow | None:
    settle_chases(player)
    latest = newest_unread(player.pk)
    return news_rows([latest], player)[0] if latest else None


def _reader(request: HttpRequest) -> Player | None:
    """Whoever asks, with their inbox brought up to date."""
    if player := player_of(request):
        settle_chases(player)
    return player
