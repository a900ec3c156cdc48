"""Questions about a node's range of one column: its `rows` in order of x, with the gaps last."""

import math

import numpy as np

from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.layout import Record

FEW = 32  # going through this many rows is quicker than asking X whether they need it


@step
def count_known(rows: np.ndarray, x: np.ndarray) -> int:
    """How many of the rows have a value, by binary search."""
    low, high = 0 if math.isnan(x[rows[len(rows) - 1]]) else len(rows), len(rows)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if math.isnan(x[rows[middle]]) else (middle + 1, high)
    return low


@step
def is_constant(rows: np.ndarray, x: np.ndarray) -> bool:
    """Whether the rows all have one value, or all lack one."""
    return x[rows[0]] == x[rows[len(rows) - 1]] or math.isnan(x[rows[0]])


@step
def count_skipped(rows: np.ndarray, x: np.ndarray) -> int:
    """If most rows tie with the first, as zeros do, a scan can start from the last of them.

    What it would have added up by then is the node's total less that of the few other rows.
    """
    if len(rows) > FEW and x[rows[0]] == x[rows[len(rows) // 2]]:
        low, high = len(rows) // 2, len(rows) - 1
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if x[rows[middle]] == x[rows[0]] else (low, middle - 1)
        return max(low, 0)
    return 0


@step
def set_threshold(rule: Record, cut: int, rows: np.ndarray, x: np.ndarray) -> None:
    """Put the rule's threshold midway between the values on either side of `cut`."""
    below, above = x[rows[cut - 1]], x[rows[cut]]
    middle = below / 2 + above / 2
    rule.threshold = middle if middle > below else above  # no float lies between neighbours
    rule.margin = min(above / 2 - below / 2, 1e38)
