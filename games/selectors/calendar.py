"""A month of dailies, with what one player made of them."""

from calendar import Calendar, monthrange
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from games.models.deals import Deal
from games.models.players import Player
from games.selectors.dailies import last_year
from games.selectors.medals import Day, days_of


class Square(NamedTuple):
    #: None for a day of another month.
    day: date | None = None
    #: Or can be, for whoever asks to practise on it.
    was_dealt: bool = False
    #: Of the player's daily, or else of their best practice on its deal.
    status: str = ""
    score: int = 0


class Month(NamedTuple):
    weeks: list[list[Square]]
    #: The nearest dailies in other months.
    earlier: date | None
    later: date | None


def month_around(day: date, player: Player | None) -> Month:
    return month_with(day, days_of(player, *bounds_of(day)) if player else {})


def month_with(day: date, results: Mapping[date, Day]) -> Month:
    weeks = Calendar().monthdatescalendar(day.year, day.month)
    first, last = bounds_of(day)
    year = last_year(timezone.localdate())
    others = Deal.objects.filter(day__gte=date.min).exclude(day__range=(year[-1], year[0]))
    playable = {*filter(None, others.values_list("day", flat=True)), *year}
    days = (each for week in weeks for each in week if first <= each <= last)
    squares = {each: Square(each, each in playable) for each in days}
    for each, result in results.items():
        squares[each] = Square(each, True, result.status, result.score)
    return Month(
        weeks=[[squares.get(each, Square()) for each in week] for week in weeks],
        earlier=max((each for each in playable if each < first), default=None),
        later=min((each for each in playable if each > last), default=None),
    )


def bounds_of(day: date) -> tuple[date, date]:
    """The first and the last day of its month."""
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
