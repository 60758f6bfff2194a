"""The solver's strength and speed: `python -m benchmarks.solver [--deals N] [PART…]`.

Its seeds start with "bench-", and nothing was fitted or tuned on those. Times are CPU times.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from random import Random
from statistics import mean, median, stdev
from typing import Any, Final, TypeAlias, TypeVar

from tqdm import tqdm

from games.engine import play
from games.engine.board import ROW_STARTS, Board, Move, legal_moves, score, slide
from games.engine.cards import DEUCES
from games.engine.play import Outcome, Step
from games.solver.advice import Plan, Position, advise
from games.solver.appraisal import Difficulty, find_deal
from games.solver.driver import Playthrough, Result, play_deal, solve
from games.solver.review import review_round, rounds_of, solver_play

T = TypeVar("T")
#: Runs a function on this many seeds, and gives each result with its CPU seconds.
Runner: TypeAlias = Callable[[Callable[[str], Any], int], list[tuple[Any, float]]]

CASUAL_TRIES: Final = 30


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def seconds(times: Iterable[float]) -> str:
    times = list(times)
    return f"mean {mean(times):.2f} s, most {max(times):.2f} s"


def solving(run: Runner, deals: int, reshuffles: int) -> None:
    solved = run(partial(solve, seconds=1, reshuffles=reshuffles), deals)
    results = Counter(solution.result for solution, _ in solved)
    moves = [len(line) - line.count("reshuffle") for (_, line), _ in solved if line]
    print(
        f"{reshuffles} reshuffles, 1 s a deal: won {results[Result.WON]} of {deals}"
        f" ({results[Result.WON] / deals:.1%}), impossible {results[Result.IMPOSSIBLE]},"
        f" median moves {median(moves or [0])}; {seconds(cpu for _, cpu in solved)}"
    )


def follow_hints(seed: str) -> tuple[Playthrough, list[float]]:
    times = []

    def adviser(position: Position) -> Plan:
        plan, cpu = timed(partial(advise, position))
        times.append(cpu)
        return plan

    return play_deal(seed, adviser), times


def hints(run: Runner, deals: int) -> None:
    followed = [result for result, _ in run(follow_hints, max(deals * 2 // 5, 1))]
    wins = [game for game, _ in followed if game.won]
    print(
        f"Following hints: won {len(wins)} of {len(followed)},"
        f" {sum('reshuffle' not in game.line for game in wins)} with no reshuffle,"
        f" median moves {median([game.moves for game in wins] or [0])};"
        f" a search: {seconds(cpu for _, times in followed for cpu in times)}"
    )


def casual_game(seed: str, rng: Random) -> tuple[list[Step], int, bool]:
    """The steps, the first round's score and the result of a player who sees one move ahead.

    It shares no code with the solver: it places a card if it can, and else keeps its options.
    """

    def appeal(board: Board, move: Move) -> tuple[int, float]:
        after = slide(board, board.index(move.card), move.to)
        return score(after), len({move.to for move in legal_moves(after)}) + rng.random() * 1.5

    game, scores = play.start(seed), []
    steps: list[Step] = []
    while game.outcome == Outcome.PLAYING:
        board = game.board
        anchored = {board[slot] for slot in ROW_STARTS}.intersection(DEUCES)
        moves = [move for move in legal_moves(board) if move.card not in anchored]
        if not moves:
            scores.append(score(board))
            if not game.reshuffles_left:
                break
        steps.append(max(moves, key=partial(appeal, board)) if moves else "reshuffle")
        game = play.advance(game, steps[-1], seed)
    return steps, [*scores, score(game.board)][0], game.outcome == Outcome.WON


def try_level(level: Difficulty, prefix: str) -> tuple[int, float, float, float]:
    """A deal's par, the casual player's mean first round and win rate, and the time to find it."""
    found, cpu = timed(partial(find_deal, (f"{prefix}-{level}-{n}" for n in count()), level))
    assert found
    games = [casual_game(found.seed, Random(attempt)) for attempt in range(CASUAL_TRIES)]
    return found.par, mean(game[1] for game in games), mean(game[2] for game in games), cpu


def levels(run: Runner, deals: int) -> None:
    for level in Difficulty:
        tried = [result for result, _ in run(partial(try_level, level), max(deals // 12, 2))]
        pars, placed, won, times = zip(*tried, strict=True)
        root = len(tried) ** 0.5
        print(
            f"{level.name.title()}, {len(tried)} deals: median par {median(pars)}; a casual player"
            f" places {mean(placed):.1f} ± {stdev(placed) / root:.1f} in round one"
            f" and wins {mean(won):.1%} ± {stdev(won) / root:.1%}; found in {seconds(times)}"
        )


def review_casual_game(seed: str) -> None:
    solver_play(seed)
    for played in rounds_of(seed, casual_game(seed, Random(0))[0]):
        review_round(played)


def reviews(run: Runner, deals: int) -> None:
    reviewed = run(review_casual_game, max(deals // 25, 1))
    print(f"Reviewing {len(reviewed)} casual games: {seconds(cpu for _, cpu in reviewed)}")


PARTS: Final[dict[str, Callable[[Runner, int], None]]] = {
    "plain": partial(solving, reshuffles=0),
    "reshuffles": partial(solving, reshuffles=3),
    "hints": hints,
    "levels": levels,
    "reviews": reviews,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", metavar="PART", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--deals", type=int, default=500, help="the last three parts use fewer")
    parser.add_argument("--jobs", type=int, default=1, help="deals at a time, each on one core")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    if min(options.deals, options.jobs) < 1:
        parser.error("--deals and --jobs are at least 1")

    with ProcessPoolExecutor(options.jobs) as pool:

        def run(work: Callable[[str], Any], deals: int) -> list[tuple[Any, float]]:
            jobs = [partial(work, f"bench-{number}") for number in range(deals)]
            return list(tqdm(pool.map(timed, jobs), total=deals, leave=False, disable=None))

        for part in options.parts or PARTS:
            PARTS[part](run, options.deals)


if __name__ == "__main__":
    main()
