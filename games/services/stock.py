"""Deals that are proved winnable, found ahead of need for dailies, races and practice."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from threading import BoundedSemaphore
from typing import Final

from django.conf import settings
from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from games.live.threads import chores
from games.live.turns import Urgency
from games.live.waiting import wait_for
from games.models.deals import SCALE, Deal
from games.models.games import Game
from games.models.modes import Mode
from games.models.players import Player
from games.models.variants import Variant
from games.refusal import Refusal
from games.selectors.dailies import difficulty_on
from games.services import orders
from games.services.dealing import start_game
from games.services.orders import Wish
from games.services.pool import busy, work_pool
from games.solver.appraisal import levels_of

#: The pause between two searches for the stock.
RESTOCK_SECONDS: Final = 2
#: About a second of work.
_RATED_AT_ONCE: Final = 8
_places: Final = BoundedSemaphore(8)


def take_deal(
    difficulty: int | None = None,
    *,
    asker: int | None = None,
    patience: float | None = None,
    variant: str = Variant.ADDICTION,
) -> Deal:
    """A secret, winnable deal that nobody else gets. `Wish` explains the arguments.

    With none in stock this waits, as `games.live.waiting` tells. Call it outside any transaction.
    """
    wish = Wish(difficulty, asker, patience, variant=Variant(variant).proved_as)
    order, attempts = partial(orders.place, wish), count()
    while (deal := _take_fitting(wish)) is None:
        found = wait_for((wish, next(attempts)), order, doing="Finding a deal that can be won")
        if deal := _take_first(Deal.objects.filter(pk=found)):
            break
    return deal


def take_or_order() -> Deal | None:
    """For a caller that cannot wait, and will look again."""
    deal = take_stocked()
    if deal is None:
        with suppress(Refusal):
            orders.place(Wish())
    return deal


def take_stocked(difficulty: int | None = None) -> Deal | None:
    return _take_fitting(Wish(difficulty))


def take_spare(difficulty: int) -> Deal | None:
    """For what can wait. Unless only one is ever kept, the last is left for a player who asks."""
    alike = Deal.objects.filter(variant=Variant.ADDICTION, scale=SCALE, difficulty=difficulty)
    has_enough = alike.filter(in_stock=True).count() >= min(2, settings.DEAL_STOCK)
    return take_stocked(difficulty) if has_enough else None


def put_back(deal: Deal) -> None:
    """Return a deal that was taken but shown to nobody."""
    Deal.objects.filter(pk=deal.pk).update(in_stock=True)


def start_winnable(*, player: Player, difficulty: int, variant: str = Variant.ADDICTION) -> Game:
    """Practice on a winnable deal. It ranks nowhere, so it opens at once."""
    deal = take_deal(difficulty, asker=player.pk, variant=variant)
    deal.opens_at = timezone.now()
    with transaction.atomic():
        deal.save(update_fields=["opens_at"])
        return start_game(player=player, deal=deal, mode=Mode.PRACTICE, variant=variant)


async def restock() -> None:
    """Rate some outdated deals afresh, or else add one where the stock is lowest.

    Processes that coincide add a deal too many.
    """
    with suppress(Refusal):  # The pool has logged why, and the next call tries again.
        if seeds := await chores.run(_outdated):
            rating = work_pool.enqueue(partial(levels_of, list(seeds.values())), Urgency.SPARE)
            await chores.run(
                _relabel, dict(zip(seeds, await asyncio.wrap_future(rating), strict=True))
            )
        elif difficulty := await chores.run(_scarcest):
            await asyncio.wrap_future(orders.place(Wish(difficulty, urgency=Urgency.SPARE)))


@contextmanager
def waiting_room() -> Iterator[None]:
    """Lets eight threads block at once. Part of 1.0's interface; the site's own waits hold none."""
    if not _places.acquire(blocking=False):
        raise busy()
    try:
        yield
    finally:
        _places.release()


def _take_fitting(wish: Wish) -> Deal | None:
    rated = Deal.objects.filter(variant=wish.variant, scale=SCALE)
    free = rated.exclude(pk__in=orders.kept_for_others(wish))
    return _take_first(free.filter(difficulty=wish.difficulty) if wish.difficulty else free)


def _take_first(deals: QuerySet[Deal]) -> Deal | None:
    stocked = deals.filter(in_stock=True)
    while deal := stocked.order_by("pk").first():
        if stocked.filter(pk=deal.pk).update(in_stock=False):  # Or else another was quicker.
            deal.in_stock = False
            return deal
    return None


def _outdated() -> dict[int, str]:
    """The seeds, by key, of some stocked deals that were rated on another scale."""
    stocked = Deal.objects.filter(in_stock=True, variant=Variant.ADDICTION).exclude(scale=SCALE)
    return dict(stocked.values_list("pk", "seed")[:_RATED_AT_ONCE])


def _relabel(levels: Mapping[int, int]) -> None:
    for key, level in levels.items():
        Deal.objects.filter(pk=key, in_stock=True).update(difficulty=int(level), scale=SCALE)


def _scarcest() -> int | None:
    """Of equals, that of today's daily: a new install needs it first."""
    rated = Deal.objects.filter(in_stock=True, variant=Variant.ADDICTION)
    stock = rated.values_list("difficulty").annotate(Count("pk"))
    counts = dict.fromkeys([difficulty_on(timezone.localdate()), *Deal.Difficulty.values], 0)
    counts.update(stock)
    difficulty = min(counts, key=counts.__getitem__)
    return difficulty if counts[difficulty] < settings.DEAL_STOCK else None
