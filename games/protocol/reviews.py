"""A finished game beside the solver's, and where each of its rounds turned."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby, takewhile
from typing import NamedTuple

from msgspec import Struct

from games.engine import play as rules
from games.engine.board import WINNING_SCORE, Board, Move, score
from games.engine.play import Play, Step
from games.models.games import Game
from games.refusal import Refusal
from games.selectors.games import is_public
from games.selectors.reviews import Finding, Findings
from games.solver.review import Verdict


class Course(Struct):
    """How someone's game on the deal went."""

    score: int
    moves: int
    #: The placed cards at the deal, and after each move.
    scores: list[int]
    #: For each reshuffle, the number of moves made before it.
    reshuffles: list[int]


class Line(Struct):
    """Steps that the solver offers, as "7D>18" or "reshuffle"."""

    #: The version of the game from which they start, and its board.
    version: int
    board: Board
    steps: list[str]
    #: What each reshuffle among the steps deals.
    redeals: list[Board]


class TurningPoint(Struct):
    #: The number of moves made before it.
    moves: int
    #: What the player did instead: a step, or the way in which the game ended.
    played: str
    #: A complete search showed that no win was left after that move.
    proved: bool
    #: A win with no further reshuffle. It starts with the better move.
    line: Line


class Round(Struct):
    number: int
    verdict: Verdict
    placed: int
    possible: int
    turning_point: TurningPoint | None


class Review(Struct):
    game: str
    #: The moves of the solver's win, if it found one.
    par: int | None
    player: Course
    solver: Course
    solver_line: Line
    rounds: list[Round]


class _Moment(NamedTuple):
    version: int
    play: Play
    #: What was done next.
    then: str


def check_reviewable(game: Game, now: datetime) -> None:
    """A review shows the reshuffles to come, so it waits as the seed does."""
    if not is_public(game, now):
        raise Refusal("hidden", "A game has a review once it has ended and its deal has opened.")


def review_of(game: Game, findings: Findings) -> Review:
    moments = _moments_of(game)
    solver_steps = list(map(rules.parse_step, findings.solver_line))
    solver_plays = list(rules.replay(game.deal.seed, solver_steps))
    solver = _course(solver_plays)
    rounds = [list(group) for _, group in groupby(moments, lambda m: m.play.reshuffles_left)]
    first, *later = findings.rounds
    found = [_helped_by_solver(first, rounds[0], solver_steps, solver_plays), *later]
    redeals = [
        p.board for p, s in zip(solver_plays[1:], solver_steps, strict=True) if s == "reshuffle"
    ]
    return Review(
        game=game.id,
        par=solver.moves if solver.score == WINNING_SCORE else None,
        player=_course([moment.play for moment in moments]),
        solver=solver,
        solver_line=Line(0, solver_plays[0].board, findings.solver_line, redeals),
        rounds=[
            Round(
                number=index + 1,
                verdict=finding.verdict,
                placed=score(rounds[index][-1].play.board),
                possible=finding.possible,
                turning_point=_turning_point(finding, moments[finding.step]),
            )
            for index, finding in enumerate(found)
        ],
    )


def _moments_of(game: Game) -> list[_Moment]:
    """The deal, and the game after each step. Hints and pauses are no steps."""
    moments, version, play = [], 0, rules.start(game.deal.seed)
    for action in game.actions.all():
        if step := action.step:
            moments.append(_Moment(version, play, str(step)))
            version, play = action.number, rules.advance(play, step, game.deal.seed)
    return [*moments, _Moment(version, play, game.status)]


def _course(plays: Sequence[Play]) -> Course:
    scores: list[int] = []
    reshuffles = []
    for play in plays:
        if play.moves == len(scores):
            scores.append(score(play.board))
        else:
            reshuffles.append(play.moves)
    return Course(score(plays[-1].board), plays[-1].moves, scores, reshuffles)


def _helped_by_solver(
    finding: Finding, moments: Sequence[_Moment], steps: Sequence[Step], plays: Sequence[Play]
) -> Finding:
    """The solver's game shares the first round, which must not claim less than that game shows."""
    moves = list(takewhile(lambda step: isinstance(step, Move), steps))
    reached = score(plays[len(moves)].board)
    if reached <= finding.possible:
        return finding
    if reached < WINNING_SCORE:
        return Finding(finding.verdict, reached)
    on_line = {play.board: index for index, play in enumerate(plays)}
    last = max(step for step, moment in enumerate(moments) if moment.play.board in on_line)
    rest = moves[on_line[moments[last].play.board] :]
    return Finding(Verdict.WIN_MISSED, reached, last, list(map(str, rest)))


def _turning_point(finding: Finding, moment: _Moment) -> TurningPoint | None:
    if finding.verdict != Verdict.WIN_MISSED:
        return None
    line = Line(moment.version, moment.play.board, finding.line, redeals=[])
    return TurningPoint(moment.play.moves, moment.then, finding.proved, line)
