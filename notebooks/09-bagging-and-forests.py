# %% [markdown]
# # 9. Bagging and forests
#
# [Chapter 8](08-strengths-and-limits.ipynb) ended with a complaint: change a few rows, and you
# get a different tree. But if every tree is wrong in its own way, might their *average* be nearly
# right? It often is. That idea leads to the random forest, one of the most dependable prediction
# methods there is.
#
# By the end you will be able to:
#
# - draw a bootstrap sample, and say how much of the data it leaves out;
# - build a forest in a few lines, for a numeric response or for classes;
# - estimate its error without a test set, and know when that estimate misleads;
# - decide how many trees are enough.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict

import lecturekit as lk
from lecturekit.plots.style import BLUE, GREY, INK, ORANGE, RED, SKY, WIDTH

lk.plots.use_style()

# %% [markdown]
# ## Many data sets from one
#
# Ideally we would collect a hundred fresh training sets, grow a tree on each, and average them.
# The accidents of each sample would cancel, and what they have in common, the truth, would stay.
# But we have only one training set, and growing a tree on it a hundred times gives the same tree
# a hundred times.
#
# The **bootstrap** makes imitation training sets from the one that we have. Write each row's
# number on a ticket, and put the $n$ tickets in a bag. Draw one, note it, and *put it back*. After
# $n$ draws you have a **bootstrap sample**. It is as large as the original, but some rows appear
# twice or more, and others not at all. Those left out are said to be **out of bag**.
#
# ### Three trees by hand
#
# Take six made-up cases, in which $x$ is also the row's number.
#
# | $x$ | 1 | 2 | 3 | 4 | 5 | 6 |
# |---|---|---|---|---|---|---|
# | $y$ | 2 | 3 | 4 | 8 | 9 | 10 |
#
# Six rolls of a die make a bootstrap sample. Here are three samples, chosen to keep the sums easy.
# On each we grow a **stump**, a tree with one split. The split falls midway between the last low
# case and the first high case *in that sample*.
#
# | Tree | Rows drawn | Split | Leaf means | Prediction at $x = 3.2$ |
# |---|---|---|---|---|
# | 1 | 1, 1, 3, 3, 4, 6 | $x < 3.5$ | 3, 9 | 3 |
# | 2 | 2, 2, 4, 5, 5, 6 | $x < 3$ | 3, 9 | 9 |
# | 3 | 1, 2, 3, 5, 5, 5 | $x < 4$ | 3, 9 | 3 |
#
# At $x = 3.2$ the average is $(3 + 9 + 3)/3 = 5$. Each tree jumps straight from 3 to 9, but at a
# different place, so their average climbs in three smaller steps.

# %%
x, y = np.arange(1, 7)[:, None], np.array([2, 3, 4, 8, 9, 10])
samples = np.array([[1, 1, 3, 3, 4, 6], [2, 2, 4, 5, 5, 6], [1, 2, 3, 5, 5, 5]]) - 1
stumps = [lk.TreeRegressor(max_depth=1, min_samples_leaf=1).fit(x[r], y[r]) for r in samples]

assert [stump.node().split.threshold for stump in stumps] == [3.5, 3, 4]
for x0 in (2.5, 3.2, 3.7, 4.5):
    each = np.array([stump.predict([[x0]])[0] for stump in stumps])
    print(f"x = {x0}: trees {each}, average {each.mean():.0f}")

# %% [markdown]
# ### How much is left out?
#
# One draw misses a given row with probability $1 - 1/n$. The draws are independent, so all $n$ of
# them miss it with probability
#
# $$
# \left(1 - \frac{1}{n}\right)^{n} \approx e^{-1} \approx 0.368 .
# $$

# %%
rng = np.random.default_rng(0)
for n in (6, 50, 1000):
    left_out = [1 - len(np.unique(rng.integers(n, size=n))) / n for _ in range(2000)]
    print(f"n = {n:4}   formula: {(1 - 1 / n) ** n:.3f}   simulated: {np.mean(left_out):.3f}")

# %% [markdown]
# The value $e^{-1}$ is the limit as $n$ grows, and it is already close at $n = 50$. So each tree
# sees about 63% of the rows, and never meets the other 37%. That is enough to make the trees
# differ, and we shall find a use for the leftovers.
#
# ## Bagging
#
# Draw $B$ bootstrap samples, grow a tree $T_b$ on each, and average their predictions:
#
# $$
# \hat f(x) = \frac{1}{B} \sum_{b=1}^{B} T_b(x) .
# $$
#
# This is **bagging**, short for *bootstrap aggregating*. A model made of many models is called an
# **ensemble**. The code is hardly longer than the formula.


