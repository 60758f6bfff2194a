"""The leaderboards, as a page and as JSON."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.models.leaderboards import AnyLeaderboard, By, Leaderboard, Period
from games.models.players import Player
from games.models.variants import RANKED
from games.protocol.leaderboards import ClassicQuery, DailyQuery, Row, Rows
from games.protocol.pace import PaceRow, PaceRows
from games.selectors.dailies import DAY, daily_on, dealt_day, end_of
from games.selectors.leaderboards import page_of, standing_of, tally_of
from games.selectors.pace import paced_page, paces_on
from games.views.routes import json_route, page, query_of
from games.views.visitors import player_of


@page
def classic_page(request: HttpRequest) -> HttpResponse:
    query, today = query_of(request, ClassicQuery), timezone.localdate()
    board = query.board(today)
    context = standings_context(board, query.page, player_of(request))
    context |= {
        "period": query.period,
        "periods": Period.choices,
        "variants": RANKED,
        "replays_open": True,
        "next_day": end_of(today),
        "next_week": end_of(Period.WEEK.start(today) + 6 * DAY),
    }
    return render(request, "leaderboard.html", context)


@json_route("GET")
def classic_rows(request: HttpRequest, query: ClassicQuery) -> Rows:
    """List each player's best classic game."""
    board = query.board(timezone.localdate())
    return _rows(board, query.page, player_of(request))


@json_route("GET")
def daily_rows(request: HttpRequest, day: str, query: DailyQuery) -> Rows:
    """List the results of a daily."""
    board = Leaderboard.daily(dealt_day(day, timezone.localdate()), query.by)
    return _rows(board, query.page, player_of(request))


@json_route("GET")
def daily_paces(request: HttpRequest, day: str, query: DailyQuery) -> PaceRows:
    """List the results of a daily's pace-setters, whom its leaderboard leaves out."""
    deal = daily_on(dealt_day(day, timezone.localdate()))
    return PaceRows([PaceRow.of(pace) for pace in (paces_on(deal, query.by) if deal else ())])


def standings_context(board: AnyLeaderboard, number: int, player: Player | None) -> dict[str, Any]:
    """What `standings/table.html` shows."""
    tally = tally_of(board, player)  # First, so that a result meanwhile changes the stamp.
    standings = list(paced_page(board, number, tally.stamp))
    pinned = tally.you and standings and tally.you.page != number
    return {
        "board": board,
        "winning_score": board.variant.rules.winning_score,
        "views": By.choices,
        "tally": tally,
        "page": number,
        "standings": [tally.you, *standings] if pinned else standings,
        "pinned": pinned,
        "player": player,
        "you": tally.you,
    }


def _rows(board: AnyLeaderboard, number: int, player: Player | None) -> Rows:
    you = standing_of(board, player)
    return Rows([Row.of(each) for each in page_of(board, number)], Row.of(you) if you else None)
