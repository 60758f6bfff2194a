"""What an attempt does to the ratings of a player and a puzzle, and to a run."""

from collections.abc import Sequence
from typing import Final

from django.utils import timezone
from openskill.models import PlackettLuce

from games.engine.board import Move
from games.models.players import Player
from games.models.puzzles import Puzzle, Puzzler
from games.selectors.puzzles import first_attempt
from games.services.puzzles.puzzlers import changing, note_as_seen

#: In points. With this `beta`, 400 points are odds of 10 to 1. `tau` keeps a rating from freezing.
_MODEL: Final = PlackettLuce(beta=123, tau=12)


def record(player: Player, puzzle: Puzzle, line: Sequence[Move], *, solved: bool) -> int | None:
    """The change to the player's rating. None, and nothing changes, but for a first attempt."""
    with changing(player) as puzzler:
        if first_attempt(player, puzzle.pk):
            return None
        before = puzzler.points
        _rate(puzzler, Puzzle.objects.select_for_update(no_key=True).get(pk=puzzle.pk), solved)
        puzzler.tries += 1
        puzzler.run += solved and puzzler.run_puzzle_id == puzzle.pk
        note_as_seen(player, puzzle)
        player.encounters.filter(puzzle=puzzle).update(
            tried_at=timezone.now(),
            line=" ".join(map(str, line)),
            solved=solved,
            rating=puzzler.points,
            rating_change=puzzler.points - before,
        )
        return puzzler.points - before


def _rate(puzzler: Puzzler, puzzle: Puzzle, solved: bool) -> None:
    sides = [[_MODEL.rating(side.rating, side.sigma)] for side in (puzzler, puzzle)]
    (skill,), (hardness,) = _MODEL.rate(sides, ranks=[1, 2] if solved else [2, 1])
    puzzler.rating, puzzler.sigma = skill.mu, skill.sigma
    if not puzzler.player.is_off_boards:
        puzzle.rating, puzzle.sigma = hardness.mu, hardness.sigma
        puzzle.save(update_fields=["rating", "sigma"])
