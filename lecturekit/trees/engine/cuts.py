"""The best threshold in one sorted column: score them all, and take the largest gain."""

from typing import NamedTuple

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
    MASK,
    Sides,
    scan_counts,
    scan_gini,
    scan_sse,
    scan_three_classes,
)


class Scores(NamedTuple):
    """The gain of each threshold in a column."""

    gains: np.ndarray  # gains[i] is for the cut i + 1
    first: int  # the thresholds before this one do not count


@step
def score_thresholds(
    column: Column, totals: Totals, sample: Sample, work: Work, settings: Settings
) -> Scores:
    """Score every threshold that leaves at least `min_leaf` rows on each side."""
    rows, skipped = column.rows, count_skipped(column)
    gains = work.gains[: max(len(rows) - settings.min_leaf, 0)]  # enough rows on the right
    sides = Sides(work.counts[ON_LEFT], work.counts[ON_RIGHT], settings.criterion, sample.xlogx)
    if settings.criterion == SSE:
        scan_sse(rows, totals, sample, skipped, gains)
    elif settings.criterion != GINI:
        scan_counts(column, totals, sample.cases, sides, gains)
    elif len(totals.counts) <= 3 and totals.n <= MASK and not skipped:
        scan_three_classes(rows, totals, sample.cases, gains)
    else:
        scan_gini(rows, totals, sample.cases, sides.left, skipped, gains)
    return Scores(gains, max(skipped, settings.min_leaf - 1))  # and enough on the left


@step
def best_threshold(
    column: Column, scores: Scores, best_gain: float, tolerance: float
) -> tuple[float, int]:
    """The largest gain and its cut, if that beats `best_gain`, and otherwise `best_gain` and 0.

    Gains within `tolerance` are equal, so the first column wins a tie, and in it the lowest cut.
    """
    gains, first = scores
    if len(gains) > FEW:  # a short cut for long columns. The loop after it is the whole idea
        top = _largest(gains[first:])
        if top <= best_gain + tolerance:
            return best_gain, 0
        if not column.has_ties:  # else the top may lie between equal values, where no s fits
            while gains[unsigned(first)] < top - tolerance:
                first += 1
            return gains[unsigned(first)], first + 1

    best_cut = 0
    for i in range(first, len(gains)):
        if gains[unsigned(i)] > best_gain + tolerance and can_cut(column, i):
            best_gain, best_cut = gains[unsigned(i)], i + 1
    return best_gain, best_cut


@step
def _largest(gains: np.ndarray) -> float:
    """The largest gain, or 0. Positive floats are ordered as their bits are, which is quicker."""
    bits, largest = gains.view(np.int64), 0
    for i in range(len(bits)):
        largest = max(largest, bits[i])
    return np.int64(largest).view(np.float64)
