import numpy as np

from games.solver import fitting
from games.solver.scoring import SCALE, WEIGHTS_SHAPE


def test_a_generation_brings_the_values_nearer_their_targets(monkeypatch):
    monkeypatch.setattr(fitting, "DEALS_A_BATCH", 4)
    monkeypatch.setattr(fitting, "SAMPLES_A_BATCH", 300)
    model = fitting.Model()
    weights = np.rint(model.weights * SCALE).reshape(WEIGHTS_SHAPE)
    used, targets = fitting.examples(weights, generation=0, batch=0)

    def error():
        chances = 1 / (1 + np.exp(-model.weights.take(used).sum(axis=0)))
        return np.mean((chances - targets) ** 2)

    before = error()
    model.learn(used, targets, stiffness=50)
    assert error() < before / 2
