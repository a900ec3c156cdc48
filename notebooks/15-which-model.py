# %% [markdown]
# # 15. Which model?
#
# You can now fit a tree, a forest and a neural network, and you knew linear regression before you
# started. Someone hands you a table and asks for predictions. Which do you use? No method wins on
# every problem, so you have to hold a contest, and the hard part is holding a fair one.
#
# By the end you will be able to:
#
# - compare models on the same folds, and say whether a lead could be luck;
# - weigh accuracy against how easy a model is to read and to fit;
# - run the whole comparison on a CSV file of your own.

# %%
import time
import warnings
from importlib.resources import files

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from scipy import stats
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, WhiteKernel
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import lecturekit as lk
from lecturekit.plots.style import BLUE, GREY, INK, ORANGE, PALE, WIDTH

lk.plots.use_style()

# %% [markdown]
# ## Is a lead real?
#
# Suppose that two models have these made-up errors on the same five folds.
#
# | Fold | 1 | 2 | 3 | 4 | 5 | Mean |
# |---|---|---|---|---|---|---|
# | Model A | 5 | 9 | 4 | 10 | 7 | 7 |
# | Model B | 4 | 7 | 4 | 9 | 6 | 6 |
# | A − B | 1 | 2 | 0 | 1 | 1 | 1 |
#
# B leads by 1, while each model's error wanders by much more than that from fold to fold. But
# they wander *together*, because folds 2 and 4 are hard for everyone. Subtracting within each fold
# cancels that shared difficulty. This is a **paired** comparison, and it is the reason to give
# every model the same folds.
#
# The $V = 5$ differences have mean $\bar d = 1$. Their sample variance is
# $s^2 = (0 + 1 + 1 + 0 + 0)/4 = 0.5$. If the folds were independent, the **standard error** of
# $\bar d$, its typical distance from the true gap, would be $\sqrt{s^2/V}$.
#
# They are not independent, since any two folds share most of their training data. You met this in
# [chapter 10](10-why-forests-work.ipynb): correlated things average to a variance with a floor,
# $\rho\sigma^2 + (1-\rho)\sigma^2/V$. Luck that the folds share moves them all together, so their
# spread $s^2$ estimates only the unshared part, $(1-\rho)\sigma^2$. The second term is therefore
# $s^2/V$, and the floor is $s^2\rho/(1-\rho)$.
#
# We cannot measure $\rho$ from one data set. A common rule of thumb, due to Nadeau and Bengio,
# takes it to be the share of the data in a test fold, $1/V$, which makes the floor $s^2/(V-1)$.
# Add the two terms and take the square root:
#
# $$
# \text{SE} = s\,\sqrt{\frac{1}{V} + \frac{1}{V-1}} .
# $$
#
# A rough 95% interval for the true gap is $\bar d \pm t \times \text{SE}$. The multiplier $t$
# comes from Student's $t$ distribution, which allows for $s$ being an estimate too. It is 2.78
# for five folds, and 2.26 for ten.


# %%
def margin(d):
    """Half the width of a 95% interval for the mean of the fold-by-fold differences d."""
    V, s = len(d), np.std(d, ddof=1)
    t = stats.t.ppf(0.975, V - 1)
    return t * s * np.sqrt(1 / V + 1 / (V - 1))


d = np.array([5, 9, 4, 10, 7]) - np.array([4, 7, 4, 9, 6])
assert list(stats.t.ppf(0.975, [4, 9]).round(2)) == [2.78, 2.26]
print(f"If the folds were independent: {d.mean():.1f} ± {2.78 * np.sqrt(0.5 / 5):.1f}")
print(f"Allowing for their overlap:    {d.mean():.1f} ± {margin(d):.1f}")

