"""The pace-setters' results, and a player's beside them in a sentence."""

from collections.abc import Sequence
from typing import Self

from django.template.defaultfilters import pluralize
from msgspec import Struct

from games.models.games import Game
from games.models.pace import Pace
from games.selectors.pace import key_of


class PaceRow(Struct):
    player: str
    game: str
    score: int
    moves: int
    elapsed_ms: int
    bot: bool = True

    @classmethod
    def of(cls, pace: Pace) -> Self:
        return cls(pace.name, pace.game.id, pace.game.score, pace.game.moves, pace.game.elapsed_ms)


class PaceRows(Struct):
    rows: list[PaceRow]


def verdict_on(game: Game | None, paces: Sequence[Pace]) -> str | None:
    """Names the nearest behind and the nearest ahead. `paces` come best first."""
    if not (game and paces and game.is_finished) or game.is_untouched:
        return None
    if game.variant != paces[0].game.variant or game.assisted or game.from_version:
        return None  # It was another game than theirs.
    own = key_of(game)
    ahead = [pace for pace in paces if key_of(pace.game) < own]
    behind = [pace for pace in paces if key_of(pace.game) > own]
    if len(behind) == len(paces):
        return "You beat every pace-setter."
    if not ahead:
        return f"You tied with {paces[0].name}."
    nearest, margin = ahead[-1].name, _margin(ahead[-1].game, game)
    if behind:
        return f"You beat {behind[0].name}, and {nearest} beat you {margin}."
    return f"The nearest pace-setter, {nearest}, beat you {margin}."


def _margin(winner: Game, loser: Game) -> str:
    if cards := winner.score - loser.score:
        return f"by {cards} card{pluralize(cards)}"
    if moves := loser.moves - winner.moves:
        return f"by {moves} move{pluralize(moves)}"
    return "on time"
