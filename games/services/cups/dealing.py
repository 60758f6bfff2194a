"""A week's cup and each of its deals are made by whoever first needs them."""

from contextlib import suppress
from threading import Lock
from typing import Final

from django.conf import settings
from django.db import IntegrityError
from django.utils import timezone

from games.live.threads import chores
from games.models.contests import Contest
from games.models.deals import Deal
from games.models.games import Game
from games.models.modes import Mode
from games.models.players import Player
from games.refusal import Refusal
from games.selectors.cups import LEVELS, close_of, cup_of, named_week, week_of
from games.services import stock
from games.services.contests.entering import add_deal, enter, open_contest

LOOK_SECONDS: Final = 2
#: Those who shared a search wake together, and only one of them should take a deal.
_adding: Final = Lock()


def play_cup(*, player: Player, number: int, week: str | None = None) -> tuple[Game, bool]:
    """The player's try, and whether it was dealt just now. Call it outside any transaction."""
    cup = named_week(week, timezone.now())[1] or this_weeks_cup()
    is_dealt = cup.deals.filter(number=number).exists
    if not is_dealt():
        if cup.is_over(timezone.now()):
            raise Refusal("closed", "This cup has closed.")
        with _adding:
            if not is_dealt():
                _add(cup, number, stock.take_deal(LEVELS[number - 1], asker=player.pk))
    return enter(player=player, contest=cup, number=number)


def this_weeks_cup() -> Contest:
    week = week_of(timezone.now())
    while (cup := cup_of(week)) is None:
        with suppress(IntegrityError):  # Another process was quicker.
            open_contest(code=week.isoformat(), mode=Mode.CUP, deals=(), closes_at=close_of(week))
    return cup


async def prepare() -> None:
    if settings.DEAL_STOCK:
        await chores.run(add_from_stock)


def add_from_stock() -> None:
    """Deal this week's cup before anyone asks, so that the pace-setters can play it."""
    cup = this_weeks_cup()
    added = set(cup.deals.values_list("number", flat=True))
    for number, level in enumerate(LEVELS, start=1):
        if number not in added and (deal := stock.take_spare(level)):
            _add(cup, number, deal)


def _add(cup: Contest, number: int, deal: Deal) -> None:
    try:
        add_deal(contest=cup, deal=deal, number=number)
    except IntegrityError:  # Another process was quicker.
        stock.put_back(deal)
