"""The bridge to the engine: allocate its arrays, run it, and trim what it grew."""

from functools import cached_property

import numpy as np
from scipy.special import xlogy

from lecturekit.trees.engine import layout
from lecturekit.trees.engine.growth import grow, room_needed
from lecturekit.trees.engine.layout import Heap, Sample, Settings, Tree, Work
from lecturekit.trees.engine.levels import MOST_LEVELS
from lecturekit.trees.engine.sorting import select, sort_columns
from lecturekit.trees.training import Training


class Grower:
    """Grows trees on samples of one data set, with one set of arrays. Use one in each thread."""

    def __init__(
        self, data: Training, settings: Settings, columns: np.ndarray, n_trees: int = 1
    ) -> None:
        """`columns` are ``sort_columns(data.X)``, and `n_trees` is how many trees to expect."""
        n, p = data.X.shape
        n_runs = int(data.n_levels.sum() + data.n_levels.max())
        self.data, self.settings, self.sorted, self.n_trees = data, settings, columns, n_trees
        cases, residuals = np.empty(n, layout.CASE), np.ones(n, layout.RESIDUAL)
        cases["weight"], cases["label"] = 1, 0 if settings.criterion == layout.SSE else data.y
        self.sample = Sample(
            X=layout.frozen(data.X),
            y=data.y,
            cases=cases,
            residuals=residuals,
            columns=columns,
            features=np.arange(p),
            is_categorical=data.n_levels > 0,
            has_gaps=data.has_gaps,
            xlogx=self._xlogx(n),
        )
        self.work = Work(
            state=np.zeros(1, layout.STATE),
            frontier=Heap(np.empty(n), np.empty(n, np.int64)),
            order=np.arange(p),
            sides=np.empty(n, np.int8),
            spare=np.empty(n, np.uint32),
            counts=np.empty((layout.IN_LEVEL + MOST_LEVELS, data.n_outputs), np.int64),
            runs=np.empty(n_runs, layout.RUN),
            ranking=Heap(np.empty(n_runs), np.empty(n_runs, np.int64)),
        )
        self._stock = Tree(
            np.empty(0, layout.FORK),
            np.empty(0, layout.NODE),
            np.empty((0, data.n_outputs)),
            np.empty(0, layout.RULE),
            np.empty(0, layout.LEVEL),
        )

    def grow_on_all(self) -> Tree:
        """A tree on every row. This shuffles the sorted columns, so it must be the only one."""
        tree = self._grow(self.sample, self.work, len(self.data.y), seed=1)
        # A small tree should not keep a large stock alive.
        parts = zip(tree, self._stock, strict=True)
        return Tree(*[own.copy() if len(own) < len(rest) else own for own, rest in parts])

    def grow_on(self, weights: np.ndarray, features: np.ndarray, seed: int = 1) -> Tree:
        """A tree on the columns `features`, with row i counted ``weights[i]`` times."""
        self.sample.cases["weight"] = self.sample.residuals["weight"] = weights
        n_rows = int(np.count_nonzero(weights))
        # One place more than the sample needs, since `select` writes before it decides.
        columns = self._room[: len(features) * (n_rows + 1)].reshape(len(features), -1)
        select(self.sorted, features, weights, columns)
        sample = self.sample._replace(columns=columns, features=features)
        if 0 < len(sample.xlogx) <= weights.sum():
            sample = sample._replace(xlogx=self._xlogx(weights.sum()))
        return self._grow(sample, self.work._replace(order=np.arange(len(features))), n_rows, seed)

    @cached_property
    def _room(self) -> np.ndarray:
        return np.empty(self.sorted.size + len(self.sorted), np.uint32)

    def _xlogx(self, largest: int) -> np.ndarray:
        if layout.DEVIANCE not in (self.settings.criterion, self.settings.prune_by):
            return np.empty(0)
        counts = np.arange(largest + 1.0)
        return xlogy(counts, counts)

    def _grow(self, sample: Sample, work: Work, n_rows: int, seed: int) -> Tree:
        """Grow a tree at the front of the stock, and keep the rest of that for the next."""
        work.state[0] = (n_rows, 0, 0, 0, 0, seed)
        while not grow(self._stock, sample, work, self.settings):
            self._restock()
        parts = list(zip(self._stock, self._used(), strict=True))
        self._stock = Tree(*[array[used:] for array, used in parts])
        return Tree(*[array[:used] for array, used in parts])

    def _used(self) -> tuple[int, ...]:
        _, nodes, rules, levels, _, _ = self.work.state.item()
        return nodes, nodes, nodes, rules, levels

    def _restock(self) -> None:
        """Replace each array that is nearly full. Memory is far cheaper in a few large pieces."""
        most_nodes = 2 * len(self.data.y) // self.settings.min_leaf * self.n_trees
        nodes = min(most_nodes, 2**21, 2**24 // self.data.n_outputs)
        needs = 2, 2, *room_needed(self.work, self.settings)
        sizes = nodes, nodes, nodes, nodes // 2, 4 * needs[-1]
        arrays = list(self._stock)
        for i, (used, need, size) in enumerate(zip(self._used(), needs, sizes, strict=True)):
            if len(old := arrays[i]) < used + need:
                arrays[i] = np.empty((max(size, 2 * used) + need, *old.shape[1:]), old.dtype)
                arrays[i][:used] = old[:used]
        self._stock = Tree(*arrays)


def grow_tree(data: Training, settings: Settings) -> Tree:
    """One tree on all of the data."""
    return Grower(data, settings, sort_columns(data.X)).grow_on_all()
