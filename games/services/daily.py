"""One winnable deal for each UTC day, made by whoever first asks for it."""

from contextlib import nullcontext
from datetime import date
from threading import Lock

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.models.deals import Deal
from games.models.games import Game, Mode
from games.models.players import Player
from games.selectors.dailies import daily_game, daily_on, difficulty_on, opening_of
from games.services import stock
from games.services.dealing import start_game

#: Lets a day's first visitors share one search. Between processes, the unique day decides.
_searching = Lock()


def todays_deal() -> Deal:
    """This may wait for the solver or be refused by it, so call it outside any transaction."""
    # A search can last past midnight, and then another day is today.
    while (deal := daily_on(today := timezone.localdate())) is None:
        # Whoever searches gets a place from the stock. Those behind them need one too.
        with stock.waiting_room() if _searching.locked() else nullcontext(), _searching:
            if daily_on(today) is None:
                _appoint(stock.take_deal(difficulty_on(today)), today)
    return deal


def start_daily(*, player: Player) -> tuple[Game, bool]:
    """The player's game of today's daily, and whether it was dealt just now."""
    deal = todays_deal()
    if game := daily_game(player, deal):
        return game, False
    try:
        with transaction.atomic():
            return start_game(player=player, deal=deal, mode=Mode.DAILY), True
    except IntegrityError:
        if game := daily_game(player, deal):  # Another of their devices was quicker.
            return game, False
        raise


def _appoint(deal: Deal, day: date) -> None:
    try:
        with transaction.atomic():
            Deal.objects.filter(pk=deal.pk).update(day=day, opens_at=opening_of(day))
    except IntegrityError:  # Another process was quicker.
        stock.put_back(deal)
