"""Neural networks in NumPy. The layers that you read here are the ones that train."""

from lecturekit.networks.checking import GradientCheck, check_gradients
from lecturekit.networks.estimators import MLPClassifier, MLPRegressor
from lecturekit.networks.initialisers import he, small_normal, xavier
from lecturekit.networks.inspection import Trace, layer_report, trace
from lecturekit.networks.layers import (
    Activation,
    BatchNorm,
    Dense,
    Layer,
    LayerNorm,
    ReLU,
    Residual,
    Sigmoid,
    Stack,
    Tanh,
)
from lecturekit.networks.losses import CrossEntropy, Loss, SquaredError
from lecturekit.networks.network import Network, build_network
from lecturekit.networks.optimisers import LBFGS, SGD, Adam, Optimiser
from lecturekit.networks.training import DivergenceError, History, train

__all__ = [
    "LBFGS",
    "SGD",
    "Activation",
    "Adam",
    "BatchNorm",
    "CrossEntropy",
    "Dense",
    "DivergenceError",
    "GradientCheck",
    "History",
    "Layer",
    "LayerNorm",
    "Loss",
    "MLPClassifier",
    "MLPRegressor",
    "Network",
    "Optimiser",
    "ReLU",
    "Residual",
    "Sigmoid",
    "SquaredError",
    "Stack",
    "Tanh",
    "Trace",
    "build_network",
    "check_gradients",
    "he",
    "layer_report",
    "small_normal",
    "trace",
    "train",
    "xavier",
]
