"""Leaderboards, as programs ask for them and get them."""

from typing import Self

from msgspec import Struct

from games.models.leaderboards import By, Period
from games.selectors.leaderboards import Standing
from games.selectors.paging import PageNumber


class DailyQuery(Struct):
    by: By = By.MOVES
    page: PageNumber = 1


class ClassicQuery(DailyQuery):
    period: Period = Period.ALL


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


class Stamp(Struct, tag="leaderboard"):
    #: Differs once the leaderboard does.
    stamp: str
    #: A reader who asks again at a random moment within this time does not join a stampede.
    ask_within_ms: int
