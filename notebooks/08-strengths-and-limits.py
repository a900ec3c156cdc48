# %% [markdown]
# # 8. Strengths and limits
#
# When is a tree the right tool, and when will it let you down? The first lecture ends with eight
# things in favour of trees and two against. We shall test each with an experiment. Most hold up,
# one is only half true, and the last is the reason that forests were invented.
#
# By the end you will be able to:
#
# - find the best split on a column of categories, by hand;
# - send a case with a missing value through a tree, by hand;
# - say what trees do well and badly, and name the experiment that shows it.
#
# We start with the two skills, since real tables are full of words and gaps.

# %%
import time
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression

import lecturekit as lk
from lecturekit.plots.style import BLUE, GREY, INK, ORANGE, PALE, WIDTH

lk.plots.use_style()

# %% [markdown]
# ## Splitting on categories
#
# A **categorical predictor** takes one of a few unordered values, called its **levels**. Here are
# eight made-up deliveries by four couriers.
#
# | Courier | Minutes | Mean |
# |---|---|---|
# | A | 20, 22 | 21 |
# | B | 34, 38 | 36 |
# | C | 24, 26 | 25 |
# | D | 30, 34 | 32 |
#
# "Is the courier less than C?" means nothing. The question to ask is "Is the courier in this
# set?", so a split is a way to deal the levels into two groups. Its gain is still the SSE that it
# removes. If the left child has $N_L$ cases with mean $c_L$, and the right has $N_R$ with mean
# $c_R$, then by the formula of [chapter 2](02-growing-a-tree.ipynb) that gain is
#
# $$
# \Delta = \frac{N_L N_R}{N_L + N_R}\,(c_L - c_R)^2 .
# $$
#
# Put A and C on the left, with mean 23, and B and D on the right, with mean 34. Then
# $\Delta = \frac{4 \times 4}{8} \times 11^2 = 242$. The long way gives the same: the SSE falls
# from 294 to $20 + 32$. Is there a better split? We can try them all.
# Swapping left and right changes nothing, so keep A on the left.

# %%
courier = np.array(list("AABBCCDD"))
minutes = np.array([20, 22, 34, 38, 24, 26, 30, 34])

gains = {}
for size in range(3):
    for others in combinations("BCD", size):
        goes_left = np.isin(courier, ["A", *others])
        left, right = minutes[goes_left], minutes[~goes_left]
        gain = len(left) * len(right) / len(minutes) * (left.mean() - right.mean()) ** 2
        gains["A" + "".join(others)] = gain
        print(f"left: {' '.join(['A', *others]):6} gain: {gain:5.1f}")

# %% [markdown]
# There are seven splits, and ours is the best. With $q$ levels, each of the $q - 1$ after the
# first can go left or right, but they cannot all go left. That makes $2^{q-1} - 1$ splits, far
# too many to try for a column of fifty countries. Luckily there is a short cut.
#
# Suppose that the two children predict $c_L < c_R$. If a level's mean is nearer to the other
# child's prediction than to its own child's, moving the level across lowers the SSE. The best
# split leaves no such move, so it has all the low means on one side and all the high means on the
# other. **Sort the levels by their mean response, and try only the $q - 1$ cuts in that order.**
# Here the order is A, C, D, B, and the three cuts gain 150, 242 and 150. The library does just
# this, here in a **stump**: a tree with one split.

# %%
stump = lk.TreeRegressor(min_samples_leaf=1, max_depth=1)
stump.fit(pd.DataFrame({"courier": courier}), minutes)
assert np.isclose(stump.node().gain, max(gains.values()))
print(stump)

# %% [markdown]
# The short cut also works for two classes: sort the levels by their share of one class. With three
# or more classes no single order is sure to work, so the library tries every subset, and turns to
# an approximate search when there are too many.
#
# ## Standing in for a missing value
#
# Here are eight made-up flats. The best split for predicting rent is `area < 61`, which sends
# the first four left, to a mean of 675, and the others right, to a mean of 1300.

