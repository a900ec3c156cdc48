"""The course's look, in the Okabe–Ito colours, which colour-blind readers can tell apart."""

from typing import Any

BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, YELLOW = "#CC79A7", "#56B4E9", "#F0E442"
INK, GREY, PALE = "#222222", "#777777", "#DDDDDD"

COLOURS = [BLUE, ORANGE, GREEN, PURPLE, RED, SKY, YELLOW, GREY]
MARKERS = ["o", "s", "^", "D", "v", "P", "X", "*"]

WIDTH = 7.2  # inches: a full-width figure, which fills the book's column

SETTINGS: dict[Any, Any] = {
    "figure.figsize": (6.4, 3.6),
    "figure.constrained_layout.use": True,
    "figure.facecolor": "white",  # never transparent, so a dark theme cannot swallow the text
    "figure.titlesize": 12,
    "font.size": 11,
    "text.color": INK,
    "axes.facecolor": "white",
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.titlesize": 11.5,
    "axes.titlelocation": "left",
    "axes.titlepad": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler(color={[colour.lstrip('#') for colour in COLOURS]})",
    "grid.color": PALE,
    "grid.linewidth": 0.6,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
    "lines.linewidth": 2,
    "lines.markersize": 5,
    "legend.fontsize": 10,
    "legend.framealpha": 0.85,
    "legend.edgecolor": "none",
    "image.cmap": "viridis",
}


def use_style() -> None:
    """Draw every later Matplotlib figure in the course's style."""
    import matplotlib

    matplotlib.rcParams.update(SETTINGS)
