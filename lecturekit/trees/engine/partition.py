"""Regrouping the sorted columns, so that each node's rows lie together in the node's range.

The nodes that wait to be examined form a stack. A row's *turn* is the place in the stack of the
node that holds it, and the highest goes next. With A, B and C waiting, a regrouped column reads

    rows    finished |  A  |  B  |  C
    turn      DONE   |  2  |  1  |  0

so one comparison of turns tells on which side of a boundary a row belongs.
"""

import numpy as np

from lecturekit.trees.engine.columns import FEW, Column, is_constant
from lecturekit.trees.engine.compiler import step
from lecturekit.trees.engine.layout import Sample, Work, signed, unsigned


@step
def partition(j: int, start: int, end: int, turn: int, sample: Sample, work: Work) -> None:
    """In a range of column j, move the rows of `turn` or higher to the front, keeping order.

    Except in column 0, a constant range is skipped. A node may then find other nodes' rows in its
    part of it, but `is_constant` still holds there, and every search asks that first.
    """
    rows, feature = sample.columns[j, start:end], unsigned(sample.features[j])
    column = Column(
        rows, sample.X[:, feature], sample.has_ties[feature], sample.is_categorical[feature]
    )
    if j and len(rows) > FEW and is_constant(column):
        return
    n_front, last, turns, spare = 0, len(rows) - 1, work.turns, work.spare
    for i in range(len(rows)):
        # Each row is written to both sides and kept by one: no processor could predict an `if`.
        row = rows[i]
        is_front = turns[row] >= np.uint8(turn)
        rows[unsigned(n_front)] = spare[unsigned(last - i + n_front)] = row
        n_front += signed(is_front)
    back = rows[n_front:]
    for i in range(len(back)):
        back[i] = spare[unsigned(last - i)]
