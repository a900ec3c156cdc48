# %% [markdown]
# # 4. Choosing the size: concrete
#
# To learn how strong a batch of concrete is, you cast a cylinder, wait some weeks, and crush it. A
# builder would much rather predict the strength from the recipe. We can grow a tree for that, and
# [chapter 3](03-pruning.ipynb) showed how to prune it into a list of ever smaller trees. But the
# list will have over a hundred entries. Which one should the builder use?
#
# By the end of this chapter you will be able to
#
# - cross-validate a whole pruning path, by hand and in a dozen lines of code;
# - read a cp table and its plot, and apply the minimum and 1-SE rules;
# - tell when random folds flatter a model, and what to do about it;
# - measure how much each predictor contributes to a tree.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import lecturekit as lk
from lecturekit.plots.style import BLUE, GREEN, GREY, ORANGE

lk.plots.use_style()

# %% [markdown]
# ## Cross-validation on eight cases
#
# The training SSE cannot choose for us. Every split lowers it, even a split that fits pure noise,
# so it always votes for the largest tree. What we care about is the error on *new* cases.
#
# We could set some cases aside for testing, but then the tree could not learn from them, and the
# verdict would rest on those few. **Cross-validation** lets every case do both jobs. Deal the cases
# into $V$ groups, called **folds**. Hold out one fold, fit to the rest, and predict the cases that
# were held out. Do that for each fold in turn. Every case has then been predicted once, by a tree
# that never saw it.
#
# Here is an example small enough to do by hand, with $V = 2$.
#
# | $x$ | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |
# |---|---|---|---|---|---|---|---|---|
# | $y$ | 0 | 0 | 2 | 2 | 10 | 10 | 12 | 12 |
# | Fold | A | B | A | B | A | B | A | B |

# %%
toy_x = np.arange(1, 9).reshape(-1, 1)
toy_y = np.array([0, 0, 2, 2, 10, 10, 12, 12])
toy_fold = np.array(list("ABABABAB"))

toy = lk.TreeRegressor(min_samples_leaf=1).fit(toy_x, toy_y)
toy.pruning_path().round(3)

# %% [markdown]
# The pruning path offers three candidates, with 1, 2 and 4 leaves, and the last has no training
# error at all. Let us score the 2-leaf tree.
#
# **Hold out A.** We train on $x = 2, 4, 6, 8$. The best split is $x < 5$, with means 1 and 11. The
# held-out cases $x = 1, 3, 5, 7$ are predicted as 1, 1, 11, 11, and each squared error is 1.
#
# **Hold out B.** We train on $x = 1, 3, 5, 7$. Now the split is $x < 4$, with the same means. The
# held-out case $x = 4$ goes right, and is predicted as 11 when its $y$ is 2. That costs 81. The
# other three cost 1 each.
#
# The total is $4 + 84 = 88$, against a training SSE of only 8. The tree did not know exactly where
# the jump was, and only held-out cases could reveal that.
#
# Write $e_i$ for the squared error of case $i$ when it was held out. It is usual to divide the
# total by the root's SSE, here 208, so that 0 is perfect and 1 is no better than the mean:
#
# $$
# \text{cv error} = \frac{\sum_i e_i}{R(\text{root})}.
# $$
#
# That gives $88/208 = 0.423$. How far can we trust it? With other cases we would have got another
# total. A sum of $n$ independent terms has $n$ times the variance of one term, and we can estimate
# that variance by $\sum_i (e_i - \bar e)^2 / n$, where $\bar e$ is the mean. The square root of the
# total's variance is its **standard error**, the typical size of its chance variation. We divide
# that by the root's SSE too:
#
# $$
# \text{cv se} = \frac{\sqrt{\sum_i (e_i - \bar e)^2}}{R(\text{root})}.
# $$
#
# Our errors are seven 1s and an 81, with mean 11, so the cv se is
# $\sqrt{7 \times 10^2 + 70^2}/208 = 0.360$. That is nearly as large as the cv error itself: eight
# cases tell us little. (The errors share trees, so they are not quite independent, and the cv se is
# only a rough guide.)
#
# ## Cross-validating the whole path
#
# Each fold grows its own tree, with its own pruning path. To score one row of our path, which of
# the fold's subtrees should we use? It may have none of the same size. So we match by the
# *penalty*: what we are really choosing is the price $\alpha$ of a leaf, and each fold prunes its
# tree at that price. Two details remain.
#
# 1. A row's tree is the best over a range of penalties, from its own $\alpha$ up to that of the row
#    above. We take a value inside the range, the **geometric mean** of its two ends, which is the
#    square root of their product. For the first row, any penalty that leaves only the root will do.
# 2. An SSE is a sum over cases. A tree trained on 90% of the cases sees about 90% of each gain, so
#    we charge it 90% of the price.
#
# Our 2-leaf tree is the best from $\alpha = 4$ to $\alpha = 200$, so its price is
# $\sqrt{4 \times 200} = 28.3$. Each fold trains on half the cases, and prunes at half of that.


