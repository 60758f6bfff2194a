"""Who ranks where."""

from datetime import date
from typing import Final, NamedTuple

from django.db import connection
from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone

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
    return _find(board, player)[0]


def tally_of(board: AnyLeaderboard, player: Player | None = None) -> Tally:
    """The size of a leaderboard and a player's rank in it, for one pass over it."""
    latest = _rows(board).aggregate(latest=Max("entered_us", default=0))["latest"]
    you, counted, uncounted = _find(board, player)
    players = counted + uncounted.count()
    is_paced = board.period is None and Pace.objects.filter(deal__day=board.since).exists()
    return Tally(players, f"{players}-{latest}{'-paced' * is_paced}", you)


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


def players_ahead_of(board: AnyLeaderboard, game: Game) -> int:
    """Of a game that is not on the leaderboard, and so comes after its equals."""
    key = board.by.key(game.score, game.moves, game.elapsed_ms)
    return _rows(board).filter(key__lte=key).count()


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


def _find(
    board: AnyLeaderboard, player: Player | None
) -> tuple[Standing | None, int, QuerySet[Best]]:
    """The player's standing, how many rows were counted for its rank, and all other rows."""
    rows = _rows(board)
    own = rows.filter(player=player, topic=board.topic).values_list("key", "ended_us", *_SHOWN)
    if player is None or not own:
        return None, 0, rows
    key, ended_us, *shown = own[0]
    better = rows.filter(key__lt=key).count()
    rank = better + _tied_but_earlier(rows, key, ended_us, player.pk) + 1
    return Standing._make([rank, *shown]), better, rows.filter(key__gte=key)


def _tied_but_earlier(rows: QuerySet[Best], key: int, ended_us: int, player_id: int) -> int:
    """Counted apart: a bare range of the index takes half the time of one with a condition."""
    earlier = Q(ended_us__lt=ended_us) | Q(ended_us=ended_us, player_id__lt=player_id)
    return rows.filter(earlier, key=key).count()
