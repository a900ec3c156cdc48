"""Questions about a node's range of one column: its `rows` in order of x, with the gaps last."""

import math

import numpy as np

from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.layout import Record

FEW = 32  # going through this many rows is quicker than asking X whether they need it


@step
def count_up_to(value: float, rows: np.ndarray, x: np.ndarray) -> int:
    """How many of the rows have x ≤ `value`, by binary search."""
    low, high = 0, len(rows)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if x[rows[middle]] <= value else (low, middle)
    return low


@step
def count_known(rows: np.ndarray, x: np.ndarray) -> int:
    """How many of the rows have a value."""
    return count_up_to(np.inf, rows, x) if math.isnan(x[rows[len(rows) - 1]]) else len(rows)


@step
def is_constant(rows: np.ndarray, x: np.ndarray) -> bool:
    """Whether the rows all have one value, or all lack one."""
    return x[rows[0]] == x[rows[len(rows) - 1]] or math.isnan(x[rows[0]])


@step
def set_threshold(rule: Record, cut: int, rows: np.ndarray, x: np.ndarray) -> None:
    """Put the rule's threshold midway between the values on either side of `cut`."""
    below, above = x[rows[cut - 1]], x[rows[cut]]
    middle = below / 2 + above / 2
    rule.threshold = middle if middle > below else above  # no float lies between neighbours
    rule.margin = min(above / 2 - below / 2, 1e38)
