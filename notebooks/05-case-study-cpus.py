# %% [markdown]
# # 5. Case study: CPUs
#
# It is the 1980s, and you are about to spend a fortune on a computer. You cannot run your programs
# on every machine on the market, but you do have their brochures. How well do six numbers from a
# brochure predict a machine's speed, and which of the six matter?
#
# This chapter takes one data set through the whole method: **overgrow, prune, choose, interpret**.
# By the end you will be able to
#
# - set the three controls that stop a tree, and say what each one does;
# - choose a size, and report how far that choice depends on chance;
# - rank the predictors, and check the ranking;
# - spot what looks like an interaction in a tree, and test whether it is one.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import lecturekit as lk
from lecturekit.plots.style import BLUE, GREEN, INK, ORANGE, WIDTH

lk.plots.use_style()

# %% [markdown]
# ## The data
#
# Phillip Ein-Dor and Jacob Feldmesser published these figures for 209 computers in 1987.
#
# | Column | Meaning |
# |---|---|
# | `syct` | Cycle time, in nanoseconds: shorter is faster |
# | `mmin`, `mmax` | The least and the most main memory that can be fitted, in kilobytes |
# | `cach` | Cache, a small and very fast memory, in kilobytes |
# | `chmin`, `chmax` | The least and the most channels for input and output |
# | `perf` | The response: a benchmark score, where higher is faster |

# %%
cpus = lk.datasets.cpus().set_index("name")
X = cpus[["syct", "mmin", "mmax", "cach", "chmin", "chmax"]]

print(f"{len(X)} machines, {X.shape[1]} predictors")
cpus.loc[["IBM 370/125-2", "DEC VAX 11/780", "SPERRY 1100/94"]]

# %% [markdown]
# We leave out `estperf`. It is the authors' own prediction of `perf`, so using it would be copying
# their answer.
#
# > **Beside the lecture.** The first lecture speaks of 7 predictors. Its call selects seven
# > columns, `CPUS[2:8]`, but one of those is the response. There are six predictors.
#
# The three machines above are the slowest, a middling one and the fastest, and their scores run
# from 6 to 1,150. That is awkward for squared error. Missing the fastest machine by 10% would cost
# $115^2$, while missing the slowest by 100% would cost only $6^2$. The tree would spend its leaves
# on a few giants. So we predict $y = \log_{10}(\text{perf})$ instead.

# %%
y = np.log10(cpus["perf"])
assert (cpus["perf"].min(), cpus["perf"].max()) == (6, 1150)

fig, (raw, logged) = plt.subplots(1, 2, figsize=(WIDTH, 2.6))
raw.hist(cpus["perf"], bins=20, color=BLUE)
raw.set(xlabel="perf (benchmark score)", ylabel="Machines")
logged.hist(y, bins=20, color=BLUE)
logged.set(xlabel="y = log10(perf)", ylabel="Machines")
lk.show("The raw scores pile up near zero with a long right tail. Their logs form a single hump.")

# %% [markdown]
# The long tail has gone. On this scale differences are ratios: an error of 0.3 means that we are
# out by a factor of $10^{0.3} \approx 2$, for a slow machine or a fast one. A prediction $\hat y$
# stands for a score of $10^{\hat y}$.
#
# ## Step 1: overgrow
#
# The first lecture grows this tree with R's `tree` package, which has three stopping rules.
#
# | Control | Rule | Our name for it |
# |---|---|---|
# | `mincut` | Each child must get at least this many cases | `min_samples_leaf` |
# | `minsize` | A node needs at least this many cases to be split | `min_samples_split` |
# | `mindev` | A split must remove more than this share of the root's SSE | `mindev` |
#
# The "dev" stands for *deviance*, R's word for a regression tree's SSE. `lk.tree_control` takes R's
# names and returns ours.

# %%
control = lk.tree_control(mincut=5, minsize=10, mindev=0.002)
full = lk.TreeRegressor(**control).fit(X, y)
default = lk.TreeRegressor(**lk.tree_control()).fit(X, y)  # the same, but mindev=0.01

