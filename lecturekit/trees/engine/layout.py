"""The arrays that the engine works on.

The idea that makes it fast: each column is sorted once, and a node is the same range
``start:end`` of every sorted column. Splitting a node shuffles its range into a part for each
child, both still sorted, so nothing is ever sorted again. (`partition` and `piles` say when that
shuffle can be skipped or put off.)

A *gap* is a missing value. A row that was drawn twice into a sample is one *row*, and two *cases*.
"""

from typing import Any, NamedTuple

import numpy as np

Record = Any  # one element of an array of records, such as a node

SSE, GINI, DEVIANCE, MISCLASSIFICATION = range(4)
LEFT, UNKNOWN, RIGHT = -1, 0, 1
LEAF = -1  # in place of a leaf's left child
TIE = 1e-10  # gains that differ by less than this share of the node's impurity are equal
DONE = 255  # the turn of a row that has reached its leaf; see `partition`
TALL = DONE - 40  # past this turn the smaller child goes first, which adds at most log₂ n turns

unsigned: Any = np.uint64  # an unsigned index skips the check for Python's negative indices
signed: Any = np.int64  # Numba's int() keeps a narrow type, and each type compiles a step anew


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
    start="u4",
    end="u4",
    first_rule="u4",  # the node's split and then its surrogates, in Tree.rules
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
    weight="i8",
)
RUN = _record(  # one level's stretch of a sorted column
    n="i8",
    total="f8",  # of its residuals, or of its cases in one class
    start="i4",
    end="i4",
    place="i4",  # when the levels are in order of total / n
    side="i4",  # in the best grouping so far
)
TASK = _record(node="u4", end="u4")  # a node in the stack, and where its range ends
PILE = _record(  # a column's first pile
    start="i4",
    top="i4",  # its place in Work.pile_ends
    ranked_until="i4",  # the end of the last pile that was ranked
)
PLAN = _record(  # a split, from when it is found until the tree is grown
    node="u4",
    column="u4",
    cut="u4",  # how many of its rows go left. 0 with levels or gaps: then Work.sides tells
    below="u4",  # the rows on either side of the threshold
    above="u4",
    x_below="f8",  # and their values
    x_above="f8",
)
STATE = _record(
    nodes="u4",  # how much is in use of the tree's arrays
    rules="u4",
    levels="u4",
    plans="u4",  # and of Work's plans, stack and frontier
    pending="u4",
    waiting="u4",
    start="i8",  # the range of the node whose classes were counted last
    end="i8",
    seed="u4",
)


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


class Sorted(NamedTuple):
    """Every column of X, sorted."""

    rows: np.ndarray  # (p, n): the rows in order of value, with the gaps last
    has_ties: np.ndarray  # for each column: whether two rows share a value, or both lack one


class Sample(NamedTuple):
    """The rows and columns that one tree is grown on."""

    X: np.ndarray
    y: np.ndarray
    sorted: np.ndarray  # Sorted.rows
    weights: np.ndarray  # how often each row of X is in the sample
    cases: np.ndarray  # CASE, one for each row of X
    residuals: np.ndarray  # RESIDUAL, likewise; none for classes
    columns: np.ndarray  # for each column, the sample's rows in order of their value in it
    features: np.ndarray  # which column of X each of those is
    is_categorical: np.ndarray  # for each column of X
    has_ties: np.ndarray  # likewise
    has_gaps: bool
    xlogx: np.ndarray  # c·ln c for each possible count c, if the deviance is needed
    reciprocals: np.ndarray  # 1 / c, if the SSE is: looking it up is quicker than dividing


class Heap(NamedTuple):
    """Room for a priority queue."""

    keys: np.ndarray
    items: np.ndarray


class Work(NamedTuple):
    """Room for the engine's working."""

    state: np.ndarray  # one STATE
    stack: np.ndarray  # TASK: the leaves that are pending, not yet examined
    frontier: Heap  # the plans that wait to be carried out
    plans: np.ndarray  # PLAN, in the order that they were found
    order: np.ndarray  # the columns, in the order that the search tries them
    sides: np.ndarray  # the side of the split that each row takes
    turns: np.ndarray  # for each row, the place in the stack of its node
    is_lazy: bool  # whether a column is regrouped only when it is drawn
    piles: np.ndarray  # PILE, for each column
    pile_ends: np.ndarray  # for each column, where its piles end, the furthest first
    ranks: np.ndarray  # (n, p): each row's place in its pile, if that is small
    spare: np.ndarray  # as long as a column
    gains: np.ndarray  # likewise
    counts: np.ndarray  # class counts, in the rows named below and then one for each level
    runs: np.ndarray  # RUN, for each level in the node
    ranking: Heap  # for putting those levels in order


IN_NODE, IN_COLUMN, ON_LEFT, ON_RIGHT, IN_LEVEL = range(5)  # the rows of Work.counts


def frozen(X: np.ndarray) -> np.ndarray:
    """A read-only view, so that Numba compiles for one kind of X and not two."""
    X = X.view()
    X.flags.writeable = False
    return X
