"""Fit the scoring tables by self-play: `python -m games.solver.fitting`.

A grid's value is the log-odds that it can be won. Starting from a count of the cards at home,
each generation samples grids that searches meet, and moves their values towards what a short,
narrow beam from each of them reaches. It deals only seeds that start with "fit-".
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from games.engine.board import WINNING_SCORE
from games.engine.seeds import deal
from games.solver import grid, scoring
from games.solver.beam import Beam, descend
from games.solver.grid import HOMES, ROW, Grids, Ints
from games.solver.scoring import SCALE, WEIGHTS_FILE, WEIGHTS_SHAPE, Scoring

Floats: TypeAlias = NDArray[np.floating[Any]]

GENERATIONS: Final = 64
#: The result is the mean of this many last generations, which evens out their noise.
AVERAGED: Final = 16
BATCHES, DEALS_A_BATCH, SAMPLES_A_BATCH = 4, 40, 3_500
PLAYER, SCOUT = Beam(width=32), Beam(width=5)
MOVE_DISCOUNT: Final = 0.995
#: What a lost round is worth at best, beside 1 for a win.
CONSOLATION: Final = 0.01
DESCENT_STEPS: Final = 12


class Model:
    """Each weight is a sum of parameters, from coarse ones that many weights share to its own."""

    def __init__(self) -> None:
        table, sharing, a, b, c = np.indices(WEIGHTS_SHAPE).reshape(len(WEIGHTS_SHAPE), -1)
        views: list[tuple[Any, ...]] = [
            (table, np.isin(sharing, scoring.SHARED_BY_FIRST_TWO), a, b),
            (table, np.isin(sharing, scoring.SHARED_BY_LAST_TWO), b, c),
            (table, np.isin(sharing, scoring.SHARED_BY_OUTER_TWO), a, c),
            (table, sharing, a - b + ROW, c - b + ROW),
            (table, sharing, a, b, c),
        ]
        parameters, count = [], 0
        for view in views:
            index = np.ravel_multi_index(view, [part.max() + 1 for part in view])
            parameters.append(count + index)
            count += int(index.max()) + 1
        self._parameters_of = np.stack(parameters)
        at_home = (a == c) & np.isin(sharing, scoring.SHARED_BY_OUTER_TWO)
        self.weights: Floats = (table == scoring.LINKS) * np.where(at_home, 0.06, -0.04)

    def learn(self, used: Ints, targets: Floats, stiffness: float) -> None:
        """One Newton step by conjugate gradients, with a penalty on how far parameters move."""

        def values(weights: Floats) -> Floats:
            total: Floats = weights.take(used).sum(axis=0)
            return total

        def per_parameter(per_grid: Floats) -> Floats:
            per_weight = np.zeros(len(self.weights))
            for term in used:
                np.add.at(per_weight, term, per_grid)
            totals: Any = np.bincount(
                self._parameters_of.reshape(-1), np.tile(per_weight, len(self._parameters_of))
            )
            return np.asarray(totals)

        chance = _sigmoid(values(self.weights))
        # Long shots count for more than in plain cross-entropy: every opening is one.
        emphasis = (chance + 0.002) ** -0.5
        curvature = emphasis * (chance * (1 - chance) + 0.002)
        penalty = stiffness * curvature.mean()

        residual = per_parameter(emphasis * (targets - chance))
        scale = 1 / (per_parameter(curvature) + penalty)
        direction = scale * residual
        size = (residual * direction).sum()
        for _ in range(DESCENT_STEPS):
            change = direction.take(self._parameters_of).sum(axis=0)
            response = per_parameter(curvature * values(change)) + penalty * direction
            step = size / (direction * response).sum()
            self.weights += step * change
            residual -= step * response
            previous, size = size, (scale * residual**2).sum()
            direction = scale * residual + size / previous * direction


def examples(weights: Ints, generation: int, batch: int) -> tuple[Ints, Floats]:
    """Grids that searches of new deals meet, as the weights that each uses, and their targets."""
    tables = Scoring(weights)
    seeds = [f"fit-{generation}-{batch}-{number}" for number in range(DEALS_A_BATCH)]
    data = np.concatenate([grid.grids_of(deal(seed)) for seed in seeds])
    deals = np.arange(len(seeds)).repeat(len(HOMES))
    met = np.concatenate([level.data for level in descend(data, deals, PLAYER, tables)])
    samples = np.random.default_rng([generation, batch]).choice(met, SAMPLES_A_BATCH)
    depth = min(6 + generation // 3, 14)
    targets = [look_ahead(part, tables, depth) for part in np.array_split(samples, 5)]
    return weights_used(samples), np.concatenate(targets)


def look_ahead(data: NDArray[np.uint8], tables: Scoring, depth: int) -> Floats:
    """The best reward that a short beam from each grid reaches, or expects where it stops."""
    best = _reward(grid.run_lengths(grid.at_home(data)).sum(axis=0))
    levels = descend(data, np.arange(len(data)), SCOUT, tables)
    for moves, level in enumerate(islice(levels, depth), start=1):
        worth = _reward(level.placed)
        if moves == depth:
            worth = np.maximum(worth, _sigmoid(level.value / SCALE))
        np.maximum.at(best, level.group, worth * MOVE_DISCOUNT**moves)
    return best


def weights_used(data: NDArray[np.uint8]) -> Ints:
    """The weights whose sum is each grid's value, as indexes into all tables' weights."""
    grids, runs = Grids(data), grid.run_lengths(grid.at_home(data))
    entries = [*scoring.steady_entries(grids), *scoring.outlook_entries(grids, runs)]
    size = np.prod(WEIGHTS_SHAPE[1:])
    return np.concatenate(
        [scoring.weight_of_entry().take(each) + table * size for table, each in enumerate(entries)]
    )


def _reward(placed: Ints) -> Floats:
    return np.where(placed == WINNING_SCORE, 1, CONSOLATION * (placed / WINNING_SCORE) ** 2)


def _sigmoid(log_odds: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(-log_odds))
    return chance


def _rounded(weights: Floats) -> Ints:
    rounded: Ints = np.rint(weights * SCALE).astype(np.int16).reshape(WEIGHTS_SHAPE)
    return rounded


def fit(generations: int, jobs: int) -> Ints:
    model, history = Model(), []
    with ProcessPoolExecutor(jobs) as pool:
        for generation in trange(generations, unit="generation"):
            play = partial(examples, _rounded(model.weights), generation)
            used, targets = zip(*pool.map(play, range(BATCHES)), strict=True)
            model.learn(np.hstack(used), np.hstack(targets), stiffness=250 + 60 * generation)
            history.append(model.weights.copy())
    return _rounded(np.mean(history[-AVERAGED:], axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--jobs", type=int, default=1, help="processes; the result is the same")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    np.savez_compressed(options.output, weights=fit(options.generations, options.jobs))


if __name__ == "__main__":
    main()