# %%
def held_out_errors(tree, X, y, fold):
    """e[r, i] is case i's squared error when held out, for row r of the tree's path."""
    path = tree.pruning_path()
    alpha = path["alpha"].to_numpy()
    too_dear = 2 * path["risk"][0]  # more than any split can gain, so it leaves only the root
    prices = [too_dear, *np.sqrt(alpha[1:] * alpha[:-1])]
    e = np.empty((len(prices), len(y)))
    for v in np.unique(fold):
        train, test = fold != v, fold == v
        share = train.mean()  # of the cases, that this fold trains on
        grown = lk.TreeRegressor(**tree.get_params()).fit(X[train], y[train])  # same settings
        for r, price in enumerate(prices):
            pruned = grown.prune(alpha=price * share)
            e[r, test] = (y[test] - pruned.predict(X[test])) ** 2
    return e


e = held_out_errors(toy, toy_x, toy_y, toy_fold)
pd.DataFrame(e.astype(int), index=["1 leaf", "2 leaves", "4 leaves"], columns=toy_x[:, 0])

# %% [markdown]
# There is a column for each case, and the middle row is the one we worked out. Now we apply the two
# formulas to each row, and compare with `lk.cv_prune`, which does all of this in one call. It reads
# only the *settings* of the tree that you give it, and grows its own.


# %%
def summarise(e, y):
    """The cv error and the cv se of each row of e."""
    root = np.sum((y - y.mean()) ** 2)
    spread = np.sqrt(np.sum((e - e.mean(axis=1, keepdims=True)) ** 2, axis=1))
    return np.column_stack([e.sum(axis=1), spread]) / root


toy_cv = lk.cv_prune(toy, toy_x, toy_y, folds=toy_fold)

assert np.allclose(summarise(e, toy_y), toy_cv.table[["cv_error", "cv_se"]])
assert (toy_cv.size("min"), toy_cv.size("1se")) == (4, 2)
toy_cv.table[["leaves", "cv_error", "cv_se"]].round(3)

# %% [markdown]
# They agree. There are two common ways to choose from such a table.
#
# - The **minimum rule** takes the tree with the least cv error: here 4 leaves, with 0.346.
# - The **1-SE rule** adds one standard error to that least error, $0.346 + 0.284 = 0.630$, and
#   takes the *smallest* tree that is no worse: here 2 leaves. Its reasoning is that when the data
#   can barely tell two trees apart, we should prefer the simpler.
#
# Either way, the tree that we keep is pruned from the one grown on *all* the data. The folds' trees
# were only for scoring, and are thrown away.
#
# ## The concrete data
#
# I-Cheng Yeh collected 1,030 crushing tests. The response is `Strength`, in megapascals (MPa).
# `Age` is the number of days since casting. The other seven predictors are the recipe, in kilograms
# per cubic metre: cement, blast-furnace slag, fly ash, water, superplasticiser, and coarse and fine
# aggregate (gravel and sand).

