"""Each player's best game for each leaderboard. All of it can be worked out from the games."""

from datetime import date, timedelta
from typing import Final, NamedTuple, Self

from django.db import models

from games.engine.board import WINNING_SCORE
from games.models.games import Game
from games.models.players import Player

#: The start of a leaderboard that never starts afresh.
EVER: Final = date(1970, 1, 1)

_MOVES_BITS: Final = 14  # A game takes 10,000 actions.
_TIME_BITS: Final = 43  # 278 years of milliseconds.
#: What each card left unplaced adds to a sort key.
KEY_PER_CARD: Final = 1 << (_MOVES_BITS + _TIME_BITS)


class By(models.TextChoices):
    """What decides between equal scores."""

    MOVES = "moves", "Fewest moves"
    TIME = "time", "Fastest"

    def key(self, score: int, moves: int, elapsed_ms: int) -> int:
        """A result as one number, lower for better, so that a rank is one range of an index."""
        if self == By.MOVES:
            effort = moves << _TIME_BITS | elapsed_ms
        else:
            effort = elapsed_ms << _MOVES_BITS | moves
        return (WINNING_SCORE - score) * KEY_PER_CARD + effort


class Period(models.TextChoices):
    ALL = "all", "All time"
    MONTH = "month", "This month"
    WEEK = "week", "This week"
    DAY = "day", "Today"

    def start(self, today: date) -> date:
        match self:
            case Period.MONTH:
                return today.replace(day=1)
            case Period.WEEK:
                return today - timedelta(days=today.weekday())
            case Period.DAY:
                return today
        return EVER


class Leaderboard(NamedTuple):
    #: A period of classic games, or the date of a daily.
    name: str
    since: date
    by: By

    @classmethod
    def classic(cls, period: Period, by: By, today: date) -> Self:
        return cls(period.value, period.start(today), by)

    @classmethod
    def daily(cls, day: date, by: By) -> Self:
        return cls(day.isoformat(), EVER, by)

    @classmethod
    def from_topic(cls, topic: str, today: date) -> Self:
        """Raises `ValueError` for what is no leaderboard's topic."""
        name, by = topic.split("/")
        if name in Period.values:
            return cls.classic(Period(name), By(by), today)
        return cls.daily(date.fromisoformat(name), By(by))

    @property
    def topic(self) -> str:
        """What its changes are announced as: "week/time" or "2026-03-01/moves"."""
        return f"{self.name}/{self.by}"


class BestQuerySet(models.QuerySet["Best"]):
    def on(self, board: Leaderboard) -> Self:
        return self.filter(board=board.name, since=board.since, by=board.by)


class Best(models.Model):
    """A row of a leaderboard. A new month, week or day takes over the row of the last."""

    pk = models.CompositePrimaryKey("player", "board", "by")
    # No constraint: checking it would make the end of a game wait for the player's row.
    player = models.ForeignKey(
        Player, models.CASCADE, db_constraint=False, db_index=False, related_name="bests"
    )
    board = models.CharField(max_length=10)
    by = models.CharField(max_length=5, choices=By)
    since = models.DateField()
    key = models.BigIntegerField()
    ended_at = models.DateTimeField()
    game = models.ForeignKey(Game, models.CASCADE, related_name="bests")

    objects = BestQuerySet.as_manager()

    class Meta:
        indexes = [
            # Pages, ranks and counts are read from this index alone.
            models.Index(fields=["board", "since", "by", "key", "ended_at", "game"], name="ranking")
        ]

    def __str__(self) -> str:
        return f"{self.board} by {self.by}: {self.game_id}"
