"""The work that follows a contest's close, in batches that are each stored exactly once.

A batch is stored together with the bookmark that it leads to, and only if the contest is still at
the one that it began from. So any process may close any contest, two may try at once, and whoever
comes after a crash goes on from the last batch.
"""

import time
from collections.abc import Iterator
from functools import partial
from typing import Final

from django.db import transaction
from django.utils import timezone

from games.feeds import Feeds
from games.live.hub import announce
from games.live.threads import rest_after
from games.models.contests import Contest
from games.models.games import ActionType, Game
from games.models.modes import Mode
from games.services import log
from games.services.challenges.news import tell_of_close
from games.services.contests.batches import Batch, Step
from games.services.cups.closing import rate_entrants, tell_entrants
from games.services.referee import Intent

#: What each kind of contest does on closing, once all its games have ended. Add only at the end.
STEPS: Final[dict[str, tuple[Step, ...]]] = {
    Mode.CHALLENGE: (tell_of_close,),
    Mode.CUP: (rate_entrants, tell_entrants),
}

_GAMES_AT_ONCE: Final = 50


def end_early(contest: Contest) -> None:
    """Bring the closing time forward to now. The caller has its lock, and saw no game in hand."""
    now = timezone.now()
    Contest.objects.filter(pk=contest.pk).update(closes_at=now)
    contest.deals.update(opens_at=now)
    for game_id in Game.objects.filter(deal__contest=contest).values_list("id", flat=True):
        announce(Feeds.GAME, game_id)


def close(contest: Contest) -> None:
    """Do all that is left, if the contest is over, unless another process gets ahead."""
    for rest in closing(contest.code):
        time.sleep(rest)


def closing(code: str) -> Iterator[float]:
    """Stores a batch at each turn, and yields the seconds for which to leave the database alone."""
    contest = Contest.objects.filter(code=code, closed_at=None).first()
    if contest is None or not contest.is_over(timezone.now()):
        return
    steps = (_bar_the_door, _time_out_games, *STEPS[contest.mode])
    for number, step in list(enumerate(steps))[contest.step :]:
        for batch in step(contest, contest.bookmark):
            started = time.monotonic()
            with transaction.atomic():
                if not _advance(contest, number, batch.bookmark):
                    return
                batch.write()
            yield rest_after(started)
        if not _advance(contest, number + 1, 0):
            return
    Contest.objects.filter(code=code, closed_at=None).update(closed_at=timezone.now())


def _advance(contest: Contest, step: int, bookmark: int) -> bool:
    """Compare and swap. False if another process has moved the contest on."""
    as_known = Contest.objects.filter(
        code=contest.code, step=contest.step, bookmark=contest.bookmark
    )
    contest.step, contest.bookmark = step, bookmark
    return bool(as_known.update(step=step, bookmark=bookmark, worked_at=timezone.now()))


def _bar_the_door(contest: Contest, bookmark: int) -> Iterator[Batch]:
    """Passing this step takes the contest's lock, and so waits for whoever is just entering."""
    return iter(())


def _time_out_games(contest: Contest, bookmark: int) -> Iterator[Batch]:
    in_hand = Game.objects.in_hand().filter(deal__contest=contest, mode=contest.mode)
    ids = list(in_hand.values_list("id", flat=True))
    for start in range(0, len(ids), _GAMES_AT_ONCE):
        bookmark += 1
        yield Batch(bookmark, partial(_time_out, ids[start : start + _GAMES_AT_ONCE]))


def _time_out(ids: list[str]) -> None:
    now = timezone.now()
    for game in Game.objects.locked().in_hand().filter(id__in=ids):
        log.record(game, Intent(ActionType.TIME_OUT), now)
