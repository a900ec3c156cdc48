"""The best threshold in one sorted column: score them all, and take the largest gain."""

import numpy as np

from lecturekit.trees.engine.columns import FEW, Column, Totals, can_cut, count_skipped
from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.layout import (
    GINI,
    ON_LEFT,
    ON_RIGHT,
    SSE,
    Sample,
    Settings,
    Work,
    unsigned,
)
from lecturekit.trees.engine.scan import (
    BITS,
    Sides,
    scan_counts,
    scan_gini,
    scan_sse,
    scan_three_classes,
)


@step
def best_cut(
    column: Column,
    totals: Totals,
    sample: Sample,
    work: Work,
    settings: Settings,
    best: float,
    tie: float,
) -> tuple[float, int]:
    """The best gain and its `cut`, the number of rows on the left.

    The cut is 0 unless it beats `best`, the gain found so far, by more than `tie`. So the first
    column wins a tie, and in it the lowest threshold.
    """
    rows, first = column.rows, count_skipped(column)
    gains = work.gains[: max(len(rows) - settings.min_leaf, 0)]
    sides = Sides(work.counts[ON_LEFT], work.counts[ON_RIGHT], settings.criterion, sample.xlogx)
    if settings.criterion == SSE:
        scan_sse(rows, totals, sample, first, gains)
    elif settings.criterion != GINI:
        scan_counts(column, totals, sample.cases, sides, gains)
    elif len(totals.counts) <= 3 and totals.n < 2**BITS and not first:
        scan_three_classes(rows, totals, sample.cases, gains)
    else:
        scan_gini(rows, totals, sample.cases, sides.left, first, gains)

    return _pick(column, gains, max(first, settings.min_leaf - 1), best, tie)


@step
def _pick(
    column: Column, gains: np.ndarray, first: int, best: float, tie: float
) -> tuple[float, int]:
    """Go through the thresholds from the `first`, and keep each that beats the best so far."""
    if len(gains) > FEW:  # in a long column, looking at the largest gain first usually settles it
        top = _largest(gains[first:])
        if top <= best + tie:
            return best, 0
        if not column.has_ties:  # else it may lie between equal values, where no threshold fits
            while gains[unsigned(first)] < top - tie:
                first += 1
            return gains[unsigned(first)], first + 1
    cut = 0
    for i in range(first, len(gains)):
        if gains[unsigned(i)] > best + tie and can_cut(column, i):
            best, cut = gains[unsigned(i)], i + 1
    return best, cut


@step
def _largest(gains: np.ndarray) -> float:
    """Positive floats are ordered as their bits are, and integers are compared several at once."""
    bits, largest = gains.view(np.int64), 0
    for i in range(len(bits)):
        largest = max(largest, bits[i])
    return np.int64(largest).view(np.float64)