# %%
def grow_trees(X, y, samples):
    """One full tree for each list of rows in `samples`."""
    return [lk.TreeRegressor(min_samples_leaf=1).fit(X[rows], y[rows]) for rows in samples]


def average(trees, X):
    return np.mean([tree.predict(X) for tree in trees], axis=0)


# %% [markdown]
# We try it on the second lecture's example: 200 simulated cases of $y = \sin x + \varepsilon$.
# Since we know the truth, we can measure a fit by its mean squared distance from $\sin x$. We
# grow 100 trees, and set the mean of their 100 errors, which we call the *typical* tree's error,
# beside the error of their average.

# %%
sine = lk.datasets.sine()
X, y = sine[["x"]].to_numpy(), sine["y"].to_numpy()
grid = np.linspace(-np.pi, np.pi, 400)[:, None]
truth = np.sin(grid[:, 0])

samples = rng.integers(len(y), size=(100, len(y)))  # 100 bootstrap samples of row numbers
trees = grow_trees(X, y, samples)
alone = np.mean([(tree.predict(grid) - truth) ** 2 for tree in trees])
together = np.mean((average(trees, grid) - truth) ** 2)
print(f"The typical tree: {alone:.3f}\nTheir average:    {together:.3f}")

# %% [markdown]
# Averaging has removed about half of the error. That it helps is no accident. Fix one $x$, write
# $f$ for the truth there, and split each tree's error into two parts:
# $T_b - f = (\hat f - f) + (T_b - \hat f)$. Square this and average over the trees. The cross
# term, $2(\hat f - f)(T_b - \hat f)$, averages to zero, because $\hat f$ is the mean of the
# $T_b$. Rearranging what is left gives
#
# $$
# \begin{aligned}
# (\hat f - f)^2 = {} & \frac{1}{B}\sum_b (T_b - f)^2 \\
# & - \frac{1}{B}\sum_b (T_b - \hat f)^2 .
# \end{aligned}
# $$
#
# In words, **the ensemble's error is the typical tree's error, less the trees' disagreement.**
# The disagreement is the variance of their predictions. Apart from rounding, it is the gap
# between the two errors above.

# %%
disagreement = np.var([tree.predict(grid) for tree in trees], axis=0).mean()
assert np.isclose(together, alone - disagreement)
print(f"Disagreement: {disagreement:.3f}")

# %% [markdown]
# The average can never do worse than its typical member, and the more the members disagree, the
# more it gains on them. That is why bagging suits unstable models such as trees, and does next to
# nothing for a straight line. It is also why we do not usually prune them: averaging removes much
# of the noise that pruning would.
#
# ### The library agrees
#
# `lk.ForestRegressor` does the same thing. It calls $B$ `n_estimators`, keeps its trees in
# `estimators_`, and lists the rows that each one drew in `estimators_samples_`. Give those rows to
# our own function, and the predictions match.

# %%
forest = lk.ForestRegressor(n_estimators=100, random_state=0).fit(X, y)
trees = grow_trees(X, y, forest.estimators_samples_)

assert np.allclose(average(trees, grid), forest.predict(grid))
print(f"The two agree at all {len(grid)} points.")

# %% [markdown]
# ### Trees, forest and truth
#
# Here is the picture with which the second lecture closes. To keep it legible, every leaf now
# holds at least five different cases.

# %%
calm = lk.ForestRegressor(min_samples_leaf=5, random_state=0).fit(X, y)
single = lk.TreeRegressor(min_samples_leaf=5).fit(X, y)

plt.figure(figsize=(WIDTH, 4.2))
members = plt.plot(grid, calm.tree_predictions(grid).T, color=SKY, lw=0.6, alpha=0.25)
plt.plot([], [], color=SKY, lw=1, label=f"The forest's {len(members)} trees")
plt.scatter(X, y, color=GREY, s=6, zorder=2)
plt.plot(grid, single.predict(grid), color=BLUE, lw=1.2, label="One tree on all the data")
plt.plot(grid, calm.predict(grid), color=RED, lw=2.4, label="The forest")
plt.plot(grid, truth, "--", color=INK, lw=1.6, label="The truth, sin x")
plt.gca().set(xlabel="x (simulated)", ylabel="y")
plt.legend(loc="upper left")
lk.show("Pale step functions scatter round the sine curve. Their average follows it more closely.")

