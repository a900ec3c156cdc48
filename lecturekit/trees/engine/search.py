"""The best split of a node. This is chapter 2's search, and these are the steps that do it::

    for each predictor j:                           best_split
        for each threshold s:                       score_thresholds
            R₁ = the cases with xⱼ < s, R₂ = the rest
            gain = SSE − SSE(R₁) − SSE(R₂)          scan_sse; for classes, N·Q in place of SSE
    keep the j and s with the largest gain          best_threshold

The largest gain leaves the smallest SSE(R₁) + SSE(R₂). With the rows in order of xⱼ, a threshold
is known by its *cut*, the number of rows on its left: s lies midway between that row and the next.
"""

from lecturekit.trees.engine.columns import column_of, is_constant, totals_of
from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.cuts import best_threshold, score_thresholds
from lecturekit.trees.engine.layout import (
    LEFT,
    TIE,
    Record,
    Sample,
    Settings,
    Tree,
    Work,
    signed,
    unsigned,
)
from lecturekit.trees.engine.levels import best_grouping, find_runs, store_levels
from lecturekit.trees.engine.piles import gather


@step
def best_split(
    node: Record, tree: Tree, sample: Sample, work: Work, settings: Settings
) -> tuple[int, int]:
    """The best column j, or −1 if none is worth splitting on, and the cut in it.

    For a split on levels the cut is 0, and the levels are in the node's first rule.
    """
    node.first_rule = work.state[0].rules
    rule = tree.rules[node.first_rule]
    rule.below, rule.first_slot = LEFT, work.state[0].levels

    best_gain = settings.mindev * tree.nodes[0].impurity  # the stopping rule: the gain to beat
    best_j, best_cut, tolerance = -1, 0, TIE * node.impurity
    for tried in range(len(sample.features)):
        if best_gain + tolerance >= node.impurity:
            break  # no split could do better
        j = tried
        if settings.max_features:  # a forest draws p′ columns, and more only if none can split
            if tried >= settings.max_features and best_j >= 0:
                break
            j = _draw_column(tried, len(sample.features), work)
            if work.is_lazy and j:
                gather(j, node, sample, work)

        column = column_of(j, node, sample)
        if is_constant(column):
            continue
        totals = totals_of(column, node, sample, work.counts, settings.criterion)
        if not sample.is_categorical[unsigned(sample.features[j])]:
            scores = score_thresholds(column, totals, sample, work, settings)
            gain, cut = best_threshold(column, scores, best_gain, tolerance)
            if cut:
                best_gain, best_j, best_cut = gain, j, cut
        else:
            runs = work.runs[: find_runs(column, work.runs)]
            gain = best_grouping(column, totals, runs, sample, work, settings, best_gain, tolerance)
            if gain > best_gain:
                best_gain, best_j, best_cut = gain, j, 0
                store_levels(rule, column, runs, tree.levels)

    if best_j >= 0:
        node.gain, rule.feature = best_gain, sample.features[best_j]
    if best_cut:
        rule.n_slots = 0  # a threshold has no levels
    return best_j, best_cut


@step
def _draw_column(tried: int, p: int, work: Work) -> int:
    """One of the columns not yet tried, at random: a step of a Fisher–Yates shuffle."""
    state, order = work.state[0], work.order
    state.seed = seed = signed(state.seed) * 48271 % (2**31 - 1)  # Park and Miller's generator
    pick = unsigned(tried + (seed * (p - tried) >> 31))
    order[tried], order[pick] = order[pick], order[tried]
    return signed(order[tried])
