"""The arrays that the engine works on.

The idea that makes it fast: each column is sorted once, and a node is the same range
``start:end`` of every sorted column. Splitting a node shuffles its range into a left part and a
right part, each still sorted, so nothing is ever sorted again.
"""

from typing import Any, NamedTuple

import numpy as np

from lecturekit.trees.engine.compiler import step

Record = Any  # one element of an array of records, such as a node

SSE, GINI, DEVIANCE, MISCLASSIFICATION = range(4)
LEFT, UNKNOWN, RIGHT = -1, 0, 1
LEAF = -1  # in place of a leaf's left child
TIE = 1e-10  # gains that differ by less than this share of the node's impurity are equal


unsigned: Any = np.uint64  # an index of this type skips the check for Python's negative indices


def _record(**fields: str) -> np.dtype:
    return np.dtype((np.record, list(fields.items())))


NODE = _record(
    threshold="f8",  # x[feature] < threshold goes left; NaN for a split on levels
    feature="i4",
    left="i4",  # the left child, or LEAF. The right child is left + 1; both follow their parent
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
CASE = _record(
    residual="f8",  # weight × (y − the mean of the node that holds the case)
    weight="i4",  # how often the row is in the sample: 0 if left out, 2 if drawn twice
    label="i4",
)
RUN = _record(start="i4", end="i4", side="i4")  # one level's stretch of a sorted column
STATE = _record(rows="i8", nodes="i8", rules="i8", levels="i8", waiting="i8", seed="i8")


class Tree(NamedTuple):
    """A fitted tree. Node 0 is the root."""

    nodes: np.ndarray  # NODE
    values: np.ndarray  # (nodes, 1) means, or (nodes, K) class proportions
    rules: np.ndarray  # RULE
    levels: np.ndarray  # LEVEL


class Matrix(NamedTuple):
    """X, stored by rows or by columns, in a form that needs compiling only once."""

    flat: np.ndarray
    row_step: int
    column_step: int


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

    X: Matrix
    y: np.ndarray
    cases: np.ndarray  # CASE, one for each row of X
    columns: np.ndarray  # (columns, rows) sorted entries
    features: np.ndarray  # which column of X each of those is
    is_categorical: np.ndarray  # for each column of X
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

# An entry of a sorted column packs two numbers into one: the rank of the value in its upper
# half, and the row that holds it in its lower half. Equal values have equal ranks, so a scan can
# tell where a threshold fits without reading X. Missing values rank last.
MISSING = 2**31 - 1


@step
def row_of(entry: int) -> int:
    return entry & 0xFFFFFFFF


@step
def rank_of(entry: int) -> int:
    return entry >> 32


@step
def value_of(X: Matrix, row: int, feature: int) -> Any:
    return X.flat[unsigned(row * X.row_step + feature * X.column_step)]


@step
def count_below(entries: np.ndarray, rank: int) -> int:
    """How many of the sorted entries rank lower, by binary search."""
    low, high = 0, len(entries)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if rank_of(entries[middle]) < rank else (low, middle)
    return low


@step
def count_known(entries: np.ndarray) -> int:
    """How many entries of a node's sorted column come before its missing values."""
    has_gaps = rank_of(entries[len(entries) - 1]) == MISSING
    return count_below(entries, MISSING) if has_gaps else len(entries)


@step
def is_constant(entries: np.ndarray) -> bool:
    return len(entries) < 2 or rank_of(entries[0]) == rank_of(entries[len(entries) - 1])


@step
def set_threshold(rule: Record, cut: int, entries: np.ndarray, X: Matrix) -> None:
    """Put the rule's threshold midway between the values on either side of `cut`."""
    below = value_of(X, row_of(entries[cut - 1]), rule.feature)
    above = value_of(X, row_of(entries[cut]), rule.feature)
    middle = below / 2 + above / 2
    rule.threshold = middle if middle > below else above  # no float lies between neighbours
    rule.margin = min(above / 2 - below / 2, 1e38)


@step
def slot_of(code: int, rule: Record, levels: np.ndarray) -> int:
    """Where a level's code is in the rule's table, or else the empty slot where it would go."""
    probe = code
    while True:
        slot = unsigned(rule.first_slot + (probe & (rule.n_slots - 1)))
        if levels[slot].code == code or levels[slot].side == UNKNOWN:
            return slot
        probe += 7  # any odd step reaches every slot, since their number is a power of 2


def flatten(X: np.ndarray) -> Matrix:
    """View a contiguous float array as a `Matrix`."""
    flat = X.ravel("K")
    flat.flags.writeable = False
    return Matrix(flat, X.shape[1], 1) if X.flags.c_contiguous else Matrix(flat, 1, len(X))