root_sse = np.sum((y - y.mean()) ** 2)
print(f"Root: SSE {root_sse:.2f}")
for tree in (default, full):
    sse = np.sum((y - tree.predict(X)) ** 2)
    print(f"mindev {tree.mindev:.3f}: {tree.n_leaves_} leaves, SSE {sse:.3f}")

assert (default.n_leaves_, full.n_leaves_) == (10, 21)

# %% [markdown]
# At R's default `mindev`, a split must remove more than $0.01 \times 43.12 = 0.431$ of SSE, and
# growth ends at 10 leaves. With the bar five times lower we get 21, the lecture's "overly large"
# tree.

# %%
lk.plots.plot_tree(full, max_leaves=21)
lk.show("The overgrown tree of 21 leaves. Its root splits on cach, and both children on mmax.")

# %% [markdown]
# Do not try to read all of it: some of the lower splits may be fitting noise. Too large is what we
# want for now, because pruning can remove a bad split but can never add a good one that we stopped
# short of. To grow a larger tree still, lower `mindev`, `mincut` or `minsize`.
#
# ### Why minsize is at least twice mincut, again
#
# The lecture asks Question 14 about this very call, and we answered it in
# [chapter 2](02-growing-a-tree.ipynb). See what happens if we raise `mincut` to 6 and leave
# `minsize` at 10.

# %%
try:
    lk.tree_control(mincut=6, minsize=10)
except ValueError as error:
    print(str(error).replace(". ", ".\n"))

# %% [markdown]
# Count the legal splits. In a node of $N$ cases, the left child can take anything from `mincut` of
# them to all but `mincut`. With `mincut` = 6, a node of 13 has two choices (6 + 7 or 7 + 6), a node
# of 12 has one, and a node of 11 has none. Setting `minsize` to 10 would promise that nodes of 10
# and 11 may be split, when they cannot.
#
# So a `minsize` below twice `mincut` has no effect, and R treats it as a mistake. `TreeRegressor`
# itself accepts any pair, so we can check. We keep `mincut` at 6, set no `mindev`, and count the
# leaves.

# %%
leaves = {
    minsize: lk.TreeRegressor(min_samples_leaf=6, min_samples_split=minsize).fit(X, y).n_leaves_
    for minsize in range(8, 17)
}

assert leaves[8] == leaves[9] == leaves[10] == leaves[11] == leaves[12] > leaves[16]
pd.DataFrame([leaves], index=["leaves"]).rename_axis(columns="minsize")

# %% [markdown]
# Nothing changes until `minsize` passes 12.
#
# ### Explore: what stops each branch?
#
# The explorer draws the tree as blocks: the root is the top bar, and each node's children sit under
# it. A leaf's colour says what stopped it. We blame `mincut` if the leaf has no legal split,
# `minsize` if it has one but is too small, and `mindev` if its best split gains too little.
#
# 1. Lower `minsize` from 10 to 6, and nothing moves. Raise it to 20, and orange leaves appear. Can
#    you get any orange without making `minsize` more than twice `mincut`?
# 2. Go back to 10, and raise `mindev`. The other two controls stop only small nodes, but this one
#    can stop a node with many cases.
# 3. Grow the largest tree that you can. How many controls did you have to lower?

# %% tags=["nbval-ignore-output"]
lk.explorers.cpu_controls()

# %% [markdown]
# ## Step 2: prune
#
# Weakest-link pruning, from [chapter 3](03-pruning.ipynb), turns the overgrown tree into a short
# list of candidates. Each is the best subtree for some penalty $\alpha$ per leaf.

# %%
path = full.pruning_path()
assert list(path["leaves"]) == [*range(1, 9), *range(10, 22)]

