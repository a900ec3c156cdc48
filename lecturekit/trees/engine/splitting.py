"""Carrying out a split: which side each case takes, and the two children that result."""

from lecturekit.trees.engine.columns import Column, column_of, set_threshold, value
from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.heap import pop, push
from lecturekit.trees.engine.layout import (
    LEAF,
    LEFT,
    RIGHT,
    TALL,
    UNKNOWN,
    Record,
    Sample,
    Settings,
    Tree,
    Work,
    signed,
    unsigned,
)
from lecturekit.trees.engine.levels import find_runs, store_levels
from lecturekit.trees.engine.partition import partition
from lecturekit.trees.engine.routing import side_by_node, side_by_rule
from lecturekit.trees.engine.surrogates import add_surrogates


@step
def plan_split(
    index: int, j: int, cut: int, tree: Tree, sample: Sample, work: Work, settings: Settings
) -> None:
    """Note the split that the search found in column j, add its surrogates, and let it wait."""
    node, state = tree.nodes[index], work.state[0]
    plan = work.plans[state.plans]
    push(work.frontier, signed(state.waiting), node.gain, signed(state.plans))
    state.plans, state.waiting = state.plans + 1, state.waiting + 1
    column = column_of(j, node, sample)
    gaps = sample.columns[j, node.start + len(column.rows) : node.end]
    plan.node, plan.column, plan.cut = index, j, 0 if len(gaps) else cut
    plan.below, plan.above = column.rows[cut - 1], column.rows[cut]  # unused for levels

    node.first_rule, node.n_rules = state.rules, 1
    rule = tree.rules[node.first_rule]
    rule.feature, rule.below, rule.larger, rule.agreement = sample.features[j], LEFT, LEFT, node.n
    rule.first_slot, rule.n_slots = state.levels, 0
    if column.has_levels:
        store_levels(rule, column, work.runs[: find_runs(column, work.runs)], tree.levels)
        state.levels += rule.n_slots

    if settings.max_surrogates or not plan.cut:  # otherwise the cut says it all
        lead = _take_sides(rule, column, cut, tree, sample, work)
        for i in range(len(gaps)):
            work.sides[gaps[i]] = UNKNOWN
        if settings.max_surrogates:
            add_surrogates(node, j, lead, tree, sample, work, settings.max_surrogates)
        for i in range(len(gaps)):
            work.sides[gaps[i]] = side_by_node(node, sample.X, unsigned(gaps[i]), tree)
    state.rules += node.n_rules


@step
def _take_sides(
    rule: Record, column: Column, cut: int, tree: Tree, sample: Sample, work: Work
) -> int:
    """Mark the side of each case that has a value. Returns the right side's lead over the left."""
    rows, votes, lead = column.rows, 0, 0
    for i in range(len(rows)):
        side = LEFT if i < cut else RIGHT
        if not cut:
            side = signed(side_by_rule(rule, value(column, i), tree.levels))
        work.sides[rows[i]], weight = side, signed(sample.cases[rows[i]].weight)
        votes, lead = votes + weight, lead + side * weight
    rule.agreement, rule.larger = votes, RIGHT if lead > 0 else LEFT
    return lead


@step
def split(tree: Tree, sample: Sample, work: Work, settings: Settings) -> None:
    """Carry out the best plan: share its node's range between two new children, and stack them.

    One child goes in front and on top, to be examined first. That is usually the left. In a lazy
    tree it is the larger, so that one pass over a pile removes several small nodes. Once the stack
    is `TALL` it is the smaller, so that the stack cannot overflow.
    """
    state = work.state[0]
    plan = work.plans[pop(work.frontier, signed(state.waiting))]
    state.waiting -= 1
    node = tree.nodes[plan.node]
    rows, cut, turn = sample.columns[plan.column, node.start : node.end], plan.cut, state.pending
    n_left = signed(cut)
    for i in range(0 if cut else len(rows)):
        n_left += signed(work.sides[rows[i]] == LEFT)
    n_right, depth = len(rows) - n_left, node.depth + 1
    left_first = n_left <= n_right if turn >= TALL else n_left >= n_right or not work.is_lazy
    for i in range(len(rows)):
        is_left = i < cut if cut else work.sides[rows[i]] == LEFT
        work.turns[rows[i]] = turn + (is_left == left_first)

    only_leaves = max(n_left, n_right) < settings.min_split or depth >= settings.max_depth
    for j in range(1 if work.is_lazy or only_leaves else len(sample.features)):
        partition(j, signed(node.start), signed(node.end), turn + 1, sample, work)

    tree.forks[plan.node].left = state.nodes
    middle = node.start + (n_left if left_first else n_right)
    for is_first in (left_first, not left_first):  # the left child, then the right
        start, end = (node.start, middle) if is_first else (middle, node.end)
        add_node(tree, work, turn + is_first, depth, start, end)
    state.pending += 2


@step
def add_node(tree: Tree, work: Work, turn: int, depth: int, start: int, end: int) -> None:
    """A new leaf, at place `turn` in the stack."""
    state, task = work.state[0], work.stack[turn]
    fork, node = tree.forks[state.nodes], tree.nodes[state.nodes]
    fork.feature, fork.threshold, fork.left = 0, 0, LEAF
    node.depth, node.start, node.end = depth, start, end
    node.gain, node.first_rule, node.n_rules = 0, 0, 0
    task.node, task.end = state.nodes, end
    state.nodes += 1


@step
def finish_splits(tree: Tree, sample: Sample, work: Work) -> None:
    """Fill in each split's threshold, larger side and fork, once the tree is grown.

    X is too large for the cache, and its values come much sooner from one short loop.
    """
    for number in range(work.state[0].plans):
        plan = work.plans[number]
        x = sample.X[:, unsigned(sample.features[plan.column])]
        plan.x_below, plan.x_above = x[plan.below], x[plan.above]
    for number in range(work.state[0].plans):
        plan = work.plans[number]
        node, fork = tree.nodes[plan.node], tree.forks[plan.node]
        rule = tree.rules[node.first_rule]
        if not rule.n_slots:
            set_threshold(rule, plan.x_below, plan.x_above)
        fork.feature, fork.threshold = rule.feature, rule.threshold
        if plan.cut and fork.left != LEAF:
            rule.larger = RIGHT if 2 * tree.nodes[fork.left].n < node.n else LEFT
