"""Sorting every column, once, and picking one sample's rows out of the result."""

import numpy as np

from lecturekit.trees.engine.compiler import kernel
from lecturekit.trees.engine.layout import MISSING, row_of


def sort_columns(X: np.ndarray) -> np.ndarray:
    """An array of shape (p, n): for each column of X, its entries in order of value."""
    n, p = X.shape
    columns, width = np.empty((p, n), np.int64), max(1, 500_000 // n)
    for j in range(0, p, width):  # a few at a time, to hold little memory
        values = np.fmin(X[:, j : j + width].T, np.inf, order="C")  # NaN becomes infinity
        _pack(values, np.argsort(values, axis=1), columns[j : j + width])
    return columns


@kernel
def _pack(values: np.ndarray, order: np.ndarray, columns: np.ndarray) -> None:
    for j in range(len(values)):
        rank, previous = 0, -np.inf
        for i in range(values.shape[1]):
            value = values[j, order[j, i]]
            rank, previous = rank + (value > previous), value
            columns[j, i] = (MISSING if value == np.inf else rank) << 32 | order[j, i]


@kernel
def select(
    everything: np.ndarray, features: np.ndarray, weights: np.ndarray, columns: np.ndarray
) -> None:
    """Copy the entries of the chosen `features` and of rows with a weight, still in order."""
    for j in range(len(features)):
        source, target, kept = everything[features[j]], columns[j], 0
        for i in range(len(source)):
            target[np.uint64(kept)] = source[i]
            kept += weights[row_of(source[i])] > 0