plt.step(path["leaves"], path["risk"], where="post", marker="o", color=BLUE)
plt.xticks(range(1, 22, 2))
plt.gca().set(xlabel="Leaves", ylabel="Training deviance (SSE)", ylim=(0, 45))
lk.show("Training deviance drops from 43 at one leaf to 12 at four, then creeps down to 4 at 21.")

# %% [markdown]
# The first three splits do most of the work, taking the SSE from 43.1 to 11.8. Here are some rows
# of the path, with the price at which each tree takes over.

# %%
path.set_index("leaves").loc[[1, 4, 8, 10, 11, 12, 21], ["alpha", "risk"]].round(3)

# %% [markdown]
# The eleventh leaf lowers the SSE from 6.342 to 5.934, a saving of 0.408, and the twelfth saves
# only 0.238. So for any price $\alpha$ between those two, we buy the eleventh and decline the
# twelfth. There is no 9-leaf tree, because the weakest link of the 10-leaf tree is a branch that
# takes two splits with it.
#
# > **Beside the lecture.** The first lecture goes from the step plot above to its best tree. But
# > the plot shows the deviance on the *training* data, which falls at every step and is always
# > least for the largest tree. It can show where the gains get small. It cannot say whether they
# > are real. For that we need machines that the tree has not seen.
#
# ## Step 3: choose
#
# ### Question 11: What is the best size of tree for the CPUs?
#
# We have 20 candidates, from 1 leaf to 21. Which would you use, and how sure are you?
#
# <details><summary>Short answer</summary>
#
# **11 leaves**, the lecture's "best tree". It is the usual choice of the 1-SE rule: the smallest
# tree that predicts about as well as any. Other folds sometimes give another size, and the minimum
# rule mostly prefers 17 to 21 leaves, for a very small gain in accuracy.
#
# </details>
#
# We use 10-fold cross-validation, as in [chapter 4](04-choosing-the-size.ipynb). Recall its two
# rules. The *minimum rule* takes the size with the least held-out error. The *1-SE rule* takes the
# smallest tree within one standard error of that. Let us shuffle the machines into folds a few
# times, and see what the rules say.

# %%
runs = [lk.cv_prune(full, X, y, folds=10, random_state=seed) for seed in range(100)]
chosen = pd.DataFrame({rule: [cv.size(rule) for cv in runs] for rule in ["1se", "min"]})
chosen.rename_axis("shuffle").head()

# %% [markdown]
# The answer moves with the shuffle. Had we run just one, we might have reported 12 leaves, or 17,
# and never known. So we look at all 100.

# %%
sizes = np.arange(6, 22)
tally = pd.DataFrame({rule: [sum(chosen[rule] == M) for M in sizes] for rule in chosen}, sizes)
assert list(tally.sum()) == [100, 100]

plt.bar(sizes - 0.2, tally["1se"], width=0.4, color=ORANGE, label="1-SE rule")
plt.bar(sizes + 0.2, tally["min"], width=0.4, color=GREEN, hatch="//", label="Minimum rule")
plt.gca().set(xlabel="Leaves chosen", ylabel="Shuffles, out of 100", xticks=sizes)
plt.legend(loc="upper left")
lk.show("The 1-SE rule picks 11 leaves far more often than any other size. The minimum favours 21.")

# %%
best_size = tally["1se"].idxmax()
assert best_size == 11 and tally.loc[11, "1se"] > 50

print(f"1-SE rule:    11 leaves in {tally.loc[11, '1se']} shuffles", end=", ")
print(f"10 to 12 in {tally.loc[10:12, '1se'].sum()}")
print(f"Minimum rule: 17 to 21 leaves in {tally.loc[17:21, 'min'].sum()}")

# %% [markdown]
# The 1-SE rule picks 11 leaves more often than all other sizes together. To see why, average the
# error curve over 100 shuffles, which smooths out the luck of the folds. We zoom in, so the
# one-leaf tree is off the top of the plot.

# %%
cv = lk.cv_prune(full, X, y, folds=10, repeats=100, random_state=0)
assert cv.size("1se") == 11

