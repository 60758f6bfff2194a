"""What may be told of a daily beyond its own games."""

from datetime import datetime

from msgspec import Struct

from games.engine import seeds
from games.engine.board import Move
from games.models.deals import Deal
from games.protocol.replays import Replay, ReplayedAction


class Solution(Struct):
    seed: str
    replay: Replay


def solution_of(deal: Deal, now: datetime) -> Solution | None:
    """The seed and the solver's win, once the deal has opened."""
    if not deal.is_open(now):
        return None
    moves = [ReplayedAction("move", card, to, 0) for card, to in map(Move.parse, deal.line.split())]
    return Solution(deal.seed, Replay(seeds.deal(deal.seed), moves))
