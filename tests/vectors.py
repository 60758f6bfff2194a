"""The worked cases of the rules, which the JavaScript twin is tested on as well."""

import json
from pathlib import Path

from games.engine.board import parse_board
from games.engine.play import parse_step

VECTORS = json.loads((Path(__file__).parent / "data" / "vectors.json").read_text("utf-8"))
GAMES = {game["seed"]: game for game in VECTORS["games"]}


def board_of(rows):
    return parse_board(" ".join(rows))


def steps_of(seed):
    """A whole game on this seed. "2" and "7" win unshuffled, "1" after three, "11" gets stuck."""
    return [parse_step(text) for text in GAMES[seed]["actions"].split()]
