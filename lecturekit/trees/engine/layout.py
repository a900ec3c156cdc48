"""The arrays that the engine works on.

The idea that makes it fast: each column is sorted once, and a node is the same range
``start:end`` of every sorted column. Splitting a node shuffles its range into a left part and a
right part, each still sorted, so nothing is ever sorted again.
"""

from typing import Any, NamedTuple

import numpy as np

Record = Any  # one element of an array of records, such as a node

SSE, GINI, DEVIANCE, MISCLASSIFICATION = range(4)
LEFT, UNKNOWN, RIGHT = -1, 0, 1
LEAF = -1  # in place of a leaf's left child
TIE = 1e-10  # gains that differ by less than this share of the node's impurity are equal


unsigned: Any = np.uint64  # an index of this type skips the check for Python's negative indices


def _record(**fields: str) -> np.dtype:
    return np.dtype((np.record, list(fields.items())))


FORK = _record(  # all that most predictions need of a node, kept small to stay in the cache
    threshold="f8",  # x[feature] < threshold goes left; NaN for a split on levels
    feature="i4",
    left="i4",  # the left child, or LEAF. The right child is left + 1; both follow their parent
)
NODE = _record(
    impurity="f8",  # N·Q, by the criterion that grows the tree
    risk="f8",  # the same, by the criterion that prunes it
    gain="f8",
    n="i4",  # N, counting a row as often as it was drawn
    depth="i4",
    start="i4",
    end="i4",
    first_rule="i4",  # the node's split and then its surrogates, in Tree.rules
    n_rules="i4",
)
RULE = _record(
    threshold="f8",
    margin="f4",  # from the threshold to the nearest training value
    agreement="i4",  # the cases that this rule sends the same way as the node's split
    feature="i4",
    below="i2",  # the side that x < threshold takes
    larger="i2",  # of a node's own split: the side that took more of the cases with a value
    first_slot="i4",  # a split on levels keeps them in a small hash table, in Tree.levels
    n_slots="i4",
)
LEVEL = _record(code="i4", side="i4")
# A scan jumps from row to row, so what it reads of a row is kept small and in one place.
CASE = _record(
    weight="u2",  # how often the row is in the sample: 0 if left out, 2 if drawn twice
    label="u2",
)
RESIDUAL = _record(
    residual="f8",  # weight × (y − the mean of the node that holds the case)
    weight="i2",
)
RUN = _record(start="i4", end="i4", place="i4", side="i4")  # one level's stretch of a sorted column
STATE = _record(rows="i8", nodes="i8", rules="i8", levels="i8", waiting="i8", seed="i8")


class Tree(NamedTuple):
    """A fitted tree. Node 0 is the root."""

    forks: np.ndarray  # FORK, one for each node
    nodes: np.ndarray  # NODE
    values: np.ndarray  # (nodes, 1) means, or (nodes, K) class proportions
    rules: np.ndarray  # RULE
    levels: np.ndarray  # LEVEL


class Settings(NamedTuple):
    """An estimator's settings, as plain numbers."""

    criterion: int
    prune_by: int
    min_leaf: int
    min_split: int
    max_depth: int
    max_leaves: int  # 0 for no limit
    mindev: float
    cp: float
    max_surrogates: int
    max_features: int  # the columns drawn at each node; 0 to take them all, in order


class Sample(NamedTuple):
    """The rows and columns that one tree is grown on."""

    X: np.ndarray
    y: np.ndarray
    cases: np.ndarray  # CASE, one for each row of X
    residuals: np.ndarray  # RESIDUAL, likewise
    columns: np.ndarray  # for each column, the sample's rows in order of their value in it
    features: np.ndarray  # which column of X each of those is
    is_categorical: np.ndarray  # for each column of X
    has_gaps: bool
    xlogx: np.ndarray  # c·ln c for each possible count c, if the deviance is needed


class Heap(NamedTuple):
    """Room for a priority queue."""

    keys: np.ndarray
    items: np.ndarray


class Work(NamedTuple):
    """Room for the engine's working."""

    state: np.ndarray  # one STATE: how much of each array is in use
    frontier: Heap  # the leaves that wait to be split
    order: np.ndarray  # the columns, in the order that the search tries them
    sides: np.ndarray  # the side of the split that each row takes
    spare: np.ndarray  # as long as a column
    counts: np.ndarray  # class counts, in the rows named below and then one for each level
    runs: np.ndarray  # RUN, for each level in the node
    ranking: Heap  # for putting those levels in order


IN_NODE, IN_COLUMN, ON_LEFT, ON_RIGHT, IN_LEVEL = range(5)  # the rows of Work.counts


def frozen(X: np.ndarray) -> np.ndarray:
    """A read-only view, so that Numba compiles for one kind of X and not two."""
    X = X.view()
    X.flags.writeable = False
    return X
