"""The best way to deal a categorical column's levels into two groups.

For a number or for two classes, the best grouping is a cut in the levels sorted by their mean
response, so one pass over that order finds it. (If that cut leaves too small a child, the best
other cut is taken, as in R, though some grouping might beat it.)

With more classes no such order exists. Up to `MOST_LEVELS`, every grouping is tried. Beyond that
there are too many, and the search is a heuristic: the levels are sorted by their share of one
class, for each of the node's `MOST_ORDERS` commonest classes in turn.
"""

import numpy as np

from lecturekit.trees.engine.columns import Column, Totals, value
from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.heap import pop, push
from lecturekit.trees.engine.impurity import sum_residuals, tally
from lecturekit.trees.engine.layout import (
    IN_LEVEL,
    LEFT,
    ON_LEFT,
    ON_RIGHT,
    RIGHT,
    SSE,
    UNKNOWN,
    Heap,
    Record,
    Sample,
    Settings,
    Work,
    signed,
    unsigned,
)
from lecturekit.trees.engine.scan import Sides, gain_of, move_left, sse_gain, start_right

MOST_LEVELS = 12
MOST_ORDERS = 8
FEWEST_SLOTS = 8


@step
def find_runs(column: Column, runs: np.ndarray) -> int:
    """Note where each level starts and ends in a sorted column. Returns the number of levels."""
    count, start = 0, 0
    for end in range(1, len(column.rows) + 1):
        if end == len(column.rows) or value(column, end) != value(column, start):
            runs[count].start, runs[count].end = start, end
            count, start = count + 1, end
    return count


@step
def store_levels(rule: Record, column: Column, runs: np.ndarray, levels: np.ndarray) -> None:
    """Write each level's side into a table that is at most half full, at ``rule.first_slot``."""
    rule.threshold, rule.n_slots = np.nan, FEWEST_SLOTS
    while rule.n_slots < 2 * len(runs):
        rule.n_slots *= 2
    for slot in range(rule.first_slot, rule.first_slot + rule.n_slots):
        levels[slot].code, levels[slot].side = 0, UNKNOWN
    for r in range(len(runs)):
        code = signed(value(column, runs[r].start))
        level = levels[slot_of(code, rule, levels)]
        level.code, level.side = code, runs[r].side


@step
def slot_of(code: int, rule: Record, levels: np.ndarray) -> int:
    """Where a level's code is in the rule's table, or else the empty slot where it would go."""
    probe = code
    while True:
        slot = unsigned(rule.first_slot + (probe & (rule.n_slots - 1)))
        if levels[slot].code == code or levels[slot].side == UNKNOWN:
            return slot
        probe += 7  # any odd step reaches every slot, since their number is a power of 2


@step
def best_grouping(
    column: Column,
    totals: Totals,
    sample: Sample,
    work: Work,
    settings: Settings,
    best_gain: float,
    tolerance: float,
) -> float:
    """The gain of the best grouping, if that beats `best_gain`, and otherwise `best_gain`.

    Only a grouping that beats it marks the sides in ``work.runs``, so the node's best stays there.
    """
    runs = work.runs[: find_runs(column, work.runs)]
    rows, n_classes, leaf = column.rows, len(totals.counts), settings.min_leaf
    sides = Sides(work.counts[ON_LEFT], work.counts[ON_RIGHT], settings.criterion, sample.xlogx)
    if n_classes > 2 and len(runs) <= MOST_LEVELS:
        counts = work.counts[IN_LEVEL:]
        for r in range(len(runs)):
            tally(rows[runs[r].start : runs[r].end], sample.cases, counts[r])
        return _try_every_grouping(runs, totals, counts, sides, leaf, best_gain, tolerance)
    for k in range(n_classes):
        if k == n_classes - 1 if n_classes <= 2 else _is_common(k, totals.counts):
            _rank_levels(rows, runs, k, sample.cases, sample.residuals, work.ranking)
            best_gain = _try_every_cut(
                rows, runs, totals, sample, sides, work.ranking, leaf, best_gain, tolerance
            )
    return best_gain


@step
def _is_common(k: int, counts: np.ndarray) -> bool:
    ahead = 0
    for other in range(len(counts) if counts[k] else 0):
        ahead += counts[other] > counts[k] or (counts[other] == counts[k] and other < k)
    return counts[k] > 0 and ahead < MOST_ORDERS


@step
def _rank_levels(
    rows: np.ndarray,
    runs: np.ndarray,
    k: int,
    cases: np.ndarray,
    residuals: np.ndarray,
    ranking: Heap,
) -> None:
    """Queue the levels, by their mean or by their share of class k."""
    for r in range(len(runs)):
        level, n, total = rows[runs[r].start : runs[r].end], 0, 0.0
        if len(residuals):
            n, total = sum_residuals(level, residuals)
        else:
            for i in range(len(level)):
                case = cases[level[i]]
                n, total = n + signed(case.weight), total + case.weight * (case.label == k)
        runs[r].n, runs[r].total = n, total
        push(ranking, r, -total / n, r)


@step
def _try_every_cut(
    rows: np.ndarray,
    runs: np.ndarray,
    totals: Totals,
    sample: Sample,
    sides: Sides,
    ranking: Heap,
    min_leaf: int,
    best_gain: float,
    tolerance: float,
) -> float:
    """Move the ranked levels to the left one by one, as a scan moves cases."""
    cases, has_classes = sample.cases, sides.criterion != SSE
    start_right(totals, sides)
    cut, n_left, rows_left, total = 0, 0, 0, 0.0
    for place in range(len(runs)):
        run = runs[pop(ranking, len(runs) - place)]
        level, run.place = rows[run.start : run.end], place
        n_left, rows_left, total = n_left + run.n, rows_left + len(level), total + run.total
        for i in range(len(level) if has_classes else 0):
            move_left(cases[level[i]].label, signed(cases[level[i]].weight), sides)
        if min_leaf <= rows_left <= len(rows) - min_leaf:
            if has_classes:
                gain = gain_of(sides, n_left, totals)
            else:
                gain = sse_gain(total, n_left, totals, sample.reciprocals)
            if gain > best_gain + tolerance:
                best_gain, cut = gain, place + 1
    for r in range(len(runs) if cut else 0):
        runs[r].side = LEFT if runs[r].place < cut else RIGHT
    return best_gain


@step
def _try_every_grouping(
    runs: np.ndarray,
    totals: Totals,
    counts: np.ndarray,
    sides: Sides,
    min_leaf: int,
    best_gain: float,
    tolerance: float,
) -> float:
    """Visit the 2^(L − 1) − 1 groupings in Gray-code order, which moves one level at a time.

    Level 0 never moves. The group that it stays in is named the left one at the end.
    """
    start_right(totals, sides)
    n_rows = runs[len(runs) - 1].end
    has_moved, n_moved, rows_moved = 0, 0, 0  # bit r of has_moved is set if level r has
    for move in range(1, 1 << (len(runs) - 1)):
        r = 1
        while not move >> (r - 1) & 1:
            r += 1
        has_moved ^= 1 << r
        sign = 1 if has_moved >> r & 1 else -1
        rows_moved += sign * (runs[r].end - runs[r].start)
        for k in range(len(totals.counts)):
            move_left(k, sign * counts[r, k], sides)
            n_moved += sign * counts[r, k]
        if min_leaf <= rows_moved <= n_rows - min_leaf:
            gain = gain_of(sides, n_moved, totals)
            if gain > best_gain + tolerance:
                best_gain = gain
                for r in range(len(runs)):
                    runs[r].side = RIGHT if has_moved >> r & 1 else LEFT
    return best_gain
