"""A review in words and as a chart."""

from typing import Any, Final

from django import template
from django.template.defaultfilters import pluralize

from games.engine.board import Move, width_of, winning_score
from games.engine.cards import DEUCES, label
from games.engine.variants import VARIANTS
from games.protocol import debriefs
from games.protocol.reviews import Course, Review, Round, TurningPoint
from games.solver.review import Verdict

register = template.Library()

_MOST_TICKS: Final = 6
#: Each ends a round, so a win that was there before it is lost for certain.
_ENDINGS: Final = {
    "reshuffle": "The reshuffle",
    "gave_up": "Giving up",
    "timed_out": "The end of the race",
}


@register.filter
def round_note(round: Round | debriefs.QuickRound) -> str:
    """Only a proof says that nothing better exists."""
    most = winning_score(round.board)
    if round.placed == most:
        return "Every card found its place."
    if round.perfect:
        return "Nobody could have played this round better."
    if round.possible is None:
        return f"It began at {round.kept}."
    if round.possible == most:
        return "This round could have been won."
    if more := round.possible - round.placed:
        return f"{'' if round.proved else 'At least '}{more} more could have been placed."
    if round.proved:
        return "It was the cards: none could be placed."
    return "No better line was found."


@register.filter
def roomiest_round(review: Review | debriefs.Debriefing) -> Round | debriefs.QuickRound | None:
    """The one in which the most cards were left unplaced, if any were."""

    def room(round: Round | debriefs.QuickRound) -> int:
        return (round.possible or round.placed) - round.placed

    return max(filter(room, review.rounds), key=room, default=None)


@register.filter
def headline(review: Review) -> str:
    """Was it the deal, or the play?"""
    if review.rounds[-1].verdict == Verdict.WON:
        return _against_par(review.player.moves, review.par)
    missed = [str(round.number) for round in review.rounds if round.turning_point]
    if missed:
        *earlier, last = missed
        rounds = f"rounds {', '.join(earlier)} and {last}" if earlier else f"round {last}"
        return f"A win was there to be had, in {rounds}."
    which = "reviewed" if rounds_left_out(review) else "played"
    if review.par:
        return f"No win was found in the rounds {which}, but the solver wins after a reshuffle."
    if all(round.verdict == Verdict.NO_WIN_EXISTS for round in review.rounds):
        return f"It was the cards: none of the rounds {which} could be won."
    return "A hard deal: the solver found no win either."


@register.filter
def rounds_left_out(review: Review | debriefs.Debriefing) -> list[int]:
    reviewed = {round.number for round in review.rounds}
    return [number for number in range(1, max(reviewed)) if number not in reviewed]


def _against_par(moves: int, par: int | None) -> str:
    if par is None:
        return "A win on a deal that beat the solver."
    if moves == par:
        return "A win, level with par."
    margin = abs(moves - par)
    return f"A win, {margin} move{pluralize(margin)} {'over' if moves > par else 'under'} par."


@register.filter
def lesson(round: Round) -> str:
    if round.turning_point:
        return _turn_in_words(round.turning_point)
    if round.verdict == Verdict.WON:
        return "Every card found its place."
    best = round.placed == round.possible
    if round.verdict == Verdict.NO_WIN_EXISTS:
        praise = " Nobody could have placed more." if best else ""
        return f"Every line was tried: no win exists in this layout.{praise}"
    found = "no more" if best else round.possible
    return f"No win found in this layout. The best line found places {found}."


def _turn_in_words(point: TurningPoint) -> str:
    line, columns = point.line, width_of(point.line.board)
    when = f"After move {point.moves}" if point.moves else "Before the first move"
    moves = f"{len(line.steps)} move{pluralize(len(line.steps))}"
    better = f"{when}, {_move_in_words(line.steps[0], columns)} would have won in {moves}."
    if ending := _ENDINGS.get(point.played):
        return f"{better} {ending} came instead."
    if point.proved:
        return f"{better} With {_move_in_words(point.played, columns)} instead, no win exists."
    return f"{better} That is the last win found, though a later one may exist."


def _move_in_words(step: str, columns: int) -> str:
    """A card's name is enough, but a deuce has a choice of rows."""
    card, to = Move.parse(step)
    return f"{label(card)} to row {to // columns + 1}" if card in DEUCES else label(card)


@register.inclusion_tag("review/chart.html")
def review_chart(review: Review, yours: bool) -> dict[str, Any]:
    """Placed cards over the moves. Positions are percentages, so labels keep their size."""
    rules = VARIANTS[review.variant]
    length = max(review.player.moves, review.solver.moves, 1)

    def at(moves: int, placed: int) -> tuple[str, str]:
        return f"{100 * moves / length:.2f}", f"{100 - 100 * placed / rules.winning_score:.2f}"

    def series(name: str, course: Course) -> dict[str, Any]:
        return {
            "name": name,
            "course": course,
            "line": " ".join(",".join(at(*corner)) for corner in _corners(course.scores)),
            "reshuffles": [at(moves, course.scores[moves]) for moves in course.reshuffles],
            "end": at(course.moves, course.score),
        }

    ticks = range(0, length + 1, 10 * -(-length // (10 * _MOST_TICKS)))
    turns = [(r.number, r.turning_point.moves) for r in review.rounds if r.turning_point]
    return {
        "player": series("You" if yours else "The player", review.player),
        "solver": series("The solver", review.solver),
        "grid": [(at(0, n)[1], n) for n in range(0, rules.winning_score + 1, rules.full_row)],
        "ticks": [(at(moves, 0)[0], moves) for moves in ticks],
        "turns": [(number, *at(moves, review.player.scores[moves])) for number, moves in turns],
        "table": [
            (moves, _placed_after(review.player, moves), _placed_after(review.solver, moves))
            for moves in sorted({*ticks, review.player.moves, review.solver.moves})
        ],
    }


def _corners(scores: list[int]) -> list[tuple[int, int]]:
    """The points of a line, without those inside a level stretch."""
    return [
        (moves, placed)
        for moves, placed in enumerate(scores)
        if moves == 0 or scores[moves - 1 : moves + 2] != [placed] * 3
    ]


def _placed_after(course: Course, moves: int) -> int | None:
    return course.scores[moves] if moves <= course.moves else None
