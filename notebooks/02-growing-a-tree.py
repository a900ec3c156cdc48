# %% [markdown]
# # 2. Growing a tree
#
# In [chapter 1](01-regression-trees.ipynb), a tree looked at 700 students and decided that the
# thing to ask first was whether `HSRank` is below 81.5. Why that predictor? Why that number? And
# how does it know when to stop asking?
#
# The method is simple enough to carry out with a pencil: try every question, keep the one that
# helps most, and repeat. By the end of this chapter you will be able to
#
# - score a split by its gain, and find the best split of a node by hand;
# - write the whole growing algorithm in a few lines of NumPy;
# - set the rules that stop a tree from growing, in Python or in R;
# - recognise a tree with too few leaves, and one with too many.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import lecturekit as lk
from lecturekit.plots.style import GREY, INK, ORANGE, WIDTH

lk.plots.use_style()

# %% [markdown]
# ## Scoring a tree
#
# Start with six cases and one predictor.
#
# | $x$ | 1 | 2 | 3 | 4 | 5 | 6 |
# |---|:-:|:-:|:-:|:-:|:-:|:-:|
# | $y$ | 1 | 3 | 2 | 8 | 10 | 12 |
#
# The smallest possible tree is a single leaf. It predicts the mean, 6, for everyone, and its sum of
# squared errors (SSE) is $25 + 9 + 16 + 4 + 16 + 36 = 106$. That is the score to beat.
#
# A larger tree predicts the mean $\hat c_m$ in each of its $M$ regions. So its SSE can be added up
# one region at a time:
#
# $$
# \text{SSE} = \sum_{m=1}^{M} \; \sum_{x_i \in R_m} (y_i - \hat c_m)^2.
# $$
#
# The inner sum is the SSE of one node. Divided by the node's number of cases, $N_m$, it is called
# the node's **impurity**:
#
# $$
# Q_m = \frac{1}{N_m} \sum_{x_i \in R_m} (y_i - \hat c_m)^2.
# $$
#
# This is just the variance of the responses in the node (dividing by $N_m$, not $N_m - 1$). A
# *pure* node, in which they are all equal, has $Q_m = 0$. In these terms the tree's SSE is
# $\sum_m N_m Q_m$.


# %%
def sse(y):
    """The SSE of one node: N times Q."""
    return np.sum((y - y.mean()) ** 2)


x = np.array([1, 2, 3, 4, 5, 6])
y = np.array([1, 3, 2, 8, 10, 12])
print(f"N = {len(y)}, SSE = {sse(y):.0f}, Q = {sse(y) / len(y):.2f}")

# %% [markdown]
# ## The best split
#
# A split at the threshold $s$ sends the cases with $x < s$ to the left child and the others to the
# right. Try $s = 3.5$. The left child holds 1, 3 and 2, with mean 2 and SSE 2. The right child
# holds 8, 10 and 12, with mean 10 and SSE 8. The total has fallen from 106 to 10.
#
# The fall in SSE is the split's **gain**, written $\Delta$. Here it is 96.
#
# $$
# \Delta = \text{SSE}_\text{node} - \text{SSE}_\text{left} - \text{SSE}_\text{right}.
# $$
#
# Could another threshold do better? There are infinitely many, but 3.1, 3.5 and 3.9 all divide our
# cases in the same way. All that matters is which *gap* between neighbouring values the threshold
# falls in, so we try the midpoint of each gap. Six different values leave five candidates.


# %%
def gains(x, y):
    """The gain at each candidate threshold."""
    values = np.unique(x)  # sorted, without repeats
    midpoints = (values[:-1] + values[1:]) / 2
    return {s: sse(y) - sse(y[x < s]) - sse(y[x >= s]) for s in midpoints}


for s, gain in gains(x, y).items():
    print(f"x < {s}: gain {gain:.1f}")

# %% [markdown]
# Our first try was the best. The library's `split_gains` lists the same candidates, with each
# child's size (`n_left`, `n_right`) and its SSE (`left`, `right`).

# %%
working = lk.split_gains(x, y)
assert np.allclose(working["gain"], list(gains(x, y).values()))
working.round(1)

