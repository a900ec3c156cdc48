"""Surrogates: splits on other columns that imitate a node's split, for cases that lack its value.

A surrogate must send at least two cases each way, and must agree with the split more often than
sending every case to the larger side would.
"""

import numpy as np

from lecturekit.trees.engine.columns import (
    Column,
    can_cut,
    column_of,
    count_skipped,
    is_constant,
    set_threshold,
    value,
)
from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.layout import (
    LEFT,
    RIGHT,
    Record,
    Sample,
    Tree,
    Work,
    signed,
)
from lecturekit.trees.engine.levels import find_runs, store_levels


@step
def _count_votes(rows: np.ndarray, cases: np.ndarray, sides: np.ndarray) -> tuple[int, int]:
    """How many of these cases have a side, and the right side's lead over the left."""
    votes, lead = 0, 0
    for i in range(len(rows)):
        vote = signed(sides[rows[i]]) * cases[rows[i]].weight
        votes, lead = votes + abs(vote), lead + vote
    return votes, lead


@step
def add_surrogates(
    node: Record, chosen: int, all_lead: int, tree: Tree, sample: Sample, work: Work, most: int
) -> None:
    """Put the `most` best surrogates after the node's first rule, best first."""
    rules, state = tree.rules[node.first_rule :], work.state[0]
    all_votes = signed(rules[0].agreement)
    to_beat = (all_votes + abs(all_lead)) // 2

    for j in range(len(sample.features) if all_votes >= 4 else 0):
        column = column_of(j, node, sample)
        rows = column.rows
        if j == chosen or is_constant(column):
            continue
        rule = rules[node.n_rules]
        rule.feature, rule.first_slot, rule.n_slots = sample.features[j], state.levels, 0
        if column.has_levels:
            runs = work.runs[: find_runs(column, work.runs)]
            rule.agreement = _imitate_by_levels(rows, runs, sample.cases, work.sides, all_lead)
            if rule.agreement <= to_beat:
                continue
            store_levels(rule, column, runs, tree.levels)
            state.levels += rule.n_slots
        else:
            votes, lead = all_votes, all_lead
            if len(rows) < node.end - node.start:
                votes, lead = _count_votes(rows, sample.cases, work.sides)
            cut = _imitate_by_cut(rule, column, sample.cases, work.sides, votes, lead, to_beat)
            if not cut:
                continue
            set_threshold(rule, value(column, cut - 1), value(column, cut))

        _sift(rules, node.n_rules)
        if node.n_rules <= most:
            node.n_rules += 1
        if node.n_rules > most:
            to_beat = rules[most].agreement


@step
def _imitate_by_cut(
    rule: Record,
    column: Column,
    cases: np.ndarray,
    sides: np.ndarray,
    votes: int,
    lead: int,
    to_beat: int,
) -> int:
    """The cut that agrees most, or 0 if none beats `to_beat`. Sets its direction and agreement.

    If the cases below a cut go left, agreements outnumber disagreements by the right side's lead
    above the cut less its lead below. If that margin is negative, the rule is turned round.
    """
    cut, best, votes_below, margin = 0, 2 * to_beat - votes, 0, lead
    rows, first = column.rows, count_skipped(column)
    if first:
        votes_above, lead_above = _count_votes(rows[first:], cases, sides)
        votes_below, margin = votes - votes_above, 2 * lead_above - lead
    rows = rows[first:]
    for i in range(len(rows) - 1):
        vote = signed(sides[rows[i]]) * cases[rows[i]].weight
        votes_below, margin = votes_below + abs(vote), margin - 2 * vote
        if abs(margin) > best and can_cut(column, first + i) and 2 <= votes_below <= votes - 2:
            cut, best, rule.below = first + i + 1, abs(margin), LEFT if margin > 0 else RIGHT
    rule.agreement = (votes + best) // 2
    return cut


@step
def _imitate_by_levels(
    rows: np.ndarray, runs: np.ndarray, cases: np.ndarray, sides: np.ndarray, all_lead: int
) -> int:
    """Send each level the way that most of its cases went. Returns the agreement."""
    agreement, sent, sent_right = 0, 0, 0
    for r in range(len(runs)):
        votes, lead = _count_votes(rows[runs[r].start : runs[r].end], cases, sides)
        goes_right = lead > 0 if lead else all_lead > 0
        runs[r].side = RIGHT if goes_right else LEFT
        agreement += (votes + abs(lead)) // 2
        sent, sent_right = sent + votes, sent_right + votes * goes_right
    return agreement if 2 <= sent_right <= sent - 2 else 0


@step
def _sift(rules: np.ndarray, at: int) -> None:
    """Move the surrogate `at` ahead of those that agree less. The rule after it is spare."""
    rules[at + 1], to = rules[at], at
    while to > 1 and rules[to - 1].agreement < rules[at + 1].agreement:
        rules[to] = rules[to - 1]
        to -= 1
    rules[to] = rules[at + 1]