# %%
flats = pd.DataFrame(
    {
        "area": [30, 38, 45, 52, 70, 78, 90, 105],
        "rooms": [1, 1, 2, 3, 3, 3, 4, 5],
        "floor": [6, 4, 5, 1, 2, 5, 1, 3],
    }
)
rent = [600, 650, 700, 750, 1200, 1250, 1300, 1450]
flats.assign(rent=rent)

# %% [markdown]
# A new advertisement gives four rooms on the fifth floor, but no area. Which way should it go?
# You would probably guess that a flat with four rooms is large, and a tree can guess so too. A
# **surrogate split** is a split on another column that imitates the chosen one. Its **agreement**
# is the share of cases that the two send the same way. The response plays no part in it.
#
# - `rooms < 2.5` sends the first three flats left and the rest right. Only the fourth goes the
#   wrong way, so it agrees on 7 of 8.
# - The small flats here tend to be high up, so the rule for `floor` runs backwards: go left if
#   `floor ≥ 3.5`. It agrees on 6 of 8.
# - Sending everyone to the larger side, with no question asked, agrees on 4 of 8. A surrogate has
#   to beat that to be kept.
#
# To find them, try every threshold in both directions.

# %%
goes_left = flats["area"] < 61
for column in ["rooms", "floor"]:
    values = np.unique(flats[column])
    agreement = {}
    for s in (values[:-1] + values[1:]) / 2:
        agreement[f"{column} < {s}"] = np.mean((flats[column] < s) == goes_left)
        agreement[f"{column} ≥ {s}"] = np.mean((flats[column] >= s) == goes_left)
    best = max(agreement, key=agreement.get)
    print(f"go left if {best}: agreement {agreement[best]:.3f}")

# %% [markdown]
# Every node keeps such a list, best first. A case with a gap follows the first surrogate that it
# can answer, and if it can answer none, it goes with the larger side. The library finds the same
# two surrogates, and uses the first for our advertisement.

# %%
stump = lk.TreeRegressor(min_samples_leaf=1, max_depth=1).fit(flats, rent)
print(stump.surrogates(), end="\n\n")
print(stump.explain({"area": np.nan, "rooms": 4, "floor": 5}))

# %% [markdown]
# Gaps in the training data are handled in the same spirit. Each column's gain is computed on the
# cases that have a value in it, and once a split is chosen, surrogates carry the others down.
#
# | Task | R's `rpart` | lecturekit |
# |---|---|---|
# | Split on categories | A `factor` column | A text or `category` column |
# | Keep five surrogates | `maxsurrogate = 5` | `max_surrogates=5` |
# | Keep none | `maxsurrogate = 0, usesurrogate = 0` | `max_surrogates=0` |
#
# The first lecture keeps none for the concrete data, which has no gaps. scikit-learn's trees have
# no surrogates: each split sends all its gaps one way. Nor do they take words, so you must code a
# category as numbers first.
#
# ## Eight strengths
#
# ### Strength 1: almost as flexible as a network
#
# A flexible model can learn a shape that nobody told it about. We simulate 1,000 noisy cases from
# each of three truths: a wave along $x_1$, a plane with one corner raised by a step, and the
# saddle $2 x_1 x_2$. Then we score three models at new points by $R^2$, which is one minus the
# mean squared error divided by the truth's variance. It is 1 for a perfect model, and 0 for one
# that always predicts the mean. A regression model's `score` method computes it. The neural
# network is the subject of [chapter 11](11-neurons-and-layers.ipynb); for now it is just a strong
# rival.

# %%
truths = {
    "wave": lambda X: np.sin(3 * X[:, 0]),
    "corner": lambda X: 2.0 * ((X[:, 0] > 0) & (X[:, 1] > 0)),
    "saddle": lambda X: 2 * X[:, 0] * X[:, 1],
}
rng = np.random.default_rng(0)
X, X_new = rng.uniform(-1, 1, (1000, 2)), rng.uniform(-1, 1, (5000, 2))

