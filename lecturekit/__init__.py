"""Trees, pruning, random forests and neural networks, written to be read.

Every public name loads on first use, so ``import lecturekit`` itself costs nothing.
"""

from importlib import import_module
from typing import Any

from lecturekit.lazy import exports

_SUBPACKAGES = ["datasets", "explorers", "forests", "grading", "networks", "plots", "trees"]
_HOMES = {
    "TreeRegressor": "trees",
    "TreeClassifier": "trees",
    "cv_prune": "trees",
    "rpart_control": "trees",
    "tree_control": "trees",
    "impurities": "trees",
    "split_gains": "trees",
    "Rule": "trees",
    "ForestRegressor": "forests",
    "ForestClassifier": "forests",
    "MLPRegressor": "networks",
    "MLPClassifier": "networks",
    "show": "plots",
}
__all__ = [*_SUBPACKAGES, *_HOMES]
_find, _ = exports(__name__, _HOMES)


def __getattr__(name: str) -> Any:
    globals()[name] = import_module(f"{__name__}.{name}") if name in _SUBPACKAGES else _find(name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(__all__)