# %% [markdown]
# The first lecture sends $x \le s$ to the left where we send $x < s$. None of the node's cases sits
# on a midpoint, so both grow the same tree.
#
# > **Beside the lecture.** The second lecture's slide defines $Q_m$ as a mean, as we do, but the
# > talk also calls it a sum. It matters, because sums can be added across nodes and means cannot.
# > Adding the children's $Q_m$ would let a child with one case count as much as a child with a
# > thousand. Always weight by size, and add $N_m Q_m$.
#
# To see the difference, take ten cases at $x = 1, \dots, 10$, with responses 0, 2, 0, 2, 0 and then
# 4, 2, 4, 2, 6. There is a step up in the middle, and adding $N_m Q_m$ finds it. Adding the $Q_m$
# alone cuts off the last case instead, because a child with one case has $Q_m = 0$.

# %%
jump = lk.split_gains(np.arange(1, 11), [0, 2, 0, 2, 0, 4, 2, 4, 2, 6]).set_index("threshold")
sums = jump["left"] + jump["right"]  # N·Q of one child plus N·Q of the other
means = jump["left"] / jump["n_left"] + jump["right"] / jump["n_right"]  # Q plus Q
for name, score in [("Adding N·Q", sums), ("Adding Q", means)]:
    s = score.idxmin()  # the threshold with the lowest score
    print(f"{name} splits at {s}, and leaves an SSE of {sums[s]:.1f}")
assert sums[means.idxmin()] > sums.min()

# %% [markdown]
# ### What makes a gain large?
#
# In chapter 1 we found what it costs to predict some other constant in place of a group's own mean:
# the SSE rises by the group's size times the squared difference between the two. Before the split,
# both children had to make do with their parent's mean $\bar y$. The gain is what that was costing
# them:
#
# $$
# \Delta = N_L (\bar y_L - \bar y)^2 + N_R (\bar y_R - \bar y)^2,
# $$
#
# where $L$ and $R$ stand for left and right. The parent's mean is
# $(N_L \bar y_L + N_R \bar y_R)/N$, with $N = N_L + N_R$. Substituting it gives
# $\bar y_L - \bar y = (N_R / N)(\bar y_L - \bar y_R)$, and likewise on the right. The two terms
# then combine into a short formula, which we check against all five gains:
#
# $$
# \Delta = \frac{N_L N_R}{N} \, (\bar y_L - \bar y_R)^2.
# $$

# %%
for s, gain in gains(x, y).items():
    left, right = y[x < s], y[x >= s]
    short = len(left) * len(right) / len(y) * (left.mean() - right.mean()) ** 2
    print(f"x < {s}: the short formula gives {short:.1f}")
    assert np.isclose(short, gain)

# %% [markdown]
# For our best split this is $\frac{3 \times 3}{6}(2 - 10)^2 = 96$. The formula tells us three
# things. A good split has children whose means are far apart. It also has plenty of cases on both
# sides, since $N_L N_R$ is largest for an even division. And a gain is never negative, so **no
# split can make the training error worse**, even a split on pure noise.
#
# ### Explore: slide the threshold
#
# The first lecture grows a tree that predicts a person's steroid level from their age. Our 27
# people are simulated. We designed their curve to resemble the lecture's: a climb with
# spurts at ages 9, 10, 13 and 14, and then a plateau.
#
# The orange lines are the residuals. Slide the threshold to make them as short as you can, and
# watch the gain, which is the green line on the right. Notice how little you gain at either end,
# where one child is tiny.

# %% tags=["nbval-ignore-output"]
lk.explorers.split_search()

# %% [markdown]
# ## One split after another
#
# After the first split we have two leaves, and each is a smaller copy of the problem that we have
# just solved. So the whole algorithm is:
#
# 1. Start with all the cases in one leaf.
# 2. Find the best split of each leaf, using only that leaf's cases.
# 3. Of those splits, make the one with the largest gain.
# 4. Go back to step 2, until it is time to stop.
#
# In the code, a leaf is an array of the row numbers of its cases.


# %%
def grow(x, y, n_leaves):
    """The threshold and the gain of each split, in the order in which they are made."""
    leaves = [np.arange(len(y))]  # step 1: one leaf, with every row
    splits = {}
    while len(leaves) < n_leaves:
        options = []  # step 2: every split of every leaf
        for m, rows in enumerate(leaves):
            for s, gain in gains(x[rows], y[rows]).items():
                options.append((gain, s, m))
        gain, s, m = max(options)  # step 3: tuples are compared by their first item
        rows = leaves.pop(m)  # leaf m gives way to its two children
        leaves += [rows[x[rows] < s], rows[x[rows] >= s]]
        splits[s] = gain
    return splits


steroid = lk.datasets.steroid()
age, level = steroid["age"].to_numpy(), steroid["level"].to_numpy()
splits = grow(age, level, n_leaves=5)
for s, gain in splits.items():
    print(f"Split at age {s:.0f}: gain {gain:.1f}")
