"""The cup, as programs ask for it and get it. Only totals show of a deal that is still to play."""

from datetime import date, datetime
from typing import Annotated, Self

from msgspec import Meta, Struct

from games.selectors.cup_tables import DEALS
from games.selectors.cups import Round, Standing
from games.selectors.paging import PageNumber


class CupQuery(Struct):
    week: str | None = None
    page: PageNumber = 1


class Entry(Struct):
    deal: Annotated[int, Meta(ge=1, le=DEALS)]
    #: The cup that the player has in mind, lest a page left open start a deal of the next.
    week: str | None = None


class CupDeal(Struct):
    deal: int
    difficulty: int
    #: These three are of the asker's own try.
    game: str | None
    status: str | None
    matchpoints: float | None

    @classmethod
    def of(cls, each: Round, you: Standing | None) -> Self:
        points = you.deals[each.number - 1] if you else None
        game, status = (each.game.id, each.game.status) if each.game else (None, None)
        return cls(each.number, each.difficulty.value, game, status, points)


class CupRow(Struct):
    player: str
    bot: bool
    rank: int | None
    matchpoints: float
    played: int

    @classmethod
    def of(cls, row: Standing) -> Self:
        return cls(row.name, row.player is None, row.rank, row.matchpoints, row.played)


class Cup(Struct):
    week: date
    closes_at: datetime
    status: str
    deals: list[CupDeal]
    players: int
    rows: list[CupRow]
    you: CupRow | None
    counted_at: datetime
