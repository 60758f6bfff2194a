"""Storing actions, and with each the state that it led to. Callers hold the games' locks."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from datetime import datetime
from functools import cache
from operator import attrgetter
from typing import Any, Final, NamedTuple

from django.db import connection, models
from django.db.backends.utils import CursorWrapper

from games.feeds import Feeds
from games.live.hub import announce
from games.models.challenges import Challenge
from games.models.games import Action, Game
from games.models.modes import Opens, Ranking
from games.services import leaderboards, referee
from games.services.rows import values

_FIELDS: Final[dict[str, Any]] = {
    field.attname: field for field in Game._meta.concrete_fields if not field.primary_key
}
#: These change only with the version. Always writing them lets all moves share one statement.
_WITH_EVERY_ACTION: Final = {"version", "elapsed_ms", "board", "trail", "score", "moves"}
#: Drivers take other values as they are, and adapting one costs more than storing it.
_ADAPTED: Final = {
    name
    for name, field in _FIELDS.items()
    if isinstance(field, models.DateField | models.JSONField)
}
_INSERT: Final = f"""INSERT INTO {Action._meta.db_table} ("{'", "'.join(referee.Entry._fields)}")"""


class Change(NamedTuple):
    """A new line of a game's log, and the game that it leads to."""

    game: Game
    entry: referee.Entry
    #: The columns to write.
    columns: tuple[str, ...] = tuple(_FIELDS)


def change_to(game: Game, intent: referee.Intent, now: datetime) -> Change:
    """What an action would do. It works on a draft, so a failed commit leaves no trace."""
    draft = game.draft()
    entry = referee.apply(draft, intent, now)
    before, after = vars(game), vars(draft)
    columns = [n for n in _FIELDS if n in _WITH_EVERY_ACTION or after[n] != before[n]]
    return Change(draft, entry, tuple(columns))


def record(game: Game, intent: referee.Intent, now: datetime) -> None:
    """Act on a player's behalf, and tell the game's watchers."""
    store(game, referee.apply(game, intent, now))
    announce(Feeds.GAME, game.id)


def store(game: Game, entry: referee.Entry) -> None:
    with connection.cursor() as cursor:
        store_all(cursor, [Change(game, entry)])


def store_all(cursor: CursorWrapper, changes: Sequence[Change]) -> None:
    """Of different games. The ORM would cost ten times what the rest of a move does."""
    if not changes:
        return
    alike = defaultdict(list)
    for change in changes:
        alike[change.columns].append(change.game)
    entries, parameters = values([change.entry for change in changes])
    cursor.execute(f"{_INSERT} {entries}", parameters)
    for columns, games in alike.items():
        _update(cursor, games, columns)
    for change in changes:
        if change.game.is_finished:
            _conclude(change.game)


def _update(cursor: CursorWrapper, games: list[Game], columns: tuple[str, ...]) -> None:
    table: list[Sequence[Any]] = list(map(attrgetter("id", *columns), games))
    if not _ADAPTED.isdisjoint(columns):
        table = [_adapted(row, ("id", *columns), cursor) for row in table]
    rows, parameters = values(table)
    cursor.execute(
        f"UPDATE {Game._meta.db_table} AS game SET {_assignments(columns)} "
        f"FROM ({rows}) AS new WHERE game.id = new.column1",
        parameters,
    )


def _adapted(row: Sequence[Any], columns: Sequence[str], cursor: CursorWrapper) -> list[Any]:
    return [
        _FIELDS[name].get_db_prep_save(value, cursor.db) if name in _ADAPTED else value
        for name, value in zip(columns, row, strict=True)
    ]


@cache
def _assignments(columns: tuple[str, ...]) -> str:
    # PostgreSQL takes a column of NULLs for text. SQLite would cast a time to its year.
    casts = connection.features.requires_casted_case_in_updates
    return ", ".join(
        f'"{name}" = new.column{n}' + (f"::{_FIELDS[name].db_type(connection)}" if casts else "")
        for n, name in enumerate(columns, start=2)
    )


def _conclude(game: Game) -> None:
    if game.terms.opens is Opens.AS_GAME_ENDS:
        game.deal = copy(game.deal)  # Sockets share the old one, which is secret until the commit.
        game.deal.opens_at = game.ended_at
        game.deal.save(update_fields=["opens_at"])
    if game.terms.ranks_on is Ranking.CHALLENGE:  # Closing it here would lock in the wrong order.
        Challenge.objects.filter(pk=game.deal.contest_id).update(is_stirred=True)
    leaderboards.record(game)
