"""The randomness in a forest: which m rows, and which p′ predictors, each tree sees."""

import math
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from lecturekit.inputs import check_choice


class Draw(NamedTuple):
    """One tree's share of the data."""

    weights: np.ndarray  # how often each row was drawn; 0 means out of bag
    features: np.ndarray  # the columns that the tree may use
    seed: int  # for the draws at each split


class Sampler(NamedTuple):
    """How to draw. The same seed always gives the same draw, so none needs to be stored."""

    n: int
    m: int
    bootstrap: bool
    p: int
    p_drawn: int
    per_tree: bool

    def draw(self, seed: int) -> Draw:
        rng = np.random.default_rng(seed)
        if self.bootstrap:
            rows = rng.integers(self.n, size=self.m)
        else:
            rows = rng.permutation(self.n)[: self.m]
        features = rng.permutation(self.p)[: self.p_drawn] if self.per_tree else np.arange(self.p)
        return Draw(np.bincount(rows, minlength=self.n), features, seed)


def read_sampler(forest: Any, n: int, p: int) -> Sampler:
    """Check a forest's sampling settings against data of n rows and p columns."""
    named = {"sqrt": math.isqrt(p), "log2": max(1, int(math.log2(p)))}
    wanted = forest.max_features
    if isinstance(wanted, str):
        wanted = named[check_choice("max_features, as a word,", wanted, named)]
    return Sampler(
        n=n,
        m=_how_many("max_samples", forest.max_samples, n, "rows"),
        bootstrap=check_choice("bootstrap", forest.bootstrap, [True, False]),
        p=p,
        p_drawn=_how_many("max_features", wanted, p, "columns"),
        per_tree=check_choice("feature_sampling", forest.feature_sampling, ["split", "tree"])
        == "tree",
    )


def _how_many(name: str, value: Any, available: int, things: str) -> int:
    if value is None:
        return available
    if isinstance(value, Integral):
        if 1 <= int(value) <= available and not isinstance(value, bool):
            return int(value)
    elif isinstance(value, Real) and 0 < float(value) <= 1:
        return max(1, int(float(value) * available + 1e-9))
    raise ValueError(
        f"{name} must be a count from 1 to the {available} {things} of X, a share above 0 and up "
        f"to 1.0, or None for all, but got {value!r}."
    )
