"""A player's games as a download, made a few games at a time."""

import csv
import io
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import Final

from msgspec import Struct, json, to_builtins

from games.models.games import Action, Game
from games.models.players import Player
from games.models.variants import Variant
from games.protocol.belongings import Belongings, belongings_of
from games.protocol.replays import ReplayedAction
from games.selectors.history import finished_games, games_in_hand

_GAMES_AT_ONCE: Final = 50
_ACTIONS_AT_ONCE: Final = 5000
_FORMULA_SIGNS: Final = ("=", "+", "-", "@")


class Record(Struct):
    id: str
    player: str
    mode: str
    status: str
    day: date | None
    race: str | None
    started_at: datetime
    ended_at: datetime | None
    score: int
    moves: int
    elapsed_ms: int
    reshuffles_used: int
    unranked: str | None
    commitment: str
    #: Null until the deal opens, and so are the actions.
    seed: str | None
    actions: list[ReplayedAction] | None = None
    variant: str = Variant.ADDICTION.value


class Export(Belongings):
    """What `as_json` writes. Only `player` and `games` are there when they are empty."""

    player: str
    games: list[Record]


_COLUMNS: Final = [name for name in Record.__struct_fields__ if name != "actions"]


def as_json(player: Player, now: datetime) -> Iterator[bytes]:
    yield b'{"player":%b,"games":[' % json.encode(player.name)
    separator = b"\n"
    for records in _batches(player, now):
        _add_actions([record for record in records if record.seed is not None])
        yield separator + b",\n".join(map(json.encode, records))
        separator = b",\n"
    yield b"\n]"
    for name, part in belongings_of(player, now).items():
        if part:
            yield b",%b:%b" % (json.encode(name), json.encode(part))
    yield b"}\n"


def as_csv(player: Player, now: datetime) -> Iterator[bytes]:
    yield _lines([_COLUMNS]).encode("utf-8-sig")  # Without its mark, Excel misreads UTF-8.
    for records in _batches(player, now):
        rows = ([_cell(row[name]) for name in _COLUMNS] for row in to_builtins(records))
        yield _lines(rows).encode()


def _batches(player: Player, now: datetime) -> Iterator[list[Record]]:
    # Ids first, rather than a cursor that would keep a transaction open for a whole download.
    listed = (games_in_hand(player), finished_games(player))
    lengths = dict(row for games in listed for row in games.values_list("id", "version"))
    for batch in _in_portions(lengths):
        if games := Game.objects.whole().in_bulk(batch):
            yield [_record(games[id], now) for id in batch if id in games]


def _in_portions(lengths: dict[str, int]) -> Iterator[list[str]]:
    batch: list[str] = []
    actions = 0
    for game_id, length in lengths.items():
        batch.append(game_id)
        actions += length
        if len(batch) == _GAMES_AT_ONCE or actions >= _ACTIONS_AT_ONCE:
            yield batch
            batch, actions = [], 0
    yield batch


def _record(game: Game, now: datetime) -> Record:
    return Record(
        id=game.id,
        player=game.player.name,
        mode=game.mode,
        status=game.status,
        day=game.deal.day,
        race=game.race_id,
        started_at=game.started_at,
        ended_at=game.ended_at,
        score=game.score,
        moves=game.moves,
        elapsed_ms=game.clock_ms(now),
        reshuffles_used=game.reshuffles_used,
        unranked=game.unranked(now),
        commitment=game.deal.commitment,
        seed=game.deal.seed if game.deal.is_open(now) else None,
        variant=game.variant,
    )


def _add_actions(records: list[Record]) -> None:
    logs = defaultdict(list)
    actions = Action.objects.filter(game__in=[record.id for record in records])
    rows = actions.order_by("game_id", "number").values_list("game", "type", "card", "to", "at_ms")
    for game_id, kind, card, to, at_ms in rows:
        logs[game_id].append(ReplayedAction(kind, card or None, to, at_ms))
    for record in records:
        record.actions = logs[record.id]


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a name or a seed as a formula."""
    if isinstance(value, str) and unicodedata.normalize("NFKC", value).startswith(_FORMULA_SIGNS):
        return f"'{value}"
    return value


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()
