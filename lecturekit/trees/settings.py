"""Check an estimator's settings, and put them in the engine's terms."""

from typing import Any

from lecturekit.inputs import check_choice, check_count, check_number
from lecturekit.trees.engine import layout

CRITERIA = {
    "gini": layout.GINI,
    "deviance": layout.DEVIANCE,
    "misclassification": layout.MISCLASSIFICATION,
}
_UNLIMITED = 2**31


def read_settings(tree: Any, n_features: int) -> layout.Settings:
    """The engine's settings for a `TreeRegressor` or `TreeClassifier`."""

    def count(name: str, least: int, default: int) -> int:
        value = getattr(tree, name)
        return default if value is None else min(check_count(name, value, least), _UNLIMITED)

    def criterion(name: str) -> int:
        if not hasattr(tree, name):
            return layout.SSE
        return CRITERIA[check_choice(name, getattr(tree, name), CRITERIA)]

    min_leaf = min(check_count("min_samples_leaf", tree.min_samples_leaf), _UNLIMITED)
    return layout.Settings(
        criterion=criterion("criterion"),
        prune_by=criterion("prune_by"),
        min_leaf=min_leaf,
        min_split=max(count("min_samples_split", 2, default=2), 2 * min_leaf),
        max_depth=count("max_depth", 0, default=_UNLIMITED),
        max_leaves=count("max_leaf_nodes", 1, default=0),
        mindev=check_number("mindev", tree.mindev),
        cp=0.0 if tree.cp is None else check_number("cp", tree.cp),
        max_surrogates=min(check_count("max_surrogates", tree.max_surrogates, 0), n_features - 1),
        max_features=0,
    )
