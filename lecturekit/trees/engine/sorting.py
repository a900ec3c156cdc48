"""Sorting every column, once, and picking one sample's rows out of the result."""

import numpy as np

from lecturekit.trees.engine.compiler import kernel, step
from lecturekit.trees.engine.layout import frozen, unsigned

_SIGN = -(2**63)
_INFINITY = 0x7FF << 52  # as a float's bits; those of NaN are larger still


def sort_columns(X: np.ndarray) -> np.ndarray:
    """An array of shape (p, n): for each column of X, the rows in order of value, gaps last.

    Equal values stay in the order of their rows, so every machine adds them up alike.
    """
    n, p = X.shape
    columns, digit = np.empty((p, n), np.uint32), 8 if n < 5000 else 11
    bits = frozen(X.view(np.int64))
    keys, rows = np.empty((2, n), np.int64), np.empty((2, n), np.uint32)
    places, width = np.empty(1 << digit, np.uint32), max(1, 10_000_000 // n)
    for j in range(0, p, width):  # in parts, so that Python can hear an interrupt
        _sort(bits, j, columns[j : j + width], keys, rows, places, digit)
    return columns


@kernel
def _sort(
    bits: np.ndarray,
    first: int,
    columns: np.ndarray,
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
        for i in range(len(bits)):
            columns[j, i] = rows[now, i]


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


@kernel
def select(
    everything: np.ndarray, features: np.ndarray, weights: np.ndarray, columns: np.ndarray
) -> None:
    """Copy the chosen `features`' sorted columns, keeping only the rows that have a weight."""
    for j in range(len(features)):
        source, target, kept = everything[features[j]], columns[j], 0
        for i in range(len(source)):
            target[unsigned(kept)] = source[i]
            kept += weights[source[i]] > 0
