"""Who ranks where."""

from datetime import date
from typing import Final, NamedTuple

from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from games.engine.board import WINNING_SCORE
from games.models.games import Game, GameQuerySet, Mode
from games.models.leaderboards import KEY_PER_CARD, Best, By, Leaderboard, Period
from games.models.players import Player

ROWS_A_PAGE: Final = 50
#: A prime that keeps a sum of keys within 64 bits.
_CHECKSUM_MODULUS: Final = 2**31 - 1


class Standing(NamedTuple):
    rank: int
    game: Game

    @property
    def page(self) -> int:
        return (self.rank - 1) // ROWS_A_PAGE + 1


class Tally(NamedTuple):
    players: int
    #: Differs once the leaderboard does.
    stamp: str

    @property
    def pages(self) -> int:
        return -(-self.players // ROWS_A_PAGE)


def ranked_games() -> GameQuerySet:
    """The games that count for a leaderboard: `Game.unranked`, in SQL, less banned players."""
    in_time = Q(mode=Mode.CLASSIC) | Q(mode=Mode.DAILY, ended_at__lt=F("deal__opens_at"))
    return Game.objects.counted().filter(
        in_time, was_paused=False, player__user__isnull=False, player__is_banned=False
    )


def page_of(board: Leaderboard, page: int) -> list[Standing]:
    skipped = (page - 1) * ROWS_A_PAGE
    in_order = Best.objects.on(board).order_by("key", "ended_at", "game_id")
    # Skipping in a subquery joins only the rows that are shown.
    games = Game.objects.filter(id__in=in_order.values("game")[skipped : skipped + ROWS_A_PAGE])
    effort = ("moves", "elapsed_ms") if board.by == By.MOVES else ("elapsed_ms", "moves")
    ordered = games.select_related("player").order_by("-score", *effort, "ended_at", "id")
    return [Standing(rank, game) for rank, game in enumerate(ordered, skipped + 1)]


def standing_of(board: Leaderboard, player: Player) -> Standing | None:
    best = player.bests.on(board).select_related("game__player").first()
    return Standing(_ahead_of(board, best.game) + 1, best.game) if best else None


def rank_of(game: Game) -> int | None:
    """Where this result stands among other players' bests: of all time, or on its daily."""
    if not ranked_games().filter(id=game.id).exists():
        return None
    day = game.deal.day
    board = (
        Leaderboard.daily(day, By.MOVES)
        if day
        else Leaderboard.classic(Period.ALL, By.MOVES, date.min)
    )
    own_better = game.player.bests.on(board).exclude(game=game).count()
    return _ahead_of(board, game) - own_better + 1


def tally_of(board: Leaderboard) -> Tally:
    found = Best.objects.on(board).aggregate(
        players=Count("*"), checksum=Sum(F("key") % _CHECKSUM_MODULUS, default=0)
    )
    return Tally(found["players"], f"{found['players']}-{found['checksum']}")


def stamps(topics: list[str]) -> dict[str, str]:
    today = timezone.localdate()
    return {topic: tally_of(Leaderboard.from_topic(topic, today)).stamp for topic in topics}


def players_by_score(board: Leaderboard) -> dict[int, int]:
    scores = Best.objects.on(board).annotate(score=WINNING_SCORE - F("key") / KEY_PER_CARD)
    return dict(scores.values_list("score").annotate(players=Count("*")))


def _ahead_of(board: Leaderboard, game: Game) -> int:
    key = board.by.key(game.score, game.moves, game.elapsed_ms)
    earlier = Q(ended_at__lt=game.ended_at) | Q(ended_at=game.ended_at, game_id__lt=game.id)
    return Best.objects.on(board).filter(Q(key__lt=key) | earlier, key__lte=key).count()
