"""The pace-setters' games. Each sees the board alone, and never a reshuffle ahead."""

from zlib import crc32

from games.engine import play as engine
from games.engine.play import Step
from games.engine.variants import ADDICTION
from games.solver.model import STRENGTHS, Model
from games.solver.rounds import rest_by_model


def games_on(seed: str) -> dict[str, list[Step]]:
    """The steps of each strength. On each deal they err in another way."""
    temper = crc32(seed.encode())
    return {
        name: whole_game(seed, each._replace(temper=temper)) for name, each in STRENGTHS.items()
    }


def whole_game(seed: str, model: Model) -> list[Step]:
    play = engine.start(seed, ADDICTION)
    steps: list[Step] = []
    while more := rest_by_model(play, model).steps:
        for step in more:
            play = engine.advance(play, step, seed, ADDICTION)
        steps += more
    return steps