lk.plots.plot_cp(cv).set_ylim(0.16, 0.56)
lk.show(
    "Held-out error falls until 11 leaves, where it first dips under the 1-SE line, then levels."
)

# %% [markdown]
# The curve steps under the line at 11 leaves, and is nearly flat from there. What would the other
# ten leaves buy? A cv error is easier to judge as a factor in the score, which takes three steps.
# For 11 leaves:
#
# 1. Multiply by the root's SSE to get the held-out SSE: $0.222 \times 43.12 = 9.57$.
# 2. Divide by the 209 machines and take the square root, which gives 0.214. This is the **root mean
#    squared error** (RMSE), the size of a typical error in $y$.
# 3. Undo the logarithm: a typical prediction is out by a factor of $10^{0.214} = 1.64$.

# %%
cv_error = cv.table.set_index("leaves")["cv_error"]
for size in (1, 4, 11, 21):
    rmse = np.sqrt(cv_error[size] * root_sse / len(y))
    print(f"Size {size:2}: cv error {cv_error[size]:.3f}, RMSE {rmse:.3f}, factor {10**rmse:.2f}")

# %% [markdown]
# Nearly doubling the tree improves the factor from 1.64 to 1.61. If only predictions matter, you
# may as well have that. We want a tree to read, so we take 11 leaves.
#
# > **Beside the lecture.** If you try R's `cv.tree`, you will usually find the *minimum* reached at
# > 10 or 11 leaves, and a perfectly flat curve beyond. That is an accident: `cv.tree` regrows each
# > fold's tree with the default `mindev` of 0.01, whatever you asked for. Those trees stop early,
# > so the larger sizes are never tried. Here is how large they get:

# %%
fold = np.arange(len(y)) % 10
stunted = [lk.TreeRegressor(mindev=0.01).fit(X[fold != v], y[fold != v]) for v in range(10)]
print("Leaves in each fold:", [tree.n_leaves_ for tree in stunted])

# %% [markdown]
# ## Step 4: interpret
#
# Here is the chosen tree. Long stems mark the splits that matter, and the root's is by far the
# longest.

# %%
best = full.prune(leaves=best_size)

on_the_slide = [1.09, 1.43, 1.53, 1.75, 1.97, 1.28, 1.83, 2.14, 2.32, 2.27, 2.67]
assert np.allclose(best.nodes().query("leaf")["prediction"], on_the_slide, atol=0.005)

lk.plots.plot_tree(best, lengths="gain")
lk.show("The 11-leaf tree. The root split, cach < 27, has by far the longest stem.")

# %% [markdown]
# Its leaves are the lecture's, from 1.09 (a score of about 12) for machines with little cache and
# little memory, to 2.67 (about 460) for those with plenty of both. Let us follow one well-known
# machine down.

# %%
vax = X.loc[["DEC VAX 11/780"]]
print(best.explain(vax))
print(f"As a score: {10 ** best.predict(vax)[0]:.0f}. Measured: {cpus.loc[vax.index[0], 'perf']}.")

lowest, highest = 10 ** best.predict(X).min(), 10 ** best.predict(X).max()
assert (round(lowest), round(highest, -1)) == (12, 460)

# %% [markdown]
# ### Question 12: Which predictors matter most?
#
# Look at the tree before you read on. Which names appear often, near the root, and above long
# stems?
#
# <details><summary>Short answer</summary>
#
# The cache, `cach`, and then the maximum memory, `mmax`. Their splits remove 25.47 and 9.57 of SSE,
# against 1.41 for `syct` and 0.72 for `chmin`. More cache and more memory both mean a faster
# machine.
#
# </details>
#
# A predictor's importance is the sum of the gains of the splits on it. The tree has ten splits, so
# we can list them and add up.

# %%
splits = best.nodes().query("not leaf")[["split", "predictor", "n", "gain"]]
splits.sort_values("gain", ascending=False).round(2)

# %%
importance = splits.groupby("predictor")["gain"].sum()

