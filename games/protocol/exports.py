"""A player's games as a download, made a few games at a time."""

import csv
import io
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from itertools import chain
from typing import Final

from django.db.models import F
from msgspec import Struct, json, to_builtins

from games.models.cups import CupRating
from games.models.games import Action, Game
from games.models.players import Player
from games.models.ratings import Rating
from games.models.tokens import Token
from games.models.variants import Variant
from games.protocol.challenges import ChallengeState, challenge_state
from games.protocol.replays import ReplayedAction
from games.selectors.challenges import challenges_of, fields_of
from games.selectors.history import finished_games, games_in_hand
from games.selectors.paging import in_batches
from games.selectors.puzzles import mistakes_of, puzzler_of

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


_COLUMNS: Final = [name for name in Record.__struct_fields__ if name != "actions"]


def as_json(player: Player, now: datetime) -> Iterator[bytes]:
    yield b'{"player":%b,"games":[' % json.encode(player.name)
    separator = b"\n"
    for records in _batches(player, now):
        _add_actions([record for record in records if record.seed is not None])
        yield separator + b",\n".join(map(json.encode, records))
        separator = b",\n"
    yield b"\n]"
    for name, part in _other_parts(player, now):
        if part:
            yield b",%b:%b" % (json.encode(name), json.encode(part))
    yield b"}\n"


def as_csv(player: Player, now: datetime) -> Iterator[bytes]:
    yield _lines([_COLUMNS]).encode("utf-8-sig")  # Without its mark, Excel misreads UTF-8.
    for records in _batches(player, now):
        rows = ([_cell(row[name]) for name in _COLUMNS] for row in to_builtins(records))
        yield _lines(rows).encode()


def _other_parts(player: Player, now: datetime) -> Iterator[tuple[str, object]]:
    if rating := Rating.objects.filter(player=player).values("points", "races").first():
        changes = player.rating_changes.order_by("id").values("race", "before", "after", "ended_at")
        yield "rating", {**rating, "changes": list(changes)}
    if cup_rating := CupRating.objects.filter(player=player).values("points", "played").first():
        weeks = player.cup_rating_changes.order_by("cup").values("cup", "before", "after")
        yield "cup_rating", {**cup_rating, "changes": list(weeks)}
    yield "lessons", list(player.finished_lessons.order_by("at", "lesson").values("lesson", "at"))
    yield "puzzles", _puzzles(player, now)
    yield "challenges", _challenges(player, now)
    yield "blocked", list(player.blocks.order_by("pk").values_list("blocked__name", flat=True))
    yield "groups", list(player.memberships.values("joined_at", "left_at", name=F("group__name")))
    yield "inbox", list(player.news.order_by("at", "pk").values("kind", "subject", "at", "is_read"))
    yield "tokens", list(Token.objects.of(player).values("name", "made_at", "used_on"))
    yield "bot", player.is_bot_account
    yield "settings", player.user and player.user.settings


def _challenges(player: Player, now: datetime) -> list[ChallengeState]:
    fields = chain.from_iterable(map(fields_of, in_batches(challenges_of(player), _GAMES_AT_ONCE)))
    return [challenge_state(field, player.pk, now) for field in fields]


def _puzzles(player: Player, now: datetime) -> dict[str, object] | None:
    fields = ("puzzle", "seen_at", "tried_at", "line", "solved", "rating", "rating_change")
    seen = list(player.encounters.order_by("seen_at").values(*fields))
    mistakes = list(mistakes_of(player, now).values("game", "board", "goal", "moves", "due_at"))
    if not seen and not mistakes:
        return None
    puzzler = puzzler_of(player)
    standing = {"rating": puzzler.points, "best_run": puzzler.best_run}
    return {**standing, "seen": seen, "mistakes": mistakes}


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
