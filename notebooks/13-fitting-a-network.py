# %% [markdown]
# # 13. Fitting a network
#
# A tree takes a table as it comes. Hand the same table to the gradient descent of
# [chapter 12](12-backpropagation.ipynb), and it may learn nothing at all. **What does it take to
# get a network that predicts well?**
#
# The first lecture gives a recipe, and this chapter follows it:
#
# 1. Standardise the predictors.
# 2. Rescale the response, to suit the output unit.
# 3. Choose an architecture.
# 4. Minimise the squared error plus a penalty.
#
# Along the way we leave steps out, to see what each is for. By the end you will be able to fit a
# network to a real table, choose its penalty by cross-validation, and tell from its loss curves
# what has gone wrong.

# %%
import matplotlib.pyplot as plt
import numpy as np

import lecturekit as lk
from lecturekit import networks as nn
from lecturekit.plots.style import BLUE, GREEN, GREY, INK, ORANGE, WIDTH

lk.plots.use_style()
np.set_printoptions(precision=2, suppress=True)

# %% [markdown]
# Our table is the concrete of [chapter 4](04-choosing-the-size.ipynb). Many of its rows are the
# same mix tested at different ages, so we keep each mix together as we deal the rows into five
# folds. Fold 0 is the **test set**, which no fit will see. We score a model there by $R^2$, which
# is 1 for perfect predictions and 0 for doing no better than the mean.

# %%
concrete = lk.datasets.concrete()
X, y = concrete.drop(columns="Strength"), concrete["Strength"]

ingredients = list(X.columns.drop("Age"))
mix = X.groupby(ingredients).ngroup().to_numpy()  # each row's mix, numbered from 0
fold_of_mix = np.random.default_rng(0).permutation(mix.max() + 1) % 5
fold = fold_of_mix[mix]

X_train, y_train = X[fold > 0], y[fold > 0]
X_test, y_test = X[fold == 0], y[fold == 0]
print(f"{len(X_train)} rows to train on, {len(X_test)} to test on")

# %% [markdown]
# ## Step 1: standardise the predictors
#
# Suppose three mixes hold 200, 300 and 400 kg of cement per cubic metre. A tanh neuron with a
# modest weight of 0.1 turns these into $z = 20$, 30 and 40, and then into $a = 1$, 1 and 1. It
# cannot tell the mixes apart. Worse, its slope $1 - a^2$ is zero, so no gradient gets through to
# put the weight right.
#
# The cure is to **standardise**. From each value of predictor $j$, subtract that column's mean
# $\bar x_j$, and divide by its standard deviation $s_j$:
#
# $$
# \tilde x_{ij} = \frac{x_{ij} - \bar x_j}{s_j}.
# $$
#
# Our three mixes have mean 300 and standard deviation 100, so they become −1, 0 and 1. The neuron
# now works on the steep part of its curve.

# %%
cement = np.array([200, 300, 400])
standard = (cement - cement.mean()) / cement.std(ddof=1)

print("raw:         ", cement, "gives", np.tanh(0.1 * cement))
print("standardised:", standard, "gives", np.tanh(0.1 * standard))

# %% [markdown]
# The same happens on the whole table. Here are the sums $z$ in a new, untrained layer of 16 tanh
# units, for every training case.

# %%
X_scaled = (X_train - X_train.mean()) / X_train.std()
fresh = nn.build_network([8, 16, 1], "tanh", random_state=0)

fig, axes = plt.subplots(1, 2, figsize=(WIDTH, 2.8), sharey=True)
for ax, name, table in zip(axes, ["Raw", "Standardised"], [X_train, X_scaled], strict=True):
    ax.hist(fresh.dense[0].predict(table.to_numpy()).ravel(), bins=40, color=BLUE)
    ax.axvspan(-2.6, 2.6, color=ORANGE, alpha=0.3, linewidth=1, zorder=1.5 if name == "Raw" else 0)
    ax.set(title=f"{name} predictors", xlabel="z in the hidden layer")
    flat = nn.layer_report(fresh, table, y_train)["saturated"][1]
    print(f"{name}: {flat:.0%} of activations are saturated")
axes[0].set_ylabel("Count")
lk.show("Raw predictors spread z over hundreds. Standardised ones keep it between about −3 and 3.")

