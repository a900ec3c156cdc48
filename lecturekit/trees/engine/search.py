"""The best split of a node. This is chapter 2's search, and these are the steps that do it::

    for each predictor j:                           best_split
        for each threshold s:                       score_thresholds
            R₁ = the cases with xⱼ < s, R₂ = the rest
            gain = SSE − SSE(R₁) − SSE(R₂)          scan_sse
        take the s with the largest gain            best_threshold
    take the j with the largest gain                best_split

The largest gain leaves the smallest SSE(R₁) + SSE(R₂). For classes, N·Q (size × impurity) takes
the place of SSE. With the rows in order of xⱼ, a threshold is known by its *cut*, the number of
rows on its left. `set_threshold` later puts s midway between the last of those and the next, so
the lecture's xⱼ ≤ s would split the training cases in the same way.
"""

from lecturekit.trees.engine.columns import column_of, is_constant, totals_of
from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.cuts import best_threshold, score_thresholds
from lecturekit.trees.engine.layout import TIE, Record, Sample, Settings, Work, signed, unsigned
from lecturekit.trees.engine.levels import best_grouping
from lecturekit.trees.engine.piles import gather


@step
def best_split(
    node: Record, least_gain: float, sample: Sample, work: Work, settings: Settings
) -> tuple[float, int, int]:
    """The largest gain, its predictor j, and its cut. j is −1 if no gain beats `least_gain`."""
    best_gain, best_j, best_cut = least_gain, -1, 0
    tolerance = TIE * node.impurity

    for tried in range(len(sample.features)):
        if best_gain + tolerance >= node.impurity:
            break  # no split could do better
        if 0 < settings.max_features <= tried and best_j >= 0:
            break  # a forest tries p′ predictors, and more only if none of them can split
        j = _draw_column(tried, node, sample, work) if settings.max_features else tried

        column = column_of(j, node, sample)
        if is_constant(column):
            continue
        totals = totals_of(column, node, sample, work.counts, settings.criterion)
        if column.has_levels:
            cut = 0  # there is no threshold
            gain = best_grouping(column, totals, sample, work, settings, best_gain, tolerance)
        else:
            scores = score_thresholds(column, totals, sample, work, settings)
            gain, cut = best_threshold(column, scores, best_gain, tolerance)

        if gain > best_gain:
            best_gain, best_j, best_cut = gain, j, cut
    return best_gain, best_j, best_cut


@step
def _draw_column(tried: int, node: Record, sample: Sample, work: Work) -> int:
    """One of the columns not yet tried, at random: a step of a Fisher–Yates shuffle."""
    state, order = work.state[0], work.order
    state.seed = seed = signed(state.seed) * 48271 % (2**31 - 1)  # Park and Miller's generator
    pick = unsigned(tried + (seed * (len(sample.features) - tried) >> 31))
    j = signed(order[pick])
    order[tried], order[pick] = j, order[tried]
    if work.is_lazy and j:
        gather(j, node, sample, work)
    return j
