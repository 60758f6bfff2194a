"""The table, and the routes that start and describe games."""

from functools import partial
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from msgspec import to_builtins

from games.limits import NEW_GAMES
from games.models.deals import Deal, secret_seed
from games.models.games import MILLISECOND, Game
from games.models.modes import Ranking
from games.models.players import Player
from games.models.variants import Variant
from games.protocol.incoming import NewGame, VariantQuery
from games.protocol.pace import verdict_on
from games.protocol.replays import Replay, replay_of
from games.protocol.states import InHand, State, state_of
from games.refusal import Refusal, not_your_game
from games.selectors.games import classic_in_hand, get_game
from games.selectors.pace import paces_on
from games.selectors.summary import Summary, summary_of
from games.selectors.today import today_of
from games.services import daily, dealing, stock
from games.templatetags.standings import share_text
from games.views.choices import CHOICES
from games.views.contracts import Created
from games.views.costs import pay_to_copy, pay_to_read
from games.views.inbox import latest_unread
from games.views.routes import json_route, page, query_of
from games.views.visitors import player_of, player_or_new_guest, viewer_id

_OFFERS: Final = {"variants": to_builtins(CHOICES), "levels": list(Deal.Difficulty)}


@page
def home(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    variant = query_of(request, VariantQuery).variant
    now = timezone.now()
    today = today_of(player, now, resumes="seed" not in request.GET)
    context = {
        "state": None,
        "chosen": variant,
        # A link to a seed deals the same to everyone, whichever variant they last chose.
        "asked": variant if {"variant", "seed"} & request.GET.keys() else None,
        "today": today,
        "news": player and latest_unread(player),
        "lasts_ms": (today.ends_at - now) // MILLISECOND,
    }
    return render(request, "play.html", _OFFERS | context)


@page
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_game(game_id)
    state = state_of(game, viewer_id(request), timezone.now())
    context = {"state": to_builtins(state), "winning_score": game.rules.winning_score}
    return render(request, "play.html", _OFFERS | context)


@json_route(
    "POST", refuses=["not_found", "hidden", "not_yours", "stale", "finished", "illegal"], waits=True
)
def create(request: HttpRequest, body: NewGame) -> Created[State] | State:
    """Start a game.

    A classic game gives up those in hand, or only those that `replaces` names. The answer is 200
    for a daily that the asker has already.
    """
    player = player_or_new_guest(request)
    NEW_GAMES.spend(player.pk)
    if body.mode == "daily":
        game, is_new = daily.start_daily(player=player)
    else:
        game, is_new = _start(request, player, body), True
    shown = state_of(game, player.pk, timezone.now())
    return Created(shown) if is_new else shown


def _start(request: HttpRequest, player: Player, wanted: NewGame) -> Game:
    if wanted.retry is not None:
        return _retry(request, player, get_game(wanted.retry), wanted)
    variant = wanted.variant or Variant.ADDICTION
    if wanted.mode == "classic":
        return dealing.start_classic(player=player, replaces=wanted.replaces, variant=variant)
    if wanted.day is not None:
        return daily.practise_daily(player=player, day=wanted.day, variant=variant)
    if wanted.difficulty is not None:
        return stock.start_winnable(player=player, difficulty=wanted.difficulty, variant=variant)
    seed = secret_seed() if wanted.seed is None else wanted.seed
    return dealing.start_typed(player=player, typed_seed=seed, variant=variant, steps=wanted.steps)


def _retry(request: HttpRequest, player: Player, original: Game, wanted: NewGame) -> Game:
    until = wanted.from_version or 0
    pay_to_copy(request, original, until)
    start = (
        dealing.start_retry
        if wanted.replaces is None
        else partial(dealing.restart, replaces=wanted.replaces)
    )
    return start(player=player, original=original, from_version=until, variant=wanted.variant)


@json_route("GET")
def in_hand(request: HttpRequest) -> InHand:
    """Get the asker's unfinished classic game, of any variant."""
    player = player_of(request)
    game = classic_in_hand(player) if player else None
    return InHand(state_of(game, game.player_id, timezone.now()) if game else None)


@json_route("GET")
def state(request: HttpRequest, game_id: str) -> State:
    """Get a game's state."""
    return state_of(get_game(game_id), viewer_id(request), timezone.now())


@json_route("GET", refuses=["hidden"])
def replay(request: HttpRequest, game_id: str) -> Replay:
    """Get a game's deal and log.

    It is hidden while the game is paused, and from others until it has ended and its deal is open.
    """
    pay_to_read(request, game := get_game(game_id))
    return replay_of(game, viewer_id(request), timezone.now())


@json_route("GET", refuses=["not_yours", "hidden"])
def summary(request: HttpRequest, game_id: str) -> Summary:
    """Set the asker's finished game beside their others."""
    game = get_game(game_id)
    if game.player_id != viewer_id(request):
        raise not_your_game()
    if not game.is_finished:
        raise Refusal("hidden", "A game has a summary once it has ended.")
    summary = summary_of(game)
    summary.pace = verdict_on(game, paces_on(game.deal))
    if game.terms.ranks_on == Ranking.DAILY:
        summary.share = share_text(request, game)
    return summary
