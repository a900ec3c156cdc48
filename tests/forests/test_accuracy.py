"""On the shipped data, whole and with gaps, our forests score as scikit-learn's do."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import KFold

import lecturekit as lk

TARGETS = {
    "cpus": "perf",
    "concrete": "Strength",
    "airquality": "Ozone",
    "glass": "type",
    "penguins": "species",
}


def mean_scores(name, blanked, repeats):
    data = getattr(lk.datasets, name)().drop(columns=["name", "estperf"], errors="ignore")
    whole, y = data.drop(columns=TARGETS[name]), data[TARGETS[name]]
    y = np.log10(y) if name == "cpus" else y
    kinds = (lk.ForestRegressor, RandomForestRegressor)
    if name in ("glass", "penguins"):
        kinds = (lk.ForestClassifier, RandomForestClassifier)
    scores = []
    for seed in range(repeats):
        X = whole.mask(np.random.default_rng(seed).random(whole.shape) < blanked)
        tables = X, pd.get_dummies(X)
        settings = {"n_estimators": 50, "max_features": kinds[0]().max_features}
        for train, test in KFold(5, shuffle=True, random_state=seed).split(X):
            for kind, table in zip(kinds, tables, strict=True):
                forest = kind(random_state=seed, **settings).fit(table.iloc[train], y.iloc[train])
                scores.append(forest.score(table.iloc[test], y.iloc[test]))
    return np.reshape(scores, (-1, 2)).mean(axis=0)


@pytest.mark.parametrize("blanked", [0, 0.2])
@pytest.mark.parametrize("name", TARGETS)
def test_within_a_hundredth_of_scikit_learn(name, blanked):
    ours, theirs = mean_scores(name, blanked, repeats=8)
    assert ours >= theirs - 0.01