ranking = ["cach", "mmax", "syct", "chmin"]
assert np.allclose(importance[ranking], [25.47, 9.57, 1.41, 0.72], atol=0.005)
assert np.allclose(importance[ranking], best.importance().head(4))
print(f"cach and mmax: {importance[['cach', 'mmax']].sum() / importance.sum():.0%} of the gain")

lk.plots.plot_importance(best).set_xlabel("SSE removed")
lk.show("Importance: cach far ahead, then mmax, a little for syct and chmin, none for the others.")

# %% [markdown]
# Two predictors account for 94% of what the tree explains, and `mmin` and `chmax` score zero. Does
# that make `mmin` and `chmax` useless, and `cach` nearly three times as valuable as `mmax`? No. A
# split gives all its credit to the winner and none to the runner-up, and most of the score of
# `cach` comes from one win, at the root.
#
# Here are two other views. One is the best gain that each predictor offered at the root. The other
# is the least cross-validated error that we can reach *without* that predictor.


# %%
def least_error(predictors):
    return lk.cv_prune(full, predictors, y, repeats=100, random_state=0).table["cv_error"].min()


candidates = lk.split_gains(X, y, min_samples_leaf=5)  # every legal split of the root
views = pd.DataFrame(index=X.columns)
views["gain at the root"] = candidates.groupby("predictor")["gain"].max()
views["error without it"] = [least_error(X.drop(columns=name)) for name in X.columns]

assert set(views["error without it"].nlargest(2).index) == {"cach", "mmax"}
print(f"Error with all six: {least_error(X):.2f}")
views.sort_values("gain at the root", ascending=False).round(2)

# %% [markdown]
# The root was a close race. Expensive machines have more of everything, so any one column says a
# good deal about speed, and even `mmin` offered a gain of 19. But only `cach` and `mmax` are
# really missed when they are taken away, and about equally. The ranking of these two above the rest
# is sound. The size of the gap between them is not.
#
# ### Question 13: Do mmax and cach interact?
#
# Two predictors **interact** if the effect of one depends on the value of the other. If they do
# not, the truth is **additive**: a sum of one curve for each predictor,
#
# $$
# f(x) = g_1(x_1) + g_2(x_2) + \cdots
# $$
#
# For example, suppose that extra memory adds 0.3 to $y$ in a machine with a small cache. If it also
# adds 0.3 in a machine with a large cache, the two are additive. If there it adds 0.6, or nothing,
# they interact. What does our tree suggest?
#
# <details><summary>Short answer</summary>
#
# The tree suggests that they do: it splits `mmax` at 6,100 when `cach` < 27, but at 28,000
# otherwise. The evidence is weak, though. The two predictors are correlated, so the two branches
# hold different ranges of memory, and an additive model of log performance predicts just as well as
# one with an interaction.
#
# </details>
#
# The sign to look for in a tree is that the two sides of a split go on to treat another predictor
# differently. Here they do. With a small cache, the step that matters is passing 6,100 KB of
# memory. With a large cache, it is passing 28,000 KB. But look at where the machines are. The lines
# below are those three splits.

# %%
root = best.node(0)
top_splits = [best.node(id).split.left for id in (root.id, root.left, root.right)]
assert top_splits == ["cach < 27", "mmax < 6100", "mmax < 28000"]

dots = plt.scatter(X["mmax"], X["cach"], c=y, cmap="viridis_r", s=24, zorder=3)
plt.colorbar(dots, label="log10(perf)")
plt.axhline(27, color=INK, linewidth=1.2)
plt.vlines([6100, 28000], [-0.3, 27], [27, 400], color=INK, linewidth=1.2)
plt.xscale("log")
plt.yscale("symlog", linthresh=1, linscale=0.3)
plt.xticks([100, 1000, 6100, 28000], ["100", "1,000", "6,100", "28,000"])
plt.yticks([0, 4, 27, 256], ["0", "4", "27", "256"])
plt.minorticks_off()
plt.gca().set(xlabel="mmax (KB, log scale)", ylabel="cach (KB, log scale)", ylim=(-0.3, 400))
lk.show("Cache against memory, with the top three splits. Large caches go with large memories.")

