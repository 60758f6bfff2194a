"""What a player made of each day's deal, on the day or in practice, and the medals for it."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import Final, NamedTuple

from django.db.models import F, Q

from games.models.games import Game, Status, reshuffles_used
from games.models.modes import TERMS
from games.models.players import Player
from games.models.variants import Variant


class Medal(NamedTuple):
    name: str
    #: The days of a month that it takes.
    played: int
    won: int


MEDALS: Final = (Medal("Bronze", 7, 0), Medal("Silver", 15, 3), Medal("Gold", 25, 8))


class Day(NamedTuple):
    """The status and score are the daily's, or else those of the best practice."""

    status: str
    score: int
    is_practice: bool
    #: In any of the player's games of that day's deal.
    played: bool
    won: bool


class Haul(NamedTuple):
    """The days of one month."""

    played: int
    won: int

    @classmethod
    def of(cls, days: Collection[Day]) -> "Haul":
        return cls(sum(day.played for day in days), sum(day.won for day in days))

    @property
    def medal(self) -> Medal | None:
        return next((each for each in reversed(MEDALS) if self._earns(each)), None)

    @property
    def next_medal(self) -> Medal | None:
        return next((each for each in MEDALS if not self._earns(each)), None)

    def _earns(self, medal: Medal) -> bool:
        return self.played >= medal.played and self.won >= medal.won


def days_of(player: Player, first: date = date.min, last: date = date.max) -> dict[date, Day]:
    """Practice counts if it is Addiction from the first move, without a hint."""
    fair = Q(variant=Variant.ADDICTION, assisted=False, discarded=False)
    dailies, practice = player.games.dailies(), player.games.practice().filter(fair)
    # Each of the three has an index. An OR would read every game of the player's.
    ids = dailies.filter(repeat=False).union(practice.finished(), practice.in_hand(), all=True)
    games = Game.objects.filter(id__in=ids.values("id"), from_version=None)
    rows = games.filter(deal__day__range=(first, last)).values_list(
        "deal__day", "mode", "status", "score", F("moves") + reshuffles_used(), "assisted"
    )
    tries = defaultdict(list)
    for day, mode, status, score, steps, assisted in rows:
        won = status == Status.WON and not assisted
        tries[day].append(Day(status, score, TERMS[mode].is_practice, steps > 0, won))
    return {day: _summed_up(each) for day, each in tries.items()}


def medals_of(player: Player) -> list[tuple[date, Medal]]:
    """By the first day of each month that earned one, newest first."""
    if player.is_bot_account:
        return []
    months = defaultdict(list)
    for day, result in days_of(player).items():
        months[day.replace(day=1)].append(result)
    medals = ((month, Haul.of(months[month]).medal) for month in sorted(months, reverse=True))
    return [(month, medal) for month, medal in medals if medal]


def _summed_up(tries: list[Day]) -> Day:
    shown = min(tries, key=lambda each: (each.is_practice, -each.score))
    return shown._replace(
        played=any(each.played for each in tries), won=any(each.won for each in tries)
    )
