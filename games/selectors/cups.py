"""The cup's timetable, its standings, and one player's part in it."""

from collections.abc import Collection, Iterable
from datetime import date, datetime
from typing import Final, NamedTuple

import numpy as np

from games.engine.matchpoints import ranks
from games.models.contests import Contest, ContestQuerySet
from games.models.deals import Deal
from games.models.games import Game
from games.models.leaderboards import Period
from games.models.modes import Ranking, mode_is
from games.models.players import Player, off_boards
from games.refusal import Refusal
from games.selectors import leaderboards
from games.selectors.contests import sees_results
from games.selectors.cup_tables import (
    ABSENT,
    PACE_IDS,
    Table,
    cup_tries,
    mean_of,
    scoring,
    table_of,
)
from games.selectors.dailies import DAY, end_of
from games.selectors.pace import Paced, key_of, paces_on
from games.selectors.paging import PAGE_SIZE

LEVELS: Final = (
    Deal.Difficulty.GENTLE,
    Deal.Difficulty.MEDIUM,
    Deal.Difficulty.MEDIUM,
    Deal.Difficulty.TRICKY,
    Deal.Difficulty.HARD,
)
_PACE_NAMES: Final = {number: str(setter.label) for setter, number in PACE_IDS.items()}
_PODIUM: Final = 3


class Standing(NamedTuple):
    #: Equals share one. None for a pace-setter, a guest and a player who is off the boards.
    rank: int | None
    name: str
    #: None for a pace-setter.
    player: Player | None
    matchpoints: float
    #: The matchpoints on each deal, or None for one that was not played.
    deals: tuple[float | None, ...]

    @property
    def played(self) -> int:
        return sum(points is not None for points in self.deals)


class Round(NamedTuple):
    """One of a cup's deals, as one player meets it."""

    number: int
    difficulty: Deal.Difficulty
    #: None until it has been found.
    deal: Deal | None
    game: Game | None
    shows_results: bool


def week_of(now: datetime) -> date:
    return Period.WEEK.start(now.date())


def close_of(week: date) -> datetime:
    return end_of(week + 6 * DAY)


def cup_of(week: date) -> Contest | None:
    return Contest.objects.filter(code=week.isoformat()).first()


def named_week(text: str | None, now: datetime) -> tuple[date, Contest | None]:
    """The week of the day that an address names, and its cup. Only this week may have none yet."""
    try:
        week = Period.WEEK.start(date.fromisoformat(text)) if text else week_of(now)
    except ValueError:
        raise Refusal("not_found", "There is no such week. Write a date as YYYY-MM-DD.") from None
    cup = cup_of(week)
    if cup is None and week != week_of(now):
        raise Refusal("not_found", f"There is no cup for the week of {week}.")
    return week, cup


def past_cups(now: datetime) -> ContestQuerySet:
    cups = Contest.objects.filter(mode_is(lambda terms: terms.ranks_on is Ranking.CUP))
    return cups.filter(closes_at__lte=now).order_by("-closes_at")


def rounds_of(cup: Contest | None, player: Player | None, now: datetime) -> list[Round]:
    deals = {deal.number: deal for deal in cup.deals.all()} if cup else {}
    own = cup_tries(player.games.whole()).filter(deal__in=deals.values()) if player else ()
    games = {game.deal.number: game for game in own}
    rounds = []
    for number, level in enumerate(LEVELS, start=1):
        deal, game = deals.get(number), games.get(number)
        level = Deal.Difficulty((deal and deal.difficulty) or level)
        rounds.append(
            Round(number, level, deal, game, bool(deal and sees_results(game, deal, now)))
        )
    return rounds


def deals_left(player: Player, now: datetime) -> int:
    """How many of this week's they have yet to begin."""
    begun = player.games.tries().filter(deal__contest=week_of(now).isoformat())
    return len(LEVELS) - begun.count()


def page_of(table: Table, page: int) -> list[Standing]:
    return _standings(table, range(len(table))[(page - 1) * PAGE_SIZE : page * PAGE_SIZE])


