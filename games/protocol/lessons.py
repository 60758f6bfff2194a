"""A lesson as its page gets it: whole, with the verdict on every step, so it needs no server."""

from functools import cache
from typing import Annotated, Final

from msgspec import UNSET, Struct, UnsetType

from games.course import LESSONS, Exercise
from games.engine.board import (
    Board,
    Move,
    format_board,
    legal_moves,
    score,
    width_of,
    winning_score,
)
from games.engine.cards import PREDECESSOR, label
from games.engine.variants import ADDICTION
from games.protocol.debriefs import Aim
from games.protocol.schemas import one_of
from games.protocol.slips import harm_in_words
from games.protocol.variants import PublicRules
from games.solver.exercises import most_after, ways_to
from games.solver.lines import after
from games.solver.reasons import aim_of
from games.solver.slips import slip_of

_RESHUFFLE: Final = "reshuffle"


class Mistake(Struct):
    """A step that puts the goal out of reach."""

    loss: str
    why: str


class Stop(Struct):
    """A board from which the goal is in reach."""

    #: The next step of a shortest way, or null if the goal has been reached.
    hint: str | None
    mistakes: dict[str, Mistake]


class Start(Struct):
    """What a `BrowserSession` starts from. Only one that can be reshuffled has a seed and rules."""

    board: Board
    seed: str | UnsetType = UNSET
    rules: PublicRules | UnsetType = UNSET


class Charted(Struct):
    say: str
    task: str
    praise: str
    guided: bool
    start: Start
    #: The `card` to get home and its `home`, if that is the task.
    aim: Aim | None
    #: The cards to place, if that is.
    place: int
    #: By their boards, as `format_board` writes them.
    stops: dict[str, Stop]


class Finished(Struct):
    """Lessons that a browser has seen finished."""

    lessons: list[Annotated[str, one_of(LESSONS)]]
    #: The tag of the account that was signed in, or "" for a guest.
    player: str = ""


class LessonProgress(Struct):
    player: str
    lessons: list[str]
    won_first_game: bool


@cache
def chart(exercise: Exercise) -> Charted:
    board, card = exercise.board, exercise.home
    ways = ways_to(exercise.goal, board)
    rules = PublicRules(*ADDICTION._replace(columns=width_of(board)))
    return Charted(
        say=exercise.say,
        task=_task(exercise),
        praise=exercise.praise,
        guided=exercise.guided,
        start=Start(board, exercise.reshuffle, rules) if exercise.reshuffle else Start(board),
        aim=Aim(card, board.index(PREDECESSOR[card]) + 1) if card else None,
        place=exercise.place,
        stops={format_board(each): _stop(exercise, each, ways) for each in ways},
    )


def _task(exercise: Exercise) -> str:
    if exercise.home:
        return f"Get {label(exercise.home)} home"
    if _is_to_win(exercise):
        return "Finish all four rows"
    more = " more" if score(exercise.board) else ""
    cards = f"Place {exercise.place}{more} card{'s' * (exercise.place > 1)}"
    return f"{cards}, then reshuffle" if exercise.reshuffle else cards


def _is_to_win(exercise: Exercise) -> bool:
    return exercise.goal.score == winning_score(exercise.board)


def _stop(exercise: Exercise, board: Board, ways: dict[Board, tuple[Move, ...]]) -> Stop:
    if exercise.goal.is_reached_at(board):
        return Stop(None, {})
    way = ways[board]
    mistakes = {
        str(move): Mistake(_loss(exercise, after(board, move)), _why(board, move, way))
        for move in legal_moves(board)
        if after(board, move) not in ways
    }
    if exercise.reshuffle and way:
        why = f"{label(aim_of(board, way).card)} could still get home, and only placed cards stay."
        mistakes[_RESHUFFLE] = Mistake("That reshuffle came too soon", why)
    return Stop(str(way[0]) if way else _RESHUFFLE, mistakes)


def _loss(exercise: Exercise, board: Board) -> str:
    if exercise.home:
        return f"Now {label(exercise.home)} cannot get home"
    if _is_to_win(exercise):
        return "Now the rows cannot be finished"
    most = most_after(exercise.goal, board) - score(exercise.board)
    if most < 1:
        return "Now no more can be placed"
    return f"Now only {most} of the {exercise.place} can be placed"


def _why(board: Board, move: Move, way: tuple[Move, ...]) -> str:
    slip = slip_of(board, move, way)
    assert slip is not None, "A move that harms no way to the goal leaves it in reach."
    why, moved, left = f"You {harm_in_words(slip)}.", after(board, move), board.index(move.card)
    if left in (each.to for each in legal_moves(moved)):
        return why
    before = moved[left - 1]
    return f"{why} It left a dead gap, behind {label(before) if before else 'another gap'}."
