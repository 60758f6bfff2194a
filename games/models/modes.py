"""A mode is a row of `TERMS`. Other code asks the row, and never which mode a game has."""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from typing import Final, NamedTuple

from django.db import models

from games.models.variants import RANKED, Variant


class Mode(models.TextChoices):
    CLASSIC = "classic"
    DAILY = "daily"
    RACE = "race"
    PRACTICE = "practice"
    CHALLENGE = "challenge"
    CUP = "cup"


class Hints(Enum):
    ALWAYS = auto()
    ONCE_OPEN = auto()
    NEVER = auto()


class Opens(Enum):
    """When a game's deal stops being a secret."""

    AS_GAME_ENDS = auto()
    AS_EVENT_ENDS = auto()
    #: At a time that is set with the deal. A game that ends after it is late.
    ON_SCHEDULE = auto()
    #: At once, or whenever it does for the game that is retried.
    REGARDLESS = auto()


class Ranking(StrEnum):
    CLASSIC = "classic"
    DAILY = "daily"
    RACE = "race"
    CHALLENGE = "challenge"
    CUP = "cup"


class Terms(NamedTuple):
    #: This and `event_url` are formats, which `Game` fills in.
    title: str
    variants: tuple[Variant, ...]
    opens: Opens
    ranks_on: Ranking | None
    hints: Hints
    pauses: bool = False
    #: Others may see the board while the deal is a secret, since nobody else will be ranked on it.
    watchable: bool = False
    #: Dealing another gives up the one in hand, whatever their variants.
    one_in_hand: bool = False
    #: Nobody sees the board before the start that all entrants share.
    common_start: bool = False
    #: The page of what the game is a part of.
    event_url: str | None = None
    #: A player has one game on a deal. Signing in can bring a second, which is marked `repeat`.
    one_try: bool = False

    @property
    def is_practice(self) -> bool:
        return self.ranks_on is None

    @property
    def has_leaderboard(self) -> bool:
        return self.ranks_on in (Ranking.CLASSIC, Ranking.DAILY)


TERMS: Final[dict[str, Terms]] = {
    Mode.CLASSIC: Terms(
        title="Classic",
        variants=RANKED,
        opens=Opens.AS_GAME_ENDS,
        ranks_on=Ranking.CLASSIC,
        hints=Hints.ALWAYS,
        pauses=True,
        watchable=True,
        one_in_hand=True,
    ),
    Mode.DAILY: Terms(
        title="Daily of {date}",
        variants=(Variant.ADDICTION,),
        opens=Opens.ON_SCHEDULE,
        ranks_on=Ranking.DAILY,
        hints=Hints.ONCE_OPEN,
        event_url="/daily/{day}/",
        one_try=True,
    ),
    Mode.RACE: Terms(
        title="Race",
        variants=RANKED,
        opens=Opens.AS_EVENT_ENDS,
        ranks_on=Ranking.RACE,
        hints=Hints.NEVER,
        common_start=True,
        event_url="/races/{race}/",
    ),
    Mode.PRACTICE: Terms(
        title="Practice",
        variants=tuple(Variant),
        opens=Opens.REGARDLESS,
        ranks_on=None,
        hints=Hints.ONCE_OPEN,
        pauses=True,
    ),
    Mode.CHALLENGE: Terms(
        title="Challenge",
        variants=RANKED,
        opens=Opens.AS_EVENT_ENDS,
        ranks_on=Ranking.CHALLENGE,
        hints=Hints.NEVER,
        event_url="/challenges/{contest}/",
        one_try=True,
    ),
    Mode.CUP: Terms(
        title="Cup deal {number}",
        variants=(Variant.ADDICTION,),
        opens=Opens.AS_EVENT_ENDS,
        ranks_on=Ranking.CUP,
        hints=Hints.NEVER,
        event_url="/cup/{contest}/",
        one_try=True,
    ),
}


def mode_is(test: Callable[[Terms], bool]) -> models.Q:
    """A filter for the games whose mode's row passes a test."""
    return models.Q(mode__in=[mode for mode, terms in TERMS.items() if test(terms)])
