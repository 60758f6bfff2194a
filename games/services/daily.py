"""One winnable deal for each UTC day, made by whoever first asks for it."""

from datetime import date
from threading import Lock
from typing import Final

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.models.deals import Deal
from games.models.games import Game
from games.models.modes import Mode
from games.models.players import Player
from games.models.variants import Variant
from games.refusal import Refusal
from games.selectors.dailies import daily_game, daily_on, difficulty_on, last_year, opening_of
from games.services import stock
from games.services.dealing import start_game

#: With none of the day's difficulty in stock or found in so many seconds, any winnable deal serves.
PATIENCE_SECONDS: Final = 6
#: Those who shared a search wake together, and only one of them should take a deal. Between
#: processes, the unique day decides.
_appointing: Final = Lock()


def todays_deal() -> Deal:
    """This may wait for the solver or be refused by it, so call it outside any transaction."""
    # A search can last past midnight, and then another day is today.
    while (deal := daily_on(today := timezone.localdate())) is None:
        _deal_for(today)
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


def practise_daily(*, player: Player, day: date, variant: str = Variant.ADDICTION) -> Game:
    """Practice on a past day's deal. A day of the last year on which nobody came gets one now."""
    now = timezone.now()
    if day > now.date() or now < opening_of(day):
        raise Refusal("hidden", "A daily can be practised once it is over for everyone.")
    while (deal := daily_on(day)) is None:
        if day not in last_year(now.date()):
            raise Refusal("not_found", "No daily was dealt that day, and it is over a year ago.")
        _deal_for(day, asker=player.pk)
    return start_game(player=player, deal=deal, mode=Mode.PRACTICE, variant=variant)


def _deal_for(day: date, asker: int | None = None) -> None:
    with _appointing:
        if daily_on(day) is None:
            deal = stock.take_deal(difficulty_on(day), asker=asker, patience=PATIENCE_SECONDS)
            _appoint(deal, day)


def _appoint(deal: Deal, day: date) -> None:
    try:
        with transaction.atomic():
            Deal.objects.filter(pk=deal.pk).update(day=day, opens_at=opening_of(day))
    except IntegrityError:  # Another process was quicker.
        stock.put_back(deal)