# %%
concrete = lk.datasets.concrete()
X, y = concrete.drop(columns="Strength"), concrete["Strength"]
concrete.head(3)

# %% [markdown]
# We overgrow a tree with the first lecture's settings for R's `rpart`: at least 5 cases in a leaf
# (`minbucket`), and a tiny penalty. Recall that `cp` is just $\alpha$ divided by the root's SSE.
# Then we deal the rows into ten folds, like cards, and check our function against the library once
# more.

# %%
control = lk.rpart_control(minbucket=5, cp=0.0001)
full = lk.TreeRegressor(**control).fit(X, y)

fold = np.arange(len(y)) % 10  # 0, 1, ..., 9, 0, 1, ...
cv = lk.cv_prune(full, X, y, folds=fold)

e = held_out_errors(full, X.to_numpy(), y.to_numpy(), fold)
assert np.allclose(summarise(e, y), cv.table[["cv_error", "cv_se"]])

print(f"{len(y)} tests, {full.n_leaves_} leaves, {len(cv.table)} trees on the path")
table = cv.table.set_index("leaves")[["cp", "rel_error", "cv_error", "cv_se"]]
table.loc[[1, 2, 3, 10, 20, 45, 69, 115, 117]].round(4)

# %% [markdown]
# These are nine rows of the **cp table**. Take the row for 20 leaves. Its `cp`, about 0.007, is the
# smallest penalty at which it is the best tree. It leaves 20% of the root's SSE unexplained on the
# training data (`rel_error`), but 27% on held-out data (`cv_error`). The root's cv error is a
# little over 1, because even its mean is estimated without the held-out cases. Here are the two
# kinds of error for every size.

# %%
plt.plot(table["cv_error"], color=BLUE, label="Held out (cv_error)")
plt.plot(table["rel_error"], "--", color=GREY, label="Training (rel_error)")
plt.gca().set(xlabel="Leaves", ylabel="Error, relative to the root", ylim=(0, 1.05))
plt.legend()
lk.show("Both errors fall fast and then flatten, the training error at a much lower level.")

# %% [markdown]
# The gap between the curves is how much the training error flatters a tree, and it widens with
# size. The full tree scores 0.07 in training, but 0.175 on held-out cases. You may have expected
# the held-out curve to turn upwards. It often does, as in [chapter 7](07-case-study-glass.ipynb).
# Here every leaf still averages five or more tests, which limits the noise that it can fit, so the
# late splits do little good but little harm.
#
# The cv error is the share of the variance that a tree fails to explain in new cases. The share
# that it does explain is called $r^2$, so a cv error of 0.175 is an $r^2$ of 0.825.
#
# > **Beside the lecture.** A comment in the first lecture's code calls this a plot of "CV $r^2$".
# > It is $1 - r^2$, as the later slides say, so lower is better.
#
# ## Applying the two rules
#
# The **cp plot** is the usual picture of the table. Trees grow from left to right, with their size
# along the top and their `cp` along the bottom. Each bar reaches one standard error either way, and
# the dashed line is the least error plus its standard error. We zoom in on the low errors, so the
# smallest trees are off the top.

# %%
lk.plots.plot_cp(cv).set_ylim(0.14, 0.42)
lk.show(
    "The cp plot: held-out error falls steeply, then creeps under the 1-SE line near 70 leaves."
)

# %% [markdown]
# The minimum rule takes the lowest point. The 1-SE rule takes the leftmost point under the line.

# %%
lowest = table["cv_error"].idxmin()
line = table.loc[lowest, "cv_error"] + table.loc[lowest, "cv_se"]
simplest = table.index[table["cv_error"] <= line].min()

assert (lowest, simplest) == (cv.size("min"), cv.size("1se"))
print(f"Minimum rule: {lowest} leaves. The line is at {line:.3f}. 1-SE rule: {simplest} leaves.")

