"""Sending cases down a tree."""

import math

import numpy as np

from lecturekit.trees.engine.compiler import kernel, step
from lecturekit.trees.engine.layout import (
    LEAF,
    RIGHT,
    UNKNOWN,
    Record,
    Tree,
    frozen,
    signed,
    unsigned,
)
from lecturekit.trees.engine.levels import slot_of

BATCH = 128
LEAP = 3  # the levels that a batch goes down before those that have arrived are taken out


@step
def side_by_rule(rule: Record, x: float, levels: np.ndarray) -> int:
    """The side that a rule gives x: unknown if x is missing, or is a level that it never saw."""
    if math.isnan(x):
        return UNKNOWN
    if rule.n_slots:
        return levels[slot_of(signed(x), rule, levels)].side
    return rule.below * (1 - 2 * (x >= rule.threshold))


@step
def side_by_node(node: Record, X: np.ndarray, row: int, tree: Tree) -> int:
    """The side by the first of the node's rules that the case can answer, or the larger side."""
    for r in range(node.first_rule, node.first_rule + node.n_rules):
        rule = tree.rules[unsigned(r)]
        side = side_by_rule(rule, X[row, unsigned(rule.feature)], tree.levels)
        if side != UNKNOWN:
            return side
    return tree.rules[node.first_rule].larger


@step
def _child(t: int, X: np.ndarray, row: int, tree: Tree) -> int:
    """The next node on a case's way down from t, or t itself if that is a leaf."""
    fork = tree.forks[t]
    x = X[row, unsigned(fork.feature)]
    if not (math.isnan(x) | math.isnan(fork.threshold)):  # neither a gap nor a split on levels
        child = fork.left + (x >= fork.threshold)
    else:
        child = fork.left + (side_by_node(tree.nodes[t], X, row, tree) == RIGHT)
    return max(child, signed(t))  # children follow their parent, and LEAF is negative


@kernel
def descend(
    tree: Tree, X: np.ndarray, rows: np.ndarray, at: np.ndarray, moving: np.ndarray
) -> None:
    """Move each of the `rows` from the root, ``at[i] = 0``, to its leaf.

    A batch goes down together, a level at a time. The steps of different cases do not depend on
    each other, so the processor overlaps them, which it cannot do along one case's path.
    """
    for first in range(0, len(rows) if tree.forks[0].left != LEAF else 0, BATCH):
        count = min(BATCH, len(rows) - first)
        for m in range(count):
            moving[m] = first + m
        while count:
            for _ in range(LEAP):
                for m in range(count):
                    i = moving[m]
                    at[i] = _child(unsigned(at[i]), X, unsigned(rows[i]), tree)
            still = 0
            for m in range(count):  # keep those that have further to go
                i = moving[unsigned(still)] = moving[m]
                still += tree.forks[unsigned(at[i])].left != LEAF
            count = still


@kernel
def add_values(values: np.ndarray, leaves: np.ndarray, totals: np.ndarray) -> None:
    """``totals += values[leaves]``, without the copy."""
    if values.shape[1] <= 4:  # a very short loop is slow on the inside
        for k in range(values.shape[1]):
            for i in range(len(leaves)):
                totals[i, k] += values[unsigned(leaves[i]), k]
    else:
        for i in range(len(leaves)):
            for k in range(values.shape[1]):
                totals[i, k] += values[unsigned(leaves[i]), k]


def find_leaves(tree: Tree, X: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The leaf that each of the `rows` of X falls in."""
    leaves = np.zeros(len(rows), np.intp)
    descend(tree, frozen(X), rows, leaves, np.empty(BATCH, np.uint32))
    return leaves