assert list(splits) == [13, 10, 14, 9]

# %% [markdown]
# The tree finds our four spurts, and takes them in the lecture's order: 13, 10, 14 and 9. The
# library does the same when we give it `max_leaf_nodes`. (It normally insists on five cases in a
# leaf, so we relax that with `min_samples_leaf=1`.)

# %%
fig, axes = plt.subplots(2, 2, figsize=(WIDTH, 5), sharex=True, sharey=True)
remaining = sse(level)
for ax, M, s in zip(axes.flat, [2, 3, 4, 5], splits, strict=True):
    tree = lk.TreeRegressor(max_leaf_nodes=M, min_samples_leaf=1).fit(steroid[["age"]], level)
    lk.plots.plot_steps(tree, age, level, ax=ax)
    ax.axvline(s, color=ORANGE, linestyle="--", linewidth=1.5, zorder=0)
    error = np.sum((level - tree.predict(steroid)) ** 2)
    ax.set(title=f"Split at {s:.0f}: SSE {error:.0f}", xlabel="Age (years)", ylabel="Steroid level")
    ax.label_outer()
    remaining -= splits[s]
    assert np.isclose(error, remaining)  # the library's SSE falls by our gains
lk.show("Four panels add splits at ages 13, 10, 14 and 9. The steps close in on the climb.")

# %% [markdown]
# Each new split, marked in orange, changes one step and leaves the others alone. All four go where
# the level is changing, and none is wasted on the plateau. Here is the last panel as a diagram. The
# thick stem below each question is drawn in proportion to its gain.

# %%
lk.plots.plot_tree(tree, lengths="gain")
lk.show("The five-leaf steroid tree. The stem below age < 13 is far longer than the other three.")

# %% [markdown]
# The first split does most of the work, and the later ones are refinements.
#
# The order of the splits matters only when the number of leaves is limited, since a leaf's best
# split does not depend on any other leaf. Without that limit there is a simpler recipe: split the
# root, and then grow a tree on each child in the same way. In code, that is a function that calls
# itself, which is called **recursion**. You will write one in the exercises.
#
# ### Greedy is good, but not perfect
#
# An algorithm that takes the best step now, and never looks ahead or goes back, is called
# **greedy**. We use one because there are far too many possible trees to try them all. The price is
# that it can miss the best tree of a given size.
#
# Take six points on the line $y = x$, and allow three leaves. The best first split is in the
# middle. But the best three leaves are the pairs (1, 2), (3, 4) and (5, 6), and once we have cut
# between 3 and 4 we cannot have them.

# %%
line = np.array([1, 2, 3, 4, 5, 6])
greedy = sse(line) - sum(grow(line, line, n_leaves=3).values())
pairs = sse(line[:2]) + sse(line[2:4]) + sse(line[4:])
print(f"SSE of the greedy tree: {greedy}. SSE of three pairs: {pairs}.")

# %% [markdown]
# ## More than one predictor
#
# With several predictors, step 2 has one more loop: try every threshold of *every* predictor, and
# keep the best of all. A gain depends only on which responses go to each side, so a predictor's
# units make no difference, and there is no need to rescale it.
#
# Here is that contest on real data, the strength of 1,030 samples of concrete. The predictors are
# the sample's age in days and the amounts of seven ingredients.

# %%
concrete = lk.datasets.concrete()
mix, strength = concrete.drop(columns="Strength"), concrete["Strength"]

candidates = lk.split_gains(mix, strength)
print(f"{len(candidates):,} candidates for the first split. The best for each predictor:")
finalists = candidates.sort_values("gain", ascending=False).drop_duplicates("predictor")
finalists.set_index("predictor")[["threshold", "gain"]].round({"threshold": 2, "gain": 0})

# %%
root = lk.TreeRegressor().fit(mix, strength).node()  # with no number, node() is the root
print(f"The library's first split is {root.split.left}.")
print(f"It removes {root.gain / sse(strength):.0%} of the SSE.")
assert np.isclose(root.gain, candidates["gain"].max())

