"""Simulated problems, and our models paired with scikit-learn's on the same settings."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn import ensemble, tree
from sklearn.datasets import make_classification, make_friedman1

import lecturekit as lk
from benchmarks.timing import Row, best_times

TASKS = ["regression", "classes"]
FOREST_RUNS = 7  # times on two threads vary more


def problem(task: str, n: int, p: int = 20) -> tuple[np.ndarray, np.ndarray]:
    """Friedman's first regression problem, or three overlapping classes."""
    if task == "regression":
        return make_friedman1(n, p, noise=1, random_state=1)
    return make_classification(n, p, n_informative=8, n_classes=3, random_state=1)


def trees(task: str, surrogates: int = 0, **settings: Any) -> tuple[Any, Any]:
    settings = {"min_samples_leaf": 5, **settings}
    if task == "regression":
        ours, theirs = lk.TreeRegressor, tree.DecisionTreeRegressor
    else:
        ours, theirs = lk.TreeClassifier, tree.DecisionTreeClassifier
    return ours(max_surrogates=surrogates, **settings), theirs(random_state=0, **settings)


def forests(task: str, n_trees: int, peer: Any = ensemble) -> tuple[Any, Any]:
    settings = {"n_estimators": n_trees, "n_jobs": 2, "random_state": 0}
    if task == "regression":
        settings["max_features"] = 1 / 3
        return lk.ForestRegressor(**settings), peer.RandomForestRegressor(**settings)
    return lk.ForestClassifier(**settings), peer.RandomForestClassifier(**settings)


def race(
    work: str, models: tuple[Any, Any], job: Callable[[Any], object], target: float | None = 1
) -> Row:
    """Time one job on our model and on scikit-learn's."""
    least = FOREST_RUNS if hasattr(models[0], "n_jobs") else 1
    ours, peer = best_times(lambda: job(models[0]), lambda: job(models[1]), budget=1, least=least)
    return Row(work, ours, "scikit-learn", peer, target)


def race_fit(work: str, models: tuple[Any, Any], X: Any, y: Any, target: float | None) -> Row:
    """Time both fits, and note how large the trees came out."""
    row = race(work, models, lambda model: model.fit(X, y), target)
    return row._replace(note=sizes(*models))


def sizes(ours: Any, theirs: Any) -> str:
    mine = np.mean([member.n_leaves_ for member in getattr(ours, "estimators_", [ours])])
    other = np.mean([member.get_n_leaves() for member in getattr(theirs, "estimators_", [theirs])])
    return f"{mine:,.0f} and {other:,.0f} leaves"
