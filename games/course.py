"""The lessons, which are written in course.toml."""

from pathlib import Path
from typing import Final

from msgspec import Struct, toml

from games.engine.board import Board, parse_board, score
from games.engine.cards import Card
from games.solver.exercises import Goal


class Exercise(Struct, frozen=True, forbid_unknown_fields=True):
    """A position to play. Its goal is to `place` so many more cards, or to get one `home`."""

    say: str
    rows: tuple[str, ...]
    praise: str
    place: int = 0
    home: Card | None = None
    #: The goal ends with a reshuffle, which this seed deals.
    reshuffle: str | None = None
    #: Each move is drawn on the board unasked.
    guided: bool = False

    @property
    def board(self) -> Board:
        return parse_board(" ".join(self.rows))

    @property
    def goal(self) -> Goal:
        return Goal(score(self.board) + self.place, self.home, self.reshuffle is not None)


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    #: In its address and in players' progress, so never rename one. Each `Theme` is one.
    name: str
    title: str
    #: What to take away from it.
    point: str
    #: A few cards, as js/pages/rules.js draws them.
    picture: str
    exercises: tuple[Exercise, ...]


class _Course(Struct, forbid_unknown_fields=True):
    first_game: str
    rules: list[Lesson]
    habits: list[Lesson]


_COURSE: Final = toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=_Course)

#: The first game is played between the lessons on the rules and those on habits that win.
RULES: Final = _COURSE.rules
FIRST_GAME_SEED: Final = _COURSE.first_game
HABITS: Final = _COURSE.habits
LESSONS: Final = {lesson.name: lesson for lesson in RULES + HABITS}
