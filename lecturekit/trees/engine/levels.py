"""The best way to deal a categorical column's levels into two groups.

For a number or for two classes, the best grouping is a cut in the levels sorted by their mean
response, so the ordinary scan finds it. With more classes no such order exists. Up to
`MOST_LEVELS`, every grouping is tried. Beyond that there are too many, and the search is a
heuristic: the levels are sorted by their share of one class, for each of the node's
`MOST_ORDERS` commonest classes in turn.
"""

import numpy as np

from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.heap import pop, push
from lecturekit.trees.engine.impurity import impurity, sum_residuals, tally
from lecturekit.trees.engine.layout import (
    IN_LEVEL,
    LEFT,
    ON_LEFT,
    ON_RIGHT,
    RIGHT,
    SSE,
    UNKNOWN,
    Record,
    Sample,
    Settings,
    Work,
    unsigned,
)
from lecturekit.trees.engine.scan import Column, best_cut

MOST_LEVELS = 12
MOST_ORDERS = 8
FEWEST_SLOTS = 8


@step
def find_runs(rows: np.ndarray, x: np.ndarray, runs: np.ndarray) -> int:
    """Note where each level starts and ends in a sorted column. Returns the number of levels."""
    count, start = 0, 0
    for end in range(1, len(rows) + 1):
        if end == len(rows) or x[rows[end]] != x[rows[start]]:
            runs[count].start, runs[count].end = start, end
            count, start = count + 1, end
    return count


@step
def store_levels(
    rule: Record, rows: np.ndarray, x: np.ndarray, runs: np.ndarray, levels: np.ndarray
) -> None:
    """Write each level's side into a table that is at most half full, at ``rule.first_slot``."""
    rule.threshold, rule.n_slots = np.nan, FEWEST_SLOTS
    while rule.n_slots < 2 * len(runs):
        rule.n_slots *= 2
    for slot in range(rule.first_slot, rule.first_slot + rule.n_slots):
        levels[slot].code, levels[slot].side = 0, UNKNOWN
    for r in range(len(runs)):
        code = int(x[rows[runs[r].start]])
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
    runs: np.ndarray,
    sample: Sample,
    work: Work,
    settings: Settings,
    best: float,
    tie: float,
) -> float:
    """The best gain. If that beats `best`, each of the `runs` is marked with its side."""
    n_classes = len(column.counts)
    if n_classes > 2 and len(runs) <= MOST_LEVELS:
        return _try_every_grouping(column, runs, sample, work, settings, best, tie)
    for k in range(n_classes):
        if k == n_classes - 1 if n_classes <= 2 else _is_common(k, column.counts):
            _sort_levels(column.rows, runs, k, sample, work, settings.criterion == SSE)
            rows = work.spare[: len(column.rows)]
            ordered = Column(rows, column.x, column.n, column.total, column.counts)
            best, cut = best_cut(ordered, sample, work, settings, best, tie)
            for r in range(len(runs) if cut else 0):
                runs[r].side = LEFT if runs[r].place < cut else RIGHT
    return best


@step
def _is_common(k: int, counts: np.ndarray) -> bool:
    ahead = 0
    for other in range(len(counts) if counts[k] else 0):
        ahead += counts[other] > counts[k] or (counts[other] == counts[k] and other < k)
    return counts[k] > 0 and ahead < MOST_ORDERS


@step
def _sort_levels(
    rows: np.ndarray, runs: np.ndarray, k: int, sample: Sample, work: Work, by_mean: bool
) -> None:
    """Copy the column to ``work.spare``, its levels in order of mean or of share of class k."""
    for r in range(len(runs)):
        level, n, total = rows[runs[r].start : runs[r].end], 0.0, 0.0
        if by_mean:
            n, total = sum_residuals(level, sample.residuals)
        else:
            for i in range(len(level)):
                case = sample.cases[level[i]]
                n, total = n + case.weight, total + case.weight * (case.label == k)
        push(work.ranking, r, -total / n, r)
    at = 0
    for taken in range(len(runs)):
        r = pop(work.ranking, len(runs) - taken)
        runs[r].place = at
        for i in range(runs[r].start, runs[r].end):
            work.spare[at] = rows[i]
            at += 1


@step
def _try_every_grouping(
    column: Column,
    runs: np.ndarray,
    sample: Sample,
    work: Work,
    settings: Settings,
    best: float,
    tie: float,
) -> float:
    """Visit the 2^(L − 1) − 1 groupings in Gray-code order, which moves one level at a time."""
    left, right, n = work.counts[ON_LEFT], work.counts[ON_RIGHT], column.n
    for r in range(len(runs)):
        tally(column.rows[runs[r].start : runs[r].end], sample.cases, work.counts[IN_LEVEL + r])
    for k in range(len(left)):
        left[k], right[k] = column.counts[k], 0
    before = impurity(left, n, settings.criterion, sample.xlogx)

    on_right, n_right, rows_right = 0, 0.0, 0  # bit r of on_right is set if level r is there
    for move in range(1, 1 << (len(runs) - 1)):
        r = 1  # level 0 stays on the left
        while not move >> (r - 1) & 1:
            r += 1
        on_right ^= 1 << r
        sign = 1 if on_right >> r & 1 else -1
        rows_right += sign * (runs[r].end - runs[r].start)
        for k in range(len(left)):
            moved = sign * work.counts[IN_LEVEL + r, k]
            left[k] -= moved
            right[k] += moved
            n_right += moved
        if settings.min_leaf <= rows_right <= len(column.rows) - settings.min_leaf:
            gain = before - impurity(left, n - n_right, settings.criterion, sample.xlogx)
            gain -= impurity(right, n_right, settings.criterion, sample.xlogx)
            if gain > best + tie:
                best = gain
                for r in range(len(runs)):
                    runs[r].side = RIGHT if on_right >> r & 1 else LEFT
    return best
