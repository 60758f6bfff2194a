"""The weekly cup: its deals and standings, each deal's results, past weeks and the ratings."""

from datetime import date
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.limits import NEW_GAMES
from games.models.cups import CupRating
from games.models.variants import Variant
from games.protocol.cups import Cup, CupDeal, CupQuery, CupRow, Entry
from games.protocol.pace import verdict_on
from games.protocol.states import State, state_of
from games.refusal import Refusal
from games.selectors import cups
from games.selectors.cup_tables import table_of
from games.selectors.dailies import DAY
from games.selectors.pace import paces_in, paces_on
from games.selectors.paging import PAGE_SIZE, one_page
from games.selectors.ratings import ratings_page, standing_of
from games.services.cups.dealing import play_cup
from games.solver.skill import MARKS
from games.views.contracts import Created
from games.views.routes import json_route, page, query_of
from games.views.visitors import player_of, player_or_new_guest

_WEEKS_A_PAGE: Final = 6


@page
def cup_page(request: HttpRequest, week: str | None = None) -> HttpResponse:
    number, player, now = query_of(request, CupQuery).page, player_of(request), timezone.now()
    monday, cup = cups.named_week(week, now)
    table, rounds = table_of(cup), cups.rounds_of(cup, player, now)
    you, rows = cups.standing_of(table, player, rounds), cups.page_of(table, number)
    is_over, paces = now >= cups.close_of(monday), paces_in(cup)
    context = {
        "week": monday,
        "sunday": monday + 6 * DAY,
        "closes_at": cups.close_of(monday),
        "is_over": is_over,
        "is_final": cup and cup.closed_at,
        "rounds": [
            {
                **each._asdict(),
                "points": you and you.deals[each.number - 1],
                "verdict": each.game and verdict_on(each.game, paces[each.game.deal_id]),
            }
            for each in rounds
        ],
        "table": table,
        "players": max(table.people, (you and you.rank) or 0),
        "rows": rows,
        "page": number,
        "pages": -(-len(table) // PAGE_SIZE),
        "player": player,
        "you": you,
        "bots": you and cups.paces_behind(table, you),
        "pinned": [you] if you and player not in [row.player for row in rows] else [],
        "shown": [each.number for each in rounds if each.shows_results],
        "podium": cups.podium_of(table) if is_over else None,
        "rating": player and standing_of(player, CupRating),
        "change": player and cup and player.cup_rating_changes.filter(cup=cup).first(),
        "last_week": None if is_over else cups.cup_of(monday - 7 * DAY),
    }
    return render(request, "cup.html", context)


@page
def deal_page(request: HttpRequest, week: str, number: int) -> HttpResponse:
    wanted, player, now = query_of(request, CupQuery).page, player_of(request), timezone.now()
    monday, cup = cups.named_week(week, now)
    shown = next((each for each in cups.rounds_of(cup, player, now) if each.number == number), None)
    if shown is None:
        raise Refusal("not_found", f"A cup has {len(cups.LEVELS)} deals.")
    context = {"week": monday, "round": shown, "closes_at": cups.close_of(monday)}
    if not (shown.deal and shown.shows_results):
        return render(request, "cup_deal.html", context | {"is_over": now >= cups.close_of(monday)})
    tally, rows = cups.results_on(table_of(cup), shown.deal, wanted, player)
    pinned, paces = tally.you and rows and tally.you not in rows, paces_on(shown.deal)
    results = {
        "verdict": verdict_on(shown.game, paces),
        "paces": paces,
        "seed": shown.deal.seed if shown.deal.is_open(now) else None,
        "replays_open": shown.deal.is_open(now),
        "winning_score": Variant.ADDICTION.rules.winning_score,
        "tally": tally,
        "page": wanted,
        "standings": [tally.you, *rows] if pinned else rows,
        "pinned": pinned,
        "player": player,
        "you": tally.you,
    }
    return render(request, "cup_deal.html", context | results)


@page
def archive(request: HttpRequest) -> HttpResponse:
    number = query_of(request, CupQuery).page
    past, has_next = one_page(cups.past_cups(timezone.now()), number, _WEEKS_A_PAGE)
    tables = {date.fromisoformat(cup.code): table_of(cup) for cup in past}
    weeks = [(week, table.people, cups.podium_of(table)) for week, table in tables.items()]
    context = {"weeks": weeks, "page": number, "has_next": has_next}
    return render(request, "cup_archive.html", context)


@page
def ratings(request: HttpRequest) -> HttpResponse:
    number, player = query_of(request, CupQuery).page, player_of(request)
    rows, has_next = ratings_page(number, CupRating)
    you = standing_of(player, CupRating) if player else None
    context = {"rows": rows, "page": number, "has_next": has_next, "you": you, "marks": MARKS}
    return render(request, "cup_ratings.html", context)


@json_route("GET", refuses=["not_found"], waits=True)
def state(request: HttpRequest, query: CupQuery) -> Cup:
    """Get the deals and standings of a cup."""
    player, now = player_of(request), timezone.now()
    monday, cup = cups.named_week(query.week, now)
    table, rounds = table_of(cup), cups.rounds_of(cup, player, now)
    you = cups.standing_of(table, player, rounds)
    return Cup(
        week=monday,
        closes_at=cups.close_of(monday),
        status="open" if now < cups.close_of(monday) else "closed",
        deals=[CupDeal.of(each, you) for each in rounds],
        players=table.people,
        rows=[CupRow.of(row) for row in cups.page_of(table, query.page)],
        you=CupRow.of(you) if you else None,
        counted_at=table.counted_at or now,
    )


@json_route("POST", refuses=["not_found", "closed"], waits=True)
def play(request: HttpRequest, body: Entry) -> Created[State] | State:
    """Begin the asker's game on a deal of the cup.

    The answer is 200 if they have it already.
    """
    player = player_or_new_guest(request)
    NEW_GAMES.spend(player.pk)
    game, is_new = play_cup(player=player, number=body.deal, week=body.week)
    shown = state_of(game, player.pk, timezone.now())
    return Created(shown) if is_new else shown
