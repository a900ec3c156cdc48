"""Growing a tree: examine a leaf, split it if that is worth it, and go on to its children."""

import numpy as np

from lecturekit.trees.engine.compiler import kernel, step
from lecturekit.trees.engine.impurity import impurity, mean_and_sse, tally
from lecturekit.trees.engine.layout import (
    IN_COLUMN,
    IN_NODE,
    SSE,
    Record,
    Sample,
    Settings,
    Tree,
    Work,
    signed,
)
from lecturekit.trees.engine.levels import FEWEST_SLOTS
from lecturekit.trees.engine.piles import retire
from lecturekit.trees.engine.search import best_split
from lecturekit.trees.engine.sorting import select
from lecturekit.trees.engine.splitting import add_node, finish_splits, plan_split, split


@kernel
def grow(tree: Tree, sample: Sample, work: Work, settings: Settings) -> bool:
    """Split leaves until none is worth it, or the tree has all the leaves that it may.

    A leaf is split as soon as it is examined, while its rows are in the processor's cache. Under
    a limit on leaves, they are all examined first, and the largest gain goes next.

    Returns False if it paused instead, to be called again: every fraction of a second, so that
    Python can hear an interrupt, and whenever the tree's arrays are nearly full.
    """
    state, effort = work.state[0], 0
    while effort < 100_000_000 and _has_room(tree, work, settings):
        must_wait = settings.max_leaves and state.pending
        if state.nodes == 0:
            _plant(tree, sample, work)
        elif state.waiting and not must_wait and state.nodes != 2 * settings.max_leaves - 1:
            split(tree, sample, work, settings)
        elif state.pending:
            state.pending -= 1
            index = work.stack[state.pending].node
            node, gain, j, cut = tree.nodes[index], 0.0, -1, 0
            summarise(index, tree, sample, work, settings)
            if _may_split(node, tree.nodes[0], settings):
                least_gain = settings.mindev * tree.nodes[0].impurity
                gain, j, cut = best_split(node, least_gain, sample, work, settings)
            if j >= 0:
                node.gain = gain
                plan_split(index, j, cut, tree, sample, work, settings)
            elif work.is_lazy:
                retire(sample.columns[0, node.start : node.end], work.turns)
            effort += signed(node.end - node.start) * len(sample.features)
        else:
            finish_splits(tree, sample, work)
            return True
    return False


@step
def _plant(tree: Tree, sample: Sample, work: Work) -> None:
    """The root, whose rows make one pile in each column."""
    n_rows = select(sample, work.sides)
    add_node(tree, work, 0, 0, 0, n_rows)
    work.state[0].pending = 1
    for j in range(len(sample.features)):
        work.piles[j].start, work.piles[j].top, work.pile_ends[j, 0] = 0, 0, n_rows
        work.order[j], work.piles[j].ranked_until = j, 0


@step
def room_needed(work: Work, settings: Settings) -> tuple[int, int, int]:
    """The most nodes, rules and slots for levels that one more split could add."""
    return 2, 2 * (settings.max_surrogates + 3), 2 * FEWEST_SLOTS * len(work.runs)


@step
def _has_room(tree: Tree, work: Work, settings: Settings) -> bool:
    state, (nodes, rules, slots) = work.state[0], room_needed(work, settings)
    return (
        state.nodes + nodes <= len(tree.nodes)
        and state.rules + rules <= len(tree.rules)
        and state.levels + slots <= len(tree.levels)
    )


@step
def summarise(index: int, tree: Tree, sample: Sample, work: Work, settings: Settings) -> None:
    """Fill in a node's size, prediction, impurity and risk."""
    node = tree.nodes[index]
    rows = sample.columns[0, node.start : node.end]
    if settings.criterion == SSE:
        node.n, tree.values[index, 0], node.impurity = mean_and_sse(
            rows, sample.y, sample.residuals
        )
        node.risk = node.impurity
    else:
        n = _count_classes(node, sample.columns[0], sample.cases, work)
        counts = work.counts[IN_NODE]
        for k in range(len(counts)):
            tree.values[index, k] = counts[k] / n
        node.n, node.impurity = n, impurity(counts, n, settings.criterion, sample.xlogx)
        node.risk = impurity(counts, n, settings.prune_by, sample.xlogx)


@step
def _count_classes(node: Record, rows: np.ndarray, cases: np.ndarray, work: Work) -> int:
    """Fill in the node's class counts. Returns N.

    If its parent's are still at hand, it is quicker to take away those of a smaller sibling.
    """
    state, counts, part, n = work.state[0], work.counts[IN_NODE], work.counts[IN_COLUMN], 0
    subtract = state.start == node.start and 0 < state.end - node.end < node.end - node.start
    tally(rows[node.end : state.end] if subtract else rows[node.start : node.end], cases, part)
    for k in range(len(counts)):
        counts[k] = counts[k] - part[k] if subtract else part[k]
        n += counts[k]
    state.start, state.end = node.start, node.end
    return n


@step
def _may_split(node: Record, root: Record, settings: Settings) -> bool:
    """The stopping rules. No split saves more than the node's whole risk, hence the last."""
    return (
        node.end - node.start >= settings.min_split
        and node.depth < settings.max_depth
        and node.risk > settings.cp * root.risk
    )