# %% [markdown]
# The usual textbook interval leaves out zero, and would declare B the winner. The more cautious
# one includes zero. B may well be better, but these five folds have not shown it. When an interval
# includes zero we shall say that the contest is **too close to call**, which is not the same as
# saying that the models are equally good.
#
# ## A fair contest
#
# Pairing is one rule of fair play. There are three more.
#
# - **Whatever is learned, is learned inside the fold.** That includes scaling, filling gaps and
#   choosing a tree's size. Otherwise the test rows have helped to make the model.
# - **Relatives stay together.** Rows from one mix of concrete, or one patient, go in one fold.
# - **Include simple rivals.** Our **baseline** ignores the predictors, and always gives the mean
#   or the commonest class. A model that cannot beat it has shown no skill.
#
# Trees and forests take a table as it comes. The linear model and the network cannot take gaps,
# so we put a few steps in front of them, in a **pipeline** that is fitted as one model. A missing
# number becomes its column's median, with a flag to say so, and a category becomes a 0-or-1
# column for each level.


# %%
def on_numbers(model, X):
    """`model`, behind the steps that turn a table like X into scaled numbers with no gaps."""
    is_number = np.array([is_numeric_dtype(kind) for kind in X.dtypes])
    fill = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
    code = OneHotEncoder(handle_unknown="ignore", max_categories=30, sparse_output=False)
    numbers = make_pipeline(fill, StandardScaler())
    return make_pipeline(make_column_transformer((numbers, is_number), (code, ~is_number)), model)


def fit_all(X, y, groups=None):
    """Five fitted models: for regression if y holds numbers, and otherwise for classes."""
    if is_numeric_dtype(y):
        baseline, linear = DummyRegressor(), Ridge()
        Tree, Forest, Network = lk.TreeRegressor, lk.ForestRegressor, lk.MLPRegressor
    else:
        baseline, linear = DummyClassifier(), LogisticRegression(max_iter=1000)
        Tree, Forest, Network = lk.TreeClassifier, lk.ForestClassifier, lk.MLPClassifier
    return {
        "baseline": baseline.fit(X, y),
        "linear": on_numbers(linear, X).fit(X, y),
        "tree": lk.cv_prune(Tree(), X, y, groups=groups, random_state=0).best("min"),
        "forest": Forest(random_state=0).fit(X, y),
        "network": on_numbers(Network(random_state=0), X).fit(X, y),
    }


# %% [markdown]
# `Ridge` is linear regression with a slight penalty on its coefficients, and logistic regression
# is its counterpart for classes. Apart from pruning the tree, we leave every model at its default
# settings. So this is a contest between these five recipes, not between the best that each family
# could ever do.
#
# Next we deal the groups into five folds, and score every model on each. For numbers the score is
# the **root mean squared error** (RMSE), which is in the response's own units. For classes it is
# the percentage misclassified.


# %%
def error(y, predicted):
    if is_numeric_dtype(y):
        return np.sqrt(np.mean((y - predicted) ** 2))
    return 100 * np.mean(y != predicted)


def compare(X, y, groups=None, fit=fit_all, V=5):
    """Held-out errors, with a row for each fold and a column for each model."""
    # Number the groups 0, 1, 2, ... If there are none, each row is a group of its own.
    groups = np.arange(len(y)) if groups is None else pd.factorize(groups)[0]
    fold_of_group = np.random.default_rng(0).permutation(groups.max() + 1) % V
    rows = []
    for v in range(V):
        test = fold_of_group[groups] == v
        models = fit(X[~test], y[~test], groups[~test])
        rows.append({name: error(y[test], m.predict(X[test])) for name, m in models.items()})
    return pd.DataFrame(rows)


# %% [markdown]
# Last comes the report. The **leader** is the model with the lowest mean error. Another model is
# clearly behind if its mean gap to the leader is more than its margin. That takes four lines; the
# rest is drawing.


# %%
def report(errors, unit):
    leader = errors.mean().idxmin()
    gaps = errors.sub(errors[leader], axis=0)
    margins = gaps.apply(margin)
    behind = gaps.mean() > margins

    names = [f"{name}\n{float(f'{mean:.3g}'):,g}" for name, mean in errors.mean().items()]
    _, (left, right) = plt.subplots(1, 2, figsize=(WIDTH, 3.6), sharey=True)
    left.plot(errors.T.to_numpy(), names, "o", color=GREY, alpha=0.4, ms=4)
    left.plot(errors.mean(), names, "|", color=BLUE, ms=18, mew=2.5)
    left.set(title="Each fold, and the mean", xlabel=unit, ylabel="Model and mean error")
    right.axvline(0, color=GREY, lw=1)
    right.errorbar(gaps.mean(), names, xerr=margins, fmt="o", color=BLUE, capsize=4)
    right.set(title="Gap to leader, 95% interval", xlabel=f"Gap in {unit}")
    right.set_ylim(len(names) - 0.5, -0.5)
    verdict = f"In the lead, or too close to call: {', '.join(errors.columns[~behind])}."
    lk.show(f"Each model's error in each fold, and its gap to the leader. {verdict}")
    print(f"{verdict}\nClearly behind: {', '.join(errors.columns[behind]) or 'none'}.")


