"""How bots play, on a simulated clock."""

from statistics import mean, median

import pytest

from benchmarks.bots import race
from games.solver.strengths import STYLES
from tests.stock import WINNABLE


@pytest.mark.parametrize("strength", STYLES)
def test_the_pace_is_uneven_and_never_near_a_held_one(strength):
    pauses = [STYLES[strength].pause_ms(f"game {n}", looks_around=False) for n in range(1000)]
    assert 500 <= min(pauses) < median(pauses) * 0.6
    assert median(pauses) * 2 < max(pauses) < 10_000


def test_each_strength_does_better_than_the_one_below():
    novice, regular, expert = (
        [race(deal["seed"], strength, minutes=5)[0] for deal in WINNABLE] for strength in STYLES
    )
    scores = [mean(game.score for game in games) for games in (novice, regular, expert)]
    assert scores[0] + 3 < scores[1] < scores[2] - 3
    assert not any(game.held for game in novice + regular + expert)
