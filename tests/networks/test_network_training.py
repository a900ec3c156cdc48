"""Optimisers against their formulas and closed-form answers, and networks stacked by hand."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import scale

import lecturekit as lk
from lecturekit import networks as nn

rng = np.random.default_rng(0)
X = rng.normal(size=(60, 3))
y = X @ [1, -2, 0.5] + 3 + rng.normal(size=60)


def test_adam_follows_the_published_update():
    theta, expected, m, v, adam = np.ones(4), np.ones(4), 0, 0, nn.Adam(epsilon=1e-3)
    adam.start(theta)
    for t, g in enumerate(np.random.default_rng(1).normal(size=(30, 4)), start=1):
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
        expected -= 0.1 * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-3)
        adam.step(theta, g.copy(), 0.1)
    np.testing.assert_allclose(theta, expected, rtol=1e-10)


def test_two_steps_with_momentum_by_hand():
    net = nn.Network(nn.Dense([[0.0]]))
    history = nn.train(net, [[1], [-1]], [1, -1], nn.SGD(0.1, momentum=0.5), epochs=2)
    assert history.training == pytest.approx([1, 0.64])
    assert net.dense[0].W.item() == pytest.approx(0.2 + 0.1 * (0.5 * 2 + 1.6))


@pytest.mark.parametrize(
    "solver",
    [
        {"solver": "lbfgs"},
        {"solver": "sgd", "batch_size": "full", "momentum": 0, "learning_rate_init": 0.1},
        {"solver": "sgd", "batch_size": 10},
        {"solver": "adam", "batch_size": 20},
    ],
    ids=str,
)
def test_alpha_is_lambda_for_every_solver_and_batch_size(solver):
    model = lk.MLPRegressor((), alpha=25, max_iter=600, random_state=0, **solver).fit(X, y)
    standard = (X - X.mean(0)) / X.std(0, ddof=1)
    ridge = Ridge(alpha=25).fit(standard, y)
    np.testing.assert_allclose(model.predict(X), ridge.predict(standard), atol=0.02)


def test_a_classifier_with_no_hidden_layer_is_logistic_regression():
    classes = np.digitize(y, [2, 4])
    model = lk.MLPClassifier((), alpha=2, solver="lbfgs", scale_x=False).fit(X, classes)
    peer = LogisticRegression(C=1 / 4, tol=1e-10).fit(X, classes)
    np.testing.assert_allclose(model.predict_proba(X), peer.predict_proba(X), atol=1e-3)


def test_a_layer_of_your_own_trains():
    class Gain(nn.Layer):
        parameters = ("c",)

        def __init__(self):
            self.c = np.zeros(3)

        def forward(self, a):
            self.a = a
            return self.c * a

        def backward(self, grad):
            self.dc = (grad * self.a).sum(axis=0)
            return grad * self.c

    net = nn.Network(Gain())
    assert nn.check_gradients(net, X, X)
    nn.train(net, X, X * [1, 2, 3], nn.LBFGS())
    np.testing.assert_allclose(net.layers[0].c, [1, 2, 3], atol=1e-4)


@pytest.mark.parametrize("solver", ["adam", "lbfgs"])
@pytest.mark.parametrize("normalization", [None, "batch"])
def test_early_stopping_keeps_the_best_epoch(solver, normalization):
    model = lk.MLPRegressor(
        alpha=0, solver=solver, normalization=normalization, early_stopping=True, random_state=0
    ).fit(X[:30], y[:30], X_val=X[30:], y_val=y[30:])
    history = model.history_
    assert model.n_iter_ == history.best_epoch + 20 == len(history.validation)
    kept = model.network_.evaluate(*model.prepare(X[30:], y[30:]))
    assert kept == pytest.approx(min(history.validation), rel=1e-4)


def test_without_early_stopping_every_epoch_runs():
    assert lk.MLPRegressor(max_iter=77).fit(X, y).n_iter_ == 77


def test_batch_norm_predicts_with_the_training_cases_statistics():
    net = nn.build_network([3, 5, 1], normalization="batch", random_state=0)
    nn.train(net, X, y, batch_size=8, epochs=5, random_state=0)
    np.testing.assert_allclose(net.predict(X[:1]), net.forward(X)[:1])


def test_a_failed_run_leaves_the_network_alone():
    net = nn.build_network([3, 5, 1], random_state=0)
    before = net.predict(X)
    with pytest.raises(nn.DivergenceError):
        nn.train(net, X, y, nn.SGD(50))
    assert np.array_equal(net.predict(X), before)


def test_a_long_fit_shows_progress(monkeypatch, capsys):
    monkeypatch.delenv("LECTUREKIT_QUIET", raising=False)
    monkeypatch.setattr("lecturekit.progress.PATIENCE", -1)
    lk.MLPRegressor(max_iter=5).fit(scale(X), y)
    assert "5/5" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: nn.Dense(3, 4), "shape"),
        (lambda: nn.Network(nn.Tanh), "one by one"),
        (lambda: nn.Network(*[nn.Tanh()] * 2), "used twice"),
        (lambda: nn.build_network([2, 1]).predict(X), "2 column"),
        (lambda: nn.train(nn.build_network([3, 1]), X, y[:5]), "y has"),
        (lambda: nn.train(nn.build_network([3, 1]), X, y * np.nan), "NaN"),
        (lambda: nn.train(nn.build_network([3, 1]), X, y, patience=3), "validation="),
        (lambda: nn.build_network([3, 2], loss=nn.CrossEntropy()).evaluate(X, y), "class number"),
    ],
)
def test_mistakes_in_stacking_are_explained(mistake, message):
    with pytest.raises((ValueError, TypeError), match=message):
        mistake()
