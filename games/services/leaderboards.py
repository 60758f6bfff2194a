"""Keeping the table of bests in step with the games."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime
from functools import cache
from typing import Final, NamedTuple

from django.db import connection, transaction

from games.live.hub import announce
from games.models.games import Game, GameQuerySet, Mode
from games.models.leaderboards import Best, By, Leaderboard, Period
from games.models.players import Player
from games.selectors.leaderboards import ranked_games

FEED: Final = "leaderboard"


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
    if game.mode in (Mode.CLASSIC, Mode.DAILY):
        _enter(ranked_games().filter(id=game.id))


@transaction.atomic
def rebuild(*players: Player) -> None:
    """Work out these players' rows afresh from their games."""
    lock(*players)
    bests = Best.objects.filter(player__in=players)
    for name, since, by in bests.values_list("board", "since", "by").distinct():
        announce(FEED, Leaderboard(name, since, By(by)).topic)
    bests.delete()
    _enter(ranked_games().filter(player__in=players))


def lock(*players: Player) -> None:
    """Until the transaction ends, no game of theirs finishes and nobody else rebuilds them."""
    rows = Player.objects.filter(pk__in=[player.pk for player in players]).order_by("pk")
    list(rows.select_for_update(no_key=True).values_list("pk"))
    list(Game.objects.locked().in_hand().filter(player__in=players))


def _enter(games: GameQuerySet) -> None:
    results_of: dict[tuple[int, date | None], list[_Result]] = defaultdict(list)
    fields = ("player_id", "deal__day", "id", "score", "moves", "elapsed_ms", "ended_at")
    for player_id, day, *result in games.values_list(*fields):
        results_of[player_id, day].append(_Result._make(result))

    rows, topics, adapt = [], set(), connection.ops
    for (player_id, day), results in results_of.items():
        for board, key, best in _bests(results, day):
            since = adapt.adapt_datefield_value(board.since)
            ended_at = adapt.adapt_datetimefield_value(best.ended_at)
            rows.append((player_id, board.name, board.by.value, since, key, ended_at, best.game_id))
            topics.add(board.topic)
    if not rows:
        return
    with connection.cursor() as cursor:
        cursor.executemany(_keep_better_statement(), rows)
        if cursor.rowcount:
            for topic in topics:
                announce(FEED, topic)


def _bests(results: list[_Result], day: date | None) -> Iterator[tuple[Leaderboard, int, _Result]]:
    """The best of one player's results on a daily, or else in their latest period of each kind."""
    latest = max(result.ended_at for result in results).date()
    for by in By:
        keyed = sorted((by.key(r.score, r.moves, r.elapsed_ms), r.ended_at, r) for r in results)
        boards = (
            [Leaderboard.daily(day, by)]
            if day
            else [Leaderboard.classic(period, by, latest) for period in Period]
        )
        for board in boards:
            yield next((board, key, r) for key, at, r in keyed if at.date() >= board.since)


@cache
def _keep_better_statement() -> str:
    """An upsert with a condition, which the ORM lacks: a later period wins, then a lower key."""
    return f"""
        INSERT INTO {Best._meta.db_table} AS kept
            (player_id, board, "by", since, "key", ended_at, game_id)
        VALUES (%s, %s, %s, %s, %s, %s, %s)
        ON CONFLICT (player_id, board, "by") DO UPDATE
        SET (since, "key", ended_at, game_id)
            = (excluded.since, excluded."key", excluded.ended_at, excluded.game_id)
        WHERE (kept.since, excluded."key", excluded.ended_at, excluded.game_id)
            < (excluded.since, kept."key", kept.ended_at, kept.game_id)
    """
