"""Regression and classification trees, their pruning, and the working behind both."""

import numpy as np

from lecturekit.trees.control import rpart_control, tree_control
from lecturekit.trees.crossval import CrossValidation, cv_prune
from lecturekit.trees.engine.routing import add_values
from lecturekit.trees.estimators import TreeClassifier, TreeRegressor
from lecturekit.trees.nodes import Node, Split
from lecturekit.trees.rules import Rule
from lecturekit.trees.working import impurities, split_gains

__all__ = [
    "CrossValidation",
    "Node",
    "Rule",
    "Split",
    "TreeClassifier",
    "TreeRegressor",
    "cv_prune",
    "impurities",
    "rpart_control",
    "split_gains",
    "tree_control",
    "warm_up",
]


def warm_up() -> None:
    """Compile every kernel now, instead of during the first fit. The result is kept on disk."""
    X = np.arange(40.0).reshape(20, 2)
    tree = cv_prune(TreeRegressor(), X, X[:, 0], folds=2).tree
    tree.predict(np.asfortranarray(X))  # as a DataFrame stores it
    add_values(tree.tree_.values, np.arange(1), np.zeros((1, 1)))
