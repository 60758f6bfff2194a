"""The pace-setters' results."""

from collections import defaultdict
from datetime import date
from math import inf
from typing import NamedTuple

from django.utils import timezone

from games.memory import remembered
from games.models.contests import Contest
from games.models.deals import Deal
from games.models.games import Game
from games.models.leaderboards import AnyLeaderboard, By, Period
from games.models.pace import Pace
from games.selectors.leaderboards import PACED, Standing, key_after, page_of
from games.selectors.paging import PAGE_SIZE


class Paced(NamedTuple):
    """Unpacks as a `Standing` does, and takes no rank."""

    rank: None
    player: str
    game: str
    score: int
    moves: int
    elapsed_ms: int
    reshuffles: int
    is_private: bool = False

    @classmethod
    def of(cls, pace: Pace) -> "Paced":
        game = pace.game
        result = game.score, game.moves, game.elapsed_ms, game.reshuffles_used
        return cls(None, pace.name, game.id, *result)

    @staticmethod
    def page_after(people: int) -> int:
        """Where one stands that has so many people ahead: on the page of the last of them."""
        return max(people - 1, 0) // PAGE_SIZE + 1


def key_of(game: Game, by: By = By.MOVES) -> int:
    return by.key(game.score, game.moves, game.elapsed_ms)


def paces_on(deal: Deal, by: By = By.MOVES) -> list[Pace]:
    """Best first. Empty until they have played."""
    return sorted(deal.paces.select_related("game"), key=lambda pace: key_of(pace.game, by))


def paces_in(cup: Contest | None) -> dict[int, list[Pace]]:
    """The same for each of a cup's deals, by its key, in one query."""
    found = Pace.objects.filter(deal__contest=cup).select_related("game") if cup else ()
    paces = defaultdict(list)
    for pace in sorted(found, key=lambda pace: key_of(pace.game)):
        paces[pace.deal_id].append(pace)
    return paces


def paces_of(board: AnyLeaderboard, stamp: str) -> list[Pace]:
    """The same for a leaderboard, of which only a daily's has any."""
    if not stamp.endswith(PACED):
        return []
    played = Pace.objects.filter(deal__day=board.since).select_related("game")
    return remembered(
        ("paces", board), lambda: sorted(played, key=lambda pace: key_of(pace.game, board.by))
    )


def paced_page(board: AnyLeaderboard, page: int, stamp: str) -> tuple[Standing | Paced, ...]:
    """The rows that a page of a leaderboard shows, read once for each stamp."""
    key = "page", board, page, stamp
    return remembered(key, lambda: _with_paces(board, page, paces_of(board, stamp)))


def _with_paces(
    board: AnyLeaderboard, page: int, paces: list[Pace]
) -> tuple[Standing | Paced, ...]:
    """Each pace-setter stands after the last person who is ahead of it or equals it."""

    def key(row: Standing | Paced) -> int:
        return board.by.key(row.score, row.moves, row.elapsed_ms)

    people = page_of(board, page)
    if not paces or (page > 1 and not people):
        return tuple(people)
    first, following = key(people[0]) if page > 1 else 0, key_after(board, page) or inf
    bots = [bot for bot in map(Paced.of, paces) if first <= key(bot) < following]
    return tuple(sorted([*people, *bots], key=key))


def deals_without_pace(most: int) -> list[Deal]:
    """Those of this week's cup, and then dailies, newest first."""
    unpaced = Deal.objects.filter(paces__setter=None)
    cup = unpaced.filter(contest=Period.WEEK.start(timezone.localdate()).isoformat())
    return [*cup, *unpaced.filter(day__gte=date.min).order_by("-day")[:most]][:most]
