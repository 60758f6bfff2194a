"""A month of dailies, with what one player made of them."""

from calendar import Calendar
from datetime import date
from typing import NamedTuple

from games.models.deals import Deal
from games.models.games import Game, Mode
from games.models.players import Player


class Square(NamedTuple):
    day: date
    was_dealt: bool
    game: Game | None


class Month(NamedTuple):
    #: From Monday to Sunday, with None for a day of another month.
    weeks: list[list[Square | None]]
    #: The nearest dailies in other months.
    earlier: date | None
    later: date | None


def month_around(day: date, player: Player | None) -> Month:
    weeks = Calendar().monthdatescalendar(day.year, day.month)
    days = [other for week in weeks for other in week if other.month == day.month]
    dailies = Deal.objects.values_list("day", flat=True)
    dealt = dict(Deal.objects.filter(day__range=(days[0], days[-1])).values_list("day", "pk"))
    games: dict[int, Game] = {}
    if player:
        own = player.games.filter(deal__in=dealt.values(), mode=Mode.DAILY, repeat=False)
        games = {game.deal_id: game for game in own}
    squares = {
        other: Square(other, other in dealt, games.get(dealt.get(other, 0))) for other in days
    }
    return Month(
        weeks=[[squares.get(other) for other in week] for week in weeks],
        earlier=dailies.filter(day__lt=days[0]).order_by("-day").first(),
        later=dailies.filter(day__gt=days[-1]).order_by("day").first(),
    )
