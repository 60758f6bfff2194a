"""A day's daily: the way in, the player's result, and how everyone did."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from msgspec import to_builtins

from games.models.deals import Deal
from games.models.games import MILLISECOND
from games.models.leaderboards import Leaderboard
from games.models.players import Player
from games.protocol.dailies import solution_of
from games.protocol.leaderboards import DailyQuery
from games.refusal import Refusal
from games.selectors import dailies
from games.selectors.calendar import month_around
from games.selectors.leaderboards import players_by_score
from games.services.daily import todays_deal
from games.views.leaderboards import standings_context
from games.views.routes import page, query_of
from games.views.visitors import player_of


@page
def daily_page(request: HttpRequest, day: str | None = None) -> HttpResponse:
    query, player, now = query_of(request, DailyQuery), player_of(request), timezone.now()
    today = now.date()
    shown = dailies.dealt_day(day, today) if day else today
    deal = dailies.daily_on(shown)
    if deal is None and shown == today:
        with suppress(Refusal):  # Until the solver has found it, the page does without a par.
            todays_deal()
        deal = dailies.daily_on(shown)
    solution = solution_of(deal, now) if deal else None
    board = Leaderboard.daily(shown, query.by)
    awaited = dailies.end_of(shown) if shown == today else dailies.opening_of(shown)
    expected = dailies.difficulty_on(shown)
    meaning = deal.difficulty_meaning if deal else shown == today and expected.meaning
    context = {
        "day": shown,
        "today": today,
        "was_dealt": deal is not None,
        "difficulty": Deal.Difficulty((deal and deal.difficulty) or expected),
        "difficulty_meaning": meaning,
        "par": deal and deal.par,
        "solution": to_builtins(solution),
        "replays_open": solution is not None,
        "opens_at": dailies.opening_of(shown),
        "countdown_ms": (awaited - timezone.now()) // MILLISECOND,
        "month": month_around(shown, player),
        **standings_context(board, query.page, player),
        "scores": players_by_score(board) if query.page == 1 else None,
        **(_own_part(player, deal, now) if player else {}),
    }
    return render(request, "daily.html", context)


def _own_part(player: Player, deal: Deal | None, now: datetime) -> dict[str, Any]:
    game = dailies.daily_game(player, deal) if deal else None
    return {
        "game": game,
        "unranked": game and game.unranked(now),
        "streak": dailies.streak_of(player, now.date()),
        "hurry": dailies.daily_to_hurry(player, now),
        "hurry_ms": (dailies.opening_of(now.date() - dailies.DAY) - now) // MILLISECOND,
        "set_aside": game and dailies.dailies_set_aside(player).filter(deal=deal).first(),
    }
