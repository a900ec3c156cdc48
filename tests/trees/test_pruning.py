"""Pruning against brute force, and cross-validation against refitting."""

import numpy as np
import pandas as pd
import pytest
import slow_twin
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.model_selection import GroupKFold, PredefinedSplit, RepeatedKFold

import lecturekit as lk

KINDS = ["sse", "misclassification", "gini", "deviance"]


def random_tree(seed, kind, n=60, **settings):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 12, (n, 3)).astype(float)
    y = (X[:, 0] > 5) * 1 + rng.integers(0, 3, n)  # whole numbers, so that links often tie
    if kind == "sse":
        return lk.TreeRegressor(min_samples_leaf=2, **settings).fit(X, y), X, y
    return lk.TreeClassifier(prune_by=kind, min_samples_leaf=2, **settings).fit(X, y), X, y


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(25))
def test_the_path_equals_brute_force(seed, kind):
    tree, _, _ = random_tree(seed, kind, max_leaf_nodes=14)
    subtrees, path = slow_twin.subtrees(tree), tree.pruning_path()

    def best(alpha):
        least = min(risk + alpha * leaves for leaves, risk in subtrees)
        return min(s for s in subtrees if s[1] + alpha * s[0] < least + 1e-9)

    assert path["alpha"].is_unique and path["alpha"].iloc[-1] == 0
    for i, row in enumerate(path.itertuples()):
        assert best(row.alpha) == (row.leaves, pytest.approx(row.risk))
        assert tree.prune(alpha=row.alpha).n_leaves_ == row.leaves
        if row.alpha:  # just below it, the next row's tree takes over
            larger = path["leaves"][i + 1]
            assert (
                best(row.alpha - 1e-5)[0] == tree.prune(alpha=row.alpha - 1e-5).n_leaves_ == larger
            )


@pytest.fixture(scope="module")
def concrete():
    data = lk.datasets.concrete()
    X, y = data.drop(columns="Strength"), data["Strength"]
    return lk.TreeRegressor(**lk.rpart_control(minbucket=5, cp=0.0001)).fit(X, y), X, y


def test_a_cp_from_the_table_gives_that_rows_tree_and_so_does_its_clone(concrete):
    tree, X, y = concrete
    for row in tree.pruning_path().itertuples():
        pruned = tree.prune(cp=row.cp)
        assert pruned.n_leaves_ == clone(pruned).fit(X, y).n_leaves_ == row.leaves
        assert ((pruned.predict(X) - y) ** 2).sum() == pytest.approx(row.risk)
    assert tree.n_leaves_ == 117


def test_a_cp_copied_from_the_printed_table_gives_that_rows_tree(concrete):
    tree, _, _ = concrete
    for line in tree.pruning_path().head(40).to_string(header=False).splitlines():
        _, leaves, alpha, cp, *_ = map(float, line.split())
        assert tree.prune(cp=cp).n_leaves_ == tree.prune(alpha=alpha).n_leaves_ == leaves


def test_a_size_off_the_path_is_refused():
    data = lk.datasets.cpus()
    tree = lk.TreeRegressor(**lk.tree_control()).fit(data.iloc[:, 1:7], np.log10(data["perf"]))
    with pytest.raises(ValueError, match=r"9 leaves.*7, 8, 10"):
        tree.prune(leaves=9)
    with pytest.raises(ValueError, match="exactly one"):
        tree.prune(cp=0.1, leaves=3)


def test_the_eight_point_table():
    X, y = np.arange(1.0, 9)[:, None], [0, 0, 2, 2, 10, 10, 12, 12]
    cv = lk.cv_prune(lk.TreeRegressor(min_samples_leaf=1), X, y, folds=np.arange(8) % 2)
    assert list(cv.table["leaves"]) == [1, 2, 4]
    assert_allclose(cv.table["cp"], [0.961538, 0.019231, 0], atol=1e-6)
    assert_allclose(cv.table["cv_error"], [1, 0.423077, 0.346154], atol=1e-6)
    assert_allclose(cv.table["cv_se"], [0.135982, 0.359775, 0.283613], atol=1e-6)
    assert (cv.best("min").n_leaves_, cv.best("1se").n_leaves_) == (4, 2)


