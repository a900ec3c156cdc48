"""Regrouping the sorted columns, so that each node's rows lie together in the node's range.

The nodes that wait to be examined form a stack. A row's *turn* is the place in the stack of the
node that holds it, and the highest goes next. With A, B and C waiting, a regrouped column reads

    rows    finished |  A  |  B  |  C
    turn      DONE   |  2  |  1  |  0

so one comparison of turns tells on which side of a boundary a row belongs.

A single tree reads every column at every node, and regroups them all at each split. A tree that
draws few of its columns is *lazy*: it regroups only column 0, which lists each node's rows. In the
other columns it leaves *piles*, stretches where the rows of several nodes are still mixed, in
order of x. A pile is taken apart only when one of its nodes draws that column.
"""

import numpy as np

from lecturekit.trees.engine.columns import FEW, Column, is_constant
from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.layout import DONE, Record, Sample, Settings, Work, unsigned


def should_be_lazy(p: int, settings: Settings) -> bool:
    """Piles repay their upkeep once a node draws at most a quarter of the p columns.

    Surrogates read every column, and a limit on leaves takes nodes out of the stack's order.
    """
    can_be = not (settings.max_surrogates or settings.max_leaves)
    return can_be and 0 < 4 * settings.max_features <= p


@step
def partition(j: int, start: int, end: int, turn: int, sample: Sample, work: Work) -> None:
    """In a range of column j, move the rows of `turn` or higher to the front, keeping order.

    Except in column 0, a constant range is skipped. A node may then find other nodes' rows in its
    part of it, but `is_constant` still holds there, and every search asks that first.
    """
    rows, feature = sample.columns[j, start:end], unsigned(sample.features[j])
    column = Column(rows, sample.X[:, feature], sample.has_ties[feature])
    if j and len(rows) > FEW and is_constant(column):
        return
    n_front, last, turns, spare = 0, len(rows) - 1, work.turns, work.spare
    for i in range(len(rows)):
        # Each row is written to both sides and kept by one: an `if` here would be a coin toss.
        row = rows[i]
        is_front = turns[row] >= np.uint8(turn)
        rows[unsigned(n_front)] = spare[unsigned(last - i + n_front)] = row
        n_front += int(is_front)
    back = rows[n_front:]
    for i in range(len(back)):
        back[i] = spare[unsigned(last - i)]


@step
def gather(j: int, node: Record, sample: Sample, work: Work) -> None:
    """In a lazy tree, halve the pile that holds `node` in column j until the node is alone.

    The column's first pile runs from `start` to ``ends[top]``, the next to ``ends[top - 1]``.
    """
    pile, ends = work.piles[j], work.pile_ends[j]
    start, top = int(pile.start), int(pile.top)
    while ends[unsigned(top)] <= node.start:  # drop the piles that are all finished
        start, top = int(ends[unsigned(top)]), top - 1
    while ends[unsigned(top)] - start > node.end - node.start:
        end = int(ends[unsigned(top)])
        boundary, turn = _middle_boundary(start, end, node, work)
        partition(j, start, end, turn, sample, work)
        if turn == DONE:  # only finished rows went to the front
            start = boundary
        else:
            top += 1
            ends[unsigned(top)] = boundary
    pile.start, pile.top = start, top


@step
def _middle_boundary(start: int, end: int, node: Record, work: Work) -> tuple[int, int]:
    """The boundary between nodes nearest the middle of a pile, and the lowest turn before it."""
    boundary, turn = int(node.start), DONE
    for lower in range(work.state[0].pending, -1, -1):
        further = int(work.stack[unsigned(lower)].end)
        if boundary + further >= start + end:
            break
        boundary, turn = further, lower
    return boundary, turn


@step
def retire(rows: np.ndarray, turns: np.ndarray) -> None:
    """Mark a leaf's rows, to tell them from the others in their piles."""
    for i in range(len(rows)):
        turns[rows[i]] = DONE
