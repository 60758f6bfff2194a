"""Keeping which lessons a player has finished. The browser's word is taken: nothing ranks on it."""

from collections.abc import Iterable

from django.db import transaction

from games.models.lessons import FinishedLesson
from games.models.players import Player
from games.refusal import Refusal


@transaction.atomic
def finish(*, player: Player, lessons: Iterable[str]) -> None:
    """A lesson that is finished again keeps its first date."""
    # The lock keeps a sign-in in another tab from merging this guest away in between.
    if not Player.objects.locked().filter(pk=player.pk).first():
        raise Refusal("stale", "You have just signed in or out. Try again.")
    _add(FinishedLesson(player=player, lesson=name) for name in set(lessons))


def merge(guest: Player, account: Player) -> None:
    brought = guest.finished_lessons.all()
    _add(FinishedLesson(player=account, lesson=each.lesson, at=each.at) for each in brought)


def _add(finished: Iterable[FinishedLesson]) -> None:
    FinishedLesson.objects.bulk_create(finished, ignore_conflicts=True)
