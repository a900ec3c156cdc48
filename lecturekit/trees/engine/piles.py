"""Regrouping a column only when a node draws it.

A single tree reads every column at every node, and regroups them all at each split. A tree that
draws few of its columns is *lazy*: it regroups only column 0, which lists each node's rows. In the
other columns it leaves *piles*, stretches where the rows of several nodes are still mixed, in
order of x. A large pile is taken apart when one of its nodes draws that column. A small one never
is: its rows are ranked once, and each of its nodes puts its own rows in order by those ranks.
"""

import numpy as np

from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.layout import DONE, Record, Sample, Settings, Work, signed, unsigned
from lecturekit.trees.engine.partition import partition

SMALL = 63  # a pile of at most this many rows has a bit for each in one integer


def should_be_lazy(p: int, settings: Settings) -> bool:
    """Piles repay their upkeep once a node draws at most a third of the p columns.

    Surrogates read every column. Piles also need the nodes to be split from the front of the
    column to the back, and under a limit on leaves the largest gain goes first instead.
    """
    can_be = not (settings.max_surrogates or settings.max_leaves)
    return can_be and 0 < 3 * settings.max_features <= p


@step
def gather(j: int, node: Record, sample: Sample, work: Work) -> None:
    """Bring the node's rows into its range of column j, in order of x.

    The column's piles form a stack. The one in front runs from ``pile.start`` to
    ``ends[pile.top]``, and the next from there to ``ends[pile.top - 1]``.
    """
    pile, ends, size = work.piles[j], work.pile_ends[j], node.end - node.start
    if pile.ranked_until <= node.start:  # else the node is in a pile that is already ranked
        start, top = signed(pile.start), signed(pile.top)
        while ends[unsigned(top)] <= node.start:  # drop the piles that are all finished
            start, top = signed(ends[unsigned(top)]), top - 1
        end = signed(ends[unsigned(top)])
        while end - start > size and end - start > SMALL:  # halve the node's pile
            boundary, turn = _middle_boundary(start, end, node, work)
            partition(j, start, end, turn, sample, work)
            if turn == DONE:  # only finished rows went to the front
                start = boundary
            else:
                top, end = top + 1, boundary
                ends[unsigned(top)] = end
        pile.start, pile.top = start, top
        if end - start == size:
            return
        pile.ranked_until = end
        for i in range(unsigned(start), unsigned(end)):
            work.ranks[sample.columns[j, i], j] = i - start
    _order_by_rank(j, node, sample.columns, work.ranks)


@step
def _middle_boundary(start: int, end: int, node: Record, work: Work) -> tuple[int, int]:
    """The boundary between nodes nearest the middle of a pile, and a turn.

    The rows of that turn or higher belong before the boundary.
    """
    boundary, turn = signed(node.start), DONE
    for lower in range(work.state[0].pending, -1, -1):
        further = signed(work.stack[unsigned(lower)].end)
        if boundary + further >= start + end:
            break
        boundary, turn = further, lower
    return boundary, turn


@step
def _order_by_rank(j: int, node: Record, columns: np.ndarray, ranks: np.ndarray) -> None:
    """Set a bit for each rank in the node. A row's place is the number of bits below its own.

    Where `partition` skipped a constant range, the ranks may be stale. That is harmless: places
    stay inside the node's range, and every row there has the same x.
    """
    start, end, present = unsigned(node.start), unsigned(node.end), 0
    for i in range(start, end):
        present |= 1 << signed(ranks[columns[0, i], j])
    for i in range(start, end):
        row, place = columns[0, i], 0
        below = present & ~(-1 << signed(ranks[row, j]))
        while below:  # the compiler knows this loop, and counts the bits in one instruction
            below, place = below & (below - 1), place + 1
        columns[j, start + unsigned(place)] = row


@step
def retire(rows: np.ndarray, turns: np.ndarray) -> None:
    """Mark a leaf's rows, to tell them from the others in their piles."""
    for i in range(len(rows)):
        turns[rows[i]] = DONE
