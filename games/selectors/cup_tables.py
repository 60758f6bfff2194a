"""A cup's results and matchpoints as arrays, counted from its games.

Nothing is stored, so a hold, a ban, a merge or a deletion has nothing to put right. A small cup
is counted for each reader. A large one is counted on a thread of its own, and kept for a minute.
"""

from collections.abc import Sequence
from concurrent.futures import Future
from datetime import datetime, timedelta
from functools import partial
from threading import Lock
from typing import Any, Final, TypeAlias

import numpy as np
from django.db import connection
from django.db.models import Aggregate, Func, TextField
from django.utils import timezone
from numpy.typing import NDArray

from games.engine.matchpoints import percentage
from games.live.threads import DatabaseThread
from games.live.waiting import Ticket, wait_for
from games.models.contests import Contest
from games.models.deals import Deal
from games.models.games import Game, GameQuerySet
from games.models.leaderboards import By
from games.models.pace import PaceSetter
from games.selectors.contests import counting
from games.selectors.pace import key_of, paces_on

Array: TypeAlias = NDArray[Any]

DEALS: Final = 5
#: A table names people by their players' keys, and pace-setters by these.
PACE_IDS: Final = {setter: -number for number, setter in enumerate(PaceSetter, start=1)}
#: The key of a deal that was not played.
ABSENT: Final = np.iinfo(np.int64).max
#: A cup with more games than this is a large one.
LARGE_FROM: Final = 2000
_FRESH_FOR: Final = timedelta(minutes=1)
#: A table that has outlived its freshness so many times is not shown even while it is recounted.
_OUTLIVED: Final = 10
_TABLES_KEPT: Final = 8


class Table:
    """A row for each entrant, best first, and a column for each deal."""

    def __init__(self, results: Sequence[tuple[Array, Array]]) -> None:
        """For each deal, who has a result and its key."""
        ids = np.unique(np.concatenate([who for who, _ in results]))
        keys = np.full((len(ids), DEALS), ABSENT)
        points = np.zeros(keys.shape)
        for column, (who, own) in enumerate(results):
            rows, field = np.searchsorted(ids, who), np.sort(own)
            ahead, not_behind = (np.searchsorted(field, own, side) for side in ("left", "right"))
            counts: dict[str, Any] = {
                "behind": len(own) - not_behind,
                "equal": not_behind - ahead - 1,
            }
            keys[rows, column] = own
            points[rows, column] = percentage(**counts, others=len(own) - 1)
        totals = mean_of(points)
        order = np.lexsort((ids < 0, -totals))
        self.ids, self.keys, self.totals = ids[order], keys[order], totals[order]
        self.points = points[order].astype(np.float32)
        self.is_person = self.ids > 0
        self._people = -self.totals[self.is_person]
        #: For a table that is kept. Any other is as new as the request.
        self.counted_at: datetime | None = None

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def people(self) -> int:
        return len(self._people)

    def rank_at(self, total: float) -> int:
        return int(np.searchsorted(self._people, -total)) + 1

    def points_for(self, player_id: int, number: int, key: int) -> float:
        """Of a result that need not be in the table, against all others that are."""
        others = self.keys[self.ids != player_id, number - 1]
        others = others[others != ABSENT]
        behind, equal = int((others > key).sum()), int((others == key).sum())
        return percentage(behind=behind, equal=equal, others=len(others))


def mean_of(points: Array) -> Array:
    """Rounded, so that equal sums are equal in whatever order they were added."""
    means: Array = np.round(points.sum(axis=-1) / DEALS, 9)
    return means


def cup_tries(games: GameQuerySet) -> GameQuerySet:
    """With the mode named, a player's try is found by an index and not among all on its deal."""
    return games.in_cups().filter(repeat=False)


def scoring(games: GameQuerySet) -> GameQuerySet:
    """The tries that earn matchpoints, or would if their player had an account."""
    return counting(cup_tries(games)).played()


def count(cup: Contest | None) -> Table:
    deals = {deal.number: deal for deal in cup.deals.all()} if cup else {}
    return Table([_results_on(deals.get(number)) for number in range(1, DEALS + 1)])


def _results_on(deal: Deal | None) -> tuple[Array, Array]:
    if deal is None:
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    ranked = scoring(deal.games.all()).filter(player__user__isnull=False)
    text = ranked.aggregate(all=_Numbers("player", "score", "moves", "elapsed_ms"))["all"]
    columns: Any = np.fromstring(text or "", np.int64, sep=" ").reshape(-1, 4).T
    paces = [(PACE_IDS[PaceSetter(pace.setter)], key_of(pace.game)) for pace in paces_on(deal)]
    bots, keys = np.array(paces, np.int64).reshape(-1, 2).T
    return np.append(columns[0], bots), np.append(By.MOVES.key(*columns[1:]), keys)


class _Numbers(Aggregate):
    """These columns of all rows as one text. Fetching rows would queue for the GIL at each."""

    template = "%(function)s(%(expressions)s, ' ')"
    function = "STRING_AGG"

    def __init__(self, *columns: str) -> None:
        row = Func(*columns, template="%(expressions)s", arg_joiner=" || ' ' || ")
        super().__init__(row, output_field=TextField())

    def as_sqlite(self, compiler: Any, connection: Any, **more: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **more)


class _Shelf:
    """The tables of large cups, in this process."""

    def __init__(self) -> None:
        self._counter, self._lock = DatabaseThread("counter"), Lock()
        #: By cup, and by whether its close was complete. The one counted longest ago is first.
        self._kept: dict[tuple[str, bool], tuple[Table, datetime]] = {}
        self._counting: dict[tuple[str, bool], Ticket[Table]] = {}

    def table_of(self, cup: Contest | None) -> Table:
        """This may wait, as `games.live.waiting` tells."""
        if cup is None:
            return count(None)
        name = cup.code, cup.closed_at is not None
        # Only staff and sign-ups still change a cup that has closed.
        fresh_for = _FRESH_FOR * (_OUTLIVED if cup.closed_at else 1)
        if kept := self._kept.get(name):
            table, age = kept[0], abs(timezone.now() - kept[1])
            if age > fresh_for:
                self._recount(cup, name)
            if age < fresh_for * _OUTLIVED:
                return table
        elif not Game.objects.filter(deal__contest=cup)[LARGE_FROM:].exists():
            return count(cup)
        return wait_for(name, partial(self._recount, cup, name), doing="Counting the standings")

    def _recount(self, cup: Contest, name: tuple[str, bool]) -> Ticket[Table]:
        with self._lock:
            if ticket := self._counting.get(name):
                return ticket
            ticket = self._counting[name] = Ticket(lambda: 0)
        self._counter.submit(self._count, cup, name).add_done_callback(partial(self._tell, name))
        return ticket

    def _count(self, cup: Contest, name: tuple[str, bool]) -> Table:
        began, table = timezone.now(), count(cup)
        table.counted_at = began
        connection.close()
        others = [each for each in self._kept.items() if each[0] != name]
        self._kept = dict([*others, (name, (table, began))][-_TABLES_KEPT:])
        return table

    def _tell(self, name: tuple[str, bool], done: Future[Table]) -> None:
        ticket = self._counting.pop(name)
        if error := done.exception():
            ticket.set_exception(error)
        else:
            ticket.set_result(done.result())


_shelf: Final = _Shelf()
table_of: Final = _shelf.table_of
