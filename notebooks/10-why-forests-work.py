# %% [markdown]
# # 10. Why forests work
#
# A random forest does something that sounds foolish. At every split it hides most of the
# predictors from the tree, which makes each tree worse. How can worse trees make a better forest?
# And why did the error in [chapter 9](09-bagging-and-forests.ipynb) level off, instead of falling
# for ever? One short formula answers both questions.
#
# By the end you will be able to:
#
# - derive the variance of a forest, and measure each of its parts;
# - choose $p'$, the number of predictors drawn;
# - say why predictors are drawn at each split, and not once for each tree;
# - read a forest's importances without being fooled.

# %%
from itertools import product

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import lecturekit as lk
from lecturekit.plots.style import BLUE, GREY, ORANGE, WIDTH

lk.plots.use_style()

# %% [markdown]
# ## Two ways to be wrong
#
# Fix one point $x$ at which we want a prediction. Now imagine doing the whole study again and
# again: collect a fresh training set, fit the model, and predict at that same $x$. The predictions
# scatter. Their **variance** is their mean squared distance from their own average. The **bias**
# is how far that average lies from the truth $f(x)$. By the same algebra that split up a forest's
# error in chapter 9, the mean squared distance from the truth is
#
# $$
# \text{bias}^2 + \text{variance} .
# $$
#
# A forest's trees are all made by one recipe, so they all have the same bias, and their average
# has that bias too. Whatever averaging achieves, it must achieve by cutting the variance.
#
# ## The variance of an average
#
# ### With coins
#
# A tree has two sources of luck. The luck of the training set is *shared* by every tree in the
# forest. The luck of its bootstrap sample and its predictor draws is its *own*. As a toy, let each
# be the toss of a coin worth $+1$ or $-1$, and let a tree's error be their sum.
#
# One tree's error is $-2$, $0$, $0$ or $2$, so its variance is $(4 + 0 + 0 + 4)/4 = 2$. Now
# average two trees. Their own coins cancel half of the time, but the shared coin never does. We
# list every way that the coins can fall.

# %%
for B in (1, 2, 4, 10):
    coins = np.array(list(product([-1, 1], repeat=B + 1)))  # the shared coin, then B others
    errors = coins[:, :1] + coins[:, 1:]
    print(f"B = {B:2}: variance of the average = {errors.mean(axis=1).var():.2f}")

# %% [markdown]
# The pattern is $1 + 1/B$. The trees' own luck is divided by $B$, and their shared luck stays.
#
# ### In general
#
# Let each tree's prediction $T_b$ at our point have variance $\sigma^2$. The **covariance** of two
# trees is the mean product of their deviations from average: it is positive if they tend to be
# too high together and too low together. Divide it by $\sigma^2$ and you have their
# **correlation** $\rho$. So any two different trees have covariance $\rho\sigma^2$.
#
# Squaring a sum multiplies every term by every term, so the variance of a sum is the total of a
# $B \times B$ table of covariances. For three trees the table is
#
# $$
# \begin{pmatrix}
# \sigma^2 & \rho\sigma^2 & \rho\sigma^2 \\
# \rho\sigma^2 & \sigma^2 & \rho\sigma^2 \\
# \rho\sigma^2 & \rho\sigma^2 & \sigma^2
# \end{pmatrix} .
# $$
#
# There are $B$ entries on the diagonal, and $B(B-1)$ off it. The average is the sum divided by
# $B$, which divides the variance by $B^2$:
#
# $$
# \begin{aligned}
# \operatorname{Var}(\hat f) &= \frac{B\sigma^2 + B(B-1)\rho\sigma^2}{B^2} \\
# &= \frac{\sigma^2}{B} + \rho\sigma^2 - \frac{\rho\sigma^2}{B} \\
# &= \rho\sigma^2 + \frac{(1-\rho)\,\sigma^2}{B} .
# \end{aligned}
# $$