# %% [markdown]
# The machines lie roughly along a diagonal: more memory goes with more cache. Many of them share a
# dot, so let us count.

# %%
memory = pd.cut(X["mmax"], [0, 6100, 28000, np.inf], labels=["< 6,100", "between", "≥ 28,000"])
cache = pd.cut(X["cach"], [-1, 27, np.inf], labels=["< 27", "≥ 27"])
machines = pd.crosstab(cache, memory)

assert machines.loc["≥ 27", "< 6,100"] == 4
print(f"Correlation of mmax and cach: {X['mmax'].corr(X['cach']):.2f}")
machines

# %% [markdown]
# Two corners of the table are almost empty. Only 4 machines have a large cache and under 6,100 KB
# of memory, and with `mincut` = 5 the right branch *could not* have split there. Only 2 have a
# small cache and 28,000 KB or more. Each branch may simply be cutting its own range of memory
# somewhere near the middle, which it would do with or without an interaction.
#
# ### Testing for an interaction
#
# We can fit an additive model, offer it an interaction, and see whether that helps on held-out
# machines. First take logs, $u_j = \ln(1 + x_j)$, to shorten the long tails (the 1 allows for
# zeros). Then give each predictor a curve of its own:
#
# $$
# f(x) = b_0 + \sum_j (b_j u_j + c_j u_j^2).
# $$
#
# This is linear regression on the columns $u_j$ and $u_j^2$. For the interaction we add one more
# column, the product $u_\text{mmax} u_\text{cach}$, which lets the slope of one predictor change
# with the other. NumPy's `lstsq` finds the coefficients with the least SSE.


# %%
def regression_cv_error(columns, seed):
    """The 10-fold cv error of linear regression on these columns."""
    A = np.column_stack([np.ones(len(y)), *columns])  # the column of ones is for the intercept
    fold = np.random.default_rng(seed).permutation(len(y)) % 10
    sse = 0
    for v in range(10):
        train, test = fold != v, fold == v
        coefficients = np.linalg.lstsq(A[train], y[train])[0]
        sse += np.sum((y[test] - A[test] @ coefficients) ** 2)
    return sse / root_sse


u = np.log1p(X)
product = u["mmax"] * u["cach"]


def try_product(columns):
    """Cross-validate without the product and with it, on the same 50 shuffles."""
    without = np.array([regression_cv_error(columns, seed) for seed in range(50)])
    with_it = np.array([regression_cv_error([*columns, product], seed) for seed in range(50)])
    print(f"Mean cv error {without.mean():.3f} without the product, {with_it.mean():.3f} with it.")
    print(f"The product helps in {np.sum(with_it < without)} of 50 shuffles.")
    return without.mean() - with_it.mean()


saving = try_product([u, u**2])
assert abs(saving) < 0.005

# %% [markdown]
# The product buys nothing: it helps about as often as a coin lands heads. Notice too that the
# additive model, at 0.16, beats our best tree, at 0.21. Speed rises smoothly with these predictors,
# and a staircase is a clumsy way to draw a slope.
#
# The squares matter to this test. A first attempt might use only `mmax` and `cach`, and only
# straight lines. Here is that attempt, and then the same with the squares put back.

# %%
pair = u[["mmax", "cach"]]

print("Straight lines:")
with_lines = try_product([pair])
print("\nCurves:")
with_curves = try_product([pair, pair**2])

assert with_lines > 0 > with_curves

# %% [markdown]
# With straight lines the product seems to help, and with curves it does not. When two predictors
# rise together, their product behaves much like the square of either. So it can stand in for a
# curve that the model lacks, and pass for an interaction.
#
# A product is only one kind of interaction, so here is a second check. We simulate a world in which
# we *know* there is none: the same 209 machines, with scores made from the additive fit plus random
# noise. How often does a tree show the pattern that caught our eye?

