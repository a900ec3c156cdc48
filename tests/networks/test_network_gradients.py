"""Backpropagation against finite differences, and the checker against planted mistakes."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturekit import networks as nn
from lecturekit.networks.network import Parameters

COMBINATIONS = list(
    itertools.product(
        ["relu", "tanh", "sigmoid", "identity"],
        [None, "layer", "batch"],
        [False, True],
        ["squared", "squared after a sigmoid", "cross-entropy"],
    )
)


def problem(activation, normalization, residual, loss, seed, depth=2, width=4, n=6):
    rng = np.random.default_rng(seed)
    net = nn.build_network(
        [3, *[width] * depth, 2],
        activation,
        normalization=normalization,
        residual=residual,
        output_activation="sigmoid" if "sigmoid" in loss else "identity",
        loss=nn.CrossEntropy() if loss == "cross-entropy" else None,
        random_state=rng,
    )
    theta = Parameters(net).theta
    theta += rng.normal(0, 0.3, theta.shape)  # so that no bias is 0 and no gain is 1
    y = rng.integers(0, 2, n) if loss == "cross-entropy" else rng.normal(size=(n, 2))
    return net, rng.normal(size=(n, 3)), y


@pytest.mark.parametrize("combination", COMBINATIONS, ids=str)
@settings(max_examples=4, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32), st.integers(1, 3), st.integers(3, 5), st.integers(3, 7))
def test_every_combination_agrees_with_finite_differences(combination, seed, depth, width, n):
    net, X, y = problem(*combination, seed, depth, width, n)
    parameters = Parameters(net)
    net.backpropagate(X, y)
    claimed, theta = parameters.gradient(), parameters.theta
    measured, start = [], theta.copy()
    for step in 1e-6 * np.eye(len(theta)):
        theta[:] = start + step
        above = net.loss.forward(net.forward(X), y)
        theta[:] = start - step
        measured.append((above - net.loss.forward(net.forward(X), y)) / 2e-6)
    assert np.abs(claimed - measured).max() <= 1e-6 * np.abs(measured).max()


@pytest.mark.parametrize("combination", COMBINATIONS[::5], ids=str)
def test_the_checker_passes_right_layers(combination):
    check = nn.check_gradients(*problem(*combination, seed=0))
    assert check.passed
    assert check.errors.max() < 1e-6


def test_a_relu_kink_passes():
    net = nn.Network(nn.Dense([[1, -1], [0, 0]]), nn.ReLU(), nn.Dense([[2, 3]]))
    assert nn.check_gradients(net, [[1, 1], [-2, -2]], [1, 5])


def test_vanishing_gradients_pass():
    rng = np.random.default_rng(0)
    net = nn.build_network([2, *[3] * 15, 1], "sigmoid", random_state=0)
    assert nn.check_gradients(net, 50 * rng.normal(size=(5, 2)), rng.normal(size=5))


class Forgetful(nn.Sigmoid):
    def slope(self):
        return self.a


class HalfBias(nn.Dense):
    def backward(self, delta):
        grad = super().backward(delta)
        self.db = self.db / 2
        return grad


class NoGradient(nn.Layer):
    parameters = ("c",)
    c = np.ones(3)

    def forward(self, a):
        return self.c * a

    def backward(self, grad):
        return self.c * grad


class NoSkip(nn.Residual):
    backward = nn.Stack.backward


class NoTwo(nn.SquaredError):
    def backward(self):
        return self.error / len(self.error)


@pytest.mark.parametrize(
    ("middle", "loss", "fault"),
    [
        (Forgetful(), None, "step 2 (Forgetful)"),
        (HalfBias(np.eye(3)), None, "step 2 (HalfBias)"),
        (NoGradient(), None, "step 2 (NoGradient)"),
        (NoSkip(nn.Tanh()), None, "step 2 (NoSkip)"),
        (nn.Residual(nn.Tanh(), Forgetful()), None, "step 3 (Forgetful)"),
        (nn.Tanh(), NoTwo(), "the loss (NoTwo)"),
    ],
)
def test_a_mistake_is_traced_to_its_layer(middle, loss, fault):
    net = nn.Network(nn.Dense(nn.he(2, 3, 0)), middle, nn.Dense(nn.he(3, 1, 1)), loss=loss)
    check = nn.check_gradients(net, [[1, 2], [0.5, -1]], [0, 1])
    assert not check
    assert check.faults == [fault]
    assert fault in repr(check)


@pytest.mark.filterwarnings("error")
def test_cross_entropy_of_huge_logits():
    loss = nn.CrossEntropy()
    assert loss.forward(np.array([[1000.0, 0.0]]), np.array([1])) == 1000
    assert loss.backward().tolist() == [[1, -1]]


@pytest.mark.filterwarnings("error")
def test_the_sigmoid_is_the_logistic_function_and_never_overflows():
    z = np.linspace(-20, 20, 41)
    np.testing.assert_allclose(nn.Sigmoid().forward(z), 1 / (1 + np.exp(-z)), atol=1e-15)
    assert nn.Sigmoid().forward(np.array([-1e4, 1e4])).tolist() == [0, 1]


@pytest.mark.parametrize(("layer", "axis"), [(nn.LayerNorm, 1), (nn.BatchNorm, 0)])
def test_normalisation_standardises_its_axis(layer, axis):
    out = layer(5).forward(np.random.default_rng(0).normal(7, 30, (8, 5)))
    np.testing.assert_allclose(out.mean(axis), 0, atol=1e-12)
    np.testing.assert_allclose(out.std(axis), 1, atol=1e-6)


@pytest.mark.parametrize(
    ("draw", "variance"), [(nn.xavier, 2 / 400), (nn.he, 2 / 300), (nn.small_normal, 1e-4)]
)
def test_starting_weights_have_their_variance(draw, variance):
    W = draw(300, 100, 0)
    assert W.shape == (100, 300)
    assert W.var() == pytest.approx(variance, rel=0.03)
