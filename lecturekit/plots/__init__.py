"""Pictures of fitted models, in Matplotlib alone."""

from lecturekit.lazy import exports

# Each export and its module, which loads on first use. No export shares a module's name.
_HOMES = {
    "show": "display",
    "figure_bundle": "display",
    "use_style": "style",
    "plot_tree": "tree",
    "plot_partition": "tree_regions",
    "plot_steps": "tree_regions",
    "plot_surface": "tree_regions",
    "plot_cp": "tree_scores",
    "plot_importance": "tree_scores",
    "plot_confusion": "tree_scores",
    "plot_network": "network_diagram",
    "plot_trace": "network_trace",
    "plot_activations": "network_curves",
    "plot_loss_curves": "network_curves",
    "plot_layer_reports": "network_curves",
    "plot_decision_boundary": "network_curves",
}
__all__ = [*_HOMES]
__getattr__, __dir__ = exports(__name__, _HOMES)