# %% [markdown]
# Look at the two horizontal scales. The orange band is where tanh still has a slope of at least
# 0.02; outside it we count an activation as saturated. On the left the band is a hairline, and
# nearly everything misses it. On the right it holds nearly everything.
#
# `lk.MLPRegressor` standardises for you. (MLP stands for *multi-layer perceptron*, an old name for
# a network of dense layers.) It takes the means and standard deviations from the training rows,
# and reuses those same numbers for any new case. We can switch the step off, to see what it is
# worth.
#
# We shall fit many networks, so we write the settings once: one hidden layer of 16 tanh units, a
# small penalty `alpha`, and 100 passes through the training rows. Any of them can be changed by
# name. Since a fit depends on its random start, we make five of each.

# %%
usual = {"hidden_layer_sizes": (16,), "activation": "tanh", "alpha": 0.1, "max_iter": 100}


def network(seed=0, **changes):
    return lk.MLPRegressor(**usual, random_state=seed).set_params(**changes)


def five_scores(**changes):
    models = [network(seed, **changes).fit(X_train, y_train) for seed in range(5)]
    return np.array([model.score(X_test, y_test) for model in models])


# %%
scaled, raw = five_scores(), five_scores(scale_x=False)
assert scaled.min() > 0.8 and raw.max() < 0.6

plt.figure(figsize=(5.6, 1.6))
plt.scatter(raw, ["Raw"] * 5, color=BLUE, alpha=0.6)
plt.scatter(scaled, ["Standardised"] * 5, color=BLUE, alpha=0.6)
plt.gca().set(xlabel="Test R²", ylim=(1.5, -0.5))
lk.show("Five fits to raw predictors score below 0.6. Five to standardised ones score above 0.8.")

# %% [markdown]
# Each dot is one random start, and some lie on top of each other. With standardising, every start
# scores above 0.8. Without it, none reaches 0.6. A tree never had this trouble, because it asks
# only whether one value is less than another.
#
# A network is fussier than a tree in two more ways. A text column must become numbers, so the
# library gives each level its own 0-or-1 input, which is called **one-hot coding**. And a weighted
# sum cannot skip a missing value, so you must drop or fill the gaps first.
#
# ## Step 2: rescale the response
#
# The last neuron has an activation too. With a **linear output** it has none, $\hat y = z$, and can
# predict any number. We then standardise $y$ like a predictor, so that the same starting weights,
# learning rate and penalty make sense whether $y$ is in grams or in tonnes.
#
# With a **sigmoid output**, $\hat y = \sigma(z)$, the recipe is different. It maps the smallest
# response to 0 and the largest to 1:
#
# $$
# \tilde y_i = \frac{y_i - y_{\min}}{y_{\max} - y_{\min}}.
# $$
#
# ### Question 1: Why must y be rescaled for a sigmoid output?
#
# What would go wrong if we left the strengths as they are, in megapascals?
#
# <details><summary>Short answer</summary>
#
# A sigmoid only gives values between 0 and 1. A response outside that range cannot be reached,
# whatever the weights. So we move $y$ into the range, fit, and move the predictions back.
#
# </details>
#
# Even the weakest concrete in the table is stronger than 1 MPa. Every prediction will therefore be
# too low, and every gradient will say "higher". Let us watch.

# %%
rescaled = network(output_activation="sigmoid").fit(X_train, y_train)
as_it_is = network(output_activation="sigmoid", scale_y=False).fit(X_train, y_train)

print(f"strengths run from {y.min():.1f} to {y.max():.1f} MPa")
low, high = as_it_is.predict(X_test).min(), as_it_is.predict(X_test).max()
print(f"without rescaling, predictions run from {low:.1f} to {high:.1f} MPa")
assert as_it_is.score(X_test, y_test) < 0 and rescaled.score(X_test, y_test) > 0.8

# %%
fig, axes = plt.subplots(1, 2, figsize=(WIDTH, 3.3), sharey=True)
for ax, model, title in zip(axes, [as_it_is, rescaled], ["y as it is", "y in [0, 1]"], strict=True):
    ax.axline((0, 0), slope=1, color=GREY, linestyle="--", linewidth=1)
    ax.scatter(y_test, model.predict(X_test), s=12, color=BLUE)
    ax.set(title=title, xlabel="Measured strength (MPa)", xlim=(0, 85), ylim=(-3, 85))
axes[0].set_ylabel("Predicted strength (MPa)")
lk.show("Without rescaling, every prediction is 1. With it, predictions follow the measurements.")

# %% [markdown]
# Perfect predictions would lie on the dashed line. On the left, the network has pushed its output
# as high as a sigmoid goes, and predicts 1 MPa for every mix. On the right it works well. Its
# outputs are turned back into megapascals by undoing the formula:
#
# $$
# \hat y = y_{\min} + (y_{\max} - y_{\min})\, \sigma(z).
# $$

