"""A player's record of puzzles: changing it safely, and bringing a guest's into an account."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.models.players import Player
from games.models.puzzles import Puzzle, Puzzler
from games.refusal import Refusal
from games.selectors.puzzles import puzzler_of


@contextmanager
def changing(player: Player) -> Iterator[Puzzler]:
    """A transaction for which the player's other tabs wait, and so does signing in."""
    with transaction.atomic():
        if not Player.objects.locked().filter(pk=player.pk).first():
            raise Refusal("stale", "You have signed in or out meanwhile. Load the page again.")
        yield (puzzler := puzzler_of(player))
        puzzler.save()


def note_as_seen(player: Player, puzzle: Puzzle) -> None:
    player.encounters.get_or_create(puzzle=puzzle)
    if puzzle.is_fresh:
        Puzzle.objects.filter(pk=puzzle.pk).update(is_fresh=False)


def merge(guest: Player, account: Player) -> None:
    """The rating that rests on more attempts stays, with its chart and its run. Call it locked."""
    ours, theirs = puzzler_of(account), puzzler_of(guest)
    if not guest.encounters.exists():
        return
    kept, other = (theirs, ours) if theirs.tries > ours.tries else (ours, theirs)
    staying, yielding = kept.player.encounters, other.player.encounters
    staying.filter(solved=None, puzzle__in=yielding.values("puzzle")).delete()
    yielding.filter(puzzle__in=staying.values("puzzle")).delete()
    yielding.update(rating=None, rating_change=None)
    guest.encounters.update(player=account)
    kept.player, kept.best_earlier_run = account, max(kept.best_earlier_run, other.best_run)
    kept.save()
