"""What the number of trees, and the number of predictors drawn, do to a forest."""

import numpy as np
from matplotlib.collections import LineCollection

from lecturekit.datasets import sine
from lecturekit.explorers.framework import Choice, Explorer, Slider, panels
from lecturekit.forests import ForestRegressor
from lecturekit.plots.style import BLUE, GREY, INK, ORANGE, RED, SKY

_SIZES = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500]
_SHOWN = 20  # more pale trees than this add drawing time, and nothing to see


def forest_size() -> Explorer:
    """Add trees to a forest on the sine data, and watch their average settle."""
    x, y = sine().to_numpy().T
    grid, counts = np.linspace(-np.pi, np.pi, 300), np.arange(1, _SIZES[-1] + 1)
    trees = {
        leaf: ForestRegressor(_SIZES[-1], min_samples_leaf=leaf, random_state=0)
        .fit(x[:, None], y)
        .tree_predictions(grid[:, None])
        for leaf in (1, 5, 40)
    }
    means = {leaf: each.cumsum(axis=0) / counts[:, None] for leaf, each in trees.items()}
    errors = {leaf: ((mean - np.sin(grid)) ** 2).mean(axis=1) for leaf, mean in means.items()}

    fig, (left, right) = panels(1, 2, width_ratios=[3, 2])
    left.scatter(x, y, s=5, color=GREY, linewidths=0)
    left.plot([], [], color=SKY, lw=1, label="Trees")
    left.plot([], [], color=RED, label="Forest")
    left.plot(grid, np.sin(grid), "--", color=INK, lw=1.3, zorder=4, label="Truth")
    left.set(xlabel="x (simulated)", ylabel="y", xlim=(-3.2, 3.2), ylim=(-2, 2))
    left.legend(loc="upper left")
    top = 1.1 * max(error.max() for error in errors.values())
    right.set(xscale="log", xlim=(0.8, 650), ylim=(0, top))
    right.set(xlabel="Number of trees, B", ylabel="Mean squared error from truth")
    right.set_xticks([1, 10, 100, 500], ["1", "10", "100", "500"])
    right.minorticks_off()

    def draw(size: int, leaf: int) -> str:
        lines = [np.column_stack([grid, tree]) for tree in trees[leaf][: min(size, _SHOWN)]]
        left.add_collection(LineCollection(lines, colors=SKY, linewidths=0.6, alpha=0.5))
        left.plot(grid, means[leaf][size - 1], color=RED, lw=1.8, zorder=3)
        error = errors[leaf]
        right.plot(counts, error, color=GREY, lw=1.2)
        right.scatter(size, error[size - 1], s=60, color=RED, zorder=3)
        shown = f" The first {_SHOWN} trees are drawn." if size > _SHOWN else ""
        return (
            f"With B = {size} and at least {leaf} in a leaf, the error is {error[size - 1]:.3f}. "
            f"It settles at about {error[-1]:.3f}.{shown}"
        )

    return Explorer(
        "How many trees are enough?",
        fig,
        draw,
        size=Slider("Number of trees B", _SIZES, start=5),
        leaf=Choice("Smallest leaf", list(trees)),
    )


def _simulate(n: int, seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Chapter 10's example: ten related predictors, of which four matter. Gives X, y and f."""
    rng = np.random.default_rng(seed)
    X = (rng.normal(size=(n, 10)) + rng.normal(size=(n, 1))) / np.sqrt(2)
    f = X[:, :4].sum(axis=1)
    return X, f + rng.normal(0, 2, n), f


def predictors_drawn() -> Explorer:
    """Change p′, and see the trees' correlation traded against their bias."""
    n_sets, n_trees, choices = 60, 20, range(1, 11)
    points, _, truth = _simulate(200, seed=1000)
    sets = [_simulate(100, seed)[:2] for seed in range(n_sets)]
    total, rho, floor, bias = {}, {}, {}, {}
    for p_drawn in choices:
        forests = (
            ForestRegressor(n_trees, max_features=p_drawn, random_state=seed).fit(*data)
            for seed, data in enumerate(sets)
        )
        T = np.array([forest.tree_predictions(points) for forest in forests])
        within = T.var(axis=1, ddof=1).mean()
        floor[p_drawn] = T.mean(axis=1).var(axis=0, ddof=1).mean() - within / n_trees
        rho[p_drawn] = floor[p_drawn] / (floor[p_drawn] + within)
        bias[p_drawn] = np.mean((T.mean(axis=(0, 1)) - truth) ** 2)
        total[p_drawn] = floor[p_drawn] + bias[p_drawn]

    fig, (left, right) = panels(1, 2)
    left.plot(choices, list(rho.values()), "o-", color=GREY, lw=1.2, ms=4)
    left.set(ylabel="Correlation of two trees, ρ", ylim=(0, 1.2 * max(rho.values())))
    floors, biases = list(floor.values()), list(bias.values())
    right.bar(choices, floors, color=BLUE, label="Variance floor, ρσ²")
    right.bar(choices, biases, bottom=floors, color=ORANGE, label="Squared bias")
    right.set(ylabel="Error of a very large forest", ylim=(0, 1.45 * max(total.values())))
    right.legend(loc="upper right")
    for ax in (left, right):
        ax.set(xlabel="Predictors drawn, p′", xticks=choices, xlim=(0.3, 10.7))

    def draw(p_drawn: int) -> str:
        left.scatter(p_drawn, rho[p_drawn], s=90, color=RED, zorder=3)
        right.bar(p_drawn, total[p_drawn], fill=False, edgecolor=INK, linewidth=2.2)
        return (
            f"With p′ = {p_drawn}, ρ is {rho[p_drawn]:.3f}. A very large forest has an error of "
            f"{total[p_drawn]:.2f}: {floor[p_drawn]:.2f} is variance, and the rest is squared bias."
        )

    return Explorer(
        "How many predictors should each split see?",
        fig,
        draw,
        p_drawn=Slider("Predictors drawn p′", choices, start=3),
    )