# %%
outputs = rescaled.network_.predict((X_test - X_train.mean()) / X_train.std())[:, 0]
by_hand = y_train.min() + (y_train.max() - y_train.min()) * outputs
assert np.allclose(by_hand, rescaled.predict(X_test))

# %% [markdown]
# That formula also shows a limit: a sigmoid output can never predict beyond the range of the
# training responses. This suits a response with natural bounds, such as a proportion. Otherwise use
# a linear output, which is the default.
#
# ## Step 3: choose an architecture
#
# The **architecture** is the shape of the network: how many hidden layers, how many units in each,
# and which activations. No formula gives the best one, so we try a few: no hidden layer, one of 2,
# 8 or 32 units, and two of 32.

# %%
shapes = {"none": (), "2": (2,), "8": (8,), "32": (32,), "32, 32": (32, 32)}
scores = {name: five_scores(hidden_layer_sizes=shape) for name, shape in shapes.items()}
assert scores["none"].max() < 0.7 < scores["2"].min()
assert scores["2"].mean() < scores["8"].mean() < scores["32, 32"].mean()

plt.figure(figsize=(5.6, 3))
for name, five in scores.items():
    plt.scatter([name] * 5, five, color=BLUE, alpha=0.6)
plt.xlabel("Units in each hidden layer")
plt.ylabel("Test R²")
lk.show("Test R² jumps from no hidden layer to two units, and then rises slowly with size.")

# %% [markdown]
# The big gain comes from having a hidden layer at all, and after that the returns shrink. (We peek
# at the test set here only to illustrate. To *choose* a setting, use cross-validation, as we shall
# below.) For a table of this size, one or two layers of a few dozen units is a sound start. It is
# usually better to have too many units than too few, and to rein them in with the next step.
#
# ## Step 4: minimise a penalised loss
#
# A network with many units can bend through every training point, noise and all. This is
# overfitting, just as in an overgrown tree. In [chapter 3](03-pruning.ipynb) we charged a price for
# each leaf. Here we charge for large weights, because sharp bends need them:
#
# $$
# \sum_{i=1}^n \big(y_i - \hat f(x_i)\big)^2 + \lambda \sum w^2.
# $$
#
# This is **penalised least squares**, and it is chapter 12's penalised loss multiplied by $n$. The
# second sum runs over every weight in the network, though not the biases, which only move a bend
# and do not sharpen it. Any such device for holding a model back is called **regularisation**.
# This one also goes by *shrinkage* or *weight decay*, as it pulls each weight towards zero. Other
# penalties are possible; the sum of squares is simply the one that has proved handy.
#
# The penalty gives one more reason to standardise. It treats all weights alike, which is only fair
# if all inputs are on one scale.
#
# In the library, $\lambda$ is called `alpha`. We can check that it means just what the formula
# says. With no hidden layer the network is linear, and setting its gradient to zero gives the best
# weights exactly. The result is known as *ridge regression*:
#
# $$
# w = (X^\top X + \lambda I)^{-1} X^\top y.
# $$
#
# Here $X$ and $y$ are the standardised data, and $I$ is the identity matrix. We try
# $\lambda = 50$.

# %%
table = X_scaled.to_numpy()
target = ((y_train - y_train.mean()) / y_train.std()).to_numpy()
exact = np.linalg.solve(table.T @ table + 50 * np.eye(8), table.T @ target)

ridge = network(hidden_layer_sizes=(), alpha=50, solver="lbfgs").fit(X_train, y_train)
assert np.allclose(ridge.network_.dense[0].W, exact, atol=1e-3)
print("both give the weights", exact)

# %% [markdown]
# ### Explore: units, penalty and learning rate
#
# Here a tanh network is fitted to 30 simulated points from $y = \sin x + \varepsilon$, so that we
# know the truth. It trains by Adam, a refinement of gradient descent that we meet below. The
# right-hand panel shows the loss at each **epoch**, which means one pass through all the training
# cases.

# %% tags=["nbval-ignore-output"]
lk.explorers.network_settings()

