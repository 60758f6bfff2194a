"""A model of a player: it sees a few moves ahead, wants placed cards and live gaps, and errs.

It is a model, and was not fitted to people. It sees only the board, leaves a deuce alone once that
starts a row, and plays on until it has no move.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, islice
from typing import Final, NamedTuple

import numpy as np

from games.engine.board import Board, Move
from games.engine.seeds import redeal
from games.engine.variants import ADDICTION, Rules
from games.solver.boards import Boards, move_of, subset
from games.solver.grid import Ints, Moves

#: What a board is worth to it. A gain that is further off is worth a little less.
A_PLACED_CARD, A_LIVE_GAP, _A_MOVE = 100, 40, 3
_MIXER: Final = np.uint64(0x9E3779B97F4A7C15)


class Model(NamedTuple):
    #: How many moves it sees ahead.
    sight: int
    #: The most by which it overrates a move, in hundredths of a placed card.
    error: int
    #: Its errors follow from this and the board. So it always plays a board the same way, and
    #: another temper is another person.
    temper: int = 0

    def tempers(self, count: int, first: int = 0) -> list["Model"]:
        return [self._replace(temper=first + number) for number in range(count)]


CASUAL: Final = Model(sight=1, error=60)
STEADY: Final = Model(sight=2, error=45)
KEEN: Final = Model(sight=3, error=35)
SHARP: Final = Model(sight=5, error=25)
STRENGTHS: Final = {"casual": CASUAL, "steady": STEADY, "keen": KEEN, "sharp": SHARP}


class Habits:
    """What a model looks at and what it wants. `benchmarks/habits.py` changes one at a time."""

    def choices(self, boards: Boards) -> Moves:
        """The moves that it would make. With none, its round is over."""
        return boards.moves(settled_deuces=False)

    def worth(self, boards: Boards) -> Ints:
        worth: Ints = A_PLACED_CARD * boards.placed() + A_LIVE_GAP * boards.live_gaps()
        return worth

    def appeal(self, moves: Moves, moved: Boards, sights: Ints) -> Ints:
        """Of each choice, given with the board after it."""
        return self.outlook(moved, sights)

    def outlook(self, boards: Boards, sights: Ints) -> Ints:
        """The worth of each board, or of the best that can be seen from there."""
        worth = self.worth(boards)
        if sights.max(initial=0) > 1:
            moves = boards.moves(settled_deuces=False)
            moves = subset(moves, np.flatnonzero(sights[moves.grid] > 1))
            further = self.outlook(boards.after(moves), sights[moves.grid] - 1)
            np.maximum.at(worth, moves.grid, further - _A_MOVE)
        return worth


_USUAL: Final = Habits()


class _Turn(NamedTuple):
    """The games that still had a move, the move of each, and its board after that."""

    games: Ints
    moves: Moves
    boards: Boards


def line_of(board: Board, model: Model) -> tuple[Move, ...]:
    """Its moves in one round."""
    boards = Boards.of([board])
    turns = _turns(boards, np.array([model]))
    return tuple(move_of(turn.moves, 0, boards.columns) for turn in turns)


def openings(board: Board, models: Sequence[Model], moves: int) -> list[list[Move]]:
    """The first so many moves of each model."""
    boards = Boards.of([board] * len(models))
    lines: list[list[Move]] = [[] for _ in models]
    for turn in islice(_turns(boards, np.array(models)), moves):
        for index, game in enumerate(turn.games.tolist()):
            lines[game].append(move_of(turn.moves, index, boards.columns))
    return lines


def play_rounds(boards: Boards, models: Sequence[Model]) -> Ints:
    """The cards placed in one round: a row for each board, and a column for each model."""
    games = np.arange(len(boards) * len(models))
    ended = _played_out(boards.take(games // len(models)), np.array(models)[games % len(models)])
    return ended.placed().reshape(-1, len(models))


def play_games(
    deals: Sequence[tuple[Board, str]],
    models: Sequence[Model],
    rules: Rules = ADDICTION,
    habits: Habits = _USUAL,
) -> Ints:
    """The same for whole games. Each board comes with the seed that deals its reshuffles."""
    games = np.arange(len(deals) * len(models))
    boards = Boards.of([board for board, _ in deals]).take(games // len(models))
    scores = np.zeros(len(games), np.int16)
    reshuffled = cache(redeal)  # Many games of one deal get stuck in the same place.
    for next_round in count(1):
        ended = _played_out(boards, np.array(models)[games % len(models)], habits)
        scores[games] = ended.placed()
        unfinished = np.flatnonzero(scores[games] < rules.winning_score)
        if next_round > rules.reshuffles or not len(games := games[unfinished]):
            break
        seeds = [deals[game // len(models)][1] for game in games.tolist()]
        stuck = zip(ended.take(unfinished).unpack(), seeds, strict=True)
        boards = Boards.of([reshuffled(board, seed, next_round, rules) for board, seed in stuck])
    return scores.reshape(-1, len(models))


def _played_out(boards: Boards, models: Ints, habits: Habits = _USUAL) -> Boards:
    ended = boards.take(np.arange(len(boards)))
    for games, _, moved in _turns(boards, models, habits):
        ended.data[games], ended.keys[games] = moved.data, moved.keys
    return ended


def _turns(boards: Boards, models: Ints, habits: Habits = _USUAL) -> Iterator[_Turn]:
    """All games move at once, each by its own row of `models`."""
    sights, errors, tempers = models.T
    games, quirks = np.arange(len(boards)), tempers.astype(np.uint64) * _MIXER
    while len((moves := habits.choices(boards)).grid):
        moved, game = boards.after(moves), games[moves.grid]
        error = (moved.keys ^ quirks[game]) * _MIXER / 2**64 * errors[game]
        order = np.lexsort((-habits.appeal(moves, moved, sights[game]) - error, game))
        chosen = order[np.diff(game[order], prepend=-1) != 0]
        games, boards = game[chosen], moved.take(chosen)
        yield _Turn(games, subset(moves, chosen), boards)