r2 = pd.DataFrame(index=list(truths), columns=["linear", "tree", "network"], dtype=float)
for name, f in truths.items():
    y = f(X) + rng.normal(0, 0.3, len(X))
    linear = LinearRegression().fit(X, y)
    tree = lk.cv_prune(lk.TreeRegressor(), X, y, random_state=0).best("min")
    network = lk.MLPRegressor(random_state=0).fit(X, y)
    r2.loc[name] = [model.score(X_new, f(X_new)) for model in (linear, tree, network)]

assert r2["tree"].min() > 0.85 and r2["network"].min() > 0.95 and r2["linear"].max() < 0.75
assert r2.loc["saddle", "network"] > r2.loc["saddle", "tree"] + 0.04
ax = r2.plot.bar(rot=0, color=[GREY, BLUE, ORANGE], figsize=(6.4, 3))
ax.set(xlabel="Truth (simulated)", ylabel="$R^2$ against the truth", ylim=(0, 1.05))
ax.text(2 - 1 / 6, 0.02, f"{r2.loc['saddle', 'linear']:z.1f}", ha="center")  # too low for a bar
ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
lk.show(
    "Tree and network score highly on all three shapes. The linear model scores 0 on the saddle."
)

# %% [markdown]
# The tree captures over 85% of every shape, while the linear model misses the saddle entirely.
# "Almost" is the right word, though: on the smooth saddle the network is clearly ahead.
#
# ### Strength 2: a small tree can be read
#
# These are 344 penguins of three species, with their island, their sex and four measurements. We
# pass the table just as it is, words and gaps included, and allow four leaves.

# %%
penguins = lk.datasets.penguins()
birds, species = penguins.drop(columns="species"), penguins["species"]
key = lk.TreeClassifier(max_leaf_nodes=4).fit(birds, species)
key

# %% [markdown]
# Anyone could use that, with no computer: two questions name the species. Notice the split on
# `island`, a category. But the lecture is careful to say that only *simple* trees are easy to
# read. Compare the tree that we get for concrete if we let it grow.

# %%
concrete = lk.datasets.concrete()
recipe, strength = concrete.drop(columns="Strength"), concrete["Strength"]
large = lk.TreeRegressor().fit(recipe, strength)
print(f"{large.n_leaves_} leaves, and up to {large.depth_} questions for one prediction")

# %% [markdown]
# You can still trace any one prediction, but nobody can hold that whole tree in their head.
#
# ### Strength 3: importance comes free
#
# Every split records its gain. Add up the gains for each predictor, and you have its
# **importance**, with no further fitting. This works even for a tree too large to read.

# %%
by_hand = pd.Series(0.0, index=recipe.columns)
for _, node in large.walk():
    if not node.is_leaf:
        by_hand[node.split.predictor] += node.gain
by_hand = by_hand.sort_values(ascending=False)

assert np.allclose(by_hand, large.importance()[by_hand.index])
print(", ".join(f"{name} {share:.0%}" for name, share in (by_hand / by_hand.sum()).items()))

# %% [markdown]
# Cement and age account for most of what the tree explains. Remember that this describes the
# tree. It does not prove that changing a predictor would change the response.
#
# ### Strength 4: irrelevant predictors are (mostly) left out
#
# A predictor that never wins a split has no effect at all. Does a useless one never win? We add
# three columns of pure chance to the CPU data of [chapter 5](05-case-study-cpus.ipynb): a coin
# toss, a lottery number between 0 and 1, and a category with 30 levels. We do it 50 times, and
# count how many of the 50 trees use each column, before and after pruning by the 1-SE rule.

# %%
cpus = lk.datasets.cpus()
specs, speed = cpus.loc[:, "syct":"chmax"], np.log10(cpus["perf"])
junk, n = ["coin", "lottery", "category"], len(cpus)

