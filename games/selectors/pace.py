"""The pace-setters' results."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from operator import itemgetter
from typing import NamedTuple

from django.utils import timezone

from games.memory import remembered
from games.models.contests import Contest
from games.models.deals import Deal
from games.models.games import Game
from games.models.leaderboards import AnyLeaderboard, By, Period
from games.models.pace import Pace
from games.selectors.dailies import daily_on
from games.selectors.leaderboards import Standing, page_of, players_ahead_of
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


def with_paces(
    standings: Sequence[Standing], paces: Sequence[Pace], board: AnyLeaderboard, page: int
) -> list[Standing | Paced]:
    """A page of a leaderboard, with each pace-setter after the last person who is ahead of it."""
    rows: list[tuple[float, Standing | Paced]] = [(each.rank, each) for each in standings]
    for pace in paces:
        if Paced.page_after(ahead := players_ahead_of(board, pace.game)) == page:
            rows.append((ahead + 0.5, Paced.of(pace)))
    return [row for _, row in sorted(rows, key=itemgetter(0))]


def paced_page(board: AnyLeaderboard, page: int, stamp: str) -> tuple[Standing | Paced, ...]:
    """The rows that a page of a leaderboard shows, read once for each stamp."""

    def read() -> tuple[Standing | Paced, ...]:
        deal = None if board.period else daily_on(board.since)
        paces = paces_on(deal, board.by) if deal else []
        return tuple(with_paces(page_of(board, page), paces, board, page))

    return remembered(("page", board, page, stamp), read)


def deals_without_pace(most: int) -> list[Deal]:
    """Those of this week's cup, and then dailies, newest first."""
    unpaced = Deal.objects.filter(paces__setter=None)
    cup = unpaced.filter(contest=Period.WEEK.start(timezone.localdate()).isoformat())
    return [*cup, *unpaced.filter(day__gte=date.min).order_by("-day")[:most]][:most]
