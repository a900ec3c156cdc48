"""Rules for turning a gradient into a step downhill."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np


class Optimiser(ABC):
    """A rule that takes one step for each batch. ``memory`` is what it keeps between steps."""

    learning_rate: float
    memory: np.ndarray

    @abstractmethod
    def start(self, theta: np.ndarray) -> None:
        """Forget any earlier run."""

    @abstractmethod
    def step(self, theta: np.ndarray, gradient: np.ndarray, eta: float) -> None:
        """Move `theta` in place, at the learning rate `eta`. `gradient` may be overwritten."""


@dataclass
class SGD(Optimiser):
    """Gradient descent: v ← μ v + g, then θ ← θ − η v. With momentum μ = 0, θ ← θ − η g."""

    learning_rate: float = 0.01
    momentum: float = 0.0

    def start(self, theta: np.ndarray) -> None:
        self.memory = np.zeros_like(theta)

    def step(self, theta: np.ndarray, gradient: np.ndarray, eta: float) -> None:
        velocity = self.memory
        velocity *= self.momentum
        velocity += gradient
        theta -= eta * velocity


@dataclass
class Adam(Optimiser):
    """θ ← θ − η mean(g) / (√mean(g²) + ε), for each parameter (Kingma and Ba, 2015).

    The means are over the steps so far. At each step, older terms fade by `beta1` and `beta2`.
    """

    learning_rate: float = 0.01
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8

    def start(self, theta: np.ndarray) -> None:
        self.memory = np.zeros((2, len(theta)), theta.dtype)
        self.sums, self.squares = self.memory
        self.fade1, self.fade2 = (np.array(beta, theta.dtype) for beta in (self.beta1, self.beta2))
        self.count1 = self.count2 = 0.0

    def step(self, theta: np.ndarray, gradient: np.ndarray, eta: float) -> None:
        self.sums *= self.fade1  # mean(g) = sums / count1
        self.sums += gradient
        self.count1 = self.beta1 * self.count1 + 1

        self.squares *= self.fade2  # mean(g²) = squares / count2
        self.squares += np.square(gradient, gradient)
        self.count2 = self.beta2 * self.count2 + 1

        root = self.count2**0.5  # dividing by the counts last saves two passes over the arrays
        size = np.sqrt(self.squares, gradient)
        size += self.epsilon * root
        move = np.divide(self.sums, size, size)
        move *= eta * root / self.count1
        theta -= move


@dataclass
class LBFGS:
    """SciPy's L-BFGS. It uses every case at each step, and chooses the step's length itself.

    It stops when an iteration lowers the objective by less than `tolerance`.
    """

    tolerance: float = 1e-9
