"""Having the pace-setters play. Any process may, and the first to store their games wins."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Final

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from games.engine.play import Step
from games.feeds import Feeds
from games.live.hub import announce
from games.live.threads import chores
from games.live.turns import Urgency
from games.live.waiting import Ticket
from games.models.deals import Deal
from games.models.games import MILLISECOND, Action, ActionType, Game
from games.models.leaderboards import By, Leaderboard
from games.models.modes import Mode
from games.models.pace import Pace, PaceSetter
from games.models.players import Player
from games.refusal import Refusal
from games.selectors.pace import deals_without_pace
from games.services import referee
from games.services.bots import due_at
from games.services.dealing import new_game
from games.services.pool import work_pool
from games.services.referee import Intent
from games.solver.pace import games_on
from games.solver.strengths import STYLES

LOOK_SECONDS: Final = 2
#: Enough for a new cup and a new daily together.
_DEALS_AT_ONCE: Final = 6
#: They all think for as long as the slowest bot of a race.
_STYLE: Final = STYLES["novice"]


async def set_paces() -> None:
    """Play on some of the deals that still lack their games."""
    if not settings.PACE_SETTERS:
        return
    with suppress(Refusal):  # The pool has logged why, and the next call tries again.
        for deal in await chores.run(deals_without_pace, _DEALS_AT_ONCE):
            await chores.run(_store, deal, await asyncio.wrap_future(_play(deal)))


def set_pace(deal: Deal) -> None:
    """The same for one deal, blocking."""
    if settings.PACE_SETTERS and not deal.paces.exists():
        _store(deal, _play(deal).result())


def _play(deal: Deal) -> Ticket[dict[str, list[Step]]]:
    return work_pool.enqueue(partial(games_on, deal.seed), Urgency.SOON)


def _store(deal: Deal, steps_of: Mapping[str, Sequence[Step]]) -> None:
    played = {setter: _recorded(deal, setter, steps_of[setter]) for setter in PaceSetter}
    with suppress(IntegrityError), transaction.atomic():  # Another process may be quicker.
        Game.objects.bulk_create(game for game, _ in played.values())
        Pace.objects.bulk_create(
            Pace(deal=deal, setter=setter, game=game) for setter, (game, _) in played.items()
        )
        Action.objects.bulk_create(action for _, log in played.values() for action in log)
        if deal.day:
            for by in By:
                announce(Feeds.LEADERBOARD, Leaderboard.daily(deal.day, by).topic)


def _recorded(deal: Deal, setter: PaceSetter, steps: Sequence[Step]) -> tuple[Game, list[Action]]:
    """The steps go through the referee, at a person's pace, as a game that has just ended."""
    now, mode = timezone.now(), Mode.DAILY if deal.day else Mode.CUP
    game = new_game(player=_player(setter), deal=deal, mode=mode, started_at=now)
    log = [
        Action(**referee.apply(game, intent, due_at(game, intent, _STYLE))._asdict())
        for intent in [*map(Intent.of, steps), Intent(ActionType.GIVE_UP)]
        if not game.is_finished
    ]
    game.started_at, game.ended_at = now - game.elapsed_ms * MILLISECOND, now
    return game, log


def _player(setter: PaceSetter) -> Player:
    """Two processes may each make one. That does no harm, since a `Pace` says who played."""
    bot = {"is_bot": True, "name": f"{setter.label} Bot"}
    return Player.objects.filter(**bot).first() or Player.objects.create(**bot)
