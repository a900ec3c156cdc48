"""Sorting every column, once, and picking one sample's rows out of the result."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from lecturekit.trees.engine.compiler import kernel, step
from lecturekit.trees.engine.layout import Sample, Sorted, frozen, unsigned

_SIGN = -(2**63)
_INFINITY = 0x7FF << 52  # as a float's bits; those of NaN are larger still


def sort_columns(X: np.ndarray, n_parts: int = 1, each: Callable[..., Any] = map) -> Sorted:
    """For each column of X, the rows in order of value, gaps last.

    Equal values stay in the order of their rows, so every machine adds them up alike. The work
    goes to `each` in `n_parts` or more parts, short enough for Python to hear an interrupt.
    """
    n, p = X.shape
    result, bits = Sorted(np.empty((p, n), np.uint32), np.empty(p, bool)), frozen(X.view(np.int64))
    digit, width = 8 if n < 5000 else 11, max(1, min(10_000_000 // n, math.ceil(p / n_parts)))

    def sort(j: int) -> None:
        keys, rows = np.empty((2, n), np.int64), np.empty((2, n), np.uint32)
        places = np.empty(1 << digit, np.uint32)
        _sort(bits, j, result.rows[j : j + width], result.has_ties, keys, rows, places, digit)

    list(each(sort, range(0, p, width)))
    return result


@kernel
def _sort(
    bits: np.ndarray,
    first: int,
    columns: np.ndarray,
    has_ties: np.ndarray,
    keys: np.ndarray,
    rows: np.ndarray,
    places: np.ndarray,
    digit: int,
) -> None:
    """A radix sort: by the keys' lowest `digit` bits, then by the next, and so on to the top."""
    for j in range(len(columns)):
        now, varying = 0, 0
        for i in range(len(bits)):
            keys[0, i], rows[0, i] = _key(bits[i, first + j]), i
            varying |= keys[0, i] ^ keys[0, 0]
        for shift in range(0, 64, digit):
            if varying >> shift & (len(places) - 1):
                _deal(keys[now], rows[now], keys[1 - now], rows[1 - now], places, shift)
                now = 1 - now
        n_values = 0
        for i in range(len(bits)):
            columns[j, i] = rows[now, i]
            n_values += i == 0 or keys[now, i] != keys[now, i - 1]
        has_ties[first + j] = n_values < len(bits)


@step
def _key(bits: int) -> int:
    """A float's bits, changed so that as unsigned numbers they sort as the floats do."""
    size = min(bits & ~_SIGN, _INFINITY)
    return (-size if bits < 0 and size < _INFINITY else size) ^ _SIGN


@step
def _deal(
    keys: np.ndarray,
    rows: np.ndarray,
    new_keys: np.ndarray,
    new_rows: np.ndarray,
    places: np.ndarray,
    shift: int,
) -> None:
    """Sort by one digit, keeping the order of equals: count each digit, then deal them out."""
    mask, total = len(places) - 1, 0
    for d in range(len(places)):
        places[d] = 0
    for i in range(len(keys)):
        places[keys[i] >> shift & mask] += 1
    for d in range(len(places)):
        places[d], total = total, total + places[d]
    for i in range(len(keys)):
        d = keys[i] >> shift & mask
        to = places[d]
        new_keys[to], new_rows[to], places[d] = keys[i], rows[i], to + 1


@step
def select(sample: Sample, is_in: np.ndarray) -> int:
    """Fill in the sample's weights and sorted columns. Returns how many rows it has."""
    weights, kept = sample.weights, 0
    for row in range(len(weights)):
        sample.cases[row].weight, is_in[row] = weights[row], weights[row] > 0
    for row in range(len(sample.residuals)):
        sample.residuals[row].weight = weights[row]
    for j in range(len(sample.features)):
        source, target, kept = sample.sorted[sample.features[j]], sample.columns[j], 0
        for i in range(len(source)):
            target[unsigned(kept)] = row = source[i]  # and written over, unless it is kept
            kept += is_in[row] != 0
    return kept
