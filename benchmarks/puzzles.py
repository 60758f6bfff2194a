"""The puzzles that a site starts with, and serving them: `python -m benchmarks.puzzles`.

`set` judges the file with players that share no code with its generator. `serving` fills a SQLite
file, and asks a real server for one puzzle after another. `ratings` has the model's strengths
solve what the site serves them.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import count, product
from random import Random
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from typing import Any, Final

import httpx
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from benchmarks.leaderboards import signed_in
from benchmarks.planner import after
from benchmarks.servers import Server, open_database, site
from games.engine.board import Board, legal_moves, parse_board, score, winning_score
from games.solver import starters
from games.solver.model import STRENGTHS, Model, openings
from games.solver.proofs import prove
from games.solver.puzzles import KINDS, Cut

STORED: Final = 100_000
SEEN_BY_THE_REGULAR: Final = 10_000
REQUESTS: Final = 200
TRIES: Final = 10
OF_EACH_STRENGTH, ATTEMPTS = 5, 60


def cards_then_gaps(board: Board) -> int:
    return 10 * score(board) + len({move.to for move in legal_moves(board)})


def solves(cut: Cut, worth: Callable[[Board], float], rng: Random) -> bool:
    """Always take the move that leaves the best board, and of equals any."""
    board = cut.board
    for _ in cut.line:
        boards = [after(board, move) for move in legal_moves(board)]
        board = max(boards, key=lambda each: (worth(each), rng.random()), default=board)
    return score(board) >= cut.goal


def share_that_works(cut: Cut) -> float:
    """Of all lines of the puzzle's length. It also proves that no shorter line works."""
    lines = Counter([cut.board])
    for _ in cut.line:
        assert all(score(board) < cut.goal for board in lines)
        before, lines = lines, Counter[Board]()
        for board, ways in before.items():
            for move in legal_moves(board):
                lines[after(board, move)] += ways
    return sum(ways for board, ways in lines.items() if score(board) >= cut.goal) / lines.total()


def judge_the_set() -> None:
    cuts, rng = list(starters.read()), Random(0)
    wins = sum(cut.goal == winning_score(cut.board) for cut in cuts)
    print(f"{len(cuts):,} puzzles in {starters.FILE.stat().st_size:,} bytes, {wins} of them wins")
    works = [share_that_works(cut) for cut in cuts]
    solved = [
        [mean(solves(cut, worth, rng) for _ in range(TRIES)) for cut in cuts]
        for worth in (lambda _: 0, score, cards_then_gaps)
    ]
    print(f"{'':12} puzzles  rating  lines that work  random  greed  greed for gaps too")
    for kind in (*KINDS, "all"):
        chosen = [n for n, cut in enumerate(cuts) if kind in (*cut.kinds, "all")]
        rating = median(cuts[n].rating for n in chosen)
        shares = "".join(f"{mean(each[n] for n in chosen):8.0%}" for each in solved)
        working = median(works[n] for n in chosen)
        print(f"{kind!s:12} {len(chosen):7,} {rating:7.0f} {working:16.1%}{shares}")


def fill() -> None:
    """The starters over and over, and a regular who has seen the 10,000 nearest to their rating."""
    from games.models.players import Player, User
    from games.models.puzzles import FIRST_RATING, Encounter, Puzzle
    from games.services.puzzles.stock import load_starters

    began, rng, now = time.process_time(), Random(0), timezone.now()
    load_starters()
    print(f"Loading the starters: {time.process_time() - began:.2f} s of CPU")
    originals = list(Puzzle.objects.values("board", "goal", "moves", "solution", "theme", "rating"))
    copies = [Puzzle(id=str(n), **rng.choice(originals)) for n in range(STORED - len(originals))]
    for copy in copies:
        copy.rating += rng.gauss(0, 50)
    Puzzle.objects.bulk_create(copies)
    for name in "Newcomer", "Regular":
        user = User.objects.create_user(name)
        player, _ = Player.objects.get_or_create(user=user, defaults={"name": name})
    copies.sort(key=lambda copy: abs(copy.rating - (FIRST_RATING - 100)))
    Encounter.objects.bulk_create(
        Encounter(player=player, puzzle=copy, tried_at=now, solved=True)
        for copy in copies[:SEEN_BY_THE_REGULAR]
    )


def timed(
    server: Server, client: httpx.Client, what: str, requests: Iterable[tuple[str, Any]]
) -> list[Any]:
    times, answers, cpu_before = [], [], server.cpu_seconds()
    for path, body in requests:
        began = time.perf_counter()
        response = client.post(
            path, json=body, headers={"X-CSRFToken": client.cookies["csrftoken"]}
        )
        times.append((time.perf_counter() - began) * 1000)
        answers.append(response.raise_for_status().json())
    cpu = (server.cpu_seconds() - cpu_before) * 1000 / len(times)
    print(f"{median(times):7.1f} {quantiles(times, n=20)[-1]:7.1f} {cpu:7.1f}  {what}", flush=True)
    return answers


def time_the_serving() -> None:
    fill()
    print(f" median     p95     CPU  (ms a request, with {STORED:,} stored)")
    with site(ADDICTION_DATA_DIR=str(settings.DATA_DIR)) as server:
        wishes: list[dict[str, object]] = [{"theme": "order"}, {}]
        for name, wanted in product(("Newcomer", "Regular"), wishes):
            with signed_in(server, name) as client:
                client.get("/puzzles/")
                asked = [("/api/puzzles/next", wanted)] * REQUESTS
                posed = timed(server, client, f"{name}: next {wanted}", asked)
                if not wanted:
                    misses = (
                        (f"/api/puzzles/{each['id']}/attempts", {"line": [str(move)]})
                        for each in posed
                        for move in legal_moves(tuple(each["board"]))[:1]
                    )
                    timed(server, client, f"{name}: a miss, with its reason", misses)


def simulate(models: Sequence[Model], attempts: int) -> list[float]:
    """The rating of a new player for each model, who solves what comes within its sight."""
    from games.selectors.puzzles import puzzler_of
    from games.services.guests import create_guest
    from games.services.puzzles.attempts import record
    from games.services.puzzles.serving import next_rated

    players, tempers = [create_guest() for _ in models], count(100)
    for _, (model, player) in product(range(attempts), zip(models, players, strict=True)):
        puzzle = next_rated(player)
        proof = prove(parse_board(puzzle.board), puzzle.goal)
        assert proof is not None
        [line] = openings(proof.board, [model._replace(temper=next(tempers))], puzzle.moves)
        solved = proof.moves_on_track(line) + model.sight >= puzzle.moves
        record(player, puzzle, line, solved=solved)
    return [puzzler_of(player).rating for player in players]


def rate_the_models() -> None:
    ratings = simulate([*STRENGTHS.values()] * OF_EACH_STRENGTH, ATTEMPTS)
    print(f"{'':8}  lowest  median highest  (of {OF_EACH_STRENGTH}, after {ATTEMPTS} attempts)")
    for number, name in enumerate(STRENGTHS):
        own = ratings[number :: len(STRENGTHS)]
        print(f"{name:8}{min(own):8.0f}{median(own):8.0f}{max(own):8.0f}")


def main() -> None:
    parts = {"set": judge_the_set, "serving": time_the_serving, "ratings": rate_the_models}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    chosen = parser.parse_args().part
    with TemporaryDirectory() as folder:
        open_database(folder)
        for name, run in parts.items():
            if chosen in (None, name):
                call_command("flush", interactive=False)
                run()


if __name__ == "__main__":
    main()
