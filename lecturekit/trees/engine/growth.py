"""Growing a tree: take a waiting leaf, split it, and find the best splits of its children."""

import numpy as np

from lecturekit.trees.engine.compiler import kernel, step
from lecturekit.trees.engine.heap import pop, push
from lecturekit.trees.engine.impurity import impurity, mean_and_sse, tally
from lecturekit.trees.engine.layout import (
    IN_NODE,
    LEAF,
    LEFT,
    RIGHT,
    SSE,
    UNKNOWN,
    Record,
    Sample,
    Settings,
    Tree,
    Work,
    unsigned,
)
from lecturekit.trees.engine.levels import FEWEST_SLOTS
from lecturekit.trees.engine.ranges import FEW, count_known, is_constant
from lecturekit.trees.engine.routing import side_by_node, side_by_rule
from lecturekit.trees.engine.search import best_split
from lecturekit.trees.engine.surrogates import add_surrogates


@kernel
def grow(tree: Tree, sample: Sample, work: Work, settings: Settings) -> bool:
    """Split waiting leaves until none is left, or the tree has all the leaves that it may.

    Returns False if it paused instead, to be called again: every fraction of a second, so that
    Python can hear an interrupt, and whenever the tree's arrays are nearly full.
    """
    state, effort = work.state[0], 0
    while effort < 100_000_000 and _has_room(tree, work, settings):
        new = state.nodes
        if new == 0:
            _add_node(tree, state, 0, 0, state.rows)
        elif state.waiting and new != 2 * settings.max_leaves - 1:
            index = pop(work.frontier, state.waiting)
            state.waiting -= 1
            parent, tree.forks[index].left = tree.nodes[index], new
            middle = _partition(parent, sample, work, settings)
            _add_node(tree, state, parent.depth + 1, parent.start, middle)
            _add_node(tree, state, parent.depth + 1, middle, parent.end)
            effort += (parent.end - parent.start) * len(sample.features)
        else:
            return True
        for index in range(new, state.nodes):
            summarise(index, tree, sample, work, settings)
            if _may_split(tree.nodes[index], tree.nodes[0], settings):
                _plan_split(index, tree, sample, work, settings)
    return False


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
def _add_node(tree: Tree, state: Record, depth: int, start: int, end: int) -> None:
    fork, node = tree.forks[state.nodes], tree.nodes[state.nodes]
    fork.feature, fork.threshold, fork.left = 0, 0, LEAF
    node.depth, node.start, node.end = depth, start, end
    node.gain, node.first_rule, node.n_rules = 0, 0, 0
    state.nodes += 1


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
        counts = work.counts[IN_NODE]
        n = tally(rows, sample.cases, counts)
        for k in range(len(counts)):
            tree.values[index, k] = counts[k] / n
        node.n, node.impurity = int(n), impurity(counts, n, settings.criterion, sample.xlogx)
        node.risk = impurity(counts, n, settings.prune_by, sample.xlogx)


@step
def _may_split(node: Record, root: Record, settings: Settings) -> bool:
    """The stopping rules. No split saves more than the node's whole risk, hence the last."""
    return (
        node.end - node.start >= settings.min_split
        and node.depth < settings.max_depth
        and node.risk > settings.cp * root.risk
    )


@step
def _plan_split(index: int, tree: Tree, sample: Sample, work: Work, settings: Settings) -> None:
    """Find the node's split and each case's side of it, and let the node wait its turn."""
    node, state = tree.nodes[index], work.state[0]
    node.first_rule = state.rules
    column, cut = best_split(node, tree, sample, work, settings)
    if column < 0:
        return
    rule, fork = tree.rules[node.first_rule], tree.forks[index]
    fork.feature, fork.threshold, node.n_rules = rule.feature, rule.threshold, 1
    state.levels += rule.n_slots

    rows = sample.columns[column, node.start : node.end]
    lead = _take_sides(rule, rows, cut, tree, sample, work)
    if settings.max_surrogates:
        add_surrogates(node, column, lead, tree, sample, work, settings.max_surrogates)
    state.rules += node.n_rules
    for i in range(count_known(rows, sample.X[:, rule.feature]), len(rows)):
        work.sides[rows[i]] = side_by_node(node, sample.X, rows[i], tree)

    # The order matters only under a limit on leaves, when the largest gain goes first.
    # Otherwise the deepest node does, since its rows are still in the processor's cache.
    push(work.frontier, state.waiting, node.gain if settings.max_leaves else node.depth, index)
    state.waiting += 1


@step
def _take_sides(
    rule: Record, rows: np.ndarray, cut: int, tree: Tree, sample: Sample, work: Work
) -> int:
    """Mark the side of each case that has a value. Returns the right side's lead over the left."""
    x = sample.X[:, rule.feature]
    n_known, votes, lead = count_known(rows, x), 0, 0
    for i in range(len(rows)):
        row, side = rows[i], UNKNOWN
        if i < n_known and cut:
            side = LEFT if i < cut else RIGHT
        elif i < n_known:
            side = side_by_rule(rule, x[row], tree.levels)
        work.sides[row] = side
        vote = np.int64(side) * sample.cases[row].weight
        votes, lead = votes + abs(vote), lead + vote
    rule.agreement, rule.larger = votes, RIGHT if lead > 0 else LEFT
    return lead


@step
def _partition(node: Record, sample: Sample, work: Work, settings: Settings) -> int:
    """Move the left child's rows to the front of the node's range. Returns where they end.

    Column 0 always lists a node's rows. Another column may be left as it is if it is constant,
    or if both children are sure to be leaves, since its rows will not be read again.
    """
    n_left = _partition_column(sample.columns[0, node.start : node.end], work.sides, work.spare)
    larger = max(n_left, node.end - node.start - n_left)
    if larger >= settings.min_split and node.depth + 1 < settings.max_depth:
        for j in range(1, len(sample.features)):
            rows = sample.columns[j, node.start : node.end]
            if len(rows) <= FEW or not is_constant(rows, sample.X[:, sample.features[j]]):
                _partition_column(rows, work.sides, work.spare)
    return node.start + n_left


@step
def _partition_column(rows: np.ndarray, sides: np.ndarray, spare: np.ndarray) -> int:
    """Each row is written to both sides and kept by one: an `if` here would be a coin toss."""
    n_left, n_right = 0, 0
    for i in range(len(rows)):
        row = rows[i]
        side = int(sides[row]) >> 1  # −1 for the left, 0 for the right
        rows[unsigned(n_left)] = spare[unsigned(n_right)] = row
        n_left, n_right = n_left - side, n_right + side + 1
    right = rows[n_left:]
    for i in range(len(right)):
        right[i] = spare[i]
    return n_left
