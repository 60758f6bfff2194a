"""Who ranks where."""

from collections.abc import Collection
from datetime import date
from typing import Final, NamedTuple
from zlib import crc32

from django.db import connection
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.memory import remembered
from games.models.games import Game, GameQuerySet, reshuffles_used
from games.models.leaderboards import (
    KEY_PER_CARD,
    TOP_SCORE,
    AnyLeaderboard,
    Best,
    By,
    Leaderboard,
    Period,
    board_named,
    microseconds,
)
from games.models.modes import Opens, mode_is
from games.models.pace import Pace
from games.models.players import Player, off_boards
from games.selectors.paging import PAGE_SIZE

_ORDER: Final = ("key", "ended_us", "player_id")
_STAMPED: Final = 20
#: Ends the stamp of a daily that the pace-setters have played.
PACED: Final = "-paced"
_SHOWN: Final = (
    "player__name",
    "game_id",
    "game__score",
    "game__moves",
    "game__elapsed_ms",
    reshuffles_used("game__"),
    "player__is_private",
)


class Standing(NamedTuple):
    rank: int
    player: str
    game: str
    score: int
    moves: int
    elapsed_ms: int
    reshuffles: int
    is_private: bool

    @property
    def page(self) -> int:
        return (self.rank - 1) // PAGE_SIZE + 1


class Tally(NamedTuple):
    players: int
    #: Differs once the leaderboard does.
    stamp: str
    you: Standing | None

    @property
    def pages(self) -> int:
        return -(-self.players // PAGE_SIZE)


def ranked_games() -> GameQuerySet:
    """The games that count for a leaderboard: `Game.unranked`, in SQL, less banned players."""
    unhurried = mode_is(lambda terms: terms.opens is not Opens.ON_SCHEDULE)
    in_time = unhurried | Q(ended_at__lt=F("deal__opens_at"))
    games = Game.objects.counted().filter(mode_is(lambda terms: terms.has_leaderboard))
    return games.filter(
        in_time, ~off_boards("player__"), was_paused=False, player__user__isnull=False
    )


def page_of(board: AnyLeaderboard, page: int) -> list[Standing]:
    skipped = (page - 1) * PAGE_SIZE
    # Skipping in a subquery reads the index alone, and joins only the rows that are shown.
    players = _rows(board).order_by(*_ORDER).values("player")[skipped : skipped + PAGE_SIZE]
    shown = Best.objects.filter(topic=board.topic, player__in=players).order_by(*_ORDER)
    return [
        Standing(rank, *row) for rank, row in enumerate(shown.values_list(*_SHOWN), skipped + 1)
    ]


def standing_of(board: AnyLeaderboard, player: Player | None) -> Standing | None:
    return standings_of(board, [player.pk]).get(player.pk) if player else None


def standings_of(board: AnyLeaderboard, player_ids: Collection[int]) -> dict[int, Standing]:
    """Of those who are ranked."""
    if not (ranks := _ranks(board, player_ids)):
        return {}
    rows = Best.objects.filter(topic=board.topic, player__in=ranks).values_list("player", *_SHOWN)
    return {player: Standing(ranks[player], *shown) for player, *shown in rows}


def tally_of(board: AnyLeaderboard, player: Player | None = None) -> Tally:
    """The size of a leaderboard and a player's rank in it."""
    # Not only the latest: on PostgreSQL, rows can be committed out of the order of their times.
    latest = _rows(board).order_by("-entered_us").values_list("entered_us", "game")[:_STAMPED]
    digest = crc32("".join(map(str, latest)).encode())
    players = _rows(board).count()
    is_paced = board.period is None and Pace.objects.filter(deal__day=board.since).exists()
    stamp = f"{players}-{digest}{PACED * is_paced}"
    key = "standing", board, stamp, player and player.pk
    return Tally(players, stamp, remembered(key, lambda: standing_of(board, player)))


def stamps(topics: list[str]) -> dict[str, str]:
    today = timezone.localdate()
    return {topic: tally_of(board_named(topic, today)).stamp for topic in topics}


def board_of(game: Game) -> AnyLeaderboard:
    """The leaderboard that a result is told against: its daily's, or its variant's of all time."""
    if game.deal.day:
        return Leaderboard.daily(game.deal.day, By.MOVES)
    return Leaderboard.classic(Period.ALL, By.MOVES, date.min).of(game.variant)


def rank_of(game: Game) -> int | None:
    """Where this result stands among other players' bests."""
    if game.ended_at is None or not ranked_games().filter(id=game.id).exists():
        return None
    board = board_of(game)
    key = board.by.key(game.score, game.moves, game.elapsed_ms)
    others = _rows(board).exclude(player=game.player_id)
    tied = _tied_but_earlier(others, key, microseconds(game.ended_at), game.player_id)
    return others.filter(key__lt=key).count() + tied + 1


def key_after(board: AnyLeaderboard, page: int) -> int | None:
    """That of the first row of the next page."""
    keys = _rows(board).order_by(*_ORDER).values_list("key", flat=True)
    return keys[page * PAGE_SIZE :].first()


def players_by_score(board: AnyLeaderboard) -> dict[int, int]:
    """A range of the index for each score. GROUP BY would sort, at four times the cost."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            WITH RECURSIVE unplaced (cards) AS (
                SELECT 0 UNION ALL SELECT cards + 1 FROM unplaced WHERE cards < {TOP_SCORE}
            )
            SELECT {TOP_SCORE} - cards, (
                SELECT COUNT(*) FROM {Best._meta.db_table} WHERE board = %s
                AND "key" >= cards * {KEY_PER_CARD} AND "key" < (cards + 1) * {KEY_PER_CARD}
            )
            FROM unplaced
            """,
            [board.number],
        )
        return {score: players for score, players in cursor.fetchall() if players}


def _rows(board: AnyLeaderboard) -> QuerySet[Best]:
    return Best.objects.filter(board=board.number)


def _ranks(board: AnyLeaderboard, player_ids: Collection[int]) -> dict[int, int]:
    """One pass along the index serves any number: each counts on from the player before."""
    if not player_ids:
        return {}
    table = Best._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            SELECT player_id, (
                SELECT COUNT(*) FROM {table}
                WHERE board = own.board AND "key" >= own.before AND "key" < own."key"
            ), (
                SELECT COUNT(*) FROM {table} WHERE board = own.board AND "key" = own."key"
                AND (ended_us, player_id) < (own.ended_us, own.player_id)
            )
            FROM (
                SELECT *, COALESCE(LAG("key") OVER (ORDER BY "key", player_id), 0) AS before
                -- The sum keeps the search on the primary key, and off the whole board.
                FROM {table} WHERE topic = %s AND board + 0 = %s
                AND player_id IN ({", ".join(["%s"] * len(player_ids))})
            ) AS own
            ORDER BY "key", player_id
            """,
            [board.topic, board.number, *player_ids],
        )
        ranks, better = {}, 0
        for player_id, passed, tied_but_earlier in cursor.fetchall():
            better += passed
            ranks[player_id] = better + tied_but_earlier + 1
        return ranks


def _tied_but_earlier(rows: QuerySet[Best], key: int, ended_us: int, player_id: int) -> int:
    """Counted apart: a bare range of the index takes half the time of one with a condition."""
    earlier = Q(ended_us__lt=ended_us) | Q(ended_us=ended_us, player_id__lt=player_id)
    return rows.filter(earlier, key=key).count()