# %% [markdown]
# ## First contest: concrete
#
# We want to predict the strength of a mix that has never been tested, so the groups are the mixes.

# %%
concrete = lk.datasets.concrete()
recipe, strength = concrete.drop(columns="Strength"), concrete["Strength"]
mix = recipe.groupby(list(recipe.columns.drop("Age"))).ngroup()

errors = compare(recipe, strength, groups=mix)
means = errors.mean()
assert means["baseline"] > means["linear"] > means["tree"] > means["forest"] > means["network"]
report(errors, "RMSE (MPa)")

# %% [markdown]
# Read the left panel first: each grey dot is a fold, and the blue bar is their mean. Everything
# beats the baseline. On average the tree beats the linear model, which cannot bend, and the
# forest and the network beat the tree.
#
# Now read the right panel. The network is the leader, so its gap is zero. But the forest's
# interval includes zero too. "The network is best" would claim more than we know. We can say that
# it beats the single tree, as the first lecture expects, and that the forest is too close to
# call.
#
# Even that is a little generous to the leader. We picked it after seeing the results, so its own
# error is likely to be slightly flattering, and more so the more models we try.
#
# ## Second contest: a smooth curve
#
# The second lecture introduces trees by comparing them with **Gaussian process** regression.
# Neither assumes a formula for $f$. A tree assumes that $f$ is flat in pieces. A Gaussian process
# assumes that it is smooth: it predicts a weighted sum of the training responses, giving most
# weight to nearby cases, and learns from the data how near is "nearby". We borrow scikit-learn's,
# and enter it on 100 simulated cases of $y = \sin x + \varepsilon$.


# %%
def with_process(X, y, groups=None):
    process = GaussianProcessRegressor(RBF(1.0) + WhiteKernel(0.1))  # a smooth curve plus noise
    return fit_all(X, y, groups) | {"Gaussian process": process.fit(X, y)}


sine = lk.datasets.sine(n=100)
models = with_process(sine[["x"]], sine["y"])
grid = pd.DataFrame({"x": np.linspace(-np.pi, np.pi, 400)})

fig, axes = plt.subplots(2, 2, figsize=(WIDTH, 4.8), sharex=True, sharey=True)
distance = {name: error(np.sin(grid["x"]), model.predict(grid)) for name, model in models.items()}
for ax, name in zip(axes.flat, list(models)[2:], strict=True):
    ax.scatter(sine["x"], sine["y"], color=GREY, s=5)
    ax.plot(grid["x"], np.sin(grid["x"]), "--", color=INK, lw=1)
    ax.plot(grid["x"], models[name].predict(grid), color=BLUE)
    ax.set(title=name.capitalize(), xlabel="x (simulated)", ylabel="y")
    ax.label_outer()
assert sorted(distance, key=distance.get)[:2] == ["Gaussian process", "network"]
lk.show("The tree is a staircase and the forest is jagged. The other two keep close to the sine.")

# %% [markdown]
# The dashed line is the truth. The Gaussian process comes closest to it, because its assumption
# is right. Next is the network, whose ReLU units make a chain of straight pieces. The forest is
# jagged, as [chapter 9](09-bagging-and-forests.ipynb) led us to expect with one predictor.
#
# With real data there is no dashed line, so what would five folds have told us?

# %%
errors = compare(sine[["x"]], sine["y"], fit=with_process)
assert 0.27 < errors["network"].mean() < errors["Gaussian process"].mean() < 0.33
report(errors, "RMSE")

