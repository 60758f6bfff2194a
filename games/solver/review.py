"""Looking back on a finished game, in pieces that can run as separate jobs."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import groupby
from typing import Final, NamedTuple

from games.engine import play
from games.engine.board import WINNING_SCORE, Board, Move, score, slide
from games.engine.play import Step
from games.solver.advice import HINT, Plan, Position, advise, plan_from
from games.solver.appraisal import par_line
from games.solver.budget import PositionBudget
from games.solver.driver import Playthrough, play_deal
from games.solver.search import Line, best_line, better

#: The most that a round's searches look at in all, however many moves it had.
_ROUND_POSITIONS: Final = 1_000_000


class Verdict(StrEnum):
    WON = "won"
    WIN_MISSED = "win_missed"
    NO_WIN_FOUND = "no_win_found"
    NO_WIN_EXISTS = "no_win_exists"


class Round(NamedTuple):
    #: How many steps of the game came before this round's first board.
    first_step: int
    #: The round's first board, and the board after each move or undo in it.
    boards: tuple[Board, ...]


class TurningPoint(NamedTuple):
    """The last position of a round from which a win with no further reshuffle was found."""

    #: How many steps of the game led to this position.
    step: int
    board: Board
    #: The winning line. Its first move is the better one.
    line: tuple[Move, ...]
    #: A complete search showed that the player's next move lost the win.
    proved: bool


class RoundReview(NamedTuple):
    verdict: Verdict
    placed: int
    #: The most cards that a known line places; never fewer than the player's.
    possible: int
    #: Given when, and only when, the verdict is `WIN_MISSED`.
    turning_point: TurningPoint | None = None


def solver_play(seed: str) -> Playthrough:
    """The solver's own game on a deal. Where `appraise` finds a line, this is that line."""

    def adviser(position: Position) -> Plan:
        if position.reshuffles_left == play.RESHUFFLES and (line := par_line(position.board)).wins:
            return plan_from(position, line, HINT.worth_keeping)
        return advise(position)

    return play_deal(seed, adviser)


def rounds_of(seed: str, steps: Iterable[Step]) -> list[Round]:
    rounds, first_step = [], 0
    for _, games in groupby(play.replay(seed, steps), lambda game: game.reshuffles_left):
        boards = tuple(game.board for game in games)
        rounds.append(Round(first_step, boards))
        first_step += len(boards)
    return rounds


def review_round(played: Round) -> RoundReview:
    boards = played.boards
    placed = score(boards[-1])
    if placed == WINNING_SCORE:
        return RoundReview(Verdict.WON, placed, placed)

    path = _without_detours(boards)
    budget = PositionBudget(_ROUND_POSITIONS)
    lines = _search_along([boards[index] for index in path], budget)
    winnable = [at for at, line in lines.items() if line.wins]
    if not winnable:
        possible = max(*map(score, set(boards)), *(line.score for line in lines.values()))
        verdict = Verdict.NO_WIN_EXISTS if lines[0].proved_best else Verdict.NO_WIN_FOUND
        return RoundReview(verdict, placed, possible)

    last = max(winnable)
    proved = last + 1 in lines and lines[last + 1].proved_best
    index = path[last]
    point = TurningPoint(played.first_step + index, boards[index], lines[last].moves, proved)
    return RoundReview(Verdict.WIN_MISSED, placed, WINNING_SCORE, point)


def _without_detours(boards: Sequence[Board]) -> list[int]:
    """The indexes of the boards, without the moves that were undone or led in a circle."""
    last_visit = {board: index for index, board in enumerate(boards)}
    path = [last_visit[boards[0]]]
    while path[-1] + 1 < len(boards):
        path.append(last_visit[boards[path[-1] + 1]])
    return path


def _search_along(boards: Sequence[Board], budget: PositionBudget) -> dict[int, Line]:
    """Look for the last winnable board, and return the best line of each that was searched.

    Each board leads to the next, so the winnable ones come first and bisection applies. A beam
    can miss a win, though, so a wider one then tries to push the boundary on.
    """
    lines: dict[int, Line] = {}

    def search(at: int, width: int, positions: int) -> int:
        """Search one board. Return the last board that this shows to be winnable, or -1."""
        share = PositionBudget(allowed := min(positions, budget.left))
        line = best_line(boards[at], [width], share)
        budget.spend(allowed - share.left)
        lines[at] = better(lines.get(at, line), line)
        if not line.wins:
            return -1
        while at + 1 < len(boards) and boards[at + 1] == _after(boards[at], line.moves[0]):
            at, line = at + 1, Line(line.moves[1:], line.score)
            lines[at] = line
        return at

    winnable, lost = -1, len(boards)
    while winnable + 1 < lost:
        middle = (winnable + lost) // 2
        reached = search(middle, 200, 70_000)
        winnable, lost = (reached, lost) if reached >= 0 else (winnable, middle)
    while winnable + 1 < len(boards) and budget.left > 0:
        if (reached := search(winnable + 1, 4000, 550_000)) < 0:
            break
        winnable = reached
    return lines


def _after(board: Board, move: Move) -> Board:
    return slide(board, board.index(move.card), move.to)