# %% [markdown]
# Use the minimum rule if you want only predictions, as it usually predicts a little better. Use the
# 1-SE rule if someone has to read or defend the tree. `cv.best("min")` and `cv.best("1se")` return
# the fitted trees. Bear in mind that the winner's cv error is slightly optimistic, since we picked
# it for being low.
#
# ### Another shuffle, another answer
#
# Nothing was special about the way we dealt the folds. Let us shuffle the rows first, 100 times
# over, and note what each rule picks.

# %%
runs = [lk.cv_prune(full, X, y, folds=10, random_state=seed) for seed in range(100)]
chosen = pd.DataFrame({rule: [run.size(rule) for run in runs] for rule in ["1se", "min"]})

bins = np.arange(41.5, 118, 4)
plt.hist(chosen["1se"], bins, color=ORANGE, label="1-SE rule")
plt.hist(chosen["min"], bins, color=GREEN, hatch="//", label="Minimum rule")
plt.gca().set(xlabel="Leaves chosen", ylabel="Shuffles, out of 100")
plt.legend(loc="upper left")
lk.show("The 1-SE rule picks from about 50 to 90 leaves. The minimum rule picks 100 or more.")

# %% [markdown]
# The minimum rule keeps nearly the whole tree. The 1-SE rule keeps much less, and its choices are
# widely spread. Does the spread matter? To find out we need a steadier curve, and `repeats=100`
# gives one by averaging over 100 shuffles.

# %%
average = lk.cv_prune(full, X, y, folds=10, repeats=100, random_state=0)
random_error = average.table.set_index("leaves")["cv_error"]

fewest, typical, most = chosen["1se"].agg(["min", "median", "max"]).astype(int)
print(f"1-SE rule: from {fewest} to {most} leaves, with median {typical}")
for size in (fewest, most):
    print(f"Mean cv error at {size} leaves: {random_error[size]:.2f}")

# %% [markdown]
# The same data and the same rule give anything from 49 to 89 leaves. That sounds alarming, but the
# errors at those two sizes are 0.20 and 0.18. The size is uncertain *because* it hardly matters:
# where a curve is nearly flat, a small wobble moves the crossing point a long way. If you must
# report one size, read it from the averaged curve. Averaging removes the luck of the shuffle but
# not the luck of the sample, so the standard error does not shrink.
#
# > **Beside the lecture.** The first lecture reads a 1-SE size of about 50 from its plot. That is a
# > possible result, at the low end of the range. About 70 is more typical, so do not be surprised
# > if your own run differs from the slide.
#
# ## When random folds flatter
#
# Cross-validation assumes that a held-out case is as new to the tree as a future case will be. Look
# at how these data were made. The same recipe, or **mix**, was often tested at several ages, so the
# 1,030 rows hold only 427 mixes.

# %%
mix = X.groupby(list(X.columns.drop("Age"))).ngroup()  # one number for each distinct recipe
seen = [mix[i] in set(mix[fold != fold[i]]) for i in range(len(y))]  # is it in another fold too?

print(f"{mix.nunique()} mixes; {np.mean(seen):.0%} of held-out rows had their mix in training")
concrete[mix == mix[4]].sort_values("Age")

# %% [markdown]
# These six rows are all one mix. When a row is held out, three times in four its mix is also in the
# training folds, and a large tree can simply recognise the recipe. That is a fair test if we want
# to predict a *known* mix at another age. But our builder wants to try a *new* recipe. To test
# that, we must hold out whole mixes, which is what `groups=` does.

# %%
by_mix = lk.cv_prune(full, X, y, folds=10, repeats=100, random_state=0, groups=mix)
mix_error = by_mix.table.set_index("leaves")["cv_error"]

assert np.all(mix_error.loc[2:] > random_error.loc[2:])
for name, error in [("Rows", random_error), ("Whole mixes", mix_error)]:
    print(f"{name + ' held out:':21} least error {error.min():.2f}, r² {1 - error.min():.2f}")

# %%
plt.plot(mix_error, "-.", color=ORANGE, label="Whole mixes held out")
plt.plot(random_error, color=BLUE, label="Rows held out")
plt.plot(table["rel_error"], "--", color=GREY, label="Training")
plt.gca().set(xlabel="Leaves", ylabel="Error, relative to the root", ylim=(0, 0.6))
plt.legend()
lk.show("The error with whole mixes held out lies well above the error with random rows held out.")