full, pruned = [], []
for seed in range(50):
    rng = np.random.default_rng(seed)
    padded = specs.assign(coin=rng.integers(2, size=n), lottery=rng.random(n))
    padded["category"] = pd.Categorical(rng.integers(30, size=n))
    cv = lk.cv_prune(lk.TreeRegressor(), padded, speed, random_state=seed)
    full.append(cv.tree.importance())
    pruned.append(cv.best("1se").importance())

full, pruned = pd.DataFrame(full), pd.DataFrame(pruned)
assert list(full.mean().nlargest(3).index) == ["cach", "mmax", "category"]
pd.DataFrame({"full trees": (full > 0).sum(), "pruned trees": (pruned > 0).sum()}).loc[junk]

# %% [markdown]
# The full trees often split on junk, and every one of them uses the category. Pruning clears out
# the coin and the lottery number, but the category sometimes survives it.
#
# > **Beside the lecture.** The slide says that a tree automatically discards irrelevant
# > predictors. That is nearly true of a *pruned* tree, but not of a full one. And the junk columns
# > are not treated alike. A coin offers one split, a lottery number offers hundreds, and 30 levels
# > offer millions. The more splits a column offers, the better its best one looks by luck. On
# > average the full trees rank the meaningless category third in importance, above four real
# > predictors. [Chapter 10](10-why-forests-work.ipynb) has a fairer measure.
#
# ### Strength 5: only the order of a predictor matters
#
# A split asks which cases lie below a threshold. A **monotonic transformation**, such as a
# logarithm, keeps the cases in order, so it leaves the same splits on offer with the same gains.
# For the same reason, it does not matter how far out an extreme value lies. We try both on the
# CPUs, and then, for contrast, spoil one *response*. Each time we print the largest change in any
# fitted value, on the $\log_{10}$ scale of speed, where 0.3 is a factor of two.


# %%
def largest_change(model, X, y):
    before = model.fit(specs, speed).predict(specs)
    return np.abs(model.fit(X, y).predict(X) - before).max()


slipped, misrecorded = specs.copy(), speed.copy()
slipped.loc[specs["mmax"].idxmax(), "mmax"] *= 1000  # bytes, entered as kilobytes
misrecorded[speed.idxmax()] += 3  # a speed 1,000 times too large
changes = {
    "log of every predictor": (np.log(1 + specs), speed),  # 1 +, as some values are 0
    "outlier in a predictor": (slipped, speed),
    "outlier in the response": (specs, misrecorded),
}
for name, (X, y) in changes.items():
    by_tree = largest_change(lk.TreeRegressor(), X, y)
    by_linear = largest_change(LinearRegression(), X, y)
    print(f"{name:24} tree: {by_tree:.2f}   linear: {by_linear:.2f}")

# %% [markdown]
# The first two leave the tree's fitted values exactly as they were, so you never need to scale or
# transform a predictor for a tree. (A threshold is a midpoint, so a *new* case that falls between
# two training values can change sides.) The protection does not extend to the response: a leaf
# predicts a mean, and one wild value drags a mean with it.
#
# ### Strength 6: quick to fit
#
# Sort each column once. After that, one pass with running sums scores every threshold in a node.
# The nodes at one depth share out the $n$ cases, so a tree of depth $d$ costs about $n p d$ steps.
# Depth usually grows only slowly with $n$, so the time grows only a little faster than the data
# does. Run this to see how your own machine does.

# %% tags=["nbval-ignore-output", "timing"]
for n in (1_000, 10_000, 100_000):
    X = rng.random((n, 10))
    start = time.process_time()
    tree = lk.TreeRegressor().fit(X, X.sum(axis=1))
    print(f"{n:>7,} cases: depth {tree.depth_}, {time.process_time() - start:.3f} s")

# %% [markdown]
# ### Strength 7: many classes are no harder than two
#
# A leaf holds a proportion for each class, and the Gini index sums over however many there are.
# Nothing in the method has to change. The penguin tree has three classes; here it is grown on
# a random half of the birds, and tested on the rest.

