"""Leaderboards, as programs ask for them and get them."""

from datetime import date
from typing import ClassVar, Self

from msgspec import Struct

from games.models.leaderboards import AnyLeaderboard, By, Leaderboard, Period
from games.models.modes import Mode
from games.protocol.incoming import VariantQuery
from games.protocol.variants import check_variant
from games.selectors.leaderboards import Standing
from games.selectors.paging import PageNumber


class DailyQuery(VariantQuery):
    MODE: ClassVar = Mode.DAILY

    by: By = By.MOVES
    page: PageNumber = 1

    def __post_init__(self) -> None:
        check_variant(self.MODE, self.variant)


class ClassicQuery(DailyQuery):
    MODE: ClassVar = Mode.CLASSIC

    period: Period = Period.ALL

    def board(self, today: date) -> AnyLeaderboard:
        return Leaderboard.classic(self.period, self.by, today).of(self.variant)


class Row(Struct):
    rank: int
    player: str
    game: str
    score: int
    moves: int
    elapsed_ms: int

    @classmethod
    def of(cls, standing: Standing) -> Self:
        return cls(*(getattr(standing, name) for name in cls.__struct_fields__))


class Rows(Struct):
    rows: list[Row]
    you: Row | None


class ReaderQuery(Struct):
    """What a leaderboard's socket may be asked for."""

    #: The page to keep drawn. Without one, the socket only says when there is a change.
    page: PageNumber | None = None
    #: That of the page as the reader has it.
    stamp: str = ""


class Stamp(Struct, tag="leaderboard", omit_defaults=True):
    #: Differs once the leaderboard does.
    stamp: str
    #: A reader who asks again at a random moment within this time does not join a stampede.
    ask_within_ms: int
    #: For a reader of a page: the new HTML of each element that has changed, by its id.
    parts: dict[str, str] | None = None
