"""Checking each backward pass against finite differences of its forward pass."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lecturekit.networks.inspection import working_copy
from lecturekit.networks.layers import Layer, Residual, Stack
from lecturekit.networks.losses import Loss
from lecturekit.networks.network import Parameters

STEP = 1e-6
CASES, ENTRIES = 16, 32  # the most cases used, and the most entries tried in each array
NUDGES = (0.0, 0.01, 0.01)


@dataclass(frozen=True, repr=False)
class GradientCheck:
    """The relative error of each layer, the loss and the whole. It is true if all are small."""

    errors: pd.Series
    tolerance: float

    @property
    def faults(self) -> list[str]:
        """The parts that are wrong. The whole network is named only if no part is."""
        wrong = self.errors.index[~(self.errors <= self.tolerance)].tolist()
        return wrong[:-1] if len(wrong) > 1 and wrong[-1] == self.errors.index[-1] else wrong

    @property
    def passed(self) -> bool:
        """Whether every gradient agrees with finite differences."""
        return not self.faults

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        if self.passed:
            return f"Passed: every gradient is within {self.tolerance:g} of finite differences."
        return f"Failed: the backward pass is wrong in {' and '.join(self.faults)}."


def check_gradients(model: Any, X: Any, y: Any, tolerance: float = 1e-6) -> GradientCheck:
    """Compare backpropagation with (f(θ + h) − f(θ − h)) / 2h, in float64.

    `model` is a `Network` or a fitted estimator. A wrong layer spoils the gradient of every layer
    before it, so each is tried alone, on the input that it really gets. Steps count from 1.

    At a kink, such as ReLU's at 0, there is no derivative to agree with. So a part that fails is
    tried again a short way off: a kink is left behind, and a mistake is not. The check uses the
    first 16 cases, and 32 entries of any array that has more.
    """
    network, X, y = working_copy(model, X, y)
    X, y, errors = X[:CASES], y[:CASES], {}
    for step, (layer, a) in enumerate(_with_inputs(network, X), start=1):
        errors[f"step {step} ({type(layer).__name__})"] = _error(layer, a, None, y, tolerance)
    loss, output = network.loss, network.forward(X)
    errors[f"the loss ({type(loss).__name__})"] = _error(Stack(), output, loss, y, tolerance)
    errors["the whole network"] = _error(network, X, loss, y, tolerance)
    return GradientCheck(pd.Series(errors, name="relative error"), tolerance)


def _with_inputs(stack: Stack, a: np.ndarray) -> Iterator[tuple[Layer, np.ndarray]]:
    for layer in stack.layers:
        if type(layer) in (Stack, Residual):
            yield from _with_inputs(layer, a)  # type: ignore[arg-type]
        else:
            yield layer, a
        a = layer.forward(a)


def _error(layer: Layer, a: np.ndarray, loss: Loss | None, y: np.ndarray, enough: float) -> float:
    rng, errors = np.random.default_rng(0), []
    for nudge in NUDGES:
        moved = deepcopy(layer)
        theta = Parameters(moved).theta
        theta += rng.normal(0, nudge, theta.shape)
        errors.append(_compare(moved, a + rng.normal(0, nudge, a.shape), loss, y, rng))
        if errors[-1] <= enough:
            break
    return min(errors)


def _compare(
    layer: Layer, a: np.ndarray, loss: Loss | None, y: np.ndarray, rng: np.random.Generator
) -> float:
    """With no loss, the function differentiated is a random weighted sum of the outputs."""
    weights = rng.normal(size=layer.forward(a).shape)

    def f() -> float:
        output = layer.forward(a)
        return float((weights * output).sum()) if loss is None else loss.forward(output, y)

    value = f()
    pairs: list[tuple[np.ndarray, Any]]
    pairs = [(a, layer.backward(weights if loss is None else loss.backward()))]
    for part in layer.walk():
        pairs += [(getattr(part, n), getattr(part, "d" + n, None)) for n in part.parameters]
    claimed, measured = [], []
    for values, gradient in pairs:
        if gradient is None or np.shape(gradient) != values.shape:
            return np.inf
        for entry in rng.permutation(values.size)[:ENTRIES]:
            claimed.append(np.ravel(gradient)[entry])
            measured.append(_slope(f, values, entry))
    rounding = 1e-3 * max(1, abs(value))  # under this size, a measured slope has too few digits
    return float(np.abs(np.subtract(claimed, measured)).max() / max(rounding, *np.abs(measured)))


def _slope(f: Callable[[], float], values: np.ndarray, entry: int) -> float:
    middle = values.flat[entry]
    values.flat[entry] = middle + STEP
    above = f()
    values.flat[entry] = middle - STEP
    below = f()
    values.flat[entry] = middle
    return (above - below) / (2 * STEP)
