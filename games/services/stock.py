"""Deals that are proved winnable, found ahead of need for dailies, races and practice."""

from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from functools import partial
from threading import BoundedSemaphore
from typing import Final

from django.conf import settings
from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from games.limits import SOLVER_SEARCHES
from games.live.threads import chores
from games.models.deals import Deal, secret_seed
from games.models.games import Game, Mode
from games.models.players import Player
from games.refusal import Refusal
from games.selectors.dailies import difficulty_on
from games.services.dealing import start_game
from games.services.pool import busy, work_pool
from games.solver.appraisal import Appraisal, find_deal

#: The pause between two searches for the stock.
RESTOCK_SECONDS: Final = 2
#: Far more than a search needs to come upon a deal of any one difficulty.
_SEEDS_A_SEARCH: Final = 200
_LOOK_AGAIN_SECONDS: Final = 0.1
_places: Final = BoundedSemaphore(8)


def take_deal(difficulty: int | None = None, *, asker: int | None = None) -> Deal:
    """A secret, winnable deal that nobody else gets. `asker` is the player who pays for a search.

    With none in stock this waits for the solver, so call it outside any transaction.
    """
    if deal := take_stocked(difficulty):
        return deal
    with waiting_room():
        return _search(difficulty, asker)


@contextmanager
def waiting_room() -> Iterator[None]:
    """A request that waits for a search holds one of the server's few threads for views."""
    if not _places.acquire(blocking=False):
        raise busy()
    try:
        yield
    finally:
        _places.release()


def take_stocked(difficulty: int | None = None) -> Deal | None:
    stock = Deal.objects.filter(in_stock=True)
    fitting = stock if difficulty is None else stock.filter(difficulty=difficulty)
    while deal := fitting.order_by("pk").first():
        if stock.filter(pk=deal.pk).update(in_stock=False):  # Or else another was quicker.
            deal.in_stock = False
            return deal
    return None


def put_back(deal: Deal) -> None:
    """Return a deal that was taken but shown to nobody."""
    Deal.objects.filter(pk=deal.pk).update(in_stock=True)


def start_winnable(*, player: Player, difficulty: int) -> Game:
    """Practice on a winnable deal. It ranks nowhere, so it opens at once."""
    deal = take_deal(difficulty, asker=player.pk)
    deal.opens_at = timezone.now()
    with transaction.atomic():
        deal.save(update_fields=["opens_at"])
        return start_game(player=player, deal=deal, mode=Mode.PRACTICE)


async def restock() -> None:
    """Add one deal where the stock is lowest. Processes that coincide add a deal too many."""
    difficulty = await chores.run(_scarcest)
    if difficulty is None:
        return
    try:
        found = await work_pool.run(_new_search(difficulty))
    except Refusal:
        return  # Players come first.
    if found:
        await chores.run(_store, found, in_stock=True)


def _search(difficulty: int | None, asker: int | None) -> Deal:
    """A search takes as long as its luck, so this races one against the restocking."""
    work_pool.require_room()
    if asker is not None:
        SOLVER_SEARCHES.spend(asker)
    search = work_pool.submit(_new_search(difficulty))
    while wait([search], _LOOK_AGAIN_SECONDS).not_done:
        if deal := take_stocked(difficulty):
            search.cancel()
            return deal
    if found := search.result():
        return _store(found, in_stock=False)
    raise busy()


def _scarcest() -> int | None:
    """Of equals, that of today's daily: a new install needs it first."""
    stock = Deal.objects.filter(in_stock=True).values_list("difficulty").annotate(Count("pk"))
    counts = dict.fromkeys([difficulty_on(timezone.localdate()), *Deal.Difficulty.values], 0)
    counts.update(stock)
    difficulty = min(counts, key=counts.__getitem__)
    return difficulty if counts[difficulty] < settings.DEAL_STOCK else None


def _new_search(difficulty: int | None) -> Callable[[], Appraisal | None]:
    seeds = [secret_seed() for _ in range(_SEEDS_A_SEARCH)]
    # A plain number: a worker could not read one of Django's choices.
    return partial(find_deal, seeds, None if difficulty is None else int(difficulty))


def _store(found: Appraisal, *, in_stock: bool) -> Deal:
    line = " ".join(map(str, found.line))
    return Deal.objects.create(
        seed=found.seed, line=line, difficulty=int(found.level), in_stock=in_stock
    )
