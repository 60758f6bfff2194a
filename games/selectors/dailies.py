"""The daily's timetable, and a player's record of dailies."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Final, NamedTuple

from django.db.models import F, OuterRef, Subquery
from django.db.models.lookups import LessThan

from games.models.deals import Deal
from games.models.games import MILLISECOND, Action, ActionType, Game, Mode
from games.models.players import Player
from games.refusal import Refusal

DAY: Final = timedelta(days=1)
#: Time to finish a daily that was dealt just before midnight.
_GRACE: Final = timedelta(hours=1)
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


def daily_on(day: date) -> Deal | None:
    return Deal.objects.filter(day=day).first()


def daily_game(player: Player, deal: Deal) -> Game | None:
    """The one that counts. A merge can bring along others."""
    game = player.games.filter(deal=deal, mode=Mode.DAILY, repeat=False).first()
    if game:
        game.deal = deal
    return game


def daily_to_hurry(player: Player, now: datetime) -> Game | None:
    """Yesterday's daily, while it is in hand and there is still time for it to count."""
    yesterday = now.date() - DAY
    deal = daily_on(yesterday) if now < opening_of(yesterday) else None
    game = daily_game(player, deal) if deal else None
    return game if game and not game.is_finished else None


def streak_of(player: Player, today: date) -> Streak:
    """Runs of days with a move in that day's daily. Today is not missed until it is over."""
    run = best = 0
    last = date.min
    for day in sorted(_days_played(player)):
        run = run + 1 if day == last + DAY else 1
        best, last = max(best, run), day
    return Streak(run if last >= today - DAY else 0, best)


def _days_played(player: Player) -> set[date]:
    dailies = player.games.filter(mode=Mode.DAILY, moves__gt=0)
    rows = dailies.values_list("id", "deal__day", LessThan(F("ended_at"), F("deal__opens_at")))
    days = {day for _, day, ended_in_time in rows if ended_in_time}
    if late_or_in_hand := [game_id for game_id, _, ended_in_time in rows if not ended_in_time]:
        moves = Action.objects.filter(game=OuterRef("pk"), type=ActionType.MOVE)
        first_moves = Game.objects.filter(id__in=late_or_in_hand).values_list(
            "deal__day", "started_at", Subquery(moves.values("at_ms")[:1])
        )
        days |= {
            day for day, dealt, ms in first_moves if dealt + ms * MILLISECOND < opening_of(day)
        }
    return days
