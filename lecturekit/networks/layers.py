"""Layers. Each has its forward pass and, directly below it, the derivative of that pass.

Every array that passes between layers has a row for each case and a column for each unit.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from copy import copy
from functools import lru_cache
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

_ones = lru_cache(maxsize=8)(np.ones)  # a product with ones is NumPy's quickest way to sum


class Layer(ABC):
    """One step of a network. To add your own, write `forward` and `backward`.

    If it has arrays to learn, name them in ``parameters``. For a parameter ``W``, `backward`
    must leave ∂L/∂W in the attribute ``dW``. Neither method may change its argument.
    """

    parameters: ClassVar[tuple[str, ...]] = ()  # learnt by following the gradient
    penalised: ClassVar[tuple[str, ...]] = ()  # those of them that the penalty shrinks
    statistics: ClassVar[tuple[str, ...]] = ()  # measured by `forward`, for `predict` to use

    @abstractmethod
    def forward(self, a: np.ndarray, /) -> np.ndarray:
        """The layer's output. Keep on ``self`` whatever `backward` will need."""

    @abstractmethod
    def backward(self, grad: np.ndarray, /) -> np.ndarray:
        """Turn ∂L/∂output into ∂L/∂input, for the cases of the latest `forward`."""

    def predict(self, a: np.ndarray, /) -> np.ndarray:
        """The output for new cases. It leaves the layer as it was."""
        return copy(self).forward(a)

    def walk(self) -> Iterator["Layer"]:
        """Any layers inside this one, in the order that they run, and then this one."""
        yield self

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class Dense(Layer):
    """z = W a + b. ``W[k, j]`` is the weight from input j to unit k; `b` is 0 unless given.

    Write the weights out, as in ``Dense([[1, -2]], [0.5])``, or draw them: ``Dense(he(2, 1))``.
    """

    parameters = ("W", "b")
    penalised = ("W",)

    def __init__(self, W: ArrayLike, b: ArrayLike | None = None) -> None:
        self.W = np.array(W, dtype=float)
        self.b = np.zeros(self.W.shape[:1]) if b is None else np.array(b, dtype=float, ndmin=1)
        if self.W.ndim != 2 or self.b.shape != self.W.shape[:1]:
            raise ValueError(
                "Dense needs W with shape (units, inputs) and b with shape (units,), but got "
                f"{self.W.shape} and {self.b.shape}. For random weights: Dense(he(inputs, units))."
            )

    def forward(self, a: np.ndarray) -> np.ndarray:
        self.a = a
        z = a.dot(self.W.T)
        z += self.b
        return z

    def backward(self, delta: np.ndarray) -> np.ndarray:
        self.delta = delta
        self.dW = delta.T.dot(self.a)
        self.db = _ones(len(delta), delta.dtype).dot(delta)  # the sum over cases
        return delta.dot(self.W)

    def __repr__(self) -> str:
        return f"Dense({self.W.shape[1]} → {self.W.shape[0]})"


class Activation(Layer):
    """a = σ(z), unit by unit. A subclass gives `forward` and `slope`."""

    @abstractmethod
    def slope(self) -> np.ndarray:
        """σ′(z) at the z of the latest `forward`."""

    def backward(self, grad: np.ndarray) -> np.ndarray:
        return grad * self.slope()


class Sigmoid(Activation):
    """σ(z) = 1 / (1 + exp(−z)), with slope a (1 − a)."""

    def forward(self, z: np.ndarray) -> np.ndarray:
        self.a = 0.5 + 0.5 * np.tanh(0.5 * z)  # the same function, but it cannot overflow
        return self.a

    def slope(self) -> np.ndarray:
        return self.a * (1 - self.a)


class Tanh(Activation):
    """σ(z) = tanh(z), with slope 1 − a²."""

    def forward(self, z: np.ndarray) -> np.ndarray:
        self.a = np.tanh(z)
        return self.a

    def slope(self) -> np.ndarray:
        return 1 - self.a * self.a