# %% [markdown]
# Things to try:
#
# 1. With 30 units and no penalty, the curve chases the noise. Raise $\lambda$ to 0.1. The fit to
#    the points gets worse, and the fit to the truth gets *better*.
# 2. Raise $\lambda$ to 3. Now the weights are too small to make the bends.
# 3. Go back to $\lambda = 0.1$, and try 1 unit and then 3. One unit can make only one step. Three
#    do about as well as thirty: with a good penalty, spare units do little harm.
# 4. Keep 3 units, and lower the learning rate to 0.0003. The curve is too straight again, but for
#    a new reason: the loss is still falling when training ends. Then raise the rate to 30, and see
#    what steps that are far too long will do.
#
# ### Choosing λ by cross-validation
#
# With real data there is no dashed line of truth, and the training error always prefers
# $\lambda = 0$. So we choose $\lambda$ as we chose a tree's size. Hold out each of our four
# training folds in turn, fit to the other three, and average the errors on the held-out rows. The
# useful values span a wide range, so we try a list in which each is about three times the last. We
# use 32 units, and a fast method of descent called L-BFGS, which the next section describes.

# %%
wide = {"hidden_layer_sizes": (32,), "solver": "lbfgs", "max_iter": 300}
penalties = np.array([0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100])


def rmse(model, rows):
    return np.sqrt(np.mean((y[rows] - model.predict(X[rows])) ** 2))


training, held_out = np.zeros((10, 4)), np.zeros((10, 4))  # a row for each λ, a column per fold
for i, alpha in enumerate(penalties):
    for j, left_out in enumerate([1, 2, 3, 4]):
        rows = (fold > 0) & (fold != left_out)
        model = network(alpha=alpha, **wide).fit(X[rows], y[rows])
        training[i, j], held_out[i, j] = rmse(model, rows), rmse(model, fold == left_out)

best = penalties[held_out.mean(axis=1).argmin()]
assert 0.3 <= best <= 10

# %%
cv_error, standard_error = held_out.mean(axis=1), held_out.std(axis=1, ddof=1) / np.sqrt(4)
plt.errorbar(penalties, cv_error, standard_error, fmt="o-", color=ORANGE, label="cross-validation")
plt.plot(penalties, training.mean(axis=1), "s-", color=BLUE, label="training")
plt.axvline(best, color=GREY, linestyle=":", label="chosen λ")
plt.gca().set(xscale="log", xlabel="Penalty λ", ylabel="Root mean squared error (MPa)", ylim=0)
plt.legend(loc="lower right")
lk.show("Training error rises steadily with λ. Cross-validation error falls first, and then rises.")

# %% [markdown]
# With a small $\lambda$, the network predicts its training rows far better than new mixes: it
# overfits. With a large one, both errors are large: it underfits. We choose the lowest point of
# the orange curve. The bars show one standard error each way, and the dip is shallow, so anything
# from about 0.3 to 10 would do nearly as well. Now we refit on all the training rows, and consult
# the test set.

# %%
final = network(alpha=best, **wide).fit(X_train, y_train)
no_penalty = network(alpha=0, **wide).fit(X_train, y_train)
print(f"test R²: {final.score(X_test, y_test):.1f}")
assert final.score(X_test, y_test) > max(0.85, no_penalty.score(X_test, y_test))

# %% [markdown]
# On mixes that it has never seen, the chosen network has an $R^2$ of about 0.9. The cell's last
# line confirms that it beats the same network with no penalty.
#
# ## Faster ways downhill
#
# Plain gradient descent reads every case before it takes one step. Four refinements are common, and
# all of them still get their gradients from backpropagation.
#
# - **Stochastic gradient descent** (SGD) shuffles the cases and takes a step after each small
#   **batch** of them. Each gradient is only an estimate, but an epoch now holds many steps.
# - **Momentum** keeps a velocity $v$, like a rolling ball. With $g$ as the latest gradient, it
#   sets $v \leftarrow 0.9v + g$, and then $\theta \leftarrow \theta - \eta v$. Zigzags cancel, and
#   a steady slope builds up speed.
# - **Adam** also divides each parameter's step by the typical size of its recent gradients. Every
#   parameter then moves at a similar pace, so one learning rate suits many problems.
# - **L-BFGS** uses all the cases, and learns from successive gradients how the surface curves. It
#   needs no learning rate, and is excellent for small tables.

# %%
solvers = {
    "gradient descent": ({"solver": "sgd", "momentum": 0, "batch_size": "full"}, GREY, ":"),
    "SGD": ({"solver": "sgd", "momentum": 0}, ORANGE, "--"),
    "SGD with momentum": ({"solver": "sgd"}, GREEN, "-."),
    "Adam": ({"solver": "adam"}, BLUE, (0, (5, 1))),
    "L-BFGS": ({"solver": "lbfgs"}, INK, "-"),
}
ends = {}
for name, (changes, colour, dashes) in solvers.items():
    curve = network(learning_rate="constant", **changes).fit(X_train, y_train).loss_curve_
    plt.plot(range(1, len(curve) + 1), curve, color=colour, linestyle=dashes, label=name)
    ends[name] = curve[-1]