# %%
train = np.random.default_rng(0).random(len(birds)) < 0.5
half = lk.TreeClassifier(max_leaf_nodes=4).fit(birds[train], species[train])
print(pd.crosstab(species[~train], half.predict(birds[~train]), colnames=["predicted"]))

# %% [markdown]
# Most of the birds lie on the diagonal, where the prediction is right. A *rare* class is still
# hard to find, as the glass of [chapter 7](07-case-study-glass.ipynb) showed.
#
# ### Strength 8: missing values need no repair
#
# How much do surrogates help? We grow a tree on half the penguins, rub out a share of the other
# half's values at random, and predict their species. For comparison, a tree with no surrogates
# sends every gap to the larger side. We average over 20 such trials.

# %%
trials = []
for seed in range(20):
    rng = np.random.default_rng(seed)
    train = rng.random(len(birds)) < 0.5
    chance = rng.random(birds[~train].shape)
    for label, kept in [("By surrogates", 5), ("By larger side", 0)]:
        tree = lk.TreeClassifier(max_surrogates=kept).fit(birds[train], species[train])
        for percent in (0, 10, 30, 50):
            damaged = birds[~train].mask(chance < percent / 100)
            trials.append((label, percent, 100 * (1 - tree.score(damaged, species[~train]))))

trials = pd.DataFrame(trials, columns=["Gaps handled", "percent", "error"])
errors = trials.pivot_table("error", index="percent", columns="Gaps handled")
ax = errors.plot(style=["s--", "o-"], color=[ORANGE, BLUE], figsize=(6.4, 3.2), ylim=(0, None))
ax.set(xlabel="Values rubbed out (%)", ylabel="Penguins misclassified (%)")
lk.show("Errors rise as values go missing, but about half as fast with surrogates as without.")
for label, error in errors.loc[30].items():
    print(f"{label}, with 30% rubbed out: {error:.0f}% misclassified")

# %% [markdown]
# With 30% of the values gone, surrogates cut the error from 22% to 12%. They can do so because a
# bird with long flippers also tends to be heavy and to have a shallow bill. They work only when
# the predictors are related like this. And they assume that the gap itself tells you nothing. If
# it does, as when a test is run only on the sickest patients, add a column that records it.
#
# ## Two limits
#
# ### Limit 1: a tree cannot draw a slope
#
# The simplest relationship of all is the one that a tree finds hardest. We simulate 60 cases from
# a straight line, and ask for predictions a little beyond them too.

# %%
rng = np.random.default_rng(0)
x = rng.uniform(0, 10, (60, 1))
y = x[:, 0] + rng.normal(0, 1, 60)
grid = np.linspace(0, 14, 500)[:, None]
stairs = lk.cv_prune(lk.TreeRegressor(), x, y, random_state=0).best("min")

plt.axvspan(x.max(), 14, color=PALE, alpha=0.5, label="No training data")
plt.scatter(x, y, color=GREY, s=14)
plt.plot(grid, LinearRegression().fit(x, y).predict(grid), "--", color=INK, label="Linear")
plt.plot(grid, stairs.predict(grid), color=BLUE, label="Tree")
plt.gca().set(xlabel="x (simulated)", ylabel="y", xlim=(0, 14))
plt.legend(loc="upper left")
lk.show("The tree follows the line as a staircase, and stays flat beyond the last training case.")

# %% [markdown]
# The tree is not smooth: two nearly identical cases on either side of a threshold get quite
# different predictions. Nor can it **extrapolate**, that is, carry a trend beyond the data, since
# it never predicts more than its highest leaf.
#
# It gets worse when several predictors each add a little. A linear model learns each slope once,
# from all the data. A tree has to learn the slope of $x_2$ all over again in every branch of
# $x_1$, from fewer cases each time. Here the truth is $x_1 + \dots + x_p$, with no noise at all.