# %% [markdown]
# The differences look much smaller now. The noise has standard deviation 0.3, so even the true
# curve would score about 0.3, and the two leaders are already there. The folds cannot separate
# them. They even put the network slightly ahead, although we saw the Gaussian process come nearer
# to the truth. When most of the error is noise, it takes a lot of data to tell good models apart.
# Treat any interval that ends near zero with caution, too: another deal of the folds could change
# its verdict.
#
# ## Beyond accuracy
#
# The first lecture asks three questions about trees and networks, and we can now answer them.
#
# ### Question 6: Can a tree represent a line as efficiently as a network?
#
# Suppose that the truth is linear. How many numbers must each model store to get close to it?
#
# <details><summary>Short answer</summary>
#
# No. A network needs one hidden unit, whatever the accuracy. A tree needs more and more leaves,
# and far more again when there are several predictors.
#
# </details>
#
# Take $f(x) = x$ on $[0, 1]$. A tree with $M$ equal steps has errors spread evenly from $-1/(2M)$
# to $1/(2M)$. An even spread of width $w$ has standard deviation $w/\sqrt{12}$, so the RMSE is
# $1/(M\sqrt{12})$. To halve the error you must double the leaves. With $p$ predictors you must
# halve every box in all $p$ directions, which takes $2^p$ times the leaves.
#
# A network needs only one hidden unit. A ReLU is a straight line wherever its input is positive,
# so with a large enough bias it is exact. A tanh unit, which we use below, is nearly straight
# when its weights are small.
#
# To compare them, count parameters. A tree stores $M$ constants and $M - 1$ thresholds. In a
# network, each of $H$ hidden units has $p$ weights in, a bias and a weight out, and the output
# has a bias: $H(p + 2) + 1$ in all. We fit both to $x_1 + \dots + x_p$, simulated with no noise.

# %%
rng = np.random.default_rng(0)
leaves, units = 2 ** np.arange(1, 10), np.array([1, 2, 4, 8])
fig, axes = plt.subplots(1, 2, figsize=(WIDTH, 3.3), sharex=True, sharey=True)
for ax, p in zip(axes, (1, 5), strict=True):
    X, X_new = rng.random((2, 2000, p))
    trees = [lk.TreeRegressor(min_samples_leaf=1, max_leaf_nodes=M) for M in leaves]
    settings = {"solver": "lbfgs", "alpha": 0, "max_iter": 100, "random_state": 0}
    networks = [lk.MLPRegressor([H], "tanh", **settings) for H in units]
    y, y_new = X.sum(axis=1), X_new.sum(axis=1)
    by_tree = [error(y_new, tree.fit(X, y).predict(X_new)) for tree in trees]
    by_network = [error(y_new, network.fit(X, y).predict(X_new)) for network in networks]
    ax.loglog(2 * leaves - 1, by_tree, "o-", color=BLUE, label="Tree")
    ax.loglog(units * (p + 2) + 1, by_network, "s--", color=ORANGE, label="Network")
    ax.set(title=f"p = {p}", xlabel="Parameters")
    if p == 1:
        assert np.allclose(by_tree[:6], 1 / (leaves[:6] * np.sqrt(12)), rtol=0.15)
    else:
        assert by_network[0] < by_tree[-1] / 10
axes[0].set_ylabel("RMSE on new cases")
axes[0].legend()
lk.show("A tree's error falls slowly as it grows. A network with a few parameters is far lower.")

# %% [markdown]
# Both axes are logarithmic. With one predictor the tree follows our formula, and needs hundreds
# of parameters to rival the smallest network. With five, a network of 8 parameters is over ten
# times as accurate as a tree of 1,023. If the truth were a step, the tree would win: it stores
# one exactly in three numbers.
#
# ### Question 7: Which is easier to interpret, a tree or a network?
#
# An engineer asks why your model predicts a low strength for one batch. What can you tell her?
#
# <details><summary>Short answer</summary>
#
# A small tree. Each prediction is a few plain conditions on the original predictors. A network's
# prediction passes through all its weights, and no one weight has a meaning of its own.
#
# </details>
#
# Here is the answer of a tree with eight leaves, for the weakest batch in the data.

# %%
small = lk.TreeRegressor(max_leaf_nodes=8).fit(recipe, strength)
print(small.explain(recipe.loc[strength.idxmin()]))