# %%
def forest_variance(rho, sigma2, B):
    return rho * sigma2 + (1 - rho) * sigma2 / B


print([forest_variance(rho=0.5, sigma2=2, B=B) for B in (1, 2, 4, 10)])

# %% [markdown]
# The coins had $\sigma^2 = 2$. Two trees have only the shared coin in common, so their covariance
# is that coin's variance, 1, and $\rho = 1/2$. The formula gives the same four variances as our
# list of tosses did.
#
# Look at its two terms. The second is the trees' own luck, and more trees remove it. The first is
# their shared luck, and has no $B$ in it. It is a **floor**, which is why the error levels off.
# Once you have plenty of trees, the only way to cut the variance further is to lower
# $\rho\sigma^2$, by making the trees less alike.
#
# ## Measuring ρ
#
# Be careful about what $\rho$ is: the correlation between two trees' predictions **at one fixed
# point, over fresh training sets**, both trees being grown from the same set each time. One data
# set cannot show you that. So we simulate, which lets us have as many training sets as we like.
#
# There are ten predictors, all related to one another, as real measurements tend to be. The truth
# is the sum of the first four, and the noise has standard deviation 2. We fix 200 test points,
# and grow a forest of 20 trees on each of 60 training sets of 100 cases.


# %%
def simulate(n, seed):
    """X, y, and the truth f at each row."""
    rng = np.random.default_rng(seed)
    own = rng.normal(size=(n, 10))
    common = rng.normal(size=(n, 1))  # added to all ten predictors, which makes them related
    X = (own + common) / np.sqrt(2)
    f = X[:, :4].sum(axis=1)
    return X, f + rng.normal(0, 2, n), f


points, y_points, truth = simulate(200, seed=1000)


def repeat_study(p_drawn, seeds=range(60), B=20):
    """T[r, b, i] is the prediction of tree b, from training set r, at point i."""
    T = []
    for seed in seeds:
        X, y, _ = simulate(100, seed)
        forest = lk.ForestRegressor(B, max_features=p_drawn, random_state=seed).fit(X, y)
        T.append(forest.tree_predictions(points))
    return np.array(T)


# %% [markdown]
# Now we follow the definitions. At each point, subtract each tree's average over the training
# sets, and form the table of covariances. We average the tables over the 200 points, to steady
# them. The diagonal then gives $\sigma^2$, and the other entries give $\rho\sigma^2$.


# %%
def measure(T):
    sets, B, n_points = T.shape
    deviation = T - T.mean(axis=0)
    # For one training set, d @ d.T multiplies every pair of trees' deviations and sums over points.
    table = sum(d @ d.T for d in deviation) / ((sets - 1) * n_points)
    sigma2 = table.diagonal().mean()
    floor = table[~np.eye(B, dtype=bool)].mean()  # the entries off the diagonal
    bias2 = np.mean((T.mean(axis=(0, 1)) - truth) ** 2)
    return pd.Series({"σ²": sigma2, "ρ": floor / sigma2, "ρσ²": floor, "bias²": bias2})


parts = pd.DataFrame({p_drawn: measure(repeat_study(p_drawn)) for p_drawn in (1, 3, 10)}).T
parts.rename_axis("p′").round(2)

# %% [markdown]
# Start with the last row, $p' = 10$, which is bagging. One tree has a variance of over 6, but
# $\rho$ is small, so a large forest keeps only a small part of it. One row up, at $p' = 3$, each
# tree is worse on both counts, with more variance and more bias. Yet $\rho$ falls so much that
# the floor $\rho\sigma^2$ drops by more than a third.
#
# Does the formula really predict what a forest does? We test it on 60 *new* training sets, with
# larger forests than we used to measure it.