def held_out_losses(tree, X, y, kind, classes):
    if kind == "sse":
        return (tree.predict(X) - y) ** 2
    if kind == "misclassification":
        return tree.predict(X) != y
    p = pd.DataFrame(tree.predict_proba(X), columns=tree.classes_)
    p, truth = p.reindex(columns=classes, fill_value=0).to_numpy(), y[:, None] == classes
    if kind == "gini":
        return ((p - truth) ** 2).sum(axis=1)
    return -2 * np.log(np.where(p[truth] > 0, p[truth], 0.001))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(4))
def test_cross_validation_equals_refitting_each_fold(seed, kind):
    tree, X, y = random_tree(seed, kind, cp=0.02 if seed % 2 else None)
    if seed > 1:
        X[np.random.default_rng(seed).random(X.shape) < 0.15] = np.nan
    labels = np.arange(len(y)) % 4
    table = lk.cv_prune(tree, X, y, folds=labels).table
    alphas = np.append(1e12, np.sqrt(table["alpha"] * table["alpha"].shift())[1:])
    losses = np.zeros((len(alphas), len(y)))
    for fold in range(4):
        test = labels == fold
        grown = clone(tree).fit(X[~test], y[~test])
        for i, alpha in enumerate(alphas):
            pruned = grown.prune(alpha=alpha * 0.75)
            losses[i, test] = held_out_losses(pruned, X[test], y[test], kind, np.unique(y))
    root = table["risk"][0]
    assert_allclose(table["cv_error"], losses.sum(axis=1) / root)
    assert_allclose(table["cv_se"], losses.std(axis=1) * np.sqrt(len(y)) / root)
    assert table.equals(lk.cv_prune(tree, X, y, folds=PredefinedSplit(labels)).table)


def test_repeats_average_and_do_not_shrink_the_standard_error(concrete):
    tree, X, y = concrete
    rng = np.random.RandomState(3)
    singles = [lk.cv_prune(tree, X, y, random_state=rng).table for _ in range(3)]
    assert_allclose(lk.cv_prune(tree, X, y, repeats=3, random_state=3).table, sum(singles) / 3)
    pooled = lk.cv_prune(tree, X, y, RepeatedKFold(n_splits=10, n_repeats=4, random_state=0)).table
    assert_allclose(pooled["cv_se"], singles[0]["cv_se"], rtol=0.3)


def test_groups_stay_together():
    """With twins in other folds a deep tree looks perfect, though y is pure noise."""
    rng, groups = np.random.default_rng(0), np.arange(400) // 4
    X, y = rng.random((100, 2))[groups], rng.normal(size=100)[groups]
    tree = lk.TreeRegressor(min_samples_leaf=1)
    assert lk.cv_prune(tree, X, y, random_state=0).table["cv_error"].min() < 0.1
    for folds in (10, GroupKFold(5)):
        cv = lk.cv_prune(tree, X, y, folds, random_state=0, groups=groups)
        assert cv.table["cv_error"].min() > 0.8
    assert not hasattr(tree, "tree_")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": 1}, "at least 2"),
        ({"folds": 61}, "60 rows into 61 folds"),
        ({"folds": [0, 1]}, "each of the 60 rows"),
        ({"folds": np.zeros(60)}, "two different labels"),
        ({"folds": PredefinedSplit(np.zeros(60))}, "no rows to grow"),
        ({"folds": np.arange(60) % 2, "repeats": 2}, "number of folds"),
    ],
)
def test_bad_folds(options, message):
    with pytest.raises(ValueError, match=message):
        lk.cv_prune(*random_tree(0, "sse"), **options)


def test_a_fitted_cp_equals_growing_fully_and_then_pruning():
    for seed in range(10):
        full, X, y = random_tree(seed, "misclassification", n=200)
        direct = clone(full).set_params(cp=0.015).fit(X, y)
        assert_array_equal(direct.predict_proba(X), full.prune(cp=0.015).predict_proba(X))
