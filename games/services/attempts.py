"""An attempt to act, and the one way in which it is judged and stored.

Reading a game costs ten times what the rest of a move does. So an attempt brings its caller's copy
of the game, and only a game whose copy proves to be out of date is read.
"""

from datetime import datetime
from typing import Final, NamedTuple

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from games.models.games import Game
from games.models.players import Player, Session
from games.refusal import Refusal, game_deleted
from games.selectors.games import games_by_id
from games.selectors.sessions import players_by_session
from games.services import log, referee
from games.services.rows import values

_GAMES, _PLAYERS, _SESSIONS = (model._meta.db_table for model in (Game, Player, Session))

# In the order of `Game.objects.locked`, which is the database's own and not Python's.
_LOCK: Final = f"SELECT 1 FROM {_GAMES} WHERE id = ANY(%s) ORDER BY id FOR NO KEY UPDATE"
# The columns are those of `_claims_of`. Privacy is among them because it changes with no new
# version, and a board that has been shown cannot be taken back.
_OUT_OF_DATE: Final = f"""
    SELECT column1 FROM ({{claims}}) AS claim WHERE NOT EXISTS (
        SELECT 1 FROM {_GAMES} AS game JOIN {_PLAYERS} AS player ON player.id = player_id
        WHERE (game.id, version, player_id, is_private) = (column1, column2, column3, column4)
    ) OR column5 IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM {_SESSIONS}
        WHERE session_key = column5 AND player_id = column3 AND expire_date > %s
    )
"""


class Attempt(NamedTuple):
    game_id: str
    version: int | None
    intent: referee.Intent
    #: The key of the session that acts, or the id of a player who has none, such as a bot.
    actor: str | int
    #: The game as the caller last heard of it. It is never trusted, but can spare a read.
    known: Game | None = None


class Verdict(NamedTuple):
    #: The game as it is stored now, unless it was not read.
    game: Game | None
    refusal: Refusal | None = None


def players_of(attempts: list[Attempt]) -> list[int | None]:
    """Who each attempt acts for. None if its session has ended."""
    actors = [attempt.actor for attempt in attempts]
    sessions = players_by_session([actor for actor in actors if isinstance(actor, str)])
    return [sessions.get(actor) if isinstance(actor, str) else actor for actor in actors]


@transaction.atomic
def commit(attempts: list[Attempt]) -> list[Verdict]:
    """Judge and store attempts on different games, against nothing but what the database holds."""
    if not attempts:
        return []
    with connection.cursor() as cursor:
        if cursor.db.features.has_select_for_update:  # SQLite's transaction has locked everything.
            cursor.execute(_LOCK, [[attempt.game_id for attempt in attempts]])
        verdicts, changes = _judge(cursor, attempts, timezone.now())
        log.store_all(cursor, changes)
    return verdicts


def _judge(
    cursor: CursorWrapper, attempts: list[Attempt], now: datetime
) -> tuple[list[Verdict], list[log.Change]]:
    facts, verdicts, changes = _learn(cursor, attempts, now), [], []
    for attempt in attempts:
        game, player_id = facts[attempt.game_id]
        try:
            if game is None:
                raise game_deleted()
            referee.admit(game, player_id, attempt.version, now)
            changes.append(log.change_to(game, attempt.intent, now))
            verdicts.append(Verdict(changes[-1].game))
        except Refusal as refusal:
            verdicts.append(Verdict(game, refusal))
    return verdicts, changes


def _learn(
    cursor: CursorWrapper, attempts: list[Attempt], now: datetime
) -> dict[str, tuple[Game | None, int | None]]:
    """Each game as it is stored, and the player that its attempt acts for."""
    out_of_date = _out_of_date(cursor, attempts, now)
    facts: dict[str, tuple[Game | None, int | None]] = {
        game_id: (known, known.player_id if isinstance(actor, str) else actor)
        for game_id, _, _, actor, known in attempts
        if known
    }
    if unsure := [attempt for attempt in attempts if attempt.game_id in out_of_date]:
        games = games_by_id(list(out_of_date))
        for attempt, player_id in zip(unsure, players_of(unsure), strict=True):
            facts[attempt.game_id] = games.get(attempt.game_id), player_id
    return facts


def _out_of_date(cursor: CursorWrapper, attempts: list[Attempt], now: datetime) -> set[str]:
    """The games that came with no true copy, or from no live session of that copy's player."""
    claims, parameters = values([_claims_of(attempt) for attempt in attempts])
    parameters.append(cursor.db.ops.adapt_datetimefield_value(now))
    cursor.execute(_OUT_OF_DATE.format(claims=claims), parameters)
    return {game_id for (game_id,) in cursor.fetchall()}


def _claims_of(attempt: Attempt) -> tuple[str, int, int, bool, str | None]:
    game, session_key = attempt.known, attempt.actor if isinstance(attempt.actor, str) else None
    if game is None:
        return attempt.game_id, -1, -1, False, session_key  # No game has this version.
    return attempt.game_id, game.version, game.player_id, game.player.is_private, session_key