# %%
for p in (1, 2, 5, 10):
    X, X_new = rng.random((1000, p)), rng.random((5000, p))
    y, y_new = X.sum(axis=1), X_new.sum(axis=1)
    tree = lk.TreeRegressor().fit(X, y).score(X_new, y_new)
    linear = LinearRegression().fit(X, y).score(X_new, y_new)
    print(f"p = {p:2}   R² of tree: {tree:.2f}   linear: {linear:.2f}")

# %% [markdown]
# With ten predictors the tree misses more than half of a pattern that a linear model gets exactly.
# Much real data is smooth and roughly additive like this, which is why the lecture says that a
# tree usually predicts less well than a network. [Chapter 15](15-which-model.ipynb) tests that.
#
# ### Limit 2: a tree is unstable
#
# Each split is a contest that the winner takes outright, however narrow its lead. Change a few
# cases and another split may win. Its children then hold different cases, so everything below it
# can change too. We say that trees have high **variance**: another sample from the same source
# would give a noticeably different model.
#
# We predict New York's ozone, in parts per billion (ppb), from wind and temperature on 116 days.
# Then we drop just six days, 5% of the data, and fit again, 100 times over. For each refit we
# note the largest change in the prediction for any day.

# %%
air = lk.datasets.airquality()
weather, ozone = air[["Temp", "Wind"]], air["Ozone"]
models = {"Tree of six leaves": lk.TreeRegressor(max_leaf_nodes=6), "Linear": LinearRegression()}

moves = {name: [] for name in models}
for name, model in models.items():
    before = model.fit(weather, ozone).predict(weather)
    for seed in range(1, 101):
        kept = np.random.default_rng(seed).permutation(len(air))[6:]
        after = model.fit(weather.iloc[kept], ozone.iloc[kept]).predict(weather)
        moves[name].append(np.abs(after - before).max())
    print(f"{name}: the median of the largest changes is {np.median(moves[name]):.0f} ppb")
print(f"Mean ozone: {ozone.mean():.0f} ppb")

plt.figure(figsize=(WIDTH * 0.9, 3))
plt.hist(moves.values(), bins=np.arange(0, 80, 5), color=[BLUE, ORANGE], label=list(moves))
plt.gca().set(xlabel="Largest change in a prediction (ppb)", ylabel="Refits, of 100")
plt.legend()
lk.show("The linear model never moves far. The tree often moves by 35 ppb or more.")

# %% [markdown]
# The linear model hardly notices. The tree either stays put or jumps, and a typical jump is
# nearly as large as the mean ozone level itself. This should make you wary of reading too much
# into a tree's lower branches, however convincing their story.
#
# The explorer shows where the jumps happen. The left panel is the tree for all the days, and the
# right is the tree without the six crossed days.
#
# - **Step through the draws** with six leaves. Some change nothing that you can see, and others
#   redraw a whole corner. Watch the calm days at the bottom, where the data are thin.
# - **Try two leaves, then twelve.** One split on many days is steady. The trouble starts lower
#   down, where a few days decide each split.

# %% tags=["nbval-ignore-output"]
lk.explorers.perturb_rows()

# %% [markdown]
# Notice that the refitted trees go wrong in *different* ways. That suggests a cure: grow many of
# them, and take the average.
#
# ## What to remember
#
# - A split on categories deals the levels into two groups. For regression or two classes, sort the
#   levels by mean response, and cut that list.
# - A surrogate imitates a split with another column, for cases that lack the split's own value.
# - Trees are flexible and quick, need no scaling, and take words, gaps and many classes as they
#   come. Small ones can be read.
# - Pruning removes most irrelevant predictors. Importance flatters columns with many values.
# - Trees are poor at slopes and sums, cannot extrapolate, and change a lot when the data change a
#   little.
#
# ## Exercises
#
# Try [the exercises for this chapter](../exercises/ex08-strengths-and-limits.ipynb). Then
# [chapter 9](09-bagging-and-forests.ipynb) turns a tree's instability to good use.
