"""All that is shown of races, for many at once. This is read after every move of a race."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple
from uuid import UUID

from django.db.models import F

from games.engine.board import parse_board, runs
from games.engine.variants import ADDICTION, ROWS, VARIANTS
from games.feeds import Feeds
from games.models.presence import Socket
from games.models.races import Entrant, Kind, Phase, Race
from games.selectors.ratings import rating_changes


class Progress(NamedTuple):
    """A game's counters. Its cards stay behind."""

    rows: tuple[int, ...] = (0,) * ROWS
    game: str | None = None
    status: str = "waiting"
    moves: int = 0
    reshuffles_left: int = ADDICTION.reshuffles
    held: bool = False


class Seat(NamedTuple):
    progress: Progress
    id: int
    seat: int
    player_id: int
    name: str
    is_private: bool
    is_host: bool
    strength: str
    link: str
    reached_ms: int | None
    rank: int | None


_SEAT_COLUMNS: Final = (
    *("id", "seat", "player", "player__name", "player__is_private"),
    *("is_host", "strength", "link", "reached_ms", "rank"),
)
_PROGRESS_COLUMNS: Final = ("game", *(f"game__{name}" for name in Progress._fields[2:]))


@dataclass
class Room:
    race: Race
    seats: list[Seat] = field(default_factory=list)
    #: Players, or the sockets of strangers, who look on without a seat.
    watchers: set[int | UUID] = field(default_factory=set)
    #: The new rating and its change, by the id of each rated seat.
    ratings: dict[int, tuple[int, int]] = field(default_factory=dict)
    #: Why a quick race did not rate them, by player.
    unrated: dict[int, str] = field(default_factory=dict)
    #: The players whom the host has removed.
    removed: set[int] = field(default_factory=set)
    #: The ids of the seats that bot accounts have.
    bot_accounts: set[int] = field(default_factory=set)


def rooms(codes: list[str]) -> dict[str, Room]:
    # Races first: one that is seen to run or to be over then has its games and its ranks.
    found: dict[str, Room] = {}
    races = Race.objects.filter(code__in=codes).annotate(removed=F("removals__player"))
    for race in races:
        room = found.setdefault(race.code, Room(race))  # A race comes once for each removal.
        if removed := race.removed:  # type: ignore[attr-defined]
            room.removed.add(removed)

    entrants = Entrant.objects.filter(race__in=list(found))
    columns = ("race", "game__board", "player__is_bot_account", *_SEAT_COLUMNS, *_PROGRESS_COLUMNS)
    for code, board, is_bot_account, *values in entrants.values_list(*columns):
        seat, counters = values[: len(_SEAT_COLUMNS)], values[len(_SEAT_COLUMNS) :]
        if board:
            progress = Progress(tuple(runs(parse_board(board))), *counters)
        else:
            progress = Progress(reshuffles_left=VARIANTS[found[code].race.variant].reshuffles)
        found[code].seats.append(Seat(progress, *seat))
        if is_bot_account:
            found[code].bot_accounts.add(found[code].seats[-1].id)

    sockets = Socket.objects.filter(feed=Feeds.RACE, key__in=list(found))
    for code, player_id, socket_id in sockets.values_list("key", "player", "id"):
        found[code].watchers.add(player_id or socket_id)

    for room in found.values():
        room.watchers -= {seat.player_id for seat in room.seats}
        if room.race.status == Phase.FINISHED and room.race.kind == Kind.QUICK:
            room.ratings = rating_changes([room.race.code])
            room.unrated = dict(room.race.entrants.values_list("player", "unrated"))
    return found
