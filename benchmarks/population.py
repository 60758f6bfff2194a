"""Fills a database with made-up finished games, faster than anyone could play them.

The games have counters but no logs, which no leaderboard and no list reads.
"""

import random
import string
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import Any, Final

from django.db import connection, transaction
from django.db.models import Max, Model
from django.utils import timezone
from tqdm import tqdm

from games.engine.board import WINNING_SCORE, format_board
from games.engine.seeds import deal
from games.models.contests import Contest
from games.models.deals import Deal
from games.models.games import MILLISECOND, Game, Mode, Status, new_game_id
from games.models.players import Player, User
from games.selectors.cups import LEVELS
from games.selectors.dailies import DAY, end_of, opening_of
from games.services import leaderboards

_DAYS: Final = 365
_PLAYERS_AT_ONCE: Final = 500
_ID_CHARACTERS: Final = string.ascii_letters + string.digits
_GAME_FIELDS: Final = (
    "id player_id deal_id mode status score moves elapsed_ms started_at ended_at".split()  # noqa: SIM905
)


class Population:
    def __init__(self) -> None:
        self._random = random.Random(1)
        self._now = timezone.now()
        self._days = [self._now.date() - n * DAY for n in range(_DAYS)]
        self._dailies = {
            day: Deal.objects.get_or_create(day=day, opens_at=opening_of(day))[0].pk
            for day in self._days
        }

    @transaction.atomic
    def add_regular(self, name: str, games: int) -> None:
        """A player with a long history, who has not missed a daily for a year."""
        (player,) = _add_accounts([name])
        classic = [(player, day, Mode.CLASSIC) for day in self._any_days(games - _DAYS)]
        self._add_games(classic + [(player, day, Mode.DAILY) for day in self._days])
        leaderboards.rebuild(player)

    @transaction.atomic
    def add_straggler(self, name: str) -> None:
        """A player who is last on every leaderboard, where a rank costs most to count."""
        (player,) = _add_accounts([name])
        self._add_games([(player, self._days[0], mode) for mode in (Mode.CLASSIC, Mode.DAILY)])
        player.games.update(score=0, status=Status.GAVE_UP)
        leaderboards.rebuild(player)

    @transaction.atomic
    def add_result(self, name: str) -> None:
        """One more game, after which all of the player's leaderboards count as changed."""
        player = Player.objects.get(name=name)
        game = player.games.finished().filter(mode=Mode.CLASSIC).order_by("ended_at")[0]
        game.id, game._state.adding = new_game_id(), True
        game.save()
        leaderboards.touch(player)

    def grow(self, *, games: int, players: int) -> None:
        """Up to these totals. Half of the newcomers play today's daily, and half a game today."""
        today = self._days[0]
        for first in tqdm(range(Player.objects.count(), players, _PLAYERS_AT_ONCE), disable=None):
            last = min(first + _PLAYERS_AT_ONCE, players)
            share = (games - Game.objects.count()) * (last - first) // (players - first)
            with transaction.atomic():
                new = _add_accounts([f"Player {n}" for n in range(first, last)])
                plays = [(player, today, Mode.DAILY) for player in new[::2]]
                plays += [(player, today, Mode.CLASSIC) for player in new[1::2]]
                days = enumerate(self._any_days(share - len(plays)))
                plays += [(new[n % len(new)], day, Mode.CLASSIC) for n, day in days]
                self._add_games(plays)
                leaderboards.rebuild(*new)

    @transaction.atomic
    def add_entrants(self, cup: Contest, count: int) -> None:
        """Each plays every deal, and one in fifty is still on the last."""
        draw, now, board = self._random, _stored(self._now), format_board(deal("1"))
        players = _add_accounts([f"Player {n}" for n in range(count)])
        for each in cup.deals.order_by("number"):
            games = []
            for player in players:
                score = min(WINNING_SCORE, max(1, round(draw.gauss(30, 13))))
                moves = draw.randrange(80, 220)
                in_hand = each.number == len(LEVELS) and player.pk % 50 == 0
                ending = ("playing", None) if in_hand else ("stuck", now)
                result = score, moves, round(moves * draw.uniform(900, 5000))
                game_id = "".join(draw.choices(_ID_CHARACTERS, k=12))
                games.append((game_id, player.pk, *ending, *result))
            like = Game(deal=each, mode=Mode.CUP, board=board, started_at=self._now)
            like.deadline = cup.closes_at
            fields = ["id", "player_id", "status", "ended_at", "score", "moves", "elapsed_ms"]
            _insert(like, fields, games)

    def _any_days(self, count: int) -> list[date]:
        return self._random.choices(self._days, k=count)

    def _add_games(self, plays: list[tuple[Player, date, Mode]]) -> None:
        deals: list[tuple[int, str]] = []
        _insert(Game(board=format_board(deal("1"))), _GAME_FIELDS, [*self._games(plays, deals)])
        _insert(Deal(), ["id", "opens_at"], deals)

    def _games(
        self, plays: list[tuple[Player, date, Mode]], deals: list[tuple[int, str]]
    ) -> Iterator[tuple[Any, ...]]:
        draw, deal_id = self._random, Deal.objects.aggregate(last=Max("pk"))["last"]
        for player, day, mode in plays:
            midnight = end_of(day) - DAY
            ended_at = midnight + draw.random() * min(DAY, self._now - midnight)
            score = min(WINNING_SCORE, max(1, round(draw.gauss(30, 13))))
            moves = draw.randrange(80, 220)
            elapsed_ms = round(moves * draw.uniform(900, 5000))
            if mode == Mode.CLASSIC:
                deals.append((deal_id := deal_id + 1, _stored(ended_at)))
            yield (
                "".join(draw.choices(_ID_CHARACTERS, k=12)),
                player.pk,
                deal_id if mode == Mode.CLASSIC else self._dailies[day],
                mode.value,
                "won" if score == WINNING_SCORE else "stuck",
                *(score, moves, elapsed_ms),
                _stored(ended_at - elapsed_ms * MILLISECOND),
                _stored(ended_at),
            )


def _add_accounts(names: list[str]) -> list[Player]:
    users = User.objects.bulk_create(User(username=name, name_key=name.lower()) for name in names)
    return Player.objects.bulk_create(Player(user=user, name=user.username) for user in users)


def _stored(moment: datetime) -> str:
    return str(moment.replace(tzinfo=None))


def _insert(like: Model, varying: list[str], rows: Iterable[tuple[Any, ...]]) -> None:
    """Rows that are `like` but for some columns. `bulk_create` would take ten times as long."""
    fixed = {
        field.column: field.get_db_prep_save(getattr(like, field.attname), connection)
        for field in like._meta.concrete_fields
        if field.column not in varying
    }
    columns = [f'"{column}"' for column in (*varying, *fixed)]
    places = ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {like._meta.db_table} ({', '.join(columns)}) VALUES ({places})",
            [(*row, *fixed.values()) for row in rows],
        )