# %% [markdown]
# Each pale tree is a rough staircase, and so is the single tree in dark blue. But the steps fall
# in different places, so the forest runs through the middle of them almost smoothly. Where the
# sample itself happens to lie high or low, all the trees follow it, and so does the forest.
# Averaging cannot remove a mistake that everyone shares.
#
# ### Drawing fewer rows
#
# Nothing forces us to draw exactly $n$ rows. The lecture draws $m$ of them, which is the
# setting `max_samples`. With a smaller $m$ the trees overlap less, but each has less to learn
# from. One data set could mislead us, so we compare several recipes on 20 fresh ones.

# %%
recipes = {
    "One full tree": lk.TreeRegressor(min_samples_leaf=1),
    "Forest, m = 200": lk.ForestRegressor(random_state=0),
    "Forest, m = 40": lk.ForestRegressor(max_samples=40, random_state=0),
    "Forest, m = 5": lk.ForestRegressor(max_samples=5, random_state=0),
    "Forest, m = 200, leaves of 5": lk.ForestRegressor(min_samples_leaf=5, random_state=0),
}
errors = []
for seed in range(20):
    fresh = lk.datasets.sine(random_state=seed).to_numpy()
    data = fresh[:, :1], fresh[:, 1]
    fits = {name: model.fit(*data) for name, model in recipes.items()}
    fits["One pruned tree"] = lk.cv_prune(lk.TreeRegressor(), *data, random_state=0).best("min")
    errors.append({name: np.mean((fit.predict(grid) - truth) ** 2) for name, fit in fits.items()})

for name, error in pd.DataFrame(errors).mean().sort_values(ascending=False).items():
    print(f"{error:.3f}  {name}")

# %% [markdown]
# Start with the default forest, which has $m = n = 200$. It halves the error of one full tree,
# yet it loses to a well-pruned tree. With a single predictor, every tree that draws a noisy case
# puts a spike in the same place, and a shared spike does not average away. Draw only 40 rows, or
# keep five cases in a leaf, and the forest wins comfortably. Draw five rows, and the trees are
# too crude to see the curve. The defaults usually do better than this when there are several
# predictors, since the trees then have more ways to differ.
#
# ## From bagging to a random forest
#
# With several predictors, bagged trees have a weakness. If one predictor is much the strongest,
# nearly every tree splits on it first, and the trees come out alike. A **random forest** forces
# variety on them with a second lottery, this time among the columns:
#
# 1. For $b = 1, \dots, B$, draw $m$ rows with replacement.
# 2. Grow a tree $T_b$ on them, without pruning. At each node, draw $p'$ of the $p$ predictors at
#    random, and take the best split *among those only*.
# 3. To predict, average the trees, or let them vote.
#
# The usual choices are $m = n$, with $p' = p/3$ for regression and $p' = \sqrt{p}$ for classes,
# rounded down. With $p' = p$ we are back to bagging. Watch what the lottery does to the first
# split, on the six types of glass from [chapter 7](07-case-study-glass.ipynb), where $p = 9$.

# %%
glass = lk.datasets.glass()
chemistry, kind = glass.drop(columns="type"), glass["type"]

roots = {}
for label, p_drawn in [("Bagging, p′ = 9", 9), ("Random forest, p′ = 3", 3)]:
    model = lk.ForestClassifier(n_estimators=500, max_features=p_drawn, random_state=0)
    model.fit(chemistry, kind)
    first = [tree.node().split.predictor for tree in model.estimators_]
    roots[label] = pd.Series(first).value_counts()

roots = pd.DataFrame(roots).reindex(chemistry.columns).fillna(0)
assert roots.loc["Ba", "Bagging, p′ = 9"] > 375
ax = roots.plot.bar(rot=0, color=[ORANGE, BLUE], figsize=(6.4, 3.2))
ax.set(xlabel="Predictor in the first split", ylabel="Trees, of 500")
lk.show(
    "Most bagged trees split first on Ba. A random forest spreads its first splits more widely."
)

# %% [markdown]
# Over three-quarters of the bagged trees open with barium, `Ba`. In the random forest barium is
# on offer only a third of the time, so other predictors get their turn.
# [Chapter 10](10-why-forests-work.ipynb) measures what that buys.
#
# > **Beside the lecture.** The second lecture draws the $p'$ predictors once for each tree. The
# > usual random forest, due to Leo Breiman, draws them afresh at every split; chapter 10 builds
# > and compares both. Also, the lecture's closing picture has only one predictor. There is then
# > nothing to draw, and a random forest is plain bagging. That is why our `grow_trees`, which
# > knows nothing of $p'$, matched the library exactly.
#
# ## Voting
#
# Classes cannot be averaged, so the trees vote, and the class with the most votes wins. We hold
# back every tenth fragment of glass, grow a forest on the rest, and count the votes ourselves.