def podium_of(table: Table) -> list[Standing]:
    """All who rank third or better, and so more than three if there is a tie."""
    people = np.flatnonzero(table.is_person)
    least = table.totals[people[:_PODIUM]].min(initial=np.inf)
    return _standings(table, people[table.totals[people] >= least])


def standing_of(table: Table, player: Player | None, rounds: list[Round]) -> Standing | None:
    """From the player's games as they are now, which a large cup's table may not have yet."""
    games = Game.objects.filter(id__in=[each.game.id for each in rounds if each.game])
    keys = {game.deal.number: key_of(game) for game in scoring(games).select_related("deal")}
    if player is None or not keys:
        return None
    deals = tuple(
        table.points_for(player.pk, each.number, keys[each.number]) if each.number in keys else None
        for each in rounds
    )
    total = float(mean_of(np.array([points or 0 for points in deals])))
    ahead = table.is_person & (table.totals > total) & (table.ids != player.pk)
    rank = None if player.is_guest else int(ahead.sum()) + 1
    return Standing(rank, player.name, player, total, deals)


def paces_behind(table: Table, standing: Standing) -> tuple[int, int]:
    """How many pace-setters have fewer matchpoints, and how many there are."""
    totals = table.totals[~table.is_person]
    return int((totals < standing.matchpoints).sum()), len(totals)


def cup_among(player_ids: Collection[int], now: datetime) -> list[Standing]:
    """This week's standings of these players alone, ranked among themselves."""
    table = table_of(cup_of(week_of(now)))
    rows = _standings(table, np.flatnonzero(np.isin(table.ids, list(player_ids))))
    rank = ranks({place: -row.matchpoints for place, row in enumerate(rows)})
    return [row._replace(rank=rank[place]) for place, row in enumerate(rows)]


def results_on(
    table: Table, deal: Deal, page: int, player: Player | None
) -> tuple[leaderboards.Tally, list[leaderboards.Standing | Paced]]:
    """One deal's results, in the shape of a daily's leaderboard."""
    assert deal.number is not None
    keys = table.keys[:, deal.number - 1]
    has_result = table.is_person & (keys != ABSENT)
    order = np.argsort(keys[has_result], kind="stable")
    ids, field = table.ids[has_result][order], keys[has_result][order]
    shown = ids[(page - 1) * PAGE_SIZE : page * PAGE_SIZE].tolist()
    games = scoring(Game.objects.whole()).filter(deal=deal, player__user__isnull=False)

    def standing(game: Game) -> leaderboards.Standing:
        rank = int(np.searchsorted(field, key_of(game))) + 1
        result = game.score, game.moves, game.elapsed_ms, game.reshuffles_used
        name, is_private = game.player.name, game.player.is_private
        return leaderboards.Standing(rank, name, game.id, *result, is_private)

    rows: list[tuple[int, leaderboards.Standing | Paced]]
    rows = [(key_of(game), standing(game)) for game in games.filter(player__in=shown)]
    for pace in paces_on(deal):
        ahead = int(np.searchsorted(field, key_of(pace.game), "right"))
        if Paced.page_after(ahead) == page:
            rows.append((key_of(pace.game), Paced.of(pace)))
    own = games.filter(player=player).first() if player else None
    you = standing(own) if own else None
    tally = leaderboards.Tally(max(len(ids), you.rank if you else 0), "", you)
    return tally, [row for _, row in sorted(rows, key=lambda keyed: keyed[0])]


def _standings(table: Table, rows: Iterable[int]) -> list[Standing]:
    """Less those who have gone since the table was counted."""
    places = {int(table.ids[row]): row for row in rows}
    players = Player.objects.filter(~off_boards(), user__isnull=False).in_bulk(places)
    standings = []
    for entrant, row in places.items():
        player, total = players.get(entrant), float(table.totals[row])
        results = zip(table.keys[row].tolist(), table.points[row].tolist(), strict=True)
        deals = tuple(None if key == ABSENT else points for key, points in results)
        if player:
            standings.append(Standing(table.rank_at(total), player.name, player, total, deals))
        elif entrant in _PACE_NAMES:
            standings.append(Standing(None, _PACE_NAMES[entrant], None, total, deals))
    return standings
