"""Pictures with controls. Each answers one question, and is one cell in a lesson.

An explorer is live in JupyterLab, runs from precomputed frames in the book, and is a still
picture in a saved notebook.
"""

from lecturekit.lazy import exports

# Each explorer and its module, which loads on first use. No explorer shares a module's name.
_HOMES: dict[str, str] = {
    "follow_case": "regression",
    "split_search": "regression",
    "add_leaves": "regression",
    "price_per_leaf": "regression",
    "one_neuron": "network_basics",
    "backprop_steps": "network_basics",
    "network_settings": "network_training",
    "deep_gradients": "network_training",
    "perturb_rows": "instability",
    "forest_size": "ensembles",
    "predictors_drawn": "ensembles",
    "redraw_folds": "sizing",
    "cpu_controls": "sizing",
    "class_counts": "classification",
    "two_class_split": "classification",
    "glass_size": "sizing",
}  # fmt: skip
__all__ = [*_HOMES]
__getattr__, __dir__ = exports(__name__, _HOMES)