# %%
held = np.arange(len(glass)) % 10 == 0
jury = lk.ForestClassifier(n_estimators=500, random_state=0).fit(chemistry[~held], kind[~held])

ballots = jury.tree_predictions(chemistry[held])  # a row for each tree, a column for each case
votes = np.array([(ballots == k).sum(axis=0) for k in jury.classes_]).T
assert (jury.classes_[votes.argmax(axis=1)] == jury.predict(chemistry[held])).all()

top_votes = votes.max(axis=1)
shown = {"Surest": top_votes.argmax(), "Least sure": top_votes.argmin()}
fig, axes = plt.subplots(1, 2, figsize=(WIDTH, 2.8), sharex=True, sharey=True)
for ax, (title, i) in zip(axes, shown.items(), strict=True):
    ax.barh(jury.classes_, votes[i], color=BLUE)
    ax.set(title=f"{title} (truly {kind[held].iloc[i]})", xlabel="Votes, of 500")
axes[0].set_ylabel("Type of glass")
lk.show("For one fragment nearly every tree agrees. For another the vote is widely divided.")

# %% [markdown]
# The counts say more than the winner does. On the left the trees are close to unanimous. On the
# right three types are nearly level, and a forensic scientist would want more evidence.
# `jury.votes` gives such counts, and `jury.predict_proba` gives shares.
#
# Strictly, `predict` averages the trees' class proportions, as scikit-learn's forest does. When
# trees are grown until each leaf holds one class, those proportions are 0 or 1, and this is the
# same as counting votes. With larger leaves the two can differ, and `jury.majority_vote` counts
# votes, as the lecture does.
#
# ## A test set for free
#
# A forest's error on its own training data is far too hopeful, since most of its trees have
# memorised each row. But about 37% of the trees never saw row $i$, and to them it is a new case.
# Let $O_i$ be that set of trees, and $|O_i|$ their number. The **out-of-bag (OOB) prediction**
# uses only them:
#
# $$
# \hat y_i^{\,\text{OOB}} = \frac{1}{|O_i|} \sum_{b \in O_i} T_b(x_i) .
# $$
#
# Among our three stumps, only the third missed row 4. It predicts 9 there, and the true value is
# 8, so that row's squared error is 1. The mean over all rows is the **out-of-bag error**. Here it
# is for the sine forest, from the trees that we grew ourselves.

# %%
# Both tables have a row for each tree, and a column for each training case.
predictions = np.array([tree.predict(X) for tree in trees])
unseen = np.array([~np.isin(np.arange(len(y)), rows) for rows in forest.estimators_samples_])
out_of_bag = (predictions * unseen).sum(axis=0) / unseen.sum(axis=0)
assert np.allclose(out_of_bag, forest.oob_prediction_)

new = lk.datasets.sine(n=20_000, random_state=1).to_numpy()
print(f"Training error:   {np.mean((y - forest.predict(X)) ** 2):.2f}")
print(f"Out-of-bag error: {np.mean((y - out_of_bag) ** 2):.2f}")
print(f"On new cases:     {np.mean((new[:, 1] - forest.predict(new[:, :1])) ** 2):.2f}")

# %% [markdown]
# The training error is several times too small. The out-of-bag error is close to the error on
# 20,000 new cases, and it needed no extra trees. (Both are larger than the errors earlier in the
# chapter, because we now compare with noisy responses, not with $\sin x$ itself.) The library's
# `oob_score_` reports it as the $R^2$ of chapter 8 for regression, and as the share of right
# answers for classes.
#
# ### When it misleads
#
# "Out of bag" means that the tree never saw that *row*. It may have seen a near twin. The concrete
# data tests the same mix at several ages, so a row left out usually has relatives left in. If we
# want to predict the strength of a *new mix*, we must hold out whole mixes.

# %%
concrete = lk.datasets.concrete()
recipe, strength = concrete.drop(columns="Strength"), concrete["Strength"]
mix = recipe.groupby(list(recipe.columns.drop("Age"))).ngroup()
print(f"{len(mix)} rows, {mix.nunique()} mixes")