# %%
sizes, smooth = np.array([1, 2, 4, 8, 16, 32, 64]), np.geomspace(1, 64)
for p_drawn, colour, marker in [(10, ORANGE, "s"), (3, BLUE, "o")]:
    sigma2, rho, floor, _ = parts.loc[p_drawn]
    T = repeat_study(p_drawn, seeds=range(60, 120), B=64)
    # Average the first B trees, take the variance over training sets, and average over points.
    seen = [T[:, :B].mean(axis=1).var(axis=0, ddof=1).mean() for B in sizes]
    assert np.allclose(seen, forest_variance(rho, sigma2, sizes), rtol=0.15)
    plt.semilogx(smooth, forest_variance(rho, sigma2, smooth), color=colour, lw=1.3)
    plt.plot(sizes, seen, marker, color=colour, label=f"p′ = {p_drawn}")
    plt.axhline(floor, color=colour, ls=":", lw=1.3)
plt.gca().set(xlabel="Number of trees, B", ylabel="Variance of the forest", ylim=(0, None))
plt.xticks(sizes, sizes)
plt.minorticks_off()
plt.legend(title="Dots: measured\nCurves: formula\nDotted: floor", alignment="left")
lk.show("The measured variances follow the formula's curves, which fall towards two floors.")

# %% [markdown]
# The dots follow the curves. The random forest starts a little higher than bagging and ends
# lower: worse trees, better forest.
#
# ### A different correlation
#
# A fitted forest has a method `tree_correlation`, and you might expect it to return $\rho$. It
# cannot, since it has seen only one training set. It measures something else: the correlation of
# two trees' **errors, across cases**. Do the two trees get the same cases wrong?

# %%
X, y, _ = simulate(100, seed=0)
for p_drawn in (3, 10):
    forest = lk.ForestRegressor(max_features=p_drawn, random_state=0).fit(X, y)
    table = np.corrcoef(y_points - forest.tree_predictions(points))
    across_cases = table[~np.eye(len(table), dtype=bool)].mean()
    assert np.isclose(across_cases, forest.tree_correlation(points, y_points))
    rho = parts.loc[p_drawn, "ρ"]
    print(f"p′ = {p_drawn:2}: correlation of errors = {across_cases:.2f}, but ρ = {rho:.2f}")

# %% [markdown]
# It is several times larger than $\rho$. Two trees' errors on a case share that case's noise and
# the bias at that point, as well as the luck of the training set. Those extra parts dominate
# here: the correlation of errors hardly changes while $\rho$ nearly doubles. It tells you how
# alike the trees' mistakes are, but it does not belong in the variance formula.
#
# ## Choosing p′
#
# If a small $p'$ lowers the floor, why not always take $p' = 1$? A tree that is offered one
# predictor must often split on a poor one. In our table, its squared bias was 1.1, against 0.5
# for bagging. The error of a very large forest is $\text{bias}^2 + \rho\sigma^2$, and $p'$ trades
# one term against the other.

# %%
total = parts["bias²"] + parts["ρσ²"]
assert total.idxmin() == 3
print(", ".join(f"p′ = {p_drawn}: {error:.2f}" for p_drawn, error in total.items()))

# %% [markdown]
# The explorer repeats our study for every $p'$.
#
# - **Slide down from 10.** On the left, $\rho$ falls steadily. On the right, the blue floor
#   shrinks with it, and at first the orange bias hardly grows.
# - **Go on to 1.** Now the bias grows faster than the floor shrinks.
# - **Find the shortest bar.** Its neighbours are nearly as short, so a rough choice will do.

# %% tags=["nbval-ignore-output"]
lk.explorers.predictors_drawn()

# %% [markdown]
# The best $p'$ depends on the data. Small values suit noisy data with many related predictors,
# which can stand in for one another. Large values suit data in which a few predictors matter and
# the rest are junk. In practice, try a few values and compare their out-of-bag errors.
#
# ## Once per tree, or at every split?
#
# The second lecture draws $p'$ predictors once, and grows a whole tree on those columns. That
# method is called **random patches**. Breiman's random forest draws again at every node. Let us
# build both. Each function grows one tree, and returns its predictions for the cases in `new`.
# The second makes just one split, and then calls itself on each side, so every node has a draw of
# its own. It stops when too few rows are left to split, and predicts their mean.


