"""The best threshold in one sorted column.

Each scan moves the cases from the right child to the left one by one, keeps a few running sums,
and so gets each candidate's gain

    Δ = N·Q(node) − N_L·Q(left) − N_R·Q(right)

without going through the cases again. A scan returns the best gain and its `cut`, the number of
rows on the left. The cut is 0 if no split beats `best`, the gain found so far, by more than
`tie`. So the first column wins a tie, and in it the lowest threshold.
"""

from typing import NamedTuple

import numpy as np

from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.impurity import clear, impurity, sum_residuals, tally
from lecturekit.trees.engine.layout import (
    GINI,
    ON_LEFT,
    ON_RIGHT,
    SSE,
    Sample,
    Settings,
    Work,
)
from lecturekit.trees.engine.ranges import count_skipped


class Column(NamedTuple):
    """The cases of one node that have a value in one column, in order of that value."""

    rows: np.ndarray
    x: np.ndarray  # the whole column of X
    n: float
    total: float  # of their residuals
    counts: np.ndarray  # of their classes


@step
def _is_legal(column: Column, i: int, min_leaf: int) -> bool:
    """A threshold after the i-th row needs a change in x there, and enough rows on its left."""
    rows, x = column.rows, column.x
    return x[rows[i]] != x[rows[i + 1]] and i + 1 >= min_leaf


@step
def scan_sse(
    column: Column, residuals: np.ndarray, min_leaf: int, best: float, tie: float
) -> tuple[float, int]:
    """For SSE, Δ = S² · N / (N_L · N_R), where S = Σ(yᵢ − ȳ) over the left child."""
    rows, n, mean = column.rows, column.n, column.total / column.n
    cut, n_left, total, bar = 0, 0.0, 0.0, (best + tie) / n
    first = count_skipped(rows, column.x)
    if first:
        n_right, total_right = sum_residuals(rows[first:], residuals)
        n_left, total = n - n_right, column.total - total_right
    for i in range(first, len(rows) - min_leaf):
        case = residuals[rows[i]]
        n_left += case.weight
        total += case.residual
        s, sizes = total - n_left * mean, n_left * (n - n_left)
        if s * s > bar * sizes and _is_legal(column, i, min_leaf):
            best, cut = s * s * n / sizes, i + 1
            bar = (best + tie) / n
    return best, cut


@step
def scan_gini(
    column: Column, cases: np.ndarray, left: np.ndarray, min_leaf: int, best: float, tie: float
) -> tuple[float, int]:
    """For Gini, Δ = G_L / N_L + G_R / N_R − G / N, where G is the sum of squared class counts."""
    rows, n, counts = column.rows, column.n, column.counts
    first = count_skipped(rows, column.x)
    n_left = n - tally(rows[first:], cases, left) if first else 0.0
    g, g_left, g_right = 0, 0, 0
    for k in range(len(counts)):
        left[k] = counts[k] - left[k] if first else 0
        right = counts[k] - left[k]
        g, g_left, g_right = g + counts[k] ** 2, g_left + left[k] ** 2, g_right + right**2
    cut, before = 0, g / n
    bar = before + best + tie
    for i in range(first, len(rows) - min_leaf):
        case = cases[rows[i]]
        k, w = case.label, case.weight
        rise = w * (2 * left[k] + w)  # (c + w)² − c²
        g_left, g_right = g_left + rise, g_right + rise - 2 * w * counts[k]
        left[k] += w
        n_left += w
        top, bottom = g_left * (n - n_left) + g_right * n_left, n_left * (n - n_left)
        if top > bar * bottom and _is_legal(column, i, min_leaf):
            best, cut = top / bottom - before, i + 1
            bar = before + best + tie
    return best, cut


@step
def scan_counts(
    column: Column, sample: Sample, work: Work, settings: Settings, best: float, tie: float
) -> tuple[float, int]:
    """For any impurity of class counts, Δ straight from its definition."""
    rows, n, criterion, xlogx = column.rows, column.n, settings.criterion, sample.xlogx
    left, right = work.counts[ON_LEFT], work.counts[ON_RIGHT]
    clear(left)
    for k in range(len(right)):
        right[k] = column.counts[k]
    cut, n_left, before = 0, 0.0, impurity(right, n, criterion, xlogx)
    for i in range(len(rows) - settings.min_leaf):
        case = sample.cases[rows[i]]
        left[case.label] += case.weight
        right[case.label] -= case.weight
        n_left += case.weight
        if _is_legal(column, i, settings.min_leaf):
            gain = before - impurity(left, n_left, criterion, xlogx)
            gain -= impurity(right, n - n_left, criterion, xlogx)
            if gain > best + tie:
                best, cut = gain, i + 1
    return best, cut


@step
def best_cut(
    column: Column, sample: Sample, work: Work, settings: Settings, best: float, tie: float
) -> tuple[float, int]:
    """Scan `column` by the tree's criterion."""
    if settings.criterion == SSE:
        return scan_sse(column, sample.residuals, settings.min_leaf, best, tie)
    if settings.criterion == GINI:
        return scan_gini(column, sample.cases, work.counts[ON_LEFT], settings.min_leaf, best, tie)
    return scan_counts(column, sample, work, settings, best, tie)
