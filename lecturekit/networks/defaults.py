"""What the estimators choose when a setting is left at "auto"."""

import math
from copy import deepcopy

import numpy as np

from lecturekit.inputs import check_choice, check_count, check_number
from lecturekit.networks.network import Network
from lecturekit.networks.training import train

USUAL_ALPHA = 0.5
STEPS, TRIAL_STEPS = 2000, 600
MANY_CASES = 2000  # enough to spare some for validation


def choose_batch_size(setting: int | str, n: int) -> int:
    """The most cases in a batch, when there are `n` to train on."""
    if not isinstance(setting, str):
        return check_count("batch_size", setting)
    named = {"auto": min(max(n // 16, 32), 256), "full": n}
    return named[check_choice("batch_size, unless a number,", setting, named)]


def choose_epochs(setting: int | str, batches: int) -> int:
    """A network needs steps, not epochs, so a small table gets more epochs than a large one."""
    if setting != "auto":
        return check_count("max_iter", setting)
    return min(max(STEPS // batches, 20), 500)


def hold_out(y: np.ndarray, fraction: float, rng: np.random.Generator) -> np.ndarray:
    """Mark validation cases at even steps through the sorted response, so as to keep its mix."""
    fraction, n = check_number("validation_fraction", fraction, 0.001, 0.9), len(y)
    held = np.empty(n, dtype=bool)
    held[np.lexsort((rng.random(n), y))] = np.diff(np.floor(np.arange(n + 1) * fraction + 0.5)) > 0
    if held.all() or not held.any():
        raise ValueError(
            f"validation_fraction={fraction} cannot split {n} sample(s) in two. Change it, or "
            "set early_stopping=False."
        )
    return held


def penalty_for_noise(
    network: Network, X: np.ndarray, y: np.ndarray, steps: int, rng: np.random.Generator
) -> float:
    """Choose between a light penalty and one in proportion to noise / signal.

    No one λ suits both clean and noisy data. A short, lightly penalised trial fit measures the
    noise, as the share of variance that it cannot predict in cases held out. The Bayesian reading
    of ridge regression then suggests a λ. But a hard problem looks like a noisy one, so a second
    trial must bear that λ out. With few cases for each input, even the light penalty is firm.
    The constants are empirical: they did well on a range of small tables, the course's among them.
    """
    held, size = hold_out(y, 0.25, rng), choose_batch_size("auto", len(y))
    if not (variance := float(y[held].var())):
        return USUAL_ALPHA

    def trial(alpha: float) -> list[float]:
        return train(
            deepcopy(network),
            X[~held],
            y[~held],
            epochs=min(max(steps // math.ceil((~held).sum() / size), 5), 150),
            batch_size=size,
            alpha=alpha,
            decay=True,
            validation=(X[held], y[held]),
            dtype="float32",
            random_state=rng,
        ).validation

    unit = min(float(y.var()), 1)  # y varies less when it is scaled to [0, 1]
    losses = trial(0.02 * unit)
    noise = min(min(losses) / variance, 0.7)
    heavy = 12 * noise / (1 - noise) * unit
    light = (0.02 + min(max(100 * (X.shape[1] - 2) / len(y), 0), 3)) * unit
    return heavy if heavy > light and trial(heavy)[-1] < losses[-1] else light
