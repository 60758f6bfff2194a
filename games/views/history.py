"""A player's games and statistics: their own view, and the public one."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, Final, Literal, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import astuple

from games.memory import remembered
from games.models.games import Game, Status
from games.models.modes import Mode
from games.models.players import Player
from games.models.variants import Variant
from games.protocol.habits import HabitsQuery, HabitsState, habits_state
from games.protocol.states import States, state_of
from games.selectors import history
from games.selectors.contests import sealed_results
from games.selectors.dailies import runs_of
from games.selectors.habits import Habits, habits_of
from games.selectors.paging import PageNumber
from games.selectors.statistics import highest_score_of, statistics_of, trends_of, usual_variant
from games.services.debriefs import catch_up
from games.templatetags.results import duration
from games.views.routes import json_route, page, query_of
from games.views.visitors import player_of

_IN_HAND_SHOWN: Final = 6
_NOTES: Final[dict[str | None, str]] = {"held": "being checked"}


class Selection(Struct):
    page: PageNumber = 1
    mode: Mode | None = None
    result: Status | None = None
    variant: Variant | None = None
    #: The games that statistics are made of.
    games: Literal["counted", "all"] = "counted"


class Row(NamedTuple):
    """A line of the table, as text: formatting fifty of them is slow in a template."""

    id: str
    instant: str
    date: str
    mode: str
    mode_url: str | None
    #: Why it is not ranked, where the page does not say so already.
    note: str | None
    status: str
    score: str
    moves: str
    time: str
    reshuffles: str


@page
def own(request: HttpRequest) -> HttpResponse:
    selection, player = query_of(request, Selection), player_of(request)
    if player is None:
        return render(request, "history.html")
    in_hand = list(history.games_in_hand(player).whole()[: _IN_HAND_SHOWN + 1])
    context = {"in_hand": in_hand[:_IN_HAND_SHOWN], "more_in_hand": in_hand[_IN_HAND_SHOWN:]}
    record = _record(player, selection)
    record["habits"] = habits_state(habits_of(player, record["variant"], timezone.now()))
    return render(request, "history.html", {"own": True, **context, **record})


@page
def profile(request: HttpRequest, name: str) -> HttpResponse:
    selection = query_of(request, Selection)
    viewer = player_of(request)
    player = history.profile_owner(name, viewer.pk if viewer else None)
    if player is None:
        return render(request, "profile_missing.html", status=404)
    if selection.result == Status.PLAYING:  # Games in hand are not listed for others.
        selection.result = None
    sealed = () if player == viewer else sealed_results(player, timezone.now())
    return render(request, "profile.html", {"viewer": viewer, **_record(player, selection, sealed)})


@json_route("GET")
def rows(request: HttpRequest, query: Selection) -> States:
    """List the asker's finished games, newest first."""
    player, now = player_of(request), timezone.now()
    games = _select(player, query).games if player else []
    return States([state_of(game, game.player_id, now) for game in games])


@json_route("GET", waits=True)
def habits(request: HttpRequest, query: HabitsQuery) -> HabitsState:
    """Find what the asker has to work on.

    It first searches those of their latest games that need it.
    """
    player = player_of(request)
    if player is None:
        return habits_state(Habits([], []))
    variant = query.variant or usual_variant(player)
    catch_up(player, variant)
    return habits_state(habits_of(player, variant, timezone.now()))


def _select(player: Player, selection: Selection, without: Collection[str] = ()) -> history.Page:
    games = history.filtered_games(player, selection.mode, selection.result, selection.variant)
    return history.page_of(games.exclude(id__in=without), selection.page)


def _record(player: Player, selection: Selection, without: Collection[str] = ()) -> dict[str, Any]:
    now, results = timezone.now(), history.results_stamp(player)
    shown = results, *without
    statistics = remembered(
        ("statistics", shown, selection.variant, selection.games),
        lambda: _statistics(player, selection, without),
    )
    # The clock of a game in hand runs.
    listed = shown, astuple(selection), now if selection.result == Status.PLAYING else None
    runs = remembered(("runs", (results, history.hand_stamp(player))), lambda: runs_of(player))
    return {
        "player": player,
        "variants": list(Variant),
        "streak": runs.on(now.date()),
        "selection": selection,
        "modes": Mode.choices,
        "results": [choice for choice in Status.choices if choice[0] != Status.PLAYING],
        "listed": listed,
        **statistics,
        **remembered(("list", listed), lambda: _list(player, selection, without, now)),
    }


def _statistics(player: Player, selection: Selection, without: Collection[str]) -> dict[str, Any]:
    variant = selection.variant or usual_variant(player)
    of_all = selection.games == "all"
    statistics = statistics_of(player, variant, without, of_all=of_all)
    leaves_some_out = statistics.counted < statistics.played
    return {
        "variant": variant,
        "statistics": statistics,
        "highest_score": highest_score_of(player, variant, without) if leaves_some_out else None,
        "trends": trends_of(player, variant, without, of_all=of_all),
    }


def _list(
    player: Player, selection: Selection, without: Collection[str], now: datetime
) -> dict[str, Any]:
    games, has_next = _select(player, selection, without)
    return {
        "rows": [_row(game, now) for game in games],
        "has_next": has_next,
        "is_empty": not games and selection == Selection(),
    }


def _row(game: Game, now: datetime) -> Row:
    unranked, at = game.unranked(now), game.ended_at or game.started_at
    return Row(
        id=game.id,
        instant=at.isoformat(timespec="seconds"),
        date=f"{at.day} {at:%b %Y, %H:%M}",
        mode=_kind_of(game),
        mode_url=game.event_url,
        note=None if unranked in ("practice", "guest") else _NOTES.get(unranked, unranked),
        status=game.status,
        score=str(game.score),
        moves=str(game.moves),
        time=duration(game.clock_ms(now)),
        reshuffles=str(game.reshuffles_used),
    )


def _kind_of(game: Game) -> str:
    """Such as "Classic" or "Mini race"."""
    if game.variant == Variant.ADDICTION:
        return Mode(game.mode).label
    return f"{Variant(game.variant).label} {game.mode}"
