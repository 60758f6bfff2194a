"""Finished games with any counters that a test wants, and the leaderboards that they lead to."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models.deals import Deal
from games.models.games import Mode, Status
from games.selectors.dailies import opening_of
from games.services import leaderboards
from tests.factories import make_game
from tests.stock import WINNABLE

#: A Wednesday. Its week began in the month before.
NOON = datetime(2030, 5, 1, 12, tzinfo=UTC)


def make_daily(day, known=WINNABLE[0]):
    return Deal.objects.get_or_create(day=day, defaults={**known, "opens_at": opening_of(day)})[0]


@transaction.atomic
def make_result(player, score=48, moves=100, ms=200_000, *, at=None, day=None, **marks):
    """A classic game that ended `at`, or else one of the daily of `day`."""
    at = at or timezone.now()
    deal = make_daily(day) if day else Deal.objects.create(opens_at=at)
    mode = marks.get("mode", Mode.DAILY if day else Mode.CLASSIC)
    game = make_game(player, deal=deal, mode=mode, started_at=at - timedelta(milliseconds=ms))
    status = Status.WON if score == 48 else Status.GAVE_UP
    counters = {"score": score, "moves": moves, "elapsed_ms": ms, "status": status, "ended_at": at}
    vars(game).update(counters, **marks)
    game.save()
    leaderboards.record(game)
    return game


def names(client, path="/api/leaderboard", **query):
    return [row["player"] for row in client.get(path, query).json()["rows"]]
