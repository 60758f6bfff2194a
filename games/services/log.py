"""Storing actions, and with them the state that they led to. Callers hold the games' locks."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Final

from django.db import connection

from games.live.hub import announce
from games.models.games import Action, Game, Mode
from games.services import leaderboards, referee

#: All that a move, an undo or a reshuffle changes in a game that goes on.
_STEP_FIELDS: Final = (
    "version",
    "board",
    "trail",
    "score",
    "moves",
    "reshuffles_left",
    "elapsed_ms",
)


def record(game: Game, intent: referee.Intent, now: datetime) -> None:
    """Act on a player's behalf, within the caller's transaction."""
    store([(game, referee.apply(game, intent, now))])
    announce("game", game.id)


def store(changes: Sequence[tuple[Game, Action]]) -> None:
    """Store each action with its game as it left it. A game may come only once."""
    Action.objects.bulk_create(action for _, action in changes)
    steps = []
    for game, action in changes:
        if action.step and not game.is_finished:
            steps.append([*(getattr(game, name) for name in _STEP_FIELDS), game.id])
        else:
            _save(game)
    with connection.cursor() as cursor:
        cursor.executemany(_step_statement(), steps)


def _save(game: Game) -> None:
    game.save(force_update=True)
    if not game.is_finished:
        return
    if game.mode == Mode.CLASSIC:
        game.deal.save(update_fields=["opens_at"])
    leaderboards.record(game)


@cache
def _step_statement() -> str:
    """The one statement by hand: `bulk_update` costs more to compile than a move does in all."""
    assignments = ", ".join(f"{name} = %s" for name in _STEP_FIELDS)
    return f"UPDATE {Game._meta.db_table} SET {assignments} WHERE id = %s"
