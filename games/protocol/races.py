"""What may be asked of a race, and a race as one viewer may know it. It never holds a card."""

from datetime import datetime
from typing import Annotated, ClassVar, TypeAlias

from msgspec import Meta, Struct

from games.models.games import Status
from games.models.modes import Mode
from games.models.races import (
    DEFAULT_MINUTES,
    MAX_MINUTES,
    SEATS,
    Kind,
    Link,
    Phase,
    Strength,
    Unrated,
)
from games.models.variants import Variant
from games.names import PRIVATE_PLAYER
from games.protocol.schemas import one_of
from games.protocol.variants import DEFAULT_RULES, PUBLIC_RULES, PublicRules, check_variant
from games.selectors.rooms import Progress, Room, Seat

Minutes: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_MINUTES)]


class NewRace(Struct):
    MODE: ClassVar = Mode.RACE

    minutes: Minutes = DEFAULT_MINUTES
    public: bool = False
    variant: Variant = Variant.ADDICTION

    def __post_init__(self) -> None:
        check_variant(self.MODE, self.variant)


class RaceSettings(Struct):
    MODE: ClassVar = Mode.RACE

    minutes: Minutes | None = None
    public: bool | None = None
    variant: Variant | None = None

    def __post_init__(self) -> None:
        if self.variant:
            check_variant(self.MODE, self.variant)


class NewBot(Struct):
    strength: Strength = Strength.REGULAR


class SeatNumber(Struct):
    seat: Annotated[int, Meta(ge=0, lt=SEATS)]


class Left(Struct):
    #: The race's code.
    left: str


class EntrantState(Struct):
    player: str
    score: int
    moves: int
    status: Annotated[str, one_of(["waiting", *Status.values])]
    rank: int | None
    seat: int
    you: bool
    host: bool
    #: The strength of one of the site's bots, "account" for a bot account, or null for a person.
    bot: Annotated[str, one_of([*Strength.values, "account"])] | None
    link: Annotated[str, one_of(Link.values)]
    rows: tuple[int, ...]
    reshuffles_left: int
    reached_ms: int | None
    held: bool
    #: None until the race has finished.
    game: str | None
    rating: int | None
    rating_change: int | None
    #: A private player, as a watcher sees them: the name and the counters are blanks.
    hidden: bool = False


class RaceState(Struct, tag="race"):
    code: str
    status: Annotated[str, one_of(Phase.values)]
    #: The asker's own.
    game: str | None
    entrants: list[EntrantState]
    kind: Annotated[str, one_of(Kind.values)]
    minutes: int
    public: bool
    watching: int
    rematch: str | None
    #: The server's clock, against which the other times are to be read.
    now: datetime
    touched_at: datetime
    countdown_at: datetime | None
    starts_at: datetime | None
    deadline: datetime | None
    #: Whether the host has removed the asker.
    removed: bool = False
    #: Why this quick race did not rate the asker.
    unrated: Annotated[str, one_of(Unrated.values)] | None = None
    variant: str = Variant.ADDICTION.value
    rules: PublicRules = DEFAULT_RULES


def race_state(room: Room, viewer_id: int | None, now: datetime) -> RaceState:
    race = room.race
    own = [seat.progress for seat in room.seats if seat.player_id == viewer_id]
    # Of two seats, one that is still in play.
    game = min(own, key=lambda progress: progress.status != "playing").game if own else None
    discreet = not own and race.status != Phase.FINISHED
    in_order = sorted(room.seats, key=lambda seat: seat.rank or 0)
    return RaceState(
        code=race.code,
        status=race.status,
        game=game,
        entrants=[_entrant(room, seat, viewer_id, discreet) for seat in in_order],
        kind=race.kind,
        minutes=race.minutes,
        public=race.is_public,
        watching=len(room.watchers),
        rematch=race.rematch_id,
        now=now,
        touched_at=race.touched_at,
        countdown_at=race.countdown_at,
        starts_at=race.starts_at,
        deadline=race.deadline,
        removed=not own and viewer_id in room.removed,
        unrated=room.unrated.get(viewer_id or 0) or None,
        variant=race.variant,
        rules=PUBLIC_RULES[race.variant],
    )


def _entrant(room: Room, seat: Seat, viewer_id: int | None, discreet: bool) -> EntrantState:
    hidden, progress = discreet and seat.is_private, seat.progress
    if hidden:
        progress = Progress(status=progress.status, reshuffles_left=0)
    rating, rating_change = room.ratings.get(seat.id, (None, None))
    return EntrantState(
        player=PRIVATE_PLAYER if hidden else seat.name,
        score=sum(progress.rows),
        moves=progress.moves,
        status=progress.status,
        rank=seat.rank,
        seat=seat.seat,
        you=seat.player_id == viewer_id,
        host=seat.is_host,
        bot="account" if seat.id in room.bot_accounts else seat.strength or None,
        link=seat.link,
        rows=progress.rows,
        reshuffles_left=progress.reshuffles_left,
        reached_ms=seat.reached_ms,
        held=progress.held,
        game=progress.game if seat.rank else None,
        rating=rating,
        rating_change=rating_change,
        hidden=hidden,
    )
