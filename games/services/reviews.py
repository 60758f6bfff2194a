"""Working out a review, in parts that any process can take up when someone asks for it."""

from collections.abc import Iterator
from concurrent.futures import Future
from datetime import timedelta
from functools import partial
from typing import Any, Final

from django.db.models import QuerySet
from django.utils import timezone
from msgspec import to_builtins

from games.engine.play import RESHUFFLES
from games.limits import SOLVER_SEARCHES
from games.live.threads import chores
from games.models.coaching import ReviewPart
from games.models.games import Game
from games.refusal import Refusal
from games.selectors.reviews import SOLVER_PART, Finding
from games.services.pool import work_pool
from games.solver.driver import Playthrough
from games.solver.review import RoundReview, review_round, rounds_of, solver_play

#: Long enough for a part to get through a full queue.
LEASE: Final = timedelta(seconds=15)


def advance(game: Game, *, asker: object) -> None:
    """Start each part that is neither done nor under way. Only the first asker pays."""
    if not game.review_parts.exists():
        work_pool.require_room()
        SOLVER_SEARCHES.spend(asker)
        ReviewPart.objects.bulk_create(_parts_of(game), ignore_conflicts=True)

    now = timezone.now()
    idle = game.review_parts.filter(result__isnull=True, leased_until__lte=now)
    numbers = list(idle.order_by("number").values_list("number", flat=True))
    if not numbers:
        return
    rounds = rounds_of(game.deal.seed, (step for a in game.actions.all() if (step := a.step)))
    for number in numbers:
        if not idle.filter(number=number).update(leased_until=now + LEASE):
            continue  # Another asker was quicker.
        part = game.review_parts.filter(number=number)
        search: Future[Any]
        try:
            if number == SOLVER_PART:
                search = work_pool.submit(solver_play, game.deal.seed)
            else:
                search = work_pool.submit(review_round, rounds[number - 1])
        except Refusal:
            _release(part)
            return  # The queue is full. The asker's next request tries again.
        search.add_done_callback(partial(_settle_soon, part))


def _parts_of(game: Game) -> Iterator[ReviewPart]:
    part = partial(ReviewPart, game=game, leased_until=timezone.now())
    # A deal that came with a line keeps it, so that a daily has one par for everyone.
    yield part(number=SOLVER_PART, result=game.deal.line.split() or None)
    for reshuffles in range(RESHUFFLES - game.reshuffles_left + 1):
        yield part(number=reshuffles + 1)


def _settle_soon(part: QuerySet[ReviewPart], search: Future[Any]) -> None:
    """The pool's threads hold no connection, and go straight on to the next job."""
    chores.submit(_settle, part, search)


def _settle(part: QuerySet[ReviewPart], search: Future[Playthrough | RoundReview]) -> None:
    if search.exception():
        _release(part)
    else:
        part.update(result=to_builtins(_to_store(search.result())))


def _release(part: QuerySet[ReviewPart]) -> None:
    part.update(leased_until=timezone.now())


def _to_store(found: Playthrough | RoundReview) -> list[str] | Finding:
    if isinstance(found, Playthrough):
        return list(map(str, found.line))
    if point := found.turning_point:
        line = list(map(str, point.line))
        return Finding(found.verdict, found.possible, point.step, line, point.proved)
    return Finding(found.verdict, found.possible)
