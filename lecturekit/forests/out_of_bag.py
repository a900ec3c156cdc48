"""Testing each tree on the rows that its sample left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lecturekit.forests.sampling import Sampler
from lecturekit.trees.engine.layout import Tree
from lecturekit.trees.engine.routing import find_leaves


@dataclass
class OutOfBag:
    """A forest's training data, and what it takes to draw each tree's sample again.

    A tree's value for a row is a vector: one mean, or K class proportions. Its loss is the
    squared error, or 1 for a wrong class.
    """

    trees: list[Tree]
    seeds: list[int]
    sampler: Sampler
    X: np.ndarray
    y: np.ndarray
    has_classes: bool

    def rows(self, b: int) -> np.ndarray:
        """The rows that tree b never saw."""
        return np.flatnonzero(self.sampler.draw(self.seeds[b]).weights == 0)

    def losses(self, values: np.ndarray, y: np.ndarray) -> np.ndarray:
        return values.argmax(axis=1) != y if self.has_classes else (values[:, 0] - y) ** 2

    def _each_tree(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for b, tree in enumerate(self.trees):
            rows = self.rows(b)
            yield rows, tree.values.take(find_leaves(tree, self.X, rows), axis=0)

    def _running_totals(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """After each tree, every row's summed values, and how many trees they came from."""
        totals = np.zeros((len(self.y), self.trees[0].values.shape[1]))
        counts = np.zeros((len(self.y), 1))
        for rows, values in self._each_tree():
            totals[rows] += values
            counts[rows] += 1
            yield totals, counts

    @cached_property
    def values(self) -> np.ndarray:
        """Each row's mean value over the trees that left it out, or NaN if none did."""
        *_, (totals, counts) = self._running_totals()
        return totals / np.where(counts, counts, np.nan)

    def curve(self) -> np.ndarray:
        """The mean loss with the first tree, the first two, and so on."""
        errors = []
        for totals, counts in self._running_totals():
            seen = counts[:, 0] > 0
            losses = self.losses(totals[seen] / counts[seen], self.y[seen])
            errors.append(losses.mean() if seen.any() else np.nan)
        return np.array(errors)

    def damage(self, b: int) -> np.ndarray:
        """How much tree b's mean loss rises when each predictor in turn is shuffled."""
        tree, rows, rises = self.trees[b], self.rows(b), np.zeros(self.X.shape[1])
        if len(rows) == 0:
            return rises + np.nan
        X, y, everyone = self.X[rows], self.y[rows], np.arange(len(rows))
        rng = np.random.default_rng([self.seeds[b], 1])

        def error() -> float:
            return self.losses(tree.values[find_leaves(tree, X, everyone)], y).mean()

        before = error()
        for j in np.unique(tree.rules["feature"]):  # no other column can matter
            X[:, j] = rng.permutation(X[:, j])
            rises[j] = error() - before
            X[:, j] = self.X[rows, j]
        return rises

    def errors(self) -> np.ndarray:
        """Shape (B, n): each tree's residual, or 1 for a wrong class, and NaN if in its bag."""
        errors = np.full((len(self.trees), len(self.y)), np.nan)
        for b, (rows, values) in enumerate(self._each_tree()):
            y = self.y[rows]
            errors[b, rows] = self.losses(values, y) if self.has_classes else y - values[:, 0]
        return errors


def mean_correlation(errors: np.ndarray) -> float:
    """The mean correlation of two rows of `errors`, each pair over the columns that both have."""
    has, e = (~np.isnan(errors)).astype(float), np.nan_to_num(errors)
    n, sums = np.maximum(has @ has.T, 1), e @ has.T
    squares = np.maximum(e**2 @ has.T - sums**2 / n, 0)
    products, scale = e @ e.T - sums * sums.T / n, np.sqrt(squares * squares.T)
    pairs = np.triu((scale > 0) & (n > 2), k=1)
    return float((products[pairs] / scale[pairs]).mean()) if pairs.any() else np.nan