# %%
def draw_per_tree(X, y, new, p_drawn, rng):
    columns = rng.choice(X.shape[1], p_drawn, replace=False)
    return lk.TreeRegressor().fit(X[:, columns], y).predict(new[:, columns])


def draw_per_split(X, y, new, p_drawn, rng):
    columns = rng.choice(X.shape[1], p_drawn, replace=False)
    split = lk.TreeRegressor(max_depth=1).fit(X[:, columns], y).node().split
    predicted = np.full(len(new), y.mean())
    if split is not None:
        j, s = columns[split.feature], split.threshold
        left, new_left = X[:, j] < s, new[:, j] < s
        for rows, cases in [(left, new_left), (~left, ~new_left)]:
            predicted[cases] = draw_per_split(X[rows], y[rows], new[cases], p_drawn, rng)
    return predicted


# %% [markdown]
# We bag 20 trees of each kind on half of the concrete mixes, with $p' = 3$ of the 8 predictors,
# and test them on the other half.

# %%
concrete = lk.datasets.concrete()
recipe, strength = concrete.drop(columns="Strength"), concrete["Strength"]
held = recipe.groupby(list(recipe.columns.drop("Age"))).ngroup() % 2 == 1
X, y = recipe[~held].to_numpy(), strength[~held].to_numpy()
X_test, y_test = recipe[held].to_numpy(), strength[held].to_numpy()

rng = np.random.default_rng(0)
for grow in (draw_per_tree, draw_per_split):
    samples = rng.integers(len(y), size=(20, len(y)))
    predicted = np.mean([grow(X[rows], y[rows], X_test, 3, rng) for rows in samples], axis=0)
    print(f"{grow.__name__}: R² = {1 - np.mean((y_test - predicted) ** 2) / y_test.var():.2f}")

# %% [markdown]
# Drawing at each split wins by a long way. The library offers both, as `feature_sampling="split"`
# and `"tree"`, and is quick enough to try every $p'$ with more and deeper trees.

# %%
scores = pd.DataFrame(index=range(1, 9), columns=["split", "tree"], dtype=float)
for p_drawn, how in product(scores.index, scores.columns):
    forest = lk.ForestRegressor(max_features=p_drawn, feature_sampling=how, random_state=0)
    scores.loc[p_drawn, how] = forest.fit(X, y).score(X_test, y_test)

assert (scores["split"] > scores["tree"] + 0.05).loc[:4].all()
plt.plot(scores["split"], "o-", color=BLUE, label="Drawn at each split")
plt.plot(scores["tree"], "s--", color=ORANGE, label="Drawn once per tree")
plt.gca().set(xlabel="Predictors drawn, p′", ylabel="$R^2$ on held-out mixes", ylim=(0, 1))
plt.legend(loc="lower right")
lk.show("Drawing at each split scores well for nearly any p′. Drawing per tree needs a large p′.")

# %% [markdown]
# The two meet at $p' = 8$, where both are bagging. Further left, a tree that draws once may never
# see `Age` or `Cement`, and no amount of growing makes up for that. Its bias is large, and
# averaging does not touch bias. A tree that misses `Age` at one split gets another chance at the
# next.
#
# > **Beside the lecture.** Drawing once per tree is a real method, and useful when a table is too
# > large to hold in memory. But "random forest", in R, scikit-learn and this course, means drawing
# > at each split.
#
# ## Does the forest prefer its better trees?
#
# No: in $\hat f = \frac{1}{B}\sum_b T_b$ every tree has the same weight. Would it do better if it
# did prefer them? We score each of 100 trees on its own out-of-bag rows, and keep only the best
# tree, or the best ten. We repeat this for ten forests.

