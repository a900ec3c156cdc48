"""Random starting weights, as a matrix with shape (units, inputs) for `Dense`."""

import numpy as np

Seed = int | np.random.Generator | None


def xavier(inputs: int, units: int, random_state: Seed = None) -> np.ndarray:
    """Variance 2 / (inputs + units), which suits tanh (Glorot and Bengio, 2010)."""
    return _normal(np.sqrt(2 / (inputs + units)), inputs, units, random_state)


def he(inputs: int, units: int, random_state: Seed = None) -> np.ndarray:
    """Variance 2 / inputs, which makes up for the half that ReLU drops (He and others, 2015)."""
    return _normal(np.sqrt(2 / inputs), inputs, units, random_state)


def small_normal(inputs: int, units: int, random_state: Seed = None) -> np.ndarray:
    """Standard deviation 0.01 whatever the layer's size. A deep network cannot learn from it."""
    return _normal(0.01, inputs, units, random_state)


def _normal(sd: float, inputs: int, units: int, random_state: Seed) -> np.ndarray:
    return np.random.default_rng(random_state).normal(0, sd, (units, inputs))
