"""Finding puzzles, and what a player has made of them."""

from collections import Counter
from datetime import date, datetime
from typing import Final, NamedTuple

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from games.models.players import Player
from games.models.puzzles import Encounter, Mistake, Puzzle, Puzzler
from games.refusal import Refusal
from games.solver.puzzles import Kind
from games.solver.reasons import Theme

_CHARTED_TRIES: Final = 200
_TRIES_BY_THEME: Final = 500


class PuzzleOfTheDay(NamedTuple):
    puzzle: Puzzle
    #: By the player's first attempt. None until they have made it.
    solved: bool | None


class ThemeRecord(NamedTuple):
    theme: Theme
    solved: int
    tries: int


def puzzle_of_the_day(day: date, player_id: int | None) -> PuzzleOfTheDay | None:
    """One query. None until it is chosen, which a running site does a day ahead."""
    own = Encounter.objects.filter(puzzle=OuterRef("pk"), player=player_id)
    puzzle = Puzzle.objects.filter(day=day).annotate(solved=own.values("solved")).first()
    return PuzzleOfTheDay(puzzle, puzzle.solved) if puzzle else None


def get_task(task_id: str, player: Player | None, now: datetime) -> Puzzle | Mistake:
    task = Puzzle.objects.filter(pk=task_id).first() or (
        player and mistakes_of(player, now).filter(pk=task_id).first()
    )
    if not task:
        raise Refusal("not_found", "There is no such puzzle.")
    return task


def puzzler_of(player: Player) -> Puzzler:
    """A newcomer's is not stored yet."""
    return Puzzler.objects.filter(player=player).first() or Puzzler(player=player)


def unseen_by(player: Player, theme: Theme | None = None) -> QuerySet[Puzzle]:
    seen = Encounter.objects.filter(player=player, puzzle=OuterRef("pk"))
    puzzles = Puzzle.objects.filter(theme=theme) if theme else Puzzle.objects.all()
    return puzzles.filter(~Exists(seen), day=None)


def nearest(puzzles: QuerySet[Puzzle], rating: float) -> Puzzle | None:
    """Two short walks along an index, however many puzzles there are."""
    above = puzzles.filter(rating__gte=rating).order_by("rating").first()
    below = puzzles.filter(rating__lt=rating).order_by("-rating").first()
    return min(filter(None, (above, below)), key=lambda p: abs(p.rating - rating), default=None)


def left_untried(puzzler: Puzzler, theme: Theme | None) -> Puzzle | None:
    """The latest that the player was shown and has not tried, but for a day's and a run's."""
    untried = Encounter.objects.filter(player=puzzler.pk, tried_at=None, puzzle__day=None)
    untried = untried.filter(puzzle__theme=theme) if theme else untried
    latest = untried.exclude(puzzle=puzzler.run_puzzle_id).order_by("-seen_at")
    encounter = latest.select_related("puzzle").first()
    return encounter.puzzle if encounter else None


def first_attempt(player: Player, puzzle_id: str | None) -> Encounter | None:
    return player.encounters.filter(puzzle=puzzle_id, solved__isnull=False).first()


def mistakes_of(player: Player, now: datetime) -> QuerySet[Mistake]:
    """Nothing of a deal that is still secret is among them."""
    return Mistake.objects.filter(game__player=player, game__deal__opens_at__lte=now)


def mistakes_due(player: Player, now: datetime) -> QuerySet[Mistake]:
    return mistakes_of(player, now).filter(due_at__lte=now).order_by("due_at", "pk")


def fresh_stock() -> Counter[Kind]:
    stock: Counter[Kind] = Counter()
    fresh = Puzzle.objects.filter(is_fresh=True).values_list("theme", "moves")
    for theme, moves, count in fresh.annotate(Count("moves")):
        stock.update({Theme(theme): count, moves: count})
    return stock


def rating_history(player: Player) -> list[tuple[datetime, int]]:
    """The rating before the player's latest first attempts and after each, oldest first."""
    rated = player.encounters.exclude(rating=None).order_by("-tried_at", "-pk")
    before = F("rating") - F("rating_change")
    rows = list(rated.values_list("tried_at", "rating", before)[:_CHARTED_TRIES])
    start = [(at, rating) for at, _, rating in rows[-1:]]
    return start + [(at, rating) for at, rating, _ in reversed(rows)]


def theme_records(player: Player) -> list[ThemeRecord]:
    """Of the player's latest first attempts, for each theme that has had any."""
    latest = player.encounters.exclude(tried_at=None).order_by("-tried_at")[:_TRIES_BY_THEME]
    rows = list(latest.values_list("puzzle__theme", "solved"))
    tries = Counter(theme for theme, _ in rows)
    solved = Counter(theme for theme, was_solved in rows if was_solved)
    return [ThemeRecord(Theme(theme), solved[theme], count) for theme, count in tries.items()]


def solved_and_tried(player: Player) -> dict[str, int]:
    right = Count("pk", filter=Q(solved=True))
    return player.encounters.aggregate(right=right, tries=Count("solved"))