assert ends["gradient descent"] > ends["SGD"] > max(ends["SGD with momentum"], ends["Adam"])
plt.gca().set(xlabel="Epoch (for L-BFGS, iteration)", ylabel="Training loss", ylim=(0, 1))
plt.legend(loc="upper right")
lk.show("Gradient descent falls slowest, then SGD. Momentum, Adam and L-BFGS get lower, sooner.")

# %% [markdown]
# All five start from the same weights, and the first four share a learning rate of 0.01. The loss
# is on the standardised response, so 1 means no better than the mean. Batches help, momentum helps
# again, and Adam and L-BFGS get a little lower still. The library's default is Adam, with a
# learning rate that fades to zero so that the last steps settle.
#
# ## Stopping early
#
# Weights start small and grow as training goes on, so stopping early holds them back much as a
# penalty does. To know when to stop, set some cases aside as a **validation set**, and watch their
# loss. To make the effect plain, we give our 32-unit network no penalty and only one fold to learn
# from, and validate on the other three.

# %%
few, others = fold == 1, fold > 1
large = network(alpha=0, **wide)
large.fit(X[few], y[few], X_val=X[others], y_val=y[others])

history = large.history_
assert history.best_epoch < 150 and history.validation[-1] > 1.2 * min(history.validation)
lk.plots.plot_loss_curves(large).set_xlabel("Epoch (one iteration of L-BFGS)")
lk.show("Training loss keeps falling. Validation loss reaches its lowest early, and then rises.")

# %% [markdown]
# The training loss falls all the way, but the validation loss is lowest at the dotted line. What
# the network learns after that is true of its training rows only. With `early_stopping=True`, the
# library holds out a validation set itself, stops once the loss there has not improved for 20
# epochs, and keeps the best weights.
#
# These two curves are the first thing to look at when a fit disappoints.
#
# | What you see | What it means | What to try |
# |---|---|---|
# | Both still falling | Not finished | More epochs, or a larger rate |
# | Both level and high | Underfitting | More units, or a smaller $\lambda$ |
# | Validation rising | Overfitting | A larger $\lambda$, or early stopping |
# | Leaping about | Steps too long | A smaller rate |
#
# ## The recipe in one line
#
# Left to its defaults, `MLPRegressor` does all four steps. It uses two layers of 64 ReLU units, and
# picks $\lambda$ from short trial fits.

# %%
model = lk.MLPRegressor(random_state=0).fit(X_train, y_train)
print(f"test R²: {model.score(X_test, y_test):.1f}")
assert model.score(X_test, y_test) > 0.85

# %% [markdown]
# With nothing chosen by us, it scores about the same as the network that we tuned.
#
# `MLPClassifier` follows the same recipe with one change. In place of squared error it minimises
# the **cross-entropy**, $-\sum_i \log \hat p_i$, where $\hat p_i$ is the probability that it gave
# to case $i$'s true class. A confident right answer costs almost nothing, and a confident wrong
# one costs a great deal. The total is half the deviance of
# [chapter 6](06-classification-trees.ipynb).
#
# You may also meet networks in scikit-learn or in R. Here is how their settings compare with ours.
#
# | | lecturekit | scikit-learn | R's `nnet` |
# |---|---|---|---|
# | Scaling | Done for you | Add `StandardScaler` | Call `scale` |
# | Hidden units | `hidden_layer_sizes` | `hidden_layer_sizes` | `size` |
# | Penalty | `alpha` | `alpha` | `decay` |
# | Linear output | The default | The default | `linout = TRUE` |
#
# Take care when you copy a penalty across. scikit-learn weighs its `alpha` against one batch and
# not the whole table, so it equals $\lambda$ only when the batch holds every case.
#
# ## What to remember
#
# - Standardise the predictors with the training set's means and standard deviations. Raw units
#   saturate neurons, and make the penalty unfair.
# - Standardise the response for a linear output. Scale it to $[0, 1]$ for a sigmoid, which can
#   reach nothing else.
# - Use enough units, and control overfitting with the penalty $\lambda \sum w^2$.
# - Choose $\lambda$ by cross-validation, never by the training error.
# - When a fit goes wrong, plot the training and validation loss.
#
# ## Exercises
#
# Follow the recipe yourself in [the exercises](../exercises/ex13-fitting-a-network.ipynb). Then
# [chapter 14](14-deep-networks.ipynb) asks what happens with twenty layers in place of two.
