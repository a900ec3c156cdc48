"""The best split of a node: over every predictor j and threshold s, the largest gain."""

from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.impurity import sum_residuals, tally
from lecturekit.trees.engine.layout import (
    IN_COLUMN,
    IN_NODE,
    LEFT,
    SSE,
    TIE,
    Record,
    Sample,
    Settings,
    Tree,
    Work,
)
from lecturekit.trees.engine.levels import best_grouping, find_runs, store_levels
from lecturekit.trees.engine.ranges import FEW, count_known, is_constant, set_threshold
from lecturekit.trees.engine.scan import Column, best_cut


@step
def best_split(
    node: Record, tree: Tree, sample: Sample, work: Work, settings: Settings
) -> tuple[int, int]:
    """Write the node's best split as its first rule. Returns the column and the cut in it.

    The column is −1 if no split gains more than `mindev` times the root's impurity.
    """
    rule = tree.rules[node.first_rule]
    rule.below, rule.first_slot = LEFT, work.state[0].levels
    best, tie = settings.mindev * tree.nodes[0].impurity, TIE * node.impurity
    chosen, chosen_cut = -1, 0

    for tried in range(len(work.order)):
        if (0 < settings.max_features <= tried and chosen >= 0) or best + tie >= node.impurity:
            break  # a forest has seen its p′ columns, or no split could do better
        j = _draw_column(tried, work) if settings.max_features else tried
        rows, x = sample.columns[j, node.start : node.end], sample.X[:, sample.features[j]]
        rows = rows[: count_known(rows, x) if sample.has_gaps else len(rows)]
        if len(rows) < 2 or (len(rows) > FEW and is_constant(rows, x)):
            continue
        column = Column(rows, x, float(node.n), 0.0, work.counts[IN_NODE])
        if len(rows) < node.end - node.start:  # judge a column on the cases that it knows
            if settings.criterion == SSE:
                n, total = sum_residuals(rows, sample.residuals)
            else:
                n, total = tally(rows, sample.cases, work.counts[IN_COLUMN]), 0.0
            column = Column(rows, x, n, total, work.counts[IN_COLUMN])

        if sample.is_categorical[sample.features[j]]:
            runs = work.runs[: find_runs(rows, x, work.runs)]
            gain = best_grouping(column, runs, sample, work, settings, best, tie)
            if gain > best:
                best, chosen, chosen_cut, rule.feature = gain, j, 0, sample.features[j]
                store_levels(rule, rows, x, runs, tree.levels)
        else:
            best, cut = best_cut(column, sample, work, settings, best, tie)
            if cut:
                chosen, chosen_cut = j, cut

    if chosen_cut:
        rule.feature, rule.n_slots = sample.features[chosen], 0
        rows = sample.columns[chosen, node.start : node.end]
        set_threshold(rule, chosen_cut, rows, sample.X[:, rule.feature])
    node.gain = best
    return chosen, chosen_cut


@step
def _draw_column(tried: int, work: Work) -> int:
    """One of the columns not yet tried, at random: a step of a Fisher–Yates shuffle."""
    state, order = work.state[0], work.order
    state.seed = state.seed * 48271 % (2**31 - 1)  # Park and Miller's generator
    pick = tried + (state.seed * (len(order) - tried) >> 31)
    order[tried], order[pick] = order[pick], order[tried]
    return order[tried]
