"""The quick way to store the common action: a legal step in a game that goes on.

Reading a game through the ORM costs ten times what the rest of a move does. So the step is applied
to the caller's copy, and stored by a statement that matches only if that copy was true and the
actor has the right. Whatever does not fit goes the plain way, through `attempts.commit`.
"""

from collections.abc import Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any, Final, NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from games.models.games import Action, ActionType, Game
from games.models.players import Player, Session
from games.refusal import Refusal
from games.services import referee
from games.services.attempts import Attempt

_STEPS: Final = (ActionType.MOVE, ActionType.UNDO, ActionType.RESHUFFLE)
#: All that a step changes in a game that goes on.
_CHANGED: Final = ("version", "board", "trail", "score", "moves", "reshuffles_left", "elapsed_ms")
_STEP_COLUMNS: Final = (*_CHANGED, "id", "player_id", "is_private", "session_key")

_game_values: Final = attrgetter(*_CHANGED, "id", "player_id", "player.is_private")

# Privacy is the one thing that can change without a new version and must not be missed for a move.
_UPDATE: Final = f"""
    UPDATE {Game._meta.db_table} AS game
    SET {", ".join(f"{name} = step.{name}" for name in _CHANGED)}
    FROM (
        SELECT {", ".join(f"column{n} AS {name}" for n, name in enumerate(_STEP_COLUMNS, 1))}
        FROM (VALUES {{rows}}) AS given
    ) AS step
    WHERE game.id = step.id AND game.version = step.version - 1 AND game.player_id = step.player_id
    AND step.is_private = (SELECT is_private FROM {Player._meta.db_table} WHERE id = step.player_id)
    AND (step.session_key IS NULL OR step.player_id = (
        SELECT player_id FROM {Session._meta.db_table}
        WHERE session_key = step.session_key AND expire_date > %s
    ))
"""
_INSERT: Final = f"""
    INSERT INTO {Action._meta.db_table} ("{'", "'.join(referee.Entry._fields)}") VALUES {{rows}}
"""


class Presumed(NamedTuple):
    """What an attempt leads to, if the copy that came with it is true."""

    game: Game
    entry: referee.Entry
    session_key: str | None


def presume(attempt: Attempt, now: datetime) -> Presumed | None:
    if attempt.known is None or attempt.intent.type not in _STEPS:
        return None
    game, actor = attempt.known.draft(), attempt.actor
    player_id, session_key = (game.player_id, actor) if isinstance(actor, str) else (actor, None)
    try:
        referee.admit(game, player_id, attempt.version, now)
        entry = referee.apply(game, attempt.intent, now)
    except Refusal:
        return None
    return None if game.is_finished else Presumed(game, entry, session_key)


def commit(steps: list[Presumed]) -> bool:
    """Store all of these steps in different games, or none if one was presumed wrongly."""
    # In the order in which `Game.objects.locked` takes its locks.
    steps = sorted(steps, key=attrgetter("game.id"))
    games = [(*_game_values(step.game), step.session_key) for step in steps]
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(*_with_rows(_UPDATE, games, now))
        if cursor.rowcount != len(steps):
            transaction.set_rollback(True)
            return False
        cursor.execute(*_with_rows(_INSERT, [step.entry for step in steps]))
    return True


def _with_rows(
    statement: str, rows: Sequence[tuple[Any, ...]], *rest: Any
) -> tuple[str, list[Any]]:
    """One statement for all rows: `executemany` would queue for the GIL again at each."""
    placeholders = f"({', '.join(['%s'] * len(rows[0]))})"
    values = [value for row in rows for value in row]
    return statement.format(rows=", ".join([placeholders] * len(rows))), [*values, *rest]