# %% [markdown]
# She can check every line of that against what she knows. For the network we could offer its
# weights. We fit five networks that differ only in their random starting points, holding back a
# fifth of the mixes, and compare the first two.

# %%
held = mix % 5 == 0
train, test = (recipe[~held], strength[~held]), (recipe[held], strength[held])
networks = [lk.MLPRegressor(random_state=seed).fit(*train) for seed in range(5)]

weights = [np.concatenate([layer.W.ravel() for layer in n.network_.dense]) for n in networks[:2]]
predictions = [network.predict(test[0]) for network in networks[:2]]
assert np.corrcoef(predictions)[0, 1] > 0.95 and abs(np.corrcoef(weights)[0, 1]) < 0.1
print(f"Each network has {len(weights[0]):,} weights.")

# %% [markdown]
# The two networks make nearly the same predictions, with a correlation above 0.95. Yet their
# weights are unrelated, with a correlation within 0.1 of zero. Hidden units can swap places and
# share out the work in countless ways, so a story told about one weight would be false of the
# next fit.
#
# The tree's advantage lasts only while it is small, and small trees are less accurate. A forest is
# no easier to read than a network. For both, the permutation importance of chapter 10 will at
# least tell you which predictors they rely on.
#
# ### Question 8: Which is easier to fit?
#
# Think of the time that a fit takes, the settings that you must choose, and whether you get the
# same answer twice.
#
# <details><summary>Short answer</summary>
#
# The tree. It grows in one quick pass with no random start and no scaling. Its one important
# setting is its size, and pruning gives every size at once. A network needs an architecture, a
# penalty and a learning rate, each trial is a new fit, and the result depends on the seed.
#
# </details>
#
# First, time. The tree's figure includes its whole ten-fold search for the best size. The
# network's is for one choice of settings.

# %% tags=["nbval-ignore-output", "timing"]
for name, fit in {
    "Tree, cross-validated": lambda: lk.cv_prune(lk.TreeRegressor(), *train),
    "Forest": lambda: lk.ForestRegressor().fit(*train),
    "Network": lambda: lk.MLPRegressor().fit(*train),
}.items():
    start = time.process_time()
    fit()
    print(f"{name:22} {1000 * (time.process_time() - start):5.0f} ms")

# %% [markdown]
# Next, luck and settings. We grow the tree five times, with its rows shuffled differently each
# time, and set it beside five forests and our five networks. Then we change just one of the
# network's settings, its learning rate $\eta$, from 0.00001 to 0.1, with the penalty held at the
# first network's.

# %%
shuffles = [np.random.default_rng(seed).permutation(len(train[1])) for seed in range(5)]
rates, penalty = [0.00001, 0.0001, 0.001, 0.01, 0.1], networks[0].alpha_
runs = {
    "Tree, 5 shuffles": [lk.TreeRegressor().fit(*(t.iloc[s] for t in train)) for s in shuffles],
    "Forest, 5 seeds": [lk.ForestRegressor(random_state=seed).fit(*train) for seed in range(5)],
    "Network, 5 seeds": networks,
    "Network, 5 rates": [
        lk.MLPRegressor(learning_rate_init=rate, alpha=penalty, random_state=0).fit(*train)
        for rate in rates
    ],
}
scores = pd.DataFrame({k: [error(test[1], m.predict(test[0])) for m in runs[k]] for k in runs})
spread = (scores.max() - scores.min()).to_numpy()
assert spread[0] < 1e-9 and spread[1:3].min() > 0.01 and spread[3] > 2 * spread[2]

plt.figure(figsize=(6.4, 2.6))
plt.plot(scores.T.to_numpy(), scores.columns, "o", color=BLUE, alpha=0.5, ms=7)
plt.gca().set(xlabel="RMSE on held-out mixes (MPa)", ylabel="Five fits", ylim=(3.5, -0.5))
plt.grid(axis="y", color=PALE)
lk.show("The five trees coincide. Seeds move the forest and network a little, and the rate a lot.")

