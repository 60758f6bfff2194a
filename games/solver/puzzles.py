"""Cutting puzzles from the model's games: positions with one short way to a goal, and a point."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import mean
from typing import Final, NamedTuple, TypeAlias

from games.engine.board import Board, Move, legal_moves, score, winning_score
from games.engine.seeds import deal, redeal
from games.solver.lines import after, boards_along, prerequisites
from games.solver.model import KEEN, STRENGTHS, line_of, openings
from games.solver.proofs import FEWEST_MOVES, MOST_MOVES, Proof, Summit, prove, summits
from games.solver.reasons import Theme, reason_for

#: A theme or a number of moves. A stock of puzzles is kept even over both.
Kind: TypeAlias = Theme | int
KINDS: Final[tuple[Kind, ...]] = (*Theme, *range(FEWEST_MOVES, MOST_MOVES + 1))

#: The most often that moves taken at random may solve a puzzle, and greedy ones.
_LUCK, _GREED = 1 / 4, 1 / 8
#: The easiest puzzles and the wins have too few choices for that. Greed may solve the easiest.
_LUCK_WITH_FEW_CHOICES, _GREED_IN_A_WIN = 1 / 3, 1 / 2
_MOST_MOVES_A_CARD: Final = 3
#: A board looks spent with so few live gaps, if so many moves of its line place nothing.
_SPENT_GAPS, _IDLE_MOVES = 2, 3
#: The game is Relaxed, so that it often gets as far as the last cards.
_MOST_ROUNDS: Final = 7

#: A first rating is a base, and more for each move and for each try of the model's that fails.
_BASE, _A_MOVE, _ALL_FAIL = 600, 90, 700
_TRIERS: Final = [model for strength in STRENGTHS.values() for model in strength.tempers(8)]


class Cut(NamedTuple):
    board: Board
    #: No shorter line places as many cards as this one.
    line: tuple[Move, ...]
    theme: Theme
    rating: int

    @property
    def goal(self) -> int:
        return score(boards_along(self.board, self.line)[-1])

    @property
    def kinds(self) -> tuple[Kind, Kind]:
        return self.theme, len(self.line)


class _Candidate(NamedTuple):
    board: Board
    summit: Summit
    theme: Theme

    @property
    def kinds(self) -> tuple[Kind, Kind]:
        return self.theme, len(self.summit.line)


def cut(seed: str, stock: Counter[Kind], enough: int) -> list[Cut]:
    """At most one puzzle from each round of a game: the one that the stock needs most.

    Each is of some kind that the stock has not `enough` of. Wins are rare, and come first.
    """
    stock, cuts = stock.copy(), []

    def need(candidate: _Candidate) -> tuple[bool, int, int]:
        board, (goal, *_), _ = candidate
        stocked = sum(stock[kind] for kind in candidate.kinds)
        return goal == winning_score(board), -stocked, goal - score(board)

    for boards in rounds_of(seed):
        found = (candidate for board in boards for candidate in _candidates(board))
        wanted = (each for each in found if any(stock[kind] < enough for kind in each.kinds))
        if best := next(filter(None, map(_proved, sorted(wanted, key=need, reverse=True))), None):
            cuts.append(best)
            stock.update(best.kinds)
    return cuts


def rounds_of(seed: str) -> Iterator[list[Board]]:
    """The boards of each round, as the model plays the deal."""
    board = deal(seed)
    for next_round in range(1, _MOST_ROUNDS + 1):
        yield (boards := boards_along(board, line_of(board, KEEN)))
        if score(boards[-1]) == winning_score(board):
            return
        board = redeal(boards[-1], seed, next_round)


def first_rating(proof: Proof) -> int:
    """A model solves a puzzle if its own moves stay on track until the goal is within its sight."""
    lines = openings(proof.board, _TRIERS, proof.moves - 1)
    failures = (
        proof.moves_on_track(line) + model.sight < proof.moves
        for model, line in zip(_TRIERS, lines, strict=True)
    )
    return round(_BASE + _A_MOVE * proof.moves + _ALL_FAIL * mean(failures))


def _candidates(board: Board) -> Iterator[_Candidate]:
    for summit in summits(board):
        goal, line, endings = summit
        pays = FEWEST_MOVES <= len(line) <= _MOST_MOVES_A_CARD * (goal - score(board))
        if pays and endings == 1 and _is_one_whole_idea(board, line):
            yield _Candidate(board, summit, _theme_of(board, line))


def _proved(candidate: _Candidate) -> Cut | None:
    proof = prove(candidate.board, candidate.summit.goal)
    assert proof is not None
    board, line, theme = proof.board, proof.line, candidate.theme
    if _theme_of(board, line) != theme or not _has_a_point(proof, theme):
        return None
    return Cut(board, line, theme, first_rating(proof))


def _theme_of(board: Board, line: Sequence[Move]) -> Theme:
    """That of its reason, unless all that there is to say is that the round is not over."""
    theme = reason_for(board, line).theme
    if theme != Theme.HOME or _live_gaps(board) > _SPENT_GAPS:
        return theme
    idle = max(map(score, boards_along(board, line[:_IDLE_MOVES]))) == score(board)
    return Theme.EARLY if idle and not _has_a_card_ready(board) else theme


def _is_one_whole_idea(board: Board, line: Sequence[Move]) -> bool:
    """No part of the line stands apart from the rest, and it leaves no card ready to go home."""
    needs = prerequisites(board, line)
    linked = needs[-1]
    for _ in line:
        linked = linked.union(*(need for need in needs if need & linked))
    return len(linked) == len(line) and not _has_a_card_ready(boards_along(board, line)[-1])


def _has_a_card_ready(board: Board) -> bool:
    return any(score(after(board, move)) > score(board) for move in legal_moves(board))


def _has_a_point(proof: Proof, theme: Theme) -> bool:
    if theme == Theme.PLACE or proof.moves == FEWEST_MOVES:
        return proof.chance() <= _LUCK_WITH_FEW_CHOICES
    greeds = (partial(_best_moves, worth) for worth in (score, _cards_then_gaps))
    greed = max(map(proof.chance, greeds))
    if proof.goal == winning_score(proof.board):
        return proof.chance() <= _LUCK_WITH_FEW_CHOICES and greed <= _GREED_IN_A_WIN
    starts_with_a_choice = len(proof.ways[proof.board]) < len(legal_moves(proof.board))
    return starts_with_a_choice and proof.chance() <= _LUCK and greed <= _GREED


def _best_moves(worth: Callable[[Board], float], board: Board) -> list[Move]:
    worths = {move: worth(after(board, move)) for move in legal_moves(board)}
    return [move for move in worths if worths[move] == max(worths.values())]


def _cards_then_gaps(board: Board) -> float:
    return score(board) + _live_gaps(board) / 10


def _live_gaps(board: Board) -> int:
    return len({move.to for move in legal_moves(board)})
