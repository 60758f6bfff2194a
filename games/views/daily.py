"""A day's daily: the way in, the player's result, and how everyone did."""

from contextlib import suppress
from datetime import date, datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from msgspec import to_builtins

from games.memory import remembered
from games.models.deals import Deal
from games.models.games import MILLISECOND
from games.models.leaderboards import Leaderboard
from games.models.players import Player
from games.protocol.dailies import solution_of
from games.protocol.leaderboards import DailyQuery
from games.protocol.pace import verdict_on
from games.refusal import Refusal
from games.selectors import dailies
from games.selectors.calendar import bounds_of, month_with
from games.selectors.history import hand_stamp, results_stamp
from games.selectors.leaderboards import players_by_score
from games.selectors.medals import Haul, days_of
from games.selectors.pace import paces_of, paces_on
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
    is_playable = shown in dailies.last_year(today)
    meaning = deal.difficulty_meaning if deal else is_playable and expected.meaning
    standings = standings_context(board, query.page, player)
    stamp = standings["tally"].stamp
    paces = paces_of(board, stamp)
    games = player and (results_stamp(player), hand_stamp(player))
    context: dict[str, Any] = {
        "day": shown,
        "today": today,
        "was_dealt": deal is not None,
        "is_playable": is_playable or deal is not None,
        "is_over": now >= dailies.opening_of(shown),
        "difficulty": Deal.Difficulty((deal and deal.difficulty) or expected),
        "difficulty_meaning": meaning,
        "par": deal and deal.par,
        "solution": to_builtins(solution),
        "replays_open": solution is not None,
        "opens_at": dailies.opening_of(shown),
        "countdown_ms": (awaited - timezone.now()) // MILLISECOND,
        "own_games": games,
        # These two are called only if their part of the page is not remembered.
        "month": lambda: month_with(shown, context.get("days", {})),
        "scores": lambda: remembered(("scores", board, stamp), lambda: players_by_score(board)),
        "haul": Haul(0, 0),
        "paces": paces,
        **standings,
    }
    if player:
        last_call = dailies.opening_of(today - dailies.DAY)
        own = remembered(
            ("own daily", games, shown, deal and deal.pk, len(paces), today, now < last_call),
            lambda: _own_part(player, deal, now) | _own_month(player, shown),
        )
        runs = remembered(("runs", games), lambda: dailies.runs_of(player))
        context |= own | {"streak": runs.on(today), "hurry_ms": (last_call - now) // MILLISECOND}
    return render(request, "daily.html", context)


def _own_part(player: Player, deal: Deal | None, now: datetime) -> dict[str, Any]:
    game = dailies.daily_game(player, deal) if deal else None
    practice = dailies.practice_on(player, deal) if deal and deal.is_open(now) else None
    verdict = deal and verdict_on(game or practice, paces_on(deal))
    return {
        "game": game,
        "practice": practice,
        "verdict": verdict,
        # Practice with a hint, or of another variant, has no verdict and no place in the spread.
        "compared": game or (practice if verdict else None),
        "unranked": game and game.unranked(now),
        "hurry": dailies.daily_to_hurry(player, now),
        "set_aside": game and dailies.dailies_set_aside(player).filter(deal=deal).first(),
    }


def _own_month(player: Player, day: date) -> dict[str, Any]:
    days = days_of(player, *bounds_of(day))
    return {
        "days": days,
        "haul": Haul.of(days.values()),
        "practised": {each for each, result in days.items() if result.is_practice},
        "won_days": {each for each, result in days.items() if result.won},
    }
