"""How a group's members stand among themselves.

It is all read from the dailies' leaderboards, so bans, holds and deletions need no work here.
"""

from collections import defaultdict
from collections.abc import Container
from datetime import date, datetime
from math import fsum
from typing import Final, NamedTuple

from django.db.models import QuerySet

from games.engine.matchpoints import matchpoints, ranks
from games.models.games import Game
from games.models.groups import Group
from games.models.leaderboards import Best, By, Leaderboard
from games.models.players import Player
from games.selectors.contests import sees_results
from games.selectors.dailies import DAY, daily_game, daily_on, end_of, opening_of

_WINNERS_SHOWN: Final = 6


class DayRow(NamedTuple):
    rank: int
    player: Player
    game: Game
    matchpoints: float


class MonthRow(NamedTuple):
    rank: int
    player: Player
    played: int
    matchpoints: float


class Title(NamedTuple):
    last_day: date
    #: Several, if they tied.
    winners: list[Player]
    matchpoints: float


def sealed_days(player: Player, now: datetime) -> list[date]:
    """The dailies that this player could still be helped in by knowing how others did."""
    deals = {day: daily_on(day) for day in (now.date() - DAY, now.date())}
    return [
        day
        for day, deal in deals.items()
        if deal and not sees_results(daily_game(player, deal), deal, now)
    ]


def day_table(group: Group, day: date) -> list[DayRow]:
    bests = list(_results(group, day, [day]).select_related("player", "game"))
    keys = {best.player_id: best.key for best in bests}
    rank, points = ranks(keys), matchpoints(keys)
    bests.sort(key=lambda best: (best.key, best.ended_us, best.player_id))
    return [DayRow(rank[b.player_id], b.player, b.game, points[b.player_id]) for b in bests]


def month_table(group: Group, day: date, *, without: Container[date] = ()) -> list[MonthRow]:
    """Of the month that this day is in."""
    results = _results(group, day, [each for each in _month(day) if each not in without])
    keys_by_day: dict[str, dict[int, int]] = defaultdict(dict)
    for topic, player_id, key in results.values_list("topic", "player", "key"):
        keys_by_day[topic][player_id] = key
    earned = defaultdict(list)
    for keys in keys_by_day.values():
        for player_id, points in matchpoints(keys).items():
            earned[player_id].append(points)
    # Rounded, so that thirds and sixths tie when they should.
    totals = {player_id: round(fsum(points), 6) for player_id, points in earned.items()}
    rank = ranks({player_id: -total for player_id, total in totals.items()})
    players = Player.objects.filter(pk__in=totals)
    rows = (MonthRow(rank[p.pk], p, len(earned[p.pk]), totals[p.pk]) for p in players)
    return sorted(rows, key=lambda row: (row.rank, row.player.pk))


def past_winners(group: Group, day: date, now: datetime) -> list[Title]:
    """Of the months just before this day's, latest first. A month ends as its last daily opens."""
    titles = []
    for _ in range(_WINNERS_SHOWN):
        day = day.replace(day=1) - DAY
        if day < group.made_at.date():
            break
        if opening_of(day) <= now and (table := month_table(group, day)):
            winners = [row.player for row in table if row.rank == 1]
            titles.append(Title(day, winners, table[0].matchpoints))
    return titles


def _month(day: date) -> list[date]:
    days = (day.replace(day=1) + n * DAY for n in range(31))
    return [each for each in days if each.month == day.month]


def _results(group: Group, month: date, days: list[date]) -> QuerySet[Best]:
    """A month belongs to those who are members at its end, with all their dailies of it."""
    members = group.memberships.held_at(end_of(_month(month)[-1])).values("player")
    topics = [Leaderboard.daily(day, By.MOVES).topic for day in days]
    return Best.objects.filter(player__in=members, topic__in=topics)
