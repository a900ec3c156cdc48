"""Data of shapes that the engine was not designed around, with our default five surrogates."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.problems import forests, problem, race_fit, sizes, trees
from benchmarks.timing import Row, best_times

N = 20_000


def shapes() -> Iterator[tuple[str, str, Any, np.ndarray]]:
    rng, (X, y) = np.random.default_rng(0), problem("regression", N)

    def classes(k: int) -> np.ndarray:
        return y.argsort().argsort() * k // N

    yield "sorted columns", "regression", np.sort(X, axis=0), np.sort(y) + rng.normal(size=N)
    yield "4 values a column", "regression", np.floor(4 * X), y
    yield "0/1 columns, 5% ones", "classes", 1.0 * (X > 0.95), classes(2)
    yield "one column", "regression", X[:, 3:4].copy(), y
    yield "100 classes", "classes", X, classes(100)
    yield "20% missing", "regression", np.where(rng.random(X.shape) < 0.2, np.nan, X), y
    yield "80% missing", "regression", np.where(rng.random(X.shape) < 0.8, np.nan, X), y
    for levels, task, response in [(1000, "regression", y), (10, "classes", classes(3))]:
        codes = (levels * X[:, :10]).astype(int)
        frame = pd.DataFrame(rng.permutation(levels)[codes]).astype("category")
        yield f"10 columns of {levels:,} levels, {task}", task, frame, response
    yield "200 rows × 5,000 columns", "classes", *problem("classes", 200, 5000)


def measure() -> Iterator[Row]:
    for name, task, X, y in shapes():
        for kind, models in [("Tree", trees(task, surrogates=5)), ("Forest", forests(task, 20))]:
            target = None if kind == "Forest" and X.shape[1] > len(X) else 1
            if not isinstance(X, pd.DataFrame):
                yield race_fit(f"{kind} fit, {name}", models, X, y, target)
                tables = X, X
            else:  # scikit-learn has no splits on levels, so it is given their codes
                tables = X, X.astype(float)
                fits = (
                    lambda m=m, t=t, y=y: m.fit(t, y) for m, t in zip(models, tables, strict=True)
                )
                ours, peer = best_times(*fits, budget=1)
                note = f"{sizes(*models)}; scikit-learn treats the codes as numbers"
                yield Row(f"{kind} fit, {name}", ours, "scikit-learn", peer, target, note=note)
            jobs = (lambda m=m, t=t: m.predict(t) for m, t in zip(models, tables, strict=True))
            ours, peer = best_times(*jobs, budget=0.4)
            yield Row(f"{kind} predict, {name}", ours, "scikit-learn", peer, target)
