"""The review of a finished game, as a page and as JSON."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from msgspec import to_builtins

from games.models.games import Game
from games.protocol.debriefs import Debriefing, check_has_moments, debriefing_of
from games.protocol.reviews import Review, check_reviewable, review_of
from games.refusal import Refusal
from games.selectors.games import get_game
from games.selectors.reviews import Findings, Progress, findings_of
from games.services import reviews
from games.services.debriefs import debriefed
from games.views.contracts import Accepted
from games.views.costs import pay_to_read
from games.views.routes import json_route, page
from games.views.visitors import address_of, viewer_id


@json_route("GET", refuses=["hidden", "busy"])
def review(request: HttpRequest, game_id: str) -> Review | Accepted[Progress]:
    """Get the review of a finished game.

    While it is worked out, the answer is 202 with the progress. Ask again.
    """
    game = get_game(game_id)
    check_reviewable(game, timezone.now())
    # A program that has had this review once need not expect a 202 again.
    waits = "respond-async" not in request.headers.get("Prefer", "")
    findings = reviews.advance(game, asker=_asker(request), wait_if_stored=waits)
    if isinstance(findings, Progress):
        return Accepted(findings)
    try:
        return _whole(request, game, findings)
    except Refusal as refusal:
        if refusal.reason not in ("waiting", "busy"):
            raise
        # Only the moments are missing. A poller knows one form of "not yet".
        done = len(findings.rounds) + 1
        return Accepted(Progress(done, done + 1))


@json_route("GET", refuses=["hidden"], waits=True)
def moments(request: HttpRequest, game_id: str) -> Debriefing:
    """Get the quick part of a review."""
    game = get_game(game_id)
    check_has_moments(game, viewer_id(request), timezone.now())
    return _quick(request, game)


@page
def review_page(request: HttpRequest, game_id: str) -> HttpResponse:
    """Only its script asks for the long searches, so a crawler that follows links starts none."""
    game, now = get_game(game_id), timezone.now()
    check_has_moments(game, viewer_id(request), now)
    is_open = game.deal.is_open(now)
    findings = findings_of(game) if is_open else None
    if isinstance(findings, Findings):
        review: Review | Debriefing = _whole(request, game, findings)
    else:
        review = _quick(request, game)
    context = {
        "game": game,
        "yours": viewer_id(request) == game.player_id,
        "is_open": is_open,
        "is_whole": isinstance(review, Review),
        "review": review,
        "data": to_builtins(review),
    }
    return render(request, "review.html", context)


def _quick(request: HttpRequest, game: Game) -> Debriefing:
    pay_to_read(request, game)
    rounds = debriefed(game, asker=_asker(request))
    return debriefing_of(game, rounds, viewer_id(request), timezone.now())


def _whole(request: HttpRequest, game: Game, findings: Findings) -> Review:
    pay_to_read(request, game)
    rounds = debriefed(game, asker=_asker(request))
    return review_of(game, findings, rounds, yours=viewer_id(request) == game.player_id)


def _asker(request: HttpRequest) -> int | str:
    return viewer_id(request) or address_of(request)