# %% [markdown]
# For a new recipe the error is 0.26, not 0.18. No number of repeats would have exposed that, since
# every shuffle of the rows lets the tree see the held-out mixes. Whenever rows come in families,
# such as visits by one patient or photographs of one person, ask what will be new when the model is
# used, and hold *that* out.
#
# ### Explore: redraw the folds
#
# Each draw is a new shuffle. The top panel is that draw's curve, and the bottom panel collects the
# sizes chosen so far.
#
# 1. Step through the draws. The curve changes little, but the orange circle, the 1-SE choice, moves
#    a long way.
# 2. Deal whole mixes. The curve rises and flattens, and the 1-SE choices scatter even more widely.

# %% tags=["nbval-ignore-output"]
lk.explorers.redraw_folds()

# %% [markdown]
# ## Reading the pruned tree
#
# Sixty-nine leaves are too many to take in. But pruned trees are nested, so a smaller one is simply
# the top of the one we chose. Here is the 20-leaf tree that the first lecture draws. Look for the
# long stems, which mark the large gains.

# %%
small = full.prune(cp=0.007)
assert small.n_leaves_ == 20 and small.node(0).split.left == "Age < 21"

lk.plots.plot_tree(small, lengths="gain", max_leaves=20)
lk.show(
    "The 20-leaf concrete tree. The root splits on Age at 21 days, and both children on Cement."
)

# %% [markdown]
# The first question is whether the concrete is under three weeks old. Young or old, the next is how
# much cement it has. After that, less water and more slag make it stronger.
#
# > **Beside the lecture.** The first lecture's code prunes at `cp=0.0015`, but its picture has 20
# > leaves, which takes a `cp` of 0.007. If you run the code, you get a larger tree than the slide
# > shows:

# %%
print(f"cp=0.0015: {full.prune(cp=0.0015).n_leaves_} leaves; cp=0.007: {small.n_leaves_} leaves")

# %% [markdown]
# ### Which predictors matter?
#
# By eye, a predictor is important if it appears often, near the root, and with long stems. One
# number captures all three. Each split has a gain $\Delta$, the SSE that it removes, and we credit
# that gain to the predictor that was split:
#
# $$
# \text{importance}(x_j) = \sum_{\text{splits on } x_j} \Delta.
# $$

# %%
splits = small.nodes().query("not leaf")  # a row for each split
importance = splits.groupby("predictor")["gain"].sum()

assert np.allclose(importance, small.importance()[importance.index])  # the library agrees
assert list(importance.nlargest(4).index) == ["Cement", "Age", "Water", "Slag"]

lk.plots.plot_importance(small).set_xlabel("SSE removed (MPa²)")
lk.show(
    "Importance: Cement is first and Age second, then Water and Slag. The rest are at or near zero."
)

# %% [markdown]
# `Age` wins the root, yet `Cement` comes first, because it is used again and again. Importance
# describes this tree, not the chemistry: a predictor can score zero merely because a similar one
# was chosen in its place. We will test that in [chapter 5](05-case-study-cpus.ipynb).
#
# ### Why R calls it deviance
#
# R's output, and the first lecture, speak of reductions in **deviance**. The word comes from
# another way to score a model, by its **likelihood**: the probability density that it gives to the
# data we saw. The deviance is $-2$ times the logarithm of the likelihood, so a good model has a
# high likelihood and a low deviance.
#
# Suppose that the noise is normal with variance $\sigma^2$. A case with residual $y_i - \hat y_i$
# then has density
#
# $$
# \frac{1}{\sqrt{2\pi\sigma^2}} \exp\left(-\frac{(y_i - \hat y_i)^2}{2\sigma^2}\right).
# $$
#
# The likelihood is the product of these over the $n$ cases. Take its logarithm, and multiply by
# $-2$:
#
# $$
# \text{deviance} = \frac{\text{SSE}}{\sigma^2} + n \ln(2\pi\sigma^2).
# $$
#
# > **Beside the lecture.** The first lecture says that the deviance *is* the SSE. Strictly, it is
# > the SSE rescaled and shifted. For a fixed $\sigma$, neither change affects which tree or split
# > is best, so R just reports the SSE. Here is the check, with an arbitrary $\sigma$ of 7 MPa.

