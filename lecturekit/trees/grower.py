"""The bridge to the engine: allocate its arrays, run it, and trim what it grew."""

from functools import cached_property

import numpy as np
from scipy.special import xlogy

from lecturekit.trees.engine import layout
from lecturekit.trees.engine.growth import grow
from lecturekit.trees.engine.layout import Heap, Sample, Settings, Tree, Work
from lecturekit.trees.engine.levels import MOST_LEVELS
from lecturekit.trees.engine.sorting import select, sort_columns
from lecturekit.trees.training import Training


class Grower:
    """Grows trees on samples of one data set, with one set of arrays. Use one in each thread."""

    def __init__(self, data: Training, settings: Settings, columns: np.ndarray) -> None:
        """`columns` are ``sort_columns(data.X)``."""
        n, p = data.X.shape
        n_runs = int(data.n_levels.sum() + data.n_levels.max())
        self.data, self.settings, self.sorted = data, settings, columns
        cases = np.zeros(n, layout.CASE)
        cases["weight"], cases["label"] = 1, 0 if settings.criterion == layout.SSE else data.y
        self.sample = Sample(
            X=layout.flatten(data.X),
            y=data.y,
            cases=cases,
            columns=columns,
            features=np.arange(p),
            is_categorical=data.n_levels > 0,
            xlogx=self._xlogx(n),
        )
        self.work = Work(
            state=np.zeros(1, layout.STATE),
            frontier=Heap(np.empty(n), np.empty(n, np.int64)),
            order=np.arange(p),
            sides=np.empty(n, np.int8),
            spare=np.empty(n, np.int64),
            counts=np.empty((layout.IN_LEVEL + MOST_LEVELS, data.n_outputs), np.int64),
            runs=np.empty(n_runs, layout.RUN),
            ranking=Heap(np.empty(n_runs), np.empty(n_runs, np.int64)),
        )

    def grow_on_all(self) -> Tree:
        """A tree on every row. This uses the sorted columns up, so it must be the last."""
        self.sample.cases["weight"] = 1
        return self._grow(self.sample, self.work, len(self.data.y), seed=1)

    def grow_on(self, weights: np.ndarray, features: np.ndarray, seed: int = 1) -> Tree:
        """A tree on the columns `features`, with row i counted ``weights[i]`` times."""
        self.sample.cases["weight"] = weights
        n_rows = int(np.count_nonzero(weights))
        # One entry more than the sample needs, since `select` writes before it decides.
        columns = self._room[: len(features) * (n_rows + 1)].reshape(len(features), -1)
        select(self.sorted, features, weights, columns)
        sample = self.sample._replace(columns=columns, features=features)
        if 0 < len(sample.xlogx) <= weights.sum():
            sample = sample._replace(xlogx=self._xlogx(weights.sum()))
        return self._grow(sample, self.work._replace(order=np.arange(len(features))), n_rows, seed)

    @cached_property
    def _room(self) -> np.ndarray:
        return np.empty(self.sorted.size + len(self.sorted), np.int64)

    def _xlogx(self, largest: int) -> np.ndarray:
        if layout.DEVIANCE not in (self.settings.criterion, self.settings.prune_by):
            return np.empty(0)
        counts = np.arange(largest + 1.0)
        return xlogy(counts, counts)

    def _grow(self, sample: Sample, work: Work, n_rows: int, seed: int) -> Tree:
        work.state[0] = (n_rows, 0, 0, 0, 0, seed)
        n_nodes = min(2 * n_rows // self.settings.min_leaf, 2**22 // self.data.n_outputs) + 4
        n_rules = n_nodes // 2 + 2 * (self.settings.max_surrogates + 3)
        tree = Tree(
            np.empty(n_nodes, layout.NODE),
            np.empty((n_nodes, self.data.n_outputs)),
            np.empty(n_rules, layout.RULE),
            np.empty(16 * len(work.runs), layout.LEVEL),
        )
        while True:
            done = grow(tree, sample, work, self.settings)
            _, n_nodes, n_rules, n_levels, _, _ = work.state.item()
            for array, used in zip(tree, (n_nodes, n_nodes, n_rules, n_levels), strict=True):
                spare = used // 4 + 2 * (self.settings.max_surrogates + 3 + len(work.runs))
                size = used if done else max(len(array), used + spare)
                array.resize((size, *array.shape[1:]), refcheck=False)  # in place, with no copy
            if done:
                return tree


def grow_tree(data: Training, settings: Settings) -> Tree:
    """One tree on all of the data."""
    return Grower(data, settings, sort_columns(data.X)).grow_on_all()
