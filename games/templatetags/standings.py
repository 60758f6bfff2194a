"""How a result is shown beside others, and shared."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from games.engine.board import runs
from games.engine.variants import ADDICTION
from games.models.games import Game, Status
from games.models.pace import Pace
from games.templatetags.results import duration

register = template.Library()

#: The spread is drawn one unit wide for each score, and this high.
_HEIGHT: Final = 100
_MIDDLE: Final = ADDICTION.winning_score // 2


class Bar(NamedTuple):
    score: int
    players: int
    height: int


class Mark(NamedTuple):
    """A pace-setter's place. Each has a height of its own, so that no two names collide."""

    score: int
    name: str
    y: int
    is_right: bool


@register.filter
def thousands(number: int) -> str:
    """`intcomma` asks the locale each time, which shows in a list of fifty."""
    return f"{number:,}"


@register.filter
def tenths(ms: int) -> int:
    return ms // 100 % 10


@register.filter
def across(score: int) -> str:
    """Where the middle of a score's bar is in the spread."""
    return f"{(score + 0.5) / (ADDICTION.winning_score + 1):.1%}"


@register.inclusion_tag("daily/spread.html")
def spread(
    players_by_score: dict[int, int],
    game: Game | None,
    is_ranked: object,
    paces: Sequence[Pace] = (),
) -> dict[str, Any]:
    """A histogram of a daily's scores, with the places in it of a finished game and of the bots."""
    own = game.score if game and game.is_finished else None
    tallest = max(players_by_score.values(), default=1)
    total = sum(players_by_score.values())
    others = total - bool(is_ranked)
    beaten = sum(players for score, players in players_by_score.items() if score < (own or 0))
    return {
        "bars": [
            Bar(score, players, max(2, _HEIGHT * players // tallest))
            for score, players in sorted(players_by_score.items())
        ],
        "ticks": range(0, ADDICTION.winning_score + 1, ADDICTION.full_row),
        "total": total,
        "winners": players_by_score.get(ADDICTION.winning_score, 0),
        "own": own,
        "marks": [
            Mark(pace.game.score, pace.name, 34 + 20 * n, pace.game.score > _MIDDLE)
            for n, pace in enumerate(paces)
        ],
        "others": others,
        "beaten": beaten,
    }


@register.filter
def rows(game: Game) -> list[int]:
    return runs(game.play.board)


@register.filter
def outcome(game: Game) -> str:
    """Such as "Won" or "Stuck at 31/48"."""
    label = Status(game.status).label
    return (
        label
        if game.status == Status.WON
        else f"{label} at {game.score}/{game.rules.winning_score}"
    )


@register.simple_tag
def share_text(request: HttpRequest, game: Game) -> str:
    """A daily's result in counters alone, so that it spoils nothing."""
    moves = f"{game.moves} move{pluralize(game.moves)}"
    return "\n".join(
        [
            f"{settings.SITE_NAME} daily {game.deal.day}",
            f"{outcome(game)} · {moves} · {duration(game.elapsed_ms)}",
            *("▰" * placed + "▱" * (game.rules.full_row - placed) for placed in rows(game)),
            request.build_absolute_uri("/daily/"),
        ]
    )