# %% [markdown]
# The winner asks whether the concrete has had three weeks to harden. The contest is then held
# afresh in each child, where another predictor may win.
#
# That sounds like a lot of work, and with our `gains` it would be. But the short formula for
# $\Delta$ needs only the count and the sum of the responses on each side. The library sorts each
# column once and keeps running totals, so that each candidate costs only a few operations.
#
# ## When to stop
#
# Left alone, the algorithm would carry on until it had nothing left to separate, often with one
# case in each leaf. **Stopping rules** end it sooner. A split is made only if it passes all of
# them. The first lecture uses two R packages, `tree` and `rpart`, and each has its own names for
# the rules.
#
# | Rule | lecturekit | R's `tree` | R's `rpart` |
# |---|---|---|---|
# | A node needs this many cases to be split | `min_samples_split` | `minsize` | `minsplit` |
# | Each child must get this many | `min_samples_leaf` | `mincut` | `minbucket` |
# | The gain must exceed this share of the root's SSE | `mindev` | `mindev` | `cp` is similar |
# | No node is deeper than this | `max_depth` | | `maxdepth` |
# | There are at most this many leaves | `max_leaf_nodes` | | |
#
# scikit-learn uses the same names as we do, except that its rule on gains, `min_impurity_decrease`,
# is a limit on $\Delta / n$. Here is each rule at work on the concrete. Our default,
# `min_samples_leaf=5`, stays in force unless we change it. (`**rule` passes a dictionary's entries
# as named arguments.)

# %%
for rule in [
    {"min_samples_leaf": 1},
    {"min_samples_leaf": 5},
    {"min_samples_split": 100},
    {"mindev": 0.01},
    {"max_depth": 3},
    {"max_leaf_nodes": 5},
]:
    model = lk.TreeRegressor(**rule).fit(mix, strength)
    print(f"{rule!s:27} {model.n_leaves_:4} leaves, depth {model.depth_}")

# %% [markdown]
# The first two rules in the table look alike, and they are linked. R's `tree` package refuses to
# run if you set `minsize` to less than twice `mincut`.
#
# ### Question 14: Why does R refuse a `minsize` below twice `mincut`?
#
# Suppose that each child must get at least 5 cases, so `mincut` is 5. What would happen to a node
# of 8 cases if `minsize` were 8?
#
# <details><summary>Short answer</summary>
#
# A split makes two children, and each needs at least `mincut` cases. So a node with fewer than
# 2 × `mincut` cases has **no legal split**. A smaller `minsize` would give permission to split
# nodes that cannot be split.
#
# </details>
#
# Line up a node's $N$ cases in order of $x$. The left child takes the first $N_L$ of them, and the
# right child takes the rest. Both must reach `mincut`, so
#
# $$
# \text{mincut} \le N_L \le N - \text{mincut}.
# $$
#
# If the values of $x$ are all different, that allows $N - 2 \times \text{mincut} + 1$ splits, or
# none when this is not positive. Repeated values of $x$ can only lower the count. Here it is for
# nodes of 6 to 14 cases.

# %%
mincut, legal = 5, {}
for N in range(6, 15):
    legal[N] = sum(n_left >= mincut and N - n_left >= mincut for n_left in range(1, N))
    assert legal[N] == max(0, N - 2 * mincut + 1)
    assert legal[N] == len(lk.split_gains(np.arange(N), np.arange(N), min_samples_leaf=mincut))

assert min(N for N in legal if legal[N] > 0) == 2 * mincut
pd.DataFrame([legal], index=["Legal splits"]).rename_axis(columns="Cases in the node")

# %% [markdown]
# The first legal split appears at 10 cases: five on each side. So every `minsize` up to 10 grows
# the same tree, as we can check. R refuses a value below 10 because it promises splits that cannot
# happen. So does `lk.tree_control`, which translates R's settings into ours.

# %%
for minsize in [2, 8, 10, 11]:
    model = lk.TreeRegressor(min_samples_leaf=5, min_samples_split=minsize).fit(mix, strength)
    print(f"minsize {minsize:2}: {model.n_leaves_} leaves")

try:
    lk.tree_control(mincut=5, minsize=8)
except ValueError as error:
    print(str(error).replace(". ", ".\n"))  # one sentence to a line

# %% [markdown]
# We shall meet these controls again in [chapter 5](05-case-study-cpus.ipynb).
#
# ## How many leaves?
#
# Every stopping rule is a way of limiting $M$, the number of leaves, and $M$ is what decides how
# the fit looks. The second lecture shows this with $y = \sin x + \varepsilon$ for $x$ between
# $-\pi$ and $\pi$. We simulate 200 cases, with noise $\varepsilon$ of standard deviation 0.3.

# %%
wave = lk.datasets.sine(n=200, noise=0.3)

