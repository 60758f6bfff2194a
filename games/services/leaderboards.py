"""Keeping the table of bests in step with the games."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from functools import cache
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from games.feeds import Feeds
from games.live.hub import announce
from games.models.games import Game
from games.models.leaderboards import AnyLeaderboard, Best, By, Leaderboard, Period, microseconds
from games.models.players import Player
from games.selectors.leaderboards import ranked_games


class _Result(NamedTuple):
    game_id: str
    score: int
    moves: int
    elapsed_ms: int
    ended_at: datetime


def record(game: Game) -> None:
    """Enter a finished game, once it is saved, wherever it is its player's best.

    The caller holds the game's lock. Its player may have signed up or been banned while the caller
    waited for that, so the database is asked whether the game counts.
    """
    if game.terms.has_leaderboard:
        enter(id=game.id)


@transaction.atomic
def rebuild(*players: Player) -> None:
    """Work out these players' rows afresh from their games."""
    lock(*players)
    bests = Best.objects.filter(player__in=players)
    for topic in bests.values_list("topic", flat=True).distinct():
        announce(Feeds.LEADERBOARD, topic)
    bests.delete()
    enter(player__in=players)


def touch(player: Player) -> None:
    """Their rows are to be shown differently, though their results stand."""
    lock(player)
    for topic in player.bests.values_list("topic", flat=True):
        announce(Feeds.LEADERBOARD, topic)
    player.bests.update(entered_us=microseconds(timezone.now()))


def lock(*players: Player) -> None:
    """Until the transaction ends, no game of theirs finishes and nobody else rebuilds them."""
    rows = Player.objects.filter(pk__in=[player.pk for player in players]).order_by("pk")
    list(rows.select_for_update(no_key=True).values_list("pk"))
    list(Game.objects.locked().in_hand().filter(player__in=players))


def enter(**which: object) -> None:
    """Enter the ranked games that match this filter wherever they beat their players' rows."""
    results_of: dict[tuple[int, date | None, str], list[_Result]] = defaultdict(list)
    fields = ("player_id", "deal__day", "variant", "id", "score", "moves", "elapsed_ms", "ended_at")
    for player_id, day, variant, *result in ranked_games().filter(**which).values_list(*fields):
        results_of[player_id, day, variant].append(_Result._make(result))

    now = microseconds(timezone.now())
    rows = [
        (board.topic, player_id, best.game_id, board.number, key, microseconds(best.ended_at), now)
        for (player_id, day, variant), results in results_of.items()
        for board, key, best in _bests(results, day, variant)
    ]
    if not rows:
        return
    with connection.cursor() as cursor:
        cursor.executemany(_keep_better_statement(), rows)
        if cursor.rowcount:
            for topic in {topic for topic, *_ in rows}:
                announce(Feeds.LEADERBOARD, topic)


def _bests(
    results: list[_Result], day: date | None, variant: str
) -> Iterator[tuple[AnyLeaderboard, int, _Result]]:
    """The best of one player's results on a daily, or else in their latest period of each kind."""
    latest = max(result.ended_at for result in results).date()
    for by in By:
        keyed = sorted((by.key(r.score, r.moves, r.elapsed_ms), r.ended_at, r) for r in results)
        if day:
            yield Leaderboard.daily(day, by), keyed[0][0], keyed[0][2]
            continue
        for board in (Leaderboard.classic(period, by, latest).of(variant) for period in Period):
            yield next((board, key, r) for key, at, r in keyed if at.date() >= board.since)


@cache
def _keep_better_statement() -> str:
    """An upsert with a condition, which the ORM lacks: a later period wins, then a lower key."""
    return f"""
        INSERT INTO {Best._meta.db_table} AS kept
            (topic, player_id, game_id, board, "key", ended_us, entered_us)
        VALUES (%s, %s, %s, %s, %s, %s, %s)
        ON CONFLICT (player_id, topic) DO UPDATE
        SET (game_id, board, "key", ended_us, entered_us) = (
            excluded.game_id, excluded.board, excluded."key", excluded.ended_us, excluded.entered_us
        )
        WHERE (kept.board, excluded."key", excluded.ended_us)
            < (excluded.board, kept."key", kept.ended_us)
    """