# %%
from scipy.stats import norm

for tree in (full.prune(leaves=1), small):
    residuals = y - tree.predict(X)
    sse, deviance = np.sum(residuals**2), -2 * np.sum(norm.logpdf(residuals, scale=7))
    shift = deviance - sse / 7**2
    assert np.isclose(shift, len(y) * np.log(2 * np.pi * 7**2))
    print(f"SSE {sse:7,.0f}: deviance {deviance:6,.0f} = SSE / 49 + {shift:,.0f}")

# %% [markdown]
# ## The same in R and scikit-learn
#
# ```r
# library(rpart)
# control <- rpart.control(minbucket = 5, cp = 0.0001,
#     maxsurrogate = 0, usesurrogate = 0, xval = 10)
# fit <- rpart(Strength ~ ., CRT, method = "anova",
#     control = control)
# printcp(fit)
# plotcp(fit)
# small <- prune(fit, cp = 0.007)
# ```
#
# `CRT` is the concrete table, `Strength ~ .` means "predict `Strength` from all the other columns",
# and `"anova"` asks for a regression tree. The surrogate settings concern missing values, which
# these data do not have; [chapter 8](08-strengths-and-limits.ipynb) explains them. R's plot labels
# its axis with the geometric means, so its `cp` values fall between those in the table.
#
# | R's `rpart` | lecturekit | scikit-learn |
# |---|---|---|
# | `xval = 10` | `cv = lk.cv_prune(full, X, y, folds=10)` | `GridSearchCV` over `ccp_alpha` |
# | `printcp(fit)`, `fit$cptable` | `cv.table` | `cv_results_` |
# | `nsplit`, `xerror`, `xstd` | `leaves` − 1, `cv_error`, `cv_se` | |
# | `plotcp(fit)` | `lk.plots.plot_cp(cv)` | |
# | `prune(fit, cp = 0.007)` | `full.prune(cp=0.007)` | refit with `ccp_alpha=0.007 * np.var(y)` |
# | `small$frame$dev` | `small.nodes()["risk"]` | `tree_.impurity * tree_.n_node_samples` |
# | `small$variable.importance` | `small.importance()` | `feature_importances_`, as shares |
#
# scikit-learn's `GridSearchCV` tries a list of penalties, and grows a new tree for each one in each
# fold. Pruning one tree per fold, as we did, is far less work. At the same penalty the two
# libraries give the same tree. (The 15 is `rpart`'s `minsplit`, which is three times `minbucket`
# unless you set it.)

# %%
from sklearn.tree import DecisionTreeRegressor

theirs = DecisionTreeRegressor(
    min_samples_leaf=5, min_samples_split=15, ccp_alpha=0.007 * np.var(y)
)
assert np.allclose(theirs.fit(X, y).predict(X), small.predict(X))
print(f"{theirs.get_n_leaves()} leaves, and the same prediction for every test")

# %% [markdown]
# ## What to remember
#
# - Training error always favours the largest tree. Choose the size by held-out error.
# - Cross-validation chooses the penalty. Each fold grows one tree, and prunes it at every price.
# - The minimum rule takes the least cv error. The 1-SE rule takes the smallest tree within one
#   standard error of it.
# - On a flat curve the chosen size varies a lot between shuffles, and the error varies little.
# - If rows come in families and you will predict for new families, hold out whole families.
# - A predictor's importance is the SSE removed by the splits on it.
#
# ## Exercises
#
# Practise with the [exercises for this chapter](../exercises/ex04-choosing-the-size.ipynb). Then
# [chapter 5](05-case-study-cpus.ipynb) takes a new data set from the first split to the final
# report.
