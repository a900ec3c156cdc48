"""Text, paths, given rules, impurities and R's controls."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lecturekit as lk
from lecturekit import Rule


@pytest.fixture(scope="module")
def cpus():
    data = lk.datasets.cpus()
    X, y = data.iloc[:, 1:7], np.log10(data["perf"])
    return lk.TreeRegressor(**lk.tree_control(mindev=0.002)).fit(X, y).prune(leaves=11), X, y


def test_importance_is_the_sse_removed(cpus):
    tree, X, y = cpus
    expected = {"cach": 25.47, "mmax": 9.57, "syct": 1.41, "chmin": 0.72, "mmin": 0, "chmax": 0}
    assert tree.importance().round(2).to_dict() == expected
    removed = ((y - y.mean()) ** 2).sum() - ((y - tree.predict(X)) ** 2).sum()
    assert tree.importance().sum() == pytest.approx(removed)
    assert_allclose(tree.feature_importances_, tree.importance()[X.columns] / removed)


def test_text_and_path(cpus):
    tree, X, _ = cpus
    assert str(tree).splitlines()[1:3] == [
        "0) root: 209, 43.12, 1.753",
        "  1) cach < 27: 143, 11.79, 1.525",
    ]
    assert len(tree.to_text(max_depth=1).splitlines()) == 4
    assert tree.explain(X.iloc[0]).splitlines()[0] == "Node 0: cach is 256, so cach ≥ 27. Go right."
    assert tree.explain(X.iloc[0]).endswith("predicts 2.324, the mean of its 7 training cases.")
    assert tree.path(X.iloc[0]) == tree.path(X.iloc[0].tolist()) == tree.path(X[:1])
    assert tree.path(X.iloc[0])[-1] == tree.apply(X)[0]
    with pytest.raises(ValueError, match="one case, but got 209"):
        tree.path(X)


def test_printed_thresholds_part_the_training_cases_as_the_real_ones_do():
    rng = np.random.default_rng(0)
    x = 1000 + rng.random(300) * 10.0 ** rng.integers(-9, 3, 300)
    tree = lk.TreeRegressor(min_samples_leaf=1).fit(x[:, None], rng.random(300))
    for split in (node.split for _, node in tree.walk() if node.split):
        assert_array_equal(x < float(split.left.split()[-1]), x < split.threshold)


def test_a_tree_from_rules_alone():
    rule = Rule("rank", 81.5, Rule("act", 19.5, 2.4, 2.8), 3.2)
    cases = pd.DataFrame({"act": [19, 19.5, 10], "rank": [81, 0, 81.5]})
    assert_array_equal(lk.TreeRegressor.from_rules(rule).predict(cases), [2.4, 2.8, 3.2])
    labelled = lk.TreeClassifier.from_rules(Rule("act", 19.5, "low", "high"))
    assert list(labelled.predict(cases)) == ["low", "high", "low"]
    assert "nan" not in str(labelled)


def test_rules_with_data_give_the_tree_that_the_search_found(cpus):
    _, X, y = cpus
    given = Rule("cach", 27, Rule("mmax", 6100), Rule("mmax", 28000))
    tree, found = lk.TreeRegressor.from_rules(given, X, y), lk.TreeRegressor(max_depth=2).fit(X, y)
    pd.testing.assert_frame_equal(tree.nodes(), found.nodes())
    assert_allclose(tree.pruning_path(), found.pruning_path())


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (Rule("cache", 27), "one of the columns"),
        (Rule("cach", 1000), "No case reaches"),
        (Rule("cach", 27, 1.5, None), "either a value for every leaf"),
    ],
)
def test_bad_rules(cpus, rule, message):
    with pytest.raises(ValueError, match=message):
        lk.TreeRegressor.from_rules(rule, *cpus[1:])


def test_impurities():
    expected = {"misclassification": 35, "gini": 52.5, "deviance": 196.39}
    assert lk.impurities([10, 20, 65, 5]).round(2).to_dict() == expected
    assert_allclose(lk.impurities([[4, 0], [1, 1]]), [[0, 0, 0], [1, 1, 4 * np.log(2)]])
    for counts in ([0, 0], [3, -1]):
        with pytest.raises(ValueError, match="count"):
            lk.impurities(counts)


@pytest.mark.parametrize(
    ("settings", "leaf", "split"),
    [
        (lk.rpart_control(), 7, 20),
        (lk.rpart_control(minbucket=5), 5, 15),
        (lk.rpart_control(minsplit=11), 4, 11),
        (lk.tree_control(), 5, 10),
        (lk.tree_control(mincut=8), 8, 16),
        (lk.tree_control(minsize=5), 2, 5),
    ],
)
def test_controls_fill_in_as_r_does(settings, leaf, split):
    assert (settings["min_samples_leaf"], settings["min_samples_split"]) == (leaf, split)


def test_controls_explain_their_errors():
    with pytest.raises(ValueError, match=r"at least twice mincut.*two children of at least 6 rows"):
        lk.tree_control(mincut=6, minsize=10)
    with pytest.raises(TypeError, match="counts the rows itself"):
        lk.tree_control(nobs=209)
    with pytest.raises(TypeError, match="cv_prune"):
        lk.rpart_control(xval=10)
    with pytest.raises(TypeError, match="maxsurrogate=0"):
        lk.rpart_control(usesurrogate=0)


def test_the_columns_of_an_array_can_be_named_in_any_order():
    tree = lk.TreeRegressor().fit(np.column_stack([np.arange(20), np.ones(20)]), np.arange(20))
    assert tree.path({"x2": 1, "x1": 18}) == tree.path([18, 1]) != tree.path([1, 18])
