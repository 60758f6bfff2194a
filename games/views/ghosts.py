"""Racing the recorded run of a finished game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from msgspec import to_builtins

from games.protocol.replays import replay_of
from games.protocol.states import state_of
from games.refusal import Refusal
from games.selectors.ghosts import GhostResult, get_ghost, result_against, runs_against
from games.selectors.placings import result_of
from games.views.costs import pay_to_read
from games.views.routes import json_route, page
from games.views.visitors import viewer_id


@page
def race(request: HttpRequest, ghost_id: str, game_id: str | None = None) -> HttpResponse:
    now, viewer = timezone.now(), viewer_id(request)
    ghost = get_ghost(ghost_id, now)
    runs = runs_against(ghost, viewer)
    run = runs.filter(id=game_id).first() if game_id else None
    if game_id and run is None:  # A shared link: whoever follows it gets a race of their own.
        return redirect("ghost", ghost.id)
    pay_to_read(request, ghost)
    data = {
        "ghost": state_of(ghost, viewer, now),
        "replay": replay_of(ghost, viewer, now),
        "state": run and state_of(run, viewer, now),
    }
    waiting = None if run else runs.in_hand().played().order_by("-started_at").first()
    context = {
        "ghost": ghost,
        "to_beat": result_of(ghost),
        "run": run,
        "waiting": waiting,
        "data": to_builtins(data),
    }
    return render(request, "ghost.html", context)


@json_route("GET", refuses=["hidden"])
def result(request: HttpRequest, ghost_id: str, game_id: str) -> GhostResult:
    """Compare the asker's finished practice game with a ghost."""
    ghost = get_ghost(ghost_id, timezone.now())
    run = runs_against(ghost, viewer_id(request)).filter(id=game_id).first()
    if run is None:
        raise Refusal("not_found", "You have no such practice game on this ghost’s deal.")
    pay_to_read(request, ghost, run)
    return result_against(ghost, run)
