"""A player's skill, measured against the pace-setters, whose own never moves.

So a rating means the same on every site, and no other player can raise it or void it.
"""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple, TypeAlias

from openskill.models import PlackettLuce

#: The pace-setters' ratings, as `python -m benchmarks.cup marks` finds them.
MARKS: Final = {"casual": 1340, "steady": 1500, "keen": 1570, "sharp": 1690}
_FIRST_POINTS: Final = 1500
_POINTS_A_UNIT: Final = 40
#: `tau` keeps some doubt alive, so that a rating goes on following a player who improves.
_MODEL: Final = PlackettLuce(tau=0.25)
_CERTAIN: Final = 0.001

#: One deal: the player's key, and each pace-setter's. The lower is better.
Outcome: TypeAlias = tuple[float, Mapping[str, int]]


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def points(self) -> int:
        return round(_FIRST_POINTS + _POINTS_A_UNIT * (self.mu - _MODEL.mu))


def after(skill: Skill, outcomes: Sequence[Outcome], marks: Mapping[str, int] = MARKS) -> Skill:
    for own, theirs in outcomes:
        fixed = [_MODEL.mu + (marks[name] - _FIRST_POINTS) / _POINTS_A_UNIT for name in theirs]
        field = [[_MODEL.rating(*skill)], *([_MODEL.rating(mu, _CERTAIN)] for mu in fixed)]
        keys = [own, *theirs.values()]
        (rated,), *_ = _MODEL.rate(field, [sum(other < key for other in keys) for key in keys])
        skill = Skill(rated.mu, rated.sigma)
    return skill


def after_each(entrants: Mapping[int, tuple[Skill, list[Outcome]]]) -> dict[int, Skill]:
    return {entrant: after(*record) for entrant, record in entrants.items()}
