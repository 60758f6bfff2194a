"""The analysis board, and the route that marks its moves."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from msgspec import to_builtins

from games.engine.variants import variant_name
from games.models.variants import Variant
from games.protocol.analysis import (
    Analysis,
    AnalysisQuery,
    AnalysisRequest,
    Opening,
    opening_of_game,
    opening_of_seed,
)
from games.protocol.steps import position_after, read_seed, read_steps
from games.refusal import Refusal
from games.selectors.games import get_game
from games.services.analysis import lines_from
from games.views.costs import pay_to_read
from games.views.errors import for_a_page
from games.views.routes import json_route, page, query_of
from games.views.visitors import player_or_new_guest, viewer_id


@json_route("POST", waits=True)
def marks(request: HttpRequest, body: AnalysisRequest) -> Analysis:
    """Mark each legal move of a position, best first."""
    seed, steps = read_seed(body.seed), read_steps(body.steps)
    board = position_after(seed, steps, body.variant.rules).board
    return Analysis.of(board, lines_from(board, player_or_new_guest(request).pk))


@page
def analysis_page(request: HttpRequest) -> HttpResponse:
    """Only its script asks for searches, so a crawler that follows links starts none."""
    try:
        opening = _opening(request)
    except Refusal as refusal:
        if refusal.reason != "malformed":
            raise
        return _ask_for_a_deal(request, refusal)
    if opening is None:
        return _ask_for_a_deal(request)
    context = {"opening": to_builtins(opening), "variant": Variant(opening.variant)}
    return render(request, "analysis.html", context)


def _opening(request: HttpRequest) -> Opening | None:
    query = query_of(request, AnalysisQuery)
    if query.game is not None:
        pay_to_read(request, game := get_game(query.game))
        return opening_of_game(game, query, viewer_id(request), timezone.now())
    return None if query.seed is None else opening_of_seed(query)


def _ask_for_a_deal(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    context = {
        "variants": Variant,
        "chosen": variant_name(request.GET.get("variant", "")),
        "why": refusal and for_a_page(refusal),
    }
    return render(request, "analysis_start.html", context, status=400 if refusal else 200)
