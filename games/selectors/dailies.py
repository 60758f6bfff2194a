"""The daily's timetable, and a player's record of dailies."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Final, NamedTuple

from django.db.models import F, OuterRef, Subquery
from django.db.models.lookups import LessThan
from django.utils import timezone

from games.models.deals import Deal
from games.models.games import MILLISECOND, Action, ActionType, Game, GameQuerySet
from games.models.players import Player
from games.refusal import Refusal

DAY: Final = timedelta(days=1)
#: Time to finish a daily that was dealt just before midnight.
_GRACE: Final = timedelta(hours=1)
#: From early on one day of a player's own calendar to late on the next, as the clocks go back.
_TWO_LOCAL_DAYS: Final = timedelta(hours=49)
_FIRST_STEPS: Final = (ActionType.MOVE, ActionType.RESHUFFLE)
_WEEK: Final = (
    Deal.Difficulty.GENTLE,
    Deal.Difficulty.MEDIUM,
    Deal.Difficulty.MEDIUM,
    Deal.Difficulty.TRICKY,
    Deal.Difficulty.TRICKY,
    Deal.Difficulty.HARD,
    Deal.Difficulty.HARD,
)


class Streak(NamedTuple):
    current: int
    best: int


class _Dealt(NamedTuple):
    day: date
    at: datetime


class Runs(NamedTuple):
    """Of dailies played."""

    latest: int
    best: int
    last: _Dealt | None

    def on(self, today: date) -> Streak:
        """The latest run is current while a daily dealt today could extend it."""
        now = min(max(timezone.now(), end_of(today - DAY)), end_of(today))
        goes_on = self.last and _continues(self.last, _Dealt(today, now))
        return Streak(self.latest if goes_on else 0, self.best)


def end_of(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), UTC)


def opening_of(day: date) -> datetime:
    return end_of(day) + _GRACE


def difficulty_on(day: date) -> Deal.Difficulty:
    return _WEEK[day.weekday()]


def dealt_day(text: str, today: date) -> date:
    """The day that an address names, unless it is still to come."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Refusal("not_found", "There is no such day. Write a date as YYYY-MM-DD.") from None
    if day > today:
        raise Refusal("not_found", f"The daily of {day} is still to come.")
    return day


def last_year(today: date) -> list[date]:
    """The days whose daily is dealt on request: today, and the 366 before it."""
    return [today - ago * DAY for ago in range(367)]


def daily_on(day: date) -> Deal | None:
    return Deal.objects.filter(day=day).first()


def daily_game(player: Player, deal: Deal) -> Game | None:
    """The one that counts. A merge can bring along others."""
    game = player.games.dailies().filter(deal=deal, repeat=False).first()
    if game:
        game.deal = deal
    return game


def practice_on(player: Player, deal: Deal) -> Game | None:
    """The player's latest."""
    return player.games.practice().filter(deal=deal, discarded=False).order_by("started_at").last()


def daily_to_hurry(player: Player, now: datetime) -> Game | None:
    """Yesterday's daily, while it is in hand and there is still time for it to count."""
    yesterday = now.date() - DAY
    deal = daily_on(yesterday) if now < opening_of(yesterday) else None
    game = daily_game(player, deal) if deal else None
    return game if game and not game.is_finished else None


def dailies_set_aside(player: Player) -> GameQuerySet:
    """Those that came with a guest, for days on which the account had its own."""
    return player.games.dailies().filter(repeat=True)


def streak_of(player: Player, today: date) -> Streak:
    return runs_of(player).on(today)


def runs_of(player: Player) -> Runs:
    run = best = 0
    last = None
    for dealt in sorted(_dailies_played(player)):
        if not (last and _continues(last, dealt)):
            run = 1
        elif dealt.day != last.day:  # A merge can leave two of one day.
            run += 1
        best, last = max(best, run), dealt
    return Runs(run, best, last)


def _continues(last: _Dealt, dealt: _Dealt) -> bool:
    return dealt.day <= last.day + DAY or dealt.at - last.at < _TWO_LOCAL_DAYS


def _dailies_played(player: Player) -> list[_Dealt]:
    """Those with a move or a reshuffle before their deal opened."""
    dailies = player.games.dailies().played()
    rows = dailies.values_list(
        "id", "deal__day", "started_at", LessThan(F("ended_at"), F("deal__opens_at"))
    )
    played = [_Dealt(day, at) for _, day, at, in_time in rows if in_time]
    if late_or_in_hand := [game_id for game_id, *_, in_time in rows if not in_time]:
        steps = Action.objects.filter(game=OuterRef("pk"), type__in=_FIRST_STEPS)
        first_steps = Game.objects.filter(id__in=late_or_in_hand).values_list(
            "deal__day", "started_at", Subquery(steps.values("at_ms")[:1])
        )
        played += [
            _Dealt(day, at)
            for day, at, ms in first_steps
            if at + ms * MILLISECOND < opening_of(day)
        ]
    return played
