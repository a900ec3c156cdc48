"""CART by exhaustive search, in a few lines that share nothing with the engine."""

from collections import Counter
from itertools import combinations, pairwise
from math import isnan, log

import numpy as np


def impurity(y, criterion):
    if criterion == "sse":
        return sum((value - sum(y) / len(y)) ** 2 for value in y)
    n, counts = len(y), Counter(y).values()
    if criterion == "gini":
        return sum(c * (1 - c / n) for c in counts)
    if criterion == "deviance":
        return -2 * sum(c * log(c / n) for c in counts)
    return n - max(counts)


def candidates(x, is_categorical):
    """Each split as the set of values that go left."""
    values = sorted({value for value in x if not isnan(value)})
    if is_categorical:
        return [set(c) for size in range(1, len(values)) for c in combinations(values, size)]
    return [{value for value in values if value <= low} for low, _ in pairwise(values)]


def gain(x, y, left_values, criterion, min_leaf):
    left = [b for a, b in zip(x, y, strict=True) if a in left_values]
    right = [b for a, b in zip(x, y, strict=True) if a not in left_values and not isnan(a)]
    if min(len(left), len(right)) < min_leaf:
        return 0
    return impurity(left + right, criterion) - sum(impurity(s, criterion) for s in (left, right))


def best_split(X, y, criterion, min_leaf, categorical=()):
    """The gain, column and left values of the best split. The first of equals wins."""
    best, y = (0, None, None), list(y)
    tie = 1e-10 * impurity(y, criterion)
    for j, x in enumerate(X.T.tolist()):
        for left_values in candidates(x, j in categorical):
            found = gain(x, y, left_values, criterion, min_leaf)
            if found > best[0] + tie:
                best = found, j, left_values
    return best


def best_agreement(x, goes_left, is_categorical):
    """The most cases that any split of x, with two each way, sends as `goes_left` does."""
    best, known = 0, ~np.isnan(x)
    for left_values in candidates(x.tolist(), is_categorical):
        left = np.isin(x, list(left_values))[known]
        if 2 <= left.sum() <= len(left) - 2:
            same = (left == goes_left[known]).sum()
            best = max(best, same, len(left) - same)
    return best


def subtrees(tree, id=0):
    """The (leaves, risk) of every way to prune the branch at `id`."""
    node = tree.node(id)
    if node.is_leaf:
        return [(1, node.risk)]
    left, right = subtrees(tree, node.left), subtrees(tree, node.right)
    return [(1, node.risk)] + [(a + c, b + d) for a, b in left for c, d in right]


def rows_in_nodes(tree, X):
    """Which rows pass through each node, found from the leaves that they end in."""
    leaves, rows = tree.apply(X), {}
    for _, node in reversed(list(tree.walk())):
        rows[node.id] = leaves == node.id if node.is_leaf else rows[node.left] | rows[node.right]
    return rows
