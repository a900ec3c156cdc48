"""The best split of a node: over every predictor j and threshold s, the largest gain."""

import numpy as np

from lecturekit.trees.engine.columns import column_of, is_constant, totals_of
from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.cuts import best_cut
from lecturekit.trees.engine.layout import (
    LEFT,
    TIE,
    Record,
    Sample,
    Settings,
    Tree,
    Work,
    unsigned,
)
from lecturekit.trees.engine.levels import best_grouping, find_runs, store_levels
from lecturekit.trees.engine.piles import gather


@step
def best_split(
    node: Record, tree: Tree, sample: Sample, work: Work, settings: Settings
) -> tuple[int, int]:
    """Try each column, and keep the best. Returns that column, and the `cut` in it.

    The cut is the number of cases on the left: the threshold s lies midway between the last of
    them and the next. For a split on levels it is 0, and the levels are in the node's first rule.
    The column is −1 if no split gains more than `mindev` times the root's impurity.
    """
    node.first_rule = work.state[0].rules
    rule = tree.rules[node.first_rule]
    rule.below, rule.first_slot = LEFT, work.state[0].levels
    best, tie = settings.mindev * tree.nodes[0].impurity, TIE * node.impurity
    chosen, chosen_cut = -1, 0

    for tried in range(len(sample.features)):
        if (0 < settings.max_features <= tried and chosen >= 0) or best + tie >= node.impurity:
            break  # a forest has seen its p′ columns, or no split could do better
        j = _draw_column(tried, len(sample.features), work) if settings.max_features else tried
        if work.is_lazy and j:
            gather(j, node, sample, work)
        column = column_of(j, node, sample)
        if is_constant(column):
            continue
        totals = totals_of(column, node, sample, work.counts, settings.criterion)
        if sample.is_categorical[unsigned(sample.features[j])]:
            runs = work.runs[: find_runs(column, work.runs)]
            gain = best_grouping(column, totals, runs, sample, work, settings, best, tie)
            if gain > best:
                best, chosen, chosen_cut, rule.feature = gain, j, 0, sample.features[j]
                store_levels(rule, column, runs, tree.levels)
        else:
            best, cut = best_cut(column, totals, sample, work, settings, best, tie)
            if cut:
                chosen, chosen_cut = j, cut

    if chosen_cut:
        rule.feature, rule.n_slots = sample.features[chosen], 0
    node.gain = best
    return chosen, chosen_cut


@step
def _draw_column(tried: int, p: int, work: Work) -> int:
    """One of the columns not yet tried, at random: a step of a Fisher–Yates shuffle."""
    state, order = work.state[0], work.order
    state.seed = seed = np.int64(state.seed) * 48271 % (2**31 - 1)  # Park and Miller's generator
    pick = unsigned(tried + (seed * (p - tried) >> 31))
    order[tried], order[pick] = order[pick], order[tried]
    return order[tried]
