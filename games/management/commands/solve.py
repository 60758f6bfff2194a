"""`addiction solve`. It needs no database."""

import json
import math
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from games.engine.play import RESHUFFLES
from games.engine.seeds import InvalidSeed, clean_seed
from games.solver.driver import Result, Solution, solve


class Command(BaseCommand):
    help = "Looks for a win in each deal, on one core, without seeing a reshuffle ahead."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("seeds", metavar="SEED", nargs="+", type=_seed, help="a deal's seed")
        parser.add_argument(
            "--seconds",
            metavar="S",
            type=_seconds,
            default=1.0,
            help="CPU seconds for each deal, in all (default: 1)",
        )
        parser.add_argument(
            "--reshuffles",
            metavar="N",
            type=_reshuffles,
            default=0,
            help=f"reshuffles that it may use, 0 to {RESHUFFLES} (default: 0)",
        )
        parser.add_argument(
            "--json", action="store_true", help="print a line of JSON for each seed"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        seeds, report = options["seeds"], _as_json if options["json"] else _as_text
        # With `disable=None` there is a bar on a terminal, and none in a log file.
        with tqdm(seeds, unit="deal", disable=None if len(seeds) > 1 else True) as progress:
            for seed in progress:
                solution = solve(seed, options["seconds"], options["reshuffles"])
                with progress.external_write_mode():
                    self.stdout.write(report(seed, solution))
                    self.stdout.flush()


def _as_json(seed: str, solution: Solution) -> str:
    return json.dumps({"seed": seed, "result": solution.result, "line": [*map(str, solution.line)]})


def _as_text(seed: str, solution: Solution) -> str:
    if solution.result == Result.IMPOSSIBLE:
        return f"{seed}: impossible. No win exists without a reshuffle."
    if solution.result == Result.UNKNOWN:
        return f"{seed}: unknown. No win was found."
    moves = sum(step != "reshuffle" for step in solution.line)
    return f"{seed}: won in {moves} moves. {' '.join(map(str, solution.line))}"


def _seed(typed: str) -> str:
    try:
        return clean_seed(typed)
    except InvalidSeed as error:
        raise ArgumentTypeError(f"{typed[:70]!r} is not a seed. {error}") from None


def _seconds(typed: str) -> float:
    try:
        seconds = float(typed)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise ArgumentTypeError(f"give a number above 0, such as 0.5, not {typed!r}.")
    return seconds


def _reshuffles(typed: str) -> int:
    if typed.strip() not in map(str, range(RESHUFFLES + 1)):
        raise ArgumentTypeError(f"give a whole number from 0 to {RESHUFFLES}, not {typed!r}.")
    return int(typed)