# %% [markdown]
# The five trees are one dot: the same data always give the same tree. (Only the folds used to
# prune it are random. And a slightly *different* data set is another matter, as
# [chapter 8](08-strengths-and-limits.ipynb) showed.) The forest and the network vary with the
# seed, and a poor learning rate costs the network far more than a poor seed. It looked easy in
# our contests because the library scales the data and chooses sensible settings for you.
#
# | If you need | Start with |
# |---|---|
# | A trend, a very small data set, or predictions beyond the data | A linear model |
# | Rules that a person can check | A pruned tree |
# | Good predictions from a messy table, with little tuning | A forest |
# | A smooth or intricate surface, and you have data and time | A network |
#
# When the contest is too close to call, take the model that is easiest to explain and to maintain.
#
# ## Your own data
#
# Save your table as a CSV file, with one row of column names and then a row for each case, in the
# same folder as this notebook. (In Excel, choose "CSV UTF-8".) **Change `FILE` and `RESPONSE`**,
# and run the cells below. As they stand, they predict the length of a penguin's bill.

# %%
FILE = files("lecturekit.datasets") / "penguins.csv"  # yours: FILE = "my-data.csv"
RESPONSE = "bill_length_mm"  # the column to predict

# %%
warnings.simplefilter("error", pd.errors.ParserWarning)  # stop if a row has too many values
table = pd.read_csv(FILE, index_col=False, skipinitialspace=True, keep_default_na=False)

# %% [markdown]
# If pandas complains about the length of a row, look at the file. It may need `sep=";"` and
# `decimal=","`, or `skiprows=1` to pass over a title. With `keep_default_na=False`, an answer such
# as "None" stays a word.
#
# Next, `prepare` splits the table into predictors and response. It treats blanks and marks such
# as "NA" as gaps, drops the rows that have no response, and samples 5,000 if there are more. It
# also leaves out any **identifier**, such as a name or a row number, which says nothing about a
# new case and can give the answer away in a sorted file.

# %%
X, y, groups = lk.datasets.prepare(table, RESPONSE, leave_out=[], group=None)

# %% [markdown]
# Read what it printed, and overrule it if you know better.
#
# | To | Give `prepare` |
# |---|---|
# | Drop a column that you would not know when predicting | `leave_out=["outcome"]` |
# | Use a column that it left out or refused | `keep=["year"]` |
# | Keep related rows in one fold | `group="patient"` |
# | Say whether the response is classes or amounts | `classes=True` or `classes=False` |
#
# Then hold the contest. For slightly narrower intervals, at twice the wait, give `compare` `V=10`.

# %%
warnings.filterwarnings("ignore", "Levels that were not")  # a rare level may be in one fold only
errors = compare(X, y, groups)
report(errors, "RMSE" if is_numeric_dtype(y) else "% misclassified")

# %% [markdown]
# For the penguins, every model beats the baseline, and none has shown that it beats the plain
# linear model. Sometimes there is no curve to find, and the simplest model is the one to take.
#
# Before you trust your own result, ask three things.
#
# - **Is it too good?** Look for a predictor that is really the answer in disguise, or is recorded
#   after it, and add it to `leave_out`.
# - **Are the rows related?** Set `group`. If they follow one another in time, random folds let a
#   model see the future: train on the early rows and test on the late ones instead.
# - **Is one class rare?** Then the baseline is hard to beat on errors alone, and you should look
#   at a confusion table, as in [chapter 7](07-case-study-glass.ipynb).
#
# When you have chosen, `fit_all(X, y)["forest"]`, or whichever it is, gives you that model fitted
# to all these rows. Give its `predict` new cases in the same form as `X`.
#
# ## What to remember
#
# - Compare models on the same folds, keep related rows together, and learn everything inside the
#   fold. Always enter a baseline and a linear model.
# - Report each gap with an interval. Folds overlap, so the textbook standard error is too small.
# - A model does well when its assumption suits the data: steps for trees, smoothness for networks
#   and Gaussian processes.
# - A small tree is easier to read and to fit than a network. It pays for that in accuracy,
#   especially on smooth and linear patterns.
#
# ## Exercises
#
# Try [the exercises for this chapter](../exercises/ex15-which-model.ipynb). That is the end of the
# course; [the start page](00-start-here.ipynb) lists every chapter, should you want to go back.