class ReLU(Activation):
    """σ(z) = max(0, z), with slope 1 where z > 0 and 0 elsewhere."""

    def forward(self, z: np.ndarray) -> np.ndarray:
        self.on = (z > 0).astype(z.dtype)
        return z * self.on

    def slope(self) -> np.ndarray:
        return self.on


class Normalisation(Layer):
    """γ ẑ + β, where ẑ = (z − mean) / √(variance + ε) along one ``axis`` of the batch."""

    parameters = ("gamma", "beta")
    axis: ClassVar[int]

    def __init__(self, units: int, epsilon: float = 1e-5) -> None:
        self.gamma, self.beta, self.epsilon = np.ones(units), np.zeros(units), epsilon

    def forward(self, z: np.ndarray) -> np.ndarray:
        self.mean = self._average(z)
        centred = z - self.mean
        self.sd = np.sqrt(self._average(centred * centred) + self.epsilon)
        self.z_hat = centred / self.sd
        return self.gamma * self.z_hat + self.beta

    def backward(self, grad: np.ndarray) -> np.ndarray:
        self.dgamma = (grad * self.z_hat).sum(axis=0)
        self.dbeta = grad.sum(axis=0)
        direct = grad * self.gamma  # each z reaches the loss by three routes
        through_mean = self._average(direct)
        through_sd = self.z_hat * self._average(direct * self.z_hat)
        return (direct - through_mean - through_sd) / self.sd

    def _average(self, values: np.ndarray) -> np.ndarray:
        return values.sum(axis=self.axis, keepdims=True) / values.shape[self.axis]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({len(self.gamma)})"


class LayerNorm(Normalisation):
    """Standardise each case across its units, then apply a gain γ and a shift β."""

    axis = 1


class BatchNorm(Normalisation):
    """Standardise each unit across the cases of the batch, then apply a gain γ and a shift β.

    A prediction must not depend on the other cases asked about, so `predict` reuses the mean and
    standard deviation of the latest `forward`. `train` ends with one over the training cases.
    """

    axis = 0
    statistics = ("mean", "sd")

    def __init__(self, units: int, epsilon: float = 1e-5) -> None:
        super().__init__(units, epsilon)
        self.mean, self.sd = np.zeros(units), np.ones(units)

    def predict(self, z: np.ndarray) -> np.ndarray:
        return self.gamma * (z - self.mean) / self.sd + self.beta


class Stack(Layer):
    """Layers applied one after another. Its `backward` is backpropagation."""

    def __init__(self, *layers: Layer) -> None:
        for layer in layers:
            if not isinstance(layer, Layer):
                raise TypeError(f"Give layers one by one, such as Tanh(), but got {layer!r}.")
        self.layers = list(layers)
        inside = list(self.walk())
        if len(set(map(id, inside))) < len(inside):
            raise ValueError("A layer remembers one input, so it cannot be used twice. Make two.")

    def forward(self, a: np.ndarray) -> np.ndarray:
        for layer in self.layers:
            a = layer.forward(a)
        return a

    def backward(self, grad: np.ndarray) -> np.ndarray:
        for layer in reversed(self.layers):
            grad = layer.backward(grad)
        return grad

    def predict(self, a: np.ndarray) -> np.ndarray:
        for layer in self.layers:
            a = layer.predict(a)
        return a

    def walk(self) -> Iterator[Layer]:
        for layer in self.layers:
            yield from layer.walk()
        yield self

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.layers))})"


class Residual(Stack):
    """x + F(x), where F is the layers given. F must return as many units as it takes."""

    def forward(self, x: np.ndarray) -> np.ndarray:
        return x + super().forward(x)

    def backward(self, grad: np.ndarray) -> np.ndarray:
        return grad + super().backward(grad)

    def predict(self, x: np.ndarray) -> np.ndarray:
        return x + super().predict(x)
