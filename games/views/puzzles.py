"""The puzzles' page, and the routes that give a puzzle and judge an attempt."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from msgspec import Struct

from games.engine.variants import ADDICTION
from games.limits import PUZZLES
from games.models.players import Player
from games.models.puzzles import Mistake, Puzzle
from games.protocol.puzzles import (
    Attempt,
    Judgement,
    NoneDue,
    Posed,
    Wanted,
    judgement,
    none_due,
    posed,
    read_line,
    solves,
)
from games.protocol.themes import TOPICS
from games.selectors.puzzles import get_task, mistakes_due
from games.selectors.statistics import usual_variant
from games.services.debriefs import catch_up
from games.services.puzzles import attempts, mistakes, serving
from games.solver.reasons import Theme
from games.views.routes import json_route, page, query_of
from games.views.visitors import player_of, player_or_new_guest


class Choice(Struct):
    theme: Theme | None = None


@page
def puzzles_page(request: HttpRequest, mode: str = "rated") -> HttpResponse:
    """Only its script asks for a puzzle, so a crawler or a link's preview uses none up."""
    theme = query_of(request, Choice).theme if mode == "rated" else None
    topic = TOPICS[theme].name if theme else None
    wanted = {"mode": mode, "theme": theme, "topic": topic, "rules": ADDICTION._asdict()}
    context = {**wanted, "wanted": wanted, "topics": TOPICS.values()}
    return render(request, "puzzles.html", context)


@json_route("POST", refuses=["stale"], waits=True)
def next_puzzle(request: HttpRequest, body: Wanted) -> Posed | NoneDue:
    """Get a puzzle to solve."""
    player = player_or_new_guest(request)
    PUZZLES.spend(player.pk)
    task, now = _next(body, player), timezone.now()
    return posed(task, player, now) if task else none_due(player, now)


@json_route("POST", refuses=["stale"])
def attempt(request: HttpRequest, puzzle_id: str, body: Attempt) -> Judgement:
    """Judge a line of moves for a puzzle.

    An empty line gives up. One that cannot be played is refused, and is no attempt.
    """
    now = timezone.now()
    task = get_task(puzzle_id, player_of(request), now)
    line = read_line(task, body.line)
    player, solved, change = player_or_new_guest(request), solves(task, line), None
    PUZZLES.spend(player.pk)
    if isinstance(task, Mistake):
        mistakes.record(task, now, solved=solved)
    else:
        change = attempts.record(player, task, line, solved=solved)
    return judgement(task, line, change, player, now)


def _next(wanted: Wanted, player: Player) -> Puzzle | Mistake | None:
    match wanted.mode:
        case "daily":
            return serving.todays(player)
        case "run":
            return serving.next_of_run(player)
        case "mistakes":
            return _next_mistake(player)
    return serving.next_rated(player, wanted.theme, resume=wanted.resume)


def _next_mistake(player: Player) -> Mistake | None:
    """A game's mistakes are known once it has been looked through, as for its review."""
    due = mistakes_due(player, timezone.now())
    if not due.exists():
        catch_up(player, usual_variant(player))
    return due.first()