# %%
results = []
for seed in range(10):
    forest = lk.ForestRegressor(max_features=3, random_state=seed).fit(X, y)
    each = forest.tree_predictions(X_test)
    assert np.allclose(each.mean(axis=0), forest.predict(X_test))  # equal weights

    oob_errors = []
    for tree, rows in zip(forest.estimators_, forest.estimators_samples_, strict=True):
        squares = (y - tree.predict(X)) ** 2
        oob_errors.append(np.delete(squares, rows).mean())  # without the rows that it drew
    best_first = each[np.argsort(oob_errors)]
    results.append({k: np.mean((y_test - best_first[:k].mean(axis=0)) ** 2) for k in (1, 10, 100)})

for k, error in pd.DataFrame(results).mean().items():
    print(f"Best {k:3} of 100 trees: test mean squared error {error:.0f} MPa²")

# %% [markdown]
# > **Beside the lecture.** The lecture says that the final assessment prefers the trees that
# > predict better. In a random forest all trees count equally, and here you can see why nothing is
# > lost by that. The best tree is far worse than the forest, and the best ten do not beat it. The
# > strength of a forest lies in its numbers and its variety.
#
# ## Which predictors matter?
#
# Nobody can read a hundred trees, so we lean on summaries. Two are in common use.
#
# **Impurity importance** is the measure that you know from a single tree: add up the gains of the
# splits on each predictor, and average over the trees. It is computed on the training rows, so it
# gives credit for fitting noise.
#
# **Permutation importance** asks how much worse the predictions get without a predictor. Shuffle
# that column among the cases, which keeps its values but breaks its link to the response, and
# measure the rise in error on cases that the tree has not seen.
#
# To compare them we simulate a response that depends on one switch, off or on, plus noise. The
# other three columns are junk: a coin, a die, and a lottery number with a million possible
# values. First we compute the permutation importance ourselves, on each tree's out-of-bag rows.

# %%
rng = np.random.default_rng(0)
names, n_values = ["switch", "coin", "die", "lottery"], [2, 2, 6, 10**6]
X = np.column_stack([rng.integers(values, size=500) for values in n_values])
y = X[:, 0] + rng.normal(0, 1, 500)
forest = lk.ForestRegressor(max_features=2, random_state=0).fit(X, y)

rises = np.zeros(4)
for tree, rows in zip(forest.estimators_, forest.estimators_samples_, strict=True):
    X_out, y_out = np.delete(X, rows, axis=0), np.delete(y, rows)  # this tree's out-of-bag rows
    before = np.mean((y_out - tree.predict(X_out)) ** 2)
    for j in range(4):
        shuffled = X_out.copy()
        shuffled[:, j] = rng.permutation(shuffled[:, j])
        rises[j] += (np.mean((y_out - tree.predict(shuffled)) ** 2) - before) / forest.n_estimators

library = forest.permutation_importance().sort_index().to_numpy()
assert np.allclose(rises, library, atol=0.1)  # the library makes its own shuffles
pd.DataFrame({"by hand": rises, "library": library}, names).round(2)

# %% [markdown]
# Our loop and the library agree, apart from the luck of the shuffles. Now we set the two measures
# side by side, on 20 fresh data sets, with a dot for each.

# %%
impurity, permutation = [], []
for seed in range(20):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.integers(n_values, size=(500, 4)), columns=names)
    y = X["switch"] + rng.normal(0, 1, 500)
    forest = lk.ForestRegressor(50, max_features=2, random_state=seed).fit(X, y)
    impurity.append(forest.importance()[names])
    permutation.append(forest.permutation_importance()[names])

assert all(values.idxmax() == "lottery" for values in impurity)
assert all(values.idxmax() == "switch" for values in permutation)
fig, (left, right) = plt.subplots(1, 2, figsize=(WIDTH, 2.8), sharey=True)
for ax, runs in [(left, impurity), (right, permutation)]:
    ax.axvline(0, color=GREY, lw=1)
    ax.plot(np.transpose(runs), names, "o", color=BLUE, alpha=0.4)