model = lk.ForestRegressor(random_state=0).fit(recipe, strength)
print(f"R², out of bag:       {model.oob_score_:.2f}")
for name, folds in [
    ("random folds", KFold(10, shuffle=True, random_state=0).split(recipe)),
    ("folds by mix", GroupKFold(10, shuffle=True, random_state=0).split(recipe, groups=mix)),
]:
    predicted = cross_val_predict(model, recipe, strength, cv=folds)
    print(f"R², {name}:     {1 - np.mean((strength - predicted) ** 2) / np.var(strength):.2f}")

# %% [markdown]
# The out-of-bag score agrees with ordinary cross-validation, and both flatter the forest. Whenever
# rows come in families, such as visits by one patient or days in one week, use folds that keep
# each family together.
#
# ## How many trees?
#
# More leaves make a tree overfit. Do more trees make a forest overfit? `oob_curve` gives the
# out-of-bag error of the first tree, the first two, and so on. We draw it for five forests on the
# glass, which differ only in their random draws.

# %%
curves = [
    100 * lk.ForestClassifier(500, random_state=seed).fit(chemistry, kind).oob_curve()
    for seed in range(5)
]
pruned = lk.cv_prune(lk.TreeClassifier(), chemistry, kind, repeats=10, random_state=0).table
# cv_error is relative to the root's count of errors, which is the first risk in the table.
one_tree = 100 * pruned["cv_error"].min() * pruned["risk"].iloc[0] / len(glass)

for curve in curves:
    plt.semilogx(curve, color=BLUE, lw=1, alpha=0.7)
plt.plot([], [], color=BLUE, lw=1, label="Five forests, out of bag")
plt.axhline(one_tree, color=ORANGE, ls="--", label="Best pruned tree, cross-validated")
plt.xticks([1, 10, 100, 500], ["1", "10", "100", "500"])
plt.gca().set(xlabel="Number of trees, B (log scale)", ylabel="Misclassified (%)", ylim=(0, None))
plt.legend(loc="lower left")
lk.show("The forests' error falls, passes below the pruned tree's, and levels off near 100 trees.")
print(f"Pruned tree: {one_tree:.0f}%. Forests of 500: {np.mean(curves, axis=0)[-1]:.0f}%.")

# %% [markdown]
# The error falls and then levels off, well below that of the best single tree. It does not turn
# up again, because a new tree adds no flexibility: it is one more term in an average that is
# settling down. So $B$ needs no tuning. Use enough trees for the curve to be flat; a few hundred
# is usually plenty, and more cost only time. (The left end of the curve is rough and too gloomy,
# since each row is predicted by only about a third of the few trees grown so far.)
#
# The explorer lets you watch the average settle on the sine data.
#
# - **Slide from 1 tree to 10.** Most of the gain comes this early.
# - **Go on from 100 to 500.** The forest barely moves, and its error stays above zero.
# - **Change the smallest leaf.** This moves the level at which the error settles, which no number
#   of trees can do. Leaves of 40 are too coarse to reach the peaks, however many you average.

# %% tags=["nbval-ignore-output"]
lk.explorers.forest_size()

# %% [markdown]
# ## The same forest elsewhere
#
# | Setting | R's `randomForest` | lecturekit and scikit-learn |
# |---|---|---|
# | Trees, $B$ | `ntree` | `n_estimators` |
# | Rows drawn, $m$ | `sampsize` | `max_samples` |
# | Predictors drawn, $p'$ | `mtry` | `max_features` |
# | Where growth stops | `nodesize` | `min_samples_split`, `min_samples_leaf` |
# | Out-of-bag score | Printed with the fit | `oob_score_` |
#
# In scikit-learn the classes are `RandomForestRegressor` and `RandomForestClassifier`, and you
# ask for the score with `oob_score=True`. Its regressor uses all $p$ predictors by default, so it
# is bagging until you set `max_features`.
#
# ## What to remember
#
# - A bootstrap sample draws rows with replacement, and leaves out about 37% of them.
# - Bagging averages trees grown on bootstrap samples. Its squared error is the typical tree's,
#   less their disagreement. For classes, the trees vote.
# - A random forest also draws $p'$ predictors at each split, to make the trees differ more.
# - The out-of-bag error tests each row on the trees that missed it. Like any random split, it is
#   too hopeful when rows have close relatives.
# - More trees do not overfit. But a forest is slower than a tree, and too large to read.
#
# ## Exercises
#
# Try [the exercises for this chapter](../exercises/ex09-bagging-and-forests.ipynb). Then
# [chapter 10](10-why-forests-work.ipynb) explains why the error levels off, and how to lower it.
