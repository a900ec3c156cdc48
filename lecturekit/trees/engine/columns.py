"""One node's view of one predictor: the cases that have a value, in order of that value."""

import math
from typing import NamedTuple

import numpy as np

from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.impurity import impurity, sum_residuals, tally
from lecturekit.trees.engine.layout import IN_COLUMN, IN_NODE, SSE, Record, Sample, unsigned

FEW = 32  # going through this many cases is quicker than looking for a short cut


class Column(NamedTuple):
    """Rows in order of their x."""

    rows: np.ndarray
    x: np.ndarray  # the whole column of X
    has_ties: bool  # if not, most questions can be answered without reading x
    has_levels: bool  # whether x holds the codes of a categorical predictor


class Totals(NamedTuple):
    """Sums over the cases of a column."""

    n: int
    residual: float
    counts: np.ndarray  # of their classes
    impurity: float  # N·Q of those counts; unused for regression


@step
def column_of(j: int, node: Record, sample: Sample) -> Column:
    """The node's range of sorted column j, without the gaps at its end."""
    feature = unsigned(sample.features[j])
    rows, x = sample.columns[j, node.start : node.end], sample.X[:, feature]
    low, high = 0 if sample.has_gaps else len(rows), len(rows)
    middle = high - 1  # a binary search, which starts by hoping for no gaps
    while low < high:
        is_gap = math.isnan(x[rows[middle]])
        low, high = (low, middle) if is_gap else (middle + 1, high)
        middle = (low + high) // 2
    return Column(rows[:low], x, sample.has_ties[feature], sample.is_categorical[feature])


@step
def totals_of(
    column: Column, node: Record, sample: Sample, counts: np.ndarray, criterion: int
) -> Totals:
    """The node's own totals, unless the column has gaps: it is judged on the cases it knows."""
    n, residual, known, mixed = node.n, 0.0, counts[IN_NODE], node.impurity
    if len(column.rows) < node.end - node.start:
        if criterion == SSE:
            n, residual = sum_residuals(column.rows, sample.residuals)
        else:
            known = counts[IN_COLUMN]
            n = tally(column.rows, sample.cases, known)
            mixed = impurity(known, n, criterion, sample.xlogx)
    return Totals(n, residual, known, mixed)


@step
def value(column: Column, i: int) -> float:
    """The i-th smallest x."""
    return column.x[column.rows[unsigned(i)]]


@step
def can_cut(column: Column, i: int) -> bool:
    """Whether a threshold fits between row i, counting from 0, and the next."""
    return not column.has_ties or value(column, i) != value(column, i + 1)


@step
def is_constant(column: Column) -> bool:
    """Whether the rows all have one value, or all lack one."""
    last = len(column.rows) - 1
    if last < 1 or not column.has_ties:
        return last < 1
    return value(column, 0) == value(column, last) or math.isnan(value(column, 0))


@step
def count_skipped(column: Column) -> int:
    """If most cases tie with the first, as zeros do, a scan can start from the last of them.

    What it would have added up by then is the node's total less that of the few other cases.
    """
    low, high = len(column.rows) // 2, len(column.rows) - 1
    if column.has_ties and high >= FEW and value(column, low) == value(column, 0):
        while low < high:
            middle = (low + high + 1) // 2
            is_tied = value(column, middle) == value(column, 0)
            low, high = (middle, high) if is_tied else (low, middle - 1)
        return max(low, 0)
    return 0


@step
def set_threshold(rule: Record, below: float, above: float) -> None:
    """Put the rule's threshold midway between two neighbouring values."""
    middle = below / 2 + above / 2
    rule.threshold = middle if middle > below else above  # no float lies between neighbours
    rule.margin = min(above / 2 - below / 2, 1e38)