left.set(title="Impurity importance", xlabel="SSE removed per tree", ylim=(3.5, -0.5))
right.set(title="Permutation importance", xlabel="Rise in mean squared error")
left.set_ylabel("Predictor (simulated)")
lk.show("Impurity importance ranks the lottery number first. Permutation ranks the switch first.")

# %% [markdown]
# Impurity importance puts the lottery number first in all 20 data sets. A switch can be used only
# once on a path, whereas the lottery number can be split again and again to fit the noise.
# Permutation importance picks the switch every time, and leaves the junk near zero.
#
# > **Beside the lecture.** A forest is said to select features by itself. It does give more say
# > to useful predictors, but it drops none, and its built-in importance favours columns with many
# > values. Use permutation importance to decide what matters.
#
# ### Related predictors share the credit
#
# Predictors are **multicollinear** when some of them can be nearly worked out from the others. In
# linear regression this makes the coefficients unstable, since the fit cannot tell which one
# deserves the credit. Can a forest? We give the concrete data three more columns, each a slightly
# noisy second weighing of the cement. Both forests draw half of their columns at each split.

# %%
rng = np.random.default_rng(0)
copies = {f"Cement {i}": recipe["Cement"] + rng.normal(0, 2, len(recipe)) for i in (2, 3, 4)}

fig, axes = plt.subplots(1, 2, figsize=(WIDTH, 3.8), sharex=True)
cement, by_impurity, fit = [], [], []
for ax, X in zip(axes, [recipe, recipe.assign(**copies)], strict=True):
    forest = lk.ForestRegressor(200, max_features=0.5, random_state=0)
    rise = forest.fit(X[~held], strength[~held]).permutation_importance()[::-1]
    ax.barh(rise.index, rise, color=[ORANGE if "Cement" in name else BLUE for name in rise.index])
    fit.append(forest.score(X[held], strength[held]))
    cement.append(rise["Cement"])
    by_impurity.append(forest.importance()["Cement"])
    ax.set_xlabel("Rise in error (MPa²)")
axes[0].set(title="One cement column", ylabel="Predictor")
axes[1].set(title="Four cement columns")
assert cement[1] < cement[0] / 2 and by_impurity[1] < by_impurity[0] / 2
lk.show("Alone, cement is nearly as important as age. With three copies, it drops far behind.")
print(f"R² on held-out mixes: {fit[0]:.2f} and {fit[1]:.2f}")

# %% [markdown]
# The predictions are about as good as before. But the importance of `Cement` has fallen by more
# than half, though cement matters to concrete exactly as much as it did. Each split on cement
# uses only one of the four columns, so shuffling one column leaves most of those splits intact.
# Impurity importance is shared out in the same way.
#
# > **Beside the lecture.** The lecture credits the forest with removing multicollinearity. What it
# > decorrelates is the *trees*. The predictors are as correlated as ever, and although the
# > predictions cope well, the importances are split among them. A low importance may only mean
# > that a predictor has a twin.
#
# ## What to remember
#
# - A forest has the bias of one of its trees, and variance $\rho\sigma^2 + (1-\rho)\sigma^2/B$.
# - $\rho$ is the correlation of two trees' predictions at a fixed point, over fresh training sets.
# - More trees remove the second term. A smaller $p'$ lowers the first, at a cost in bias.
# - Predictors are drawn at every split, and every tree counts equally.
# - Impurity importance favours columns with many values, so prefer permutation importance. Under
#   either measure, related predictors share the credit.
#
# ## Exercises
#
# Try [the exercises for this chapter](../exercises/ex10-why-forests-work.ipynb). Then
# [chapter 11](11-neurons-and-layers.ipynb) leaves steps behind, and builds a model out of slopes
# and curves.