# %%
additive = np.column_stack([np.ones(len(y)), u, u**2])
smooth = additive @ np.linalg.lstsq(additive, y)[0]  # the additive model's predictions

rng, look_alikes = np.random.default_rng(0), 0
for _ in range(200):
    simulated = smooth + rng.normal(0, np.std(y - smooth), len(y))
    tree = lk.TreeRegressor(max_depth=2).fit(X, simulated)
    top, left, right = (node.split for _, node in tree.walk() if not node.is_leaf)
    same_names = (top.predictor, left.predictor, right.predictor) == ("cach", "mmax", "mmax")
    if same_names and left.threshold < right.threshold:
        look_alikes += 1

assert look_alikes > 140
print(f"cach first, then mmax at a lower and a higher threshold: {look_alikes} of 200 trees")

# %% [markdown]
# Most of the time. The pattern is just what an additive world would give us, so it is no evidence
# against one. That does not prove that there is no interaction, only that these machines do not
# show one. **A tree is a good way to come up with an interaction, and a poor way to confirm it.**
#
# One last point: interaction depends on the scale. Effects that add in $\log_{10}(\text{perf})$
# multiply in `perf` itself. If extra memory adds 0.3 to $y$, it doubles the score, and that is
# worth more points to a machine that a large cache has already made fast. So our additive model,
# read on the raw scale, does have an interaction.
#
# ## The same in R and scikit-learn
#
# ```r
# library(tree)
# control <- tree.control(nobs = nrow(CPUS), mincut = 5,
#                         minsize = 10, mindev = 0.002)
# fit <- tree(log10(perf) ~ ., CPUS[2:8], control = control)
# summary(fit)                  # 21 leaves, deviance 4.228
# plot(prune.tree(fit))         # training deviance by size
# prune.tree(fit, best = 11)
# ```
#
# | R's `tree` | lecturekit | scikit-learn |
# |---|---|---|
# | `mindev = 0.002` | `mindev=0.002` | `min_impurity_decrease=0.002 * np.var(y)` |
# | `fit` | `print(full)` | `export_text(model)` |
# | `prune.tree(fit)` | `full.pruning_path()` | `cost_complexity_pruning_path(X, y)` |
# | `prune.tree(fit, best = 11)` | `full.prune(leaves=11)` | refit with `ccp_alpha` $= \alpha / n$ |
# | `cv.tree(fit)` | `lk.cv_prune(full, X, y)` | `GridSearchCV` over `ccp_alpha` |
#
# Any $\alpha$ from 0.238 to 0.408 gives our 11 leaves, so with 0.3 scikit-learn should agree.

# %%
from sklearn.tree import DecisionTreeRegressor

theirs = DecisionTreeRegressor(
    min_samples_leaf=5, min_impurity_decrease=0.002 * np.var(y), ccp_alpha=0.3 / len(y)
).fit(X, y)
assert np.allclose(theirs.predict(X), best.predict(X))
print(f"{theirs.get_n_leaves()} leaves, and the same prediction for every machine")

# %% [markdown]
# ## What to remember
#
# - Overgrow, prune, choose by cross-validation, and only then interpret.
# - `minsize` does nothing until it is more than twice `mincut`.
# - Training deviance always favours the largest tree, so it cannot choose a size.
# - For the CPUs the 1-SE rule usually gives 11 leaves. The size depends on the rule and on the
#   folds, so name the rule and try many shuffles.
# - `cach` and `mmax` matter most. Importance credits only the winner of each split, so a score of
#   zero does not mean that a predictor is unrelated to $y$.
# - Different splits in different branches hint at an interaction, but correlated predictors can
#   produce the same pattern. Test it against an additive model.
#
# ## Exercises
#
# Take the four steps yourself in the
# [exercises for this chapter](../exercises/ex05-case-study-cpus.ipynb). In
# [chapter 6](06-classification-trees.ipynb) the response stops being a number and becomes a class.
