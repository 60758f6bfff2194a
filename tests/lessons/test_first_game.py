"""The Mini deal that the rules lead to is hard to lose."""

from functools import cache
from random import Random

from games.course import FIRST_GAME_SEED
from games.engine import play
from games.engine.board import legal_moves, row_starts, score
from games.engine.cards import DEUCES
from games.engine.seeds import deal, redeal
from games.engine.variants import VARIANTS
from games.solver.lines import after

MINI = VARIANTS["mini"]


def test_every_line_wins_that_leaves_placed_deuces_alone_and_reshuffles_only_when_stuck():
    @cache
    def always_wins(board, round):
        settled = {board[slot] for slot in row_starts(board)}.intersection(DEUCES)
        if moves := [move for move in legal_moves(board) if move.card not in settled]:
            return all(always_wins(after(board, move), round) for move in moves)
        return score(board) == MINI.winning_score or (
            round < MINI.reshuffles
            and always_wins(redeal(board, FIRST_GAME_SEED, round + 1, MINI), round + 1)
        )

    assert always_wins(deal(FIRST_GAME_SEED, MINI), 0)
    assert not always_wins(deal("1", MINI), 0)


def test_players_who_make_any_legal_move_at_random_win_it():
    def wins(rng):
        game = play.start(FIRST_GAME_SEED, MINI)
        while game.outcome == play.Outcome.PLAYING:
            step = rng.choice(legal_moves(game.board) or ["reshuffle"])
            game = play.advance(game, step, FIRST_GAME_SEED, MINI)
        return game.outcome == play.Outcome.WON

    assert sum(wins(Random(number)) for number in range(200)) >= 198
