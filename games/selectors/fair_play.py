"""Players whose ranked games look like the solver's. It is evidence for staff, and no verdict.

A win in round one takes seeing some 90 moves ahead. The solver has one in most games and people
hardly ever, and a game's row tells of it, so no log is read.
"""

from datetime import datetime, timedelta
from typing import Final, NamedTuple

from django.db.models import Count, Q

from games.engine.variants import ADDICTION
from games.models.deals import Deal
from games.models.games import Game, GameQuerySet, Status
from games.models.modes import mode_is
from games.models.variants import Variant

LOOKS_BACK: Final = timedelta(days=90)
FEWEST_WINS: Final = 4
#: The bar is set by a strong player's wins and not the solver's, so honest games hide few others.
TIMES_AS_MANY: Final = 10
#: A longer win was found by trying and undoing, as a patient person can.
MOST_MOVES: Final = 160
#: The share of unpicked deals that the solver wins in round one. Of proven deals it wins all.
_SOLVERS_SHARE: Final = 0.7
#: The sharp model's share of gentle deals, and generously of any others.
_STRONG_SHARE_OF_GENTLE: Final = 0.08
_STRONG_SHARE: Final = 0.005

_STRAIGHT_WIN: Final = Q(
    status=Status.WON, reshuffles_left=ADDICTION.reshuffles, moves__lte=MOST_MOVES
)


class Record(NamedTuple):
    player_id: int
    games: int
    #: Those of them whose deals were picked for having a win in round one.
    proven: int
    gentle: int
    wins: int

    @property
    def solvers_wins(self) -> float:
        return self.proven + _SOLVERS_SHARE * (self.games - self.proven)

    @property
    def strong_players_wins(self) -> float:
        return _STRONG_SHARE_OF_GENTLE * self.gentle + _STRONG_SHARE * (self.games - self.gentle)


def games_weighed(now: datetime) -> GameQuerySet:
    """Addiction's alone: people win the small board in one round. And no deal that is a secret."""
    ranked = Game.objects.filter(mode_is(lambda terms: not terms.is_practice), assisted=False)
    recent = ranked.filter(started_at__gt=now - LOOKS_BACK, deal__opens_at__lte=now)
    by_people = recent.filter(player__is_bot=False, player__is_bot_account=False)
    return by_people.filter(variant=Variant.ADDICTION).finished().played()


def straight_wins(now: datetime) -> GameQuerySet:
    return games_weighed(now).filter(_STRAIGHT_WIN)


def like_the_solver(now: datetime) -> list[Record]:
    """Those with far more straight wins than a strong player, and not yet banned. Most first."""
    winners = straight_wins(now).values("player").annotate(wins=Count("pk"))
    few = winners.filter(wins__gte=FEWEST_WINS, player__is_banned=False).values("player")
    tallies = games_weighed(now).filter(player__in=few).values("player")
    rows = tallies.annotate(
        games=Count("pk"),
        proven=Count("pk", filter=~Q(deal__line="")),
        gentle=Count("pk", filter=Q(deal__difficulty=Deal.Difficulty.GENTLE)),
        wins=Count("pk", filter=_STRAIGHT_WIN),
    )
    records = map(Record._make, rows.values_list("player", "games", "proven", "gentle", "wins"))
    listed = (each for each in records if each.wins >= TIMES_AS_MANY * each.strong_players_wins)
    return sorted(listed, key=lambda record: (-record.wins, record.player_id))
