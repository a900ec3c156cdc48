"""The gain of every threshold in one sorted column.

Each scan moves the cases from the right child to the left one by one, keeps a few running sums,
and so gets each candidate's gain

    Δ = N·Q(node) − N_L·Q(left) − N_R·Q(right)

without going through the cases again. ``gains[i]`` is for the threshold with i + 1 rows on its
left. A scan that takes `skipped` starts with that many rows already on the left.
"""

from typing import NamedTuple

import numpy as np

from lecturekit.trees.engine.columns import Column, Totals, can_cut
from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.impurity import impurity, sum_residuals, tally
from lecturekit.trees.engine.layout import Sample, signed, unsigned


@step
def scan_sse(
    rows: np.ndarray, totals: Totals, sample: Sample, skipped: int, gains: np.ndarray
) -> None:
    """The reduction in SSE is Δ = S² · (1/N_L + 1/N_R), where S = Σ(yᵢ − ȳ) over the left child.

    Predicting ȳ_L in place of ȳ lowers the left child's SSE by N_L · (ȳ_L − ȳ)² = S² / N_L. The
    residuals sum to 0, so the right child's sum to −S, and its SSE falls by S² / N_R. The total
    equals chapter 2's (N_L · N_R / N) · (ȳ_L − ȳ_R)².
    """
    residuals, n_left, sum_left = sample.residuals, 0, 0.0
    if skipped:  # only for speed: these rows tie in x, so no threshold fits between them
        n_right, sum_right = sum_residuals(rows[skipped:], residuals)
        n_left, sum_left = totals.n - n_right, totals.residual - sum_right
    for i in range(unsigned(skipped), unsigned(len(gains))):
        case = residuals[rows[i]]
        n_left += case.weight
        sum_left += case.residual
        gains[i] = sse_gain(sum_left, n_left, totals, sample.reciprocals)


@step
def sse_gain(sum_left: float, n_left: int, totals: Totals, reciprocals: np.ndarray) -> float:
    if totals.residual:  # some cases lack x, so measure from the mean of those that have it
        sum_left -= n_left * (totals.residual * reciprocals[unsigned(totals.n)])
    n_right = totals.n - n_left
    return sum_left * sum_left * (reciprocals[unsigned(n_left)] + reciprocals[unsigned(n_right)])


class Sides(NamedTuple):
    """The class counts on each side of a candidate split, and how to judge them."""

    left: np.ndarray
    right: np.ndarray
    criterion: int
    xlogx: np.ndarray


@step
def scan_counts(
    column: Column, totals: Totals, cases: np.ndarray, sides: Sides, gains: np.ndarray
) -> None:
    """For any impurity of class counts, Δ straight from its definition."""
    start_right(totals, sides)
    n_left = 0
    for i in range(len(gains)):
        case, gains[i] = cases[column.rows[i]], 0
        move_left(case.label, signed(case.weight), sides)
        n_left += signed(case.weight)
        if can_cut(column, i):
            gains[i] = gain_of(sides, n_left, totals)


@step
def start_right(totals: Totals, sides: Sides) -> None:
    """Begin with every case on the right."""
    for k in range(len(totals.counts)):
        sides.left[k], sides.right[k] = 0, totals.counts[k]


@step
def move_left(k: int, count: int, sides: Sides) -> None:
    sides.left[k] += count
    sides.right[k] -= count


@step
def gain_of(sides: Sides, n_left: int, totals: Totals) -> float:
    left, right, criterion, xlogx = sides
    gain = totals.impurity - impurity(left, n_left, criterion, xlogx)
    return gain - impurity(right, totals.n - n_left, criterion, xlogx)


# The rest are faster ways to the gains that `scan_counts` would give for Gini.

BITS = 21  # three counts of this many bits fit in one integer
MASK = 2**BITS - 1  # the largest such count


@step
def scan_three_classes(
    rows: np.ndarray, totals: Totals, cases: np.ndarray, gains: np.ndarray
) -> None:
    """Gini is the SSE of the classes' 0/1 indicators, so Δ = Σₖ Sₖ² · N / (N_L · N_R).

    Sₖ = Lₖ − N_L·p̂ₖ, where Lₖ counts class k on the left. With up to three classes, one addition
    keeps all the Lₖ, and the processor can then work out several gains at once.
    """
    packed, running = gains.view(np.int64), 0
    for i in range(len(gains)):
        case = cases[rows[i]]
        running += signed(case.weight) << BITS * signed(case.label)
        packed[i] = running
    n = float(totals.n)
    p0, p1 = totals.counts[0] / n, totals.counts[1] / n
    for i in range(len(gains)):
        left0, left1, left2 = packed[i] & MASK, packed[i] >> BITS & MASK, packed[i] >> 2 * BITS
        n_left = float(np.int32(left0 + left1 + left2))
        s0, s1 = np.int32(left0) - n_left * p0, np.int32(left1) - n_left * p1
        s2 = -s0 - s1
        gains[i] = (s0 * s0 + s1 * s1 + s2 * s2) * n / (n_left * (n - n_left))


@step
def scan_gini(
    rows: np.ndarray,
    totals: Totals,
    cases: np.ndarray,
    left: np.ndarray,
    skipped: int,
    gains: np.ndarray,
) -> None:
    """For any number of classes, Δ = G_L / N_L + G_R / N_R − G / N.

    G is a sum of squared class counts, and moving a case changes only one of its terms.
    """
    n, counts = float(totals.n), totals.counts
    n_left = n - tally(rows[skipped:], cases, left) if skipped else 0.0
    g, g_left, g_right = 0, 0, 0
    for k in range(len(counts)):
        left[k] = counts[k] - left[k] if skipped else 0
        right = counts[k] - left[k]
        g += counts[k] * counts[k]
        g_left, g_right = g_left + left[k] * left[k], g_right + right * right
    before = g / n
    for i in range(unsigned(skipped), unsigned(len(gains))):
        case = cases[rows[i]]
        k, w = case.label, signed(case.weight)
        rise = w * (2 * left[k] + w)  # (c + w)² − c²
        g_left, g_right = g_left + rise, g_right + rise - 2 * w * counts[k]
        left[k] += w
        n_left += w
        n_right = n - n_left
        gains[i] = (g_left * n_right + g_right * n_left) / (n_left * n_right) - before
