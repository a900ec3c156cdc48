"""Drawing a tree and saving it as a PNG, beside scikit-learn's ``plot_tree``."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn import tree as sklearn_tree

import lecturekit as lk
from benchmarks.timing import Row, best_times


def to_png(plot: Callable[..., Any], tree: Any) -> None:
    fig = Figure((7.2, 5), dpi=100, layout="none")
    FigureCanvasAgg(fig)
    plot(tree, ax=fig.add_axes((0, 0, 1, 1)))
    fig.savefig(io.BytesIO(), format="png")


def measure() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(20_000, 5))
    y = np.sin(X).sum(axis=1) + rng.normal(0, 0.3, len(X))
    for leaves, depth, note in [
        (8, None, ""),
        (200, None, "We fold to what can be read; scikit-learn draws every node."),
        (5000, 4, "Both draw only the top: scikit-learn is given max_depth=4."),
    ]:
        settings = {"max_leaf_nodes": leaves, "min_samples_leaf": 1}
        ours = lk.TreeRegressor(**settings).fit(X, y)
        theirs = sklearn_tree.DecisionTreeRegressor(**settings).fit(X, y)
        their_plot = partial(sklearn_tree.plot_tree, filled=True, max_depth=depth)
        time, peer = best_times(
            partial(to_png, lk.plots.plot_tree, ours), partial(to_png, their_plot, theirs)
        )
        yield Row(
            f"A tree of {leaves:,} leaves, drawn to PNG", time, "scikit-learn", peer, note=note
        )
