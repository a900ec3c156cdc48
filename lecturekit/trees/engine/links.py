"""Weakest-link pruning, and the held-out loss of every pruned tree at once."""

import math

import numpy as np

from lecturekit.trees.engine.compiler import kernel, step
from lecturekit.trees.engine.layout import DEVIANCE, GINI, LEAF, SSE, TIE, Tree, signed

SMALLEST_P = 0.001  # stands in for a class that a leaf never saw, as in R's tree package


@kernel
def collapse_points(tree: Tree, alphas: np.ndarray, stack: np.ndarray) -> None:
    """Fill in the α from which each node is no longer split, in the tree that minimises C_α.

    A branch Tₜ below node t is worth its leaves while α is less than the strength of its link,

        g(t) = (R(t) − R(Tₜ)) / (|Tₜ| − 1).

    Weaker links inside the branch break first, and that raises g(t). So start with t's own split,
    add the splits below that would outlast it, and repeat until g(t) stops rising. Children come
    after their parents in the arrays, so going backwards meets them first.
    """
    forks, nodes = tree.forks, tree.nodes
    for t in range(len(nodes) - 1, -1, -1):
        alphas[t] = 0.0
        if forks[t].left != LEAF:
            strength = _link_strength(t, np.inf, tree, alphas, stack)
            while True:
                stronger = _link_strength(t, strength, tree, alphas, stack)
                if stronger <= strength:
                    break
                strength = stronger
            alphas[t] = strength if strength > TIE * nodes[t].risk else 0.0
    for t in range(len(nodes)):  # when a branch goes, all that is in it goes too
        if forks[t].left != LEAF:
            for child in range(forks[t].left, forks[t].left + 2):
                alphas[child] = min(alphas[child], alphas[t])


@step
def _link_strength(
    t: int, alpha: float, tree: Tree, alphas: np.ndarray, stack: np.ndarray
) -> float:
    """g(t), with the branch below t pruned at `alpha`."""
    forks, nodes = tree.forks, tree.nodes
    stack[0], waiting, risk, splits = t, 1, 0.0, 0
    while waiting:
        waiting, splits = waiting - 1, splits + 1
        left = forks[stack[waiting]].left
        for child in range(left, left + 2):
            if forks[child].left != LEAF and alphas[child] > alpha:
                stack[waiting], waiting = child, waiting + 1
            else:
                risk += nodes[child].risk
    return (nodes[t].risk - risk) / splits


@kernel
def add_losses(
    tree: Tree, parents: np.ndarray, leaves: np.ndarray, y: np.ndarray, kind: int, sums: np.ndarray
) -> None:
    """For every node, add up the loss e and e² of the held-out cases that pass through it."""
    for i in range(len(leaves)):
        t = leaves[i]
        while t >= 0:
            loss = _loss(tree.values[t], y[i], kind)
            sums[0, t] += loss
            sums[1, t] += loss * loss
            t = parents[t]


@step
def _loss(value: np.ndarray, y: float, kind: int) -> float:
    """One case's loss. Summed over a node's own training cases, it is the node's risk."""
    if kind == SSE:
        return (y - value[0]) * (y - value[0])
    p = value[signed(y)]
    if kind == DEVIANCE:
        return -2 * math.log(p if p > 0 else SMALLEST_P)
    majority, squares = 0, 0.0
    for k in range(len(value)):
        majority = k if value[k] > value[majority] else majority
        squares += value[k] * value[k]
    return 1 - 2 * p + squares if kind == GINI else 1.0 * (majority != signed(y))
