"""Numbers on which trees tend to go wrong."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import lecturekit as lk

STEP = np.array([0, 0, 1, 1])


def fit(x, y, kind=lk.TreeRegressor):
    return kind(min_samples_leaf=1).fit(np.reshape(x, (len(y), -1)), y)


def test_large_values_close_together():
    tree = fit(1.7e9 + np.arange(4), STEP)
    assert (tree.n_leaves_, tree.node().split.threshold) == (2, 1700000001.5)
    assert "x1 < 1700000001.5:" in str(tree)


@pytest.mark.parametrize("low", [1.0, 0.1, -1.0, 0.0, 1.7e308])
def test_neighbouring_floats_split(low):
    x = np.array([low, low, np.nextafter(low, np.inf), np.nextafter(low, np.inf)])
    assert_array_equal(fit(x, STEP).predict(x[:, None]), STEP)


@pytest.mark.parametrize("y", [STEP * 1e-9, STEP + 1e9])
def test_the_scale_of_y_does_not_matter(y):
    assert fit([1, 2, 3, 4], y).n_leaves_ == 2


@pytest.mark.parametrize(
    ("y", "kind"),
    [([100.1] * 50, lk.TreeRegressor), (["a"] * 50, lk.TreeClassifier), ([3.0], lk.TreeRegressor)],
)
def test_nothing_to_split(y, kind):
    tree = fit(np.arange(len(y)), y, kind)
    assert tree.n_leaves_ == tree.prune(cp=0.1).n_leaves_ == 1
    assert tree.predict([[7]])[0] == y[0]
    assert tree.pruning_path().notna().all(axis=None)
    if len(y) > 1:
        assert lk.cv_prune(tree, np.arange(50)[:, None], y).table.notna().all(axis=None)


def test_of_two_identical_columns_a_tree_takes_the_first():
    x, y = np.random.default_rng(0).random((2, 200))
    assert_array_equal(fit(np.column_stack([x, x]), y).feature_importances_, [1, 0])


def test_a_tree_as_deep_as_its_data():
    x, y = np.arange(1500)[:, None], np.arange(1500) % 2
    tree = fit(x, y, lk.TreeClassifier)
    assert tree.depth_ == 1499
    assert len(str(tree).splitlines()) == 3000
    assert_array_equal(pickle.loads(pickle.dumps(tree)).predict(x), y)
    assert tree.pruning_path()["leaves"].iloc[-1] == 1500
    assert max(len(tree.path(x[0])), len(tree.path(x[-1]))) == 1500


def test_a_y_too_extreme_to_square_is_refused():
    with pytest.raises(ValueError, match="Rescale"):
        fit([1, 2, 3, 4], STEP * 1e200)