fig, axes = plt.subplots(3, 1, figsize=(6.4, 6.2), sharex=True)
for ax, M in zip(axes, [3, 10, 100], strict=True):
    model = lk.TreeRegressor(max_leaf_nodes=M, min_samples_leaf=1).fit(wave[["x"]], wave["y"])
    ax.scatter(wave["x"], wave["y"], s=8, color=GREY, alpha=0.5)
    lk.plots.plot_steps(model, wave["x"], ax=ax)
    ax.plot(wave["x"], np.sin(wave["x"]), "--", color=INK, linewidth=1.2)
    ax.set(title=f"{M} leaves", ylabel="y")
    ax.label_outer()
lk.show(
    "Three trees fitted to a noisy sine wave. Three leaves are too coarse, ten follow the wave, "
    "and a hundred leap from point to point."
)

# %% [markdown]
# The dashed curve is the truth. It is neither straight nor always rising, and the tree follows it
# without being told so. But three leaves are too few to bend with it: that tree **underfits**. A
# hundred leaves hold two cases each on average, so their means are mostly noise: that tree
# **overfits**.
#
# These are two different kinds of error. Wide steps are wrong in much the same way whichever sample
# we draw, which is called **bias**. Narrow steps are wrong in a new way for each sample, which is
# called **variance**. Adding leaves lowers the bias and raises the variance. To see where the
# balance lies, we repeat the experiment on 30 samples, and find each tree's mean squared error on
# its training cases and on new ones.

# %%
sizes = [1, 2, 3, 4, 6, 8, 10, 12, 16, 24, 40, 70, 100, 200]
new = lk.datasets.sine(n=2000, noise=0.3, random_state=1000)

scores = []
for seed in range(30):
    sample = lk.datasets.sine(n=200, noise=0.3, random_state=seed)
    for M in sizes:
        model = lk.TreeRegressor(max_leaf_nodes=M, min_samples_leaf=1)
        model.fit(sample[["x"]], sample["y"])
        mse = [np.mean((d["y"] - model.predict(d[["x"]])) ** 2) for d in (sample, new)]
        scores.append([M, model.depth_, *mse])
scores = pd.DataFrame(scores, columns=["M", "depth", "training", "new"])

average = scores.groupby("M")[["training", "new"]].mean()
assert average["new"].idxmin() in (8, 10, 12) and average["training"].is_monotonic_decreasing
average.loc[[3, 10, 100, 200]].round(2)

# %% [markdown]
# The training error falls all the way to zero. The error on new cases is least at around ten
# leaves, and then climbs to about 0.18, twice the noise variance of $0.3^2 = 0.09$. That doubling
# makes sense: a one-case leaf predicts with the noise of an old case, and is scored against the
# noise of a new one.
#
# > **Beside the lecture.** The second lecture calls $M$ the *length* of the tree, which might
# > suggest its depth. $M$ is the number of leaves, and trees with the same $M$ can have different
# > depths, as our ten-leaf trees do. It is a large $M$ that makes the fit jittery, and a small one
# > that makes it too plain.

# %%
depths = scores.query("M == 10")["depth"]
print(f"The 30 trees with ten leaves have depths from {depths.min()} to {depths.max()}.")

# %% [markdown]
# ### Explore: add leaves one by one
#
# Start from one leaf and move right. Where does each new step go? Find the first split that seems
# to chase a few stray points instead of the wave, and see what the error on new cases is doing by
# then. The training error never warns you.

# %% tags=["nbval-ignore-output"]
lk.explorers.add_leaves()

# %% [markdown]
# So should we tune a stopping rule until the tree stops at the right size? We could, but there is a
# catch. A greedy rule sees only the next split, and a poor split sometimes opens the way to an
# excellent one. Most programs therefore grow a tree that is too large on purpose, and then cut it
# back.
#
# ## What to remember
#
# - A node's impurity $Q_m$ is the variance of its responses, and a tree's SSE is $\sum_m N_m Q_m$.
# - A split's gain is the SSE that it removes. It is large when both children are big and their
#   means are far apart, and it is never negative.
# - A tree grows greedily: it tries every midpoint of every predictor in every leaf, and makes the
#   best split. The result need not be the best tree of its size.
# - Stopping rules limit the nodes' sizes, the gains, the depth or the number of leaves. A node
#   needs at least 2 × `mincut` cases to have a legal split.
# - Too few leaves miss the signal, and too many follow the noise. Training error cannot tell you
#   when you have too many.
#
# ## Exercises
#
# Practise in the [exercises for this chapter](../exercises/ex02-growing-a-tree.ipynb). Then
# [chapter 3](03-pruning.ipynb) shows how to cut a tree back.
