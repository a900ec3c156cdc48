"""Networks that take a raw table, and follow scikit-learn's protocol."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin

from lecturekit.inputs import (
    all_or_nothing,
    check_choice,
    check_count,
    check_number,
    check_seed,
    learn_predictors,
    read_labels,
    read_numbers,
    read_predictors,
)
from lecturekit.networks.defaults import (
    MANY_CASES,
    STEPS,
    TRIAL_STEPS,
    USUAL_ALPHA,
    choose_batch_size,
    choose_epochs,
    hold_out,
    penalty_for_noise,
)
from lecturekit.networks.losses import CrossEntropy
from lecturekit.networks.network import Network, build_network
from lecturekit.networks.optimisers import LBFGS, SGD, Adam, Optimiser
from lecturekit.networks.scaling import Encoder, Scale, refuse_missing, standard_scale, unit_scale
from lecturekit.networks.training import train


@dataclass(repr=False, eq=False)
class _MLP(BaseEstimator, ABC):
    hidden_layer_sizes: int | Sequence[int] = (64, 64)
    activation: str = "relu"
    _: KW_ONLY
    normalization: str | None = None
    residual: bool = False
    init: str = "auto"
    alpha: float | str = "auto"
    solver: str = "adam"
    learning_rate_init: float = 0.01
    learning_rate: str = "cosine"
    momentum: float = 0.9
    batch_size: int | str = "auto"
    max_iter: int | str = "auto"
    early_stopping: bool | str = "auto"
    validation_fraction: float = 0.1
    n_iter_no_change: int = 20
    scale_x: bool = True
    dtype: Any = "float32"
    random_state: Any = None

    def fit(self, X: Any, y: Any, *, X_val: Any = None, y_val: Any = None) -> Self:
        """Fit to the table `X` and the response `y`. If that fails, any earlier fit is kept.

        `X_val` and `y_val`, if given, are scored after each epoch and never trained on.
        """
        with all_or_nothing(self):
            self._fit(X, y, X_val, y_val)
        return self

    def prepare(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        """`X` and `y` coded and scaled as ``network_`` sees them."""
        inputs = self._inputs(X)
        return inputs, self._read_targets(y, len(inputs))

    def _fit(self, X: Any, y: Any, X_val: Any, y_val: Any) -> None:
        optimiser, rng = self._optimiser(), self._rng()
        if (X_val is None) != (y_val is None):
            raise ValueError("Give both X_val and y_val, or neither.")
        matrix = learn_predictors(self, X)
        refuse_missing(self.schema_, matrix, X)
        scale = check_choice("scale_x", self.scale_x, [True, False])
        self.encoder_ = Encoder(self.schema_, matrix, scale)
        inputs, targets = self.encoder_(matrix), self._learn_targets(y, len(matrix))

        validation = None if X_val is None else self.prepare(X_val, y_val)
        stopping = check_choice("early_stopping", self.early_stopping, ["auto", True, False])
        patience = check_count("n_iter_no_change", self.n_iter_no_change)
        if stopping == "auto":
            stopping, patience = self.max_iter == "auto" and len(inputs) >= MANY_CASES, STEPS
        if stopping and validation is None:
            held = hold_out(targets, self.validation_fraction, rng)
            validation = inputs[held], targets[held]
            inputs, targets = inputs[~held], targets[~held]

        batch_size = choose_batch_size(self.batch_size, len(inputs))
        if batch_size == 1 and self.normalization == "batch":
            raise ValueError("normalization='batch' needs a batch_size of at least 2, but got 1.")
        batches = 1 if self.solver == "lbfgs" else math.ceil(len(inputs) / batch_size)
        epochs = choose_epochs(self.max_iter, batches)
        self.network_ = self._build(inputs.shape[1], rng)
        if self.alpha != "auto":
            self.alpha_ = check_number("alpha, unless 'auto',", self.alpha)
        elif isinstance(self, RegressorMixin) and epochs >= 100 and len(inputs) >= 10:
            steps = TRIAL_STEPS if self.max_iter == "auto" else epochs * batches // 40
            steps = min(max(steps, TRIAL_STEPS // 4), TRIAL_STEPS)
            self.alpha_ = penalty_for_noise(self.network_, inputs, targets, steps, rng)
        else:
            self.alpha_ = USUAL_ALPHA
        self.history_ = train(
            self.network_,
            inputs,
            targets,
            optimiser,
            epochs=epochs,
            batch_size=batch_size,
            alpha=self.alpha_,
            decay=self.learning_rate == "cosine",
            validation=validation,
            patience=patience if stopping else None,
            dtype=check_choice("dtype", self.dtype, ["float32", "float64", np.float32, np.float64]),
            random_state=rng,
        )
        self.loss_curve_, self.n_iter_ = self.history_.training, len(self.history_.training)

    def _rng(self) -> np.random.Generator:
        return np.random.default_rng(check_seed(self.random_state).randint(2**31 - 1))

    def _optimiser(self) -> Optimiser | LBFGS:
        if isinstance(self.learning_rate, Real):
            raise ValueError(
                "As in scikit-learn, learning_rate is the schedule, 'cosine' or 'constant'. For "
                f"the size of the steps, write learning_rate_init={self.learning_rate}."
            )
        check_choice("learning_rate", self.learning_rate, ["cosine", "constant"])
        rate = check_number("learning_rate_init", self.learning_rate_init, least=1e-30)
        momentum = check_number("momentum", self.momentum, most=0.9999)
        solvers: dict[str, Optimiser | LBFGS]
        solvers = {"adam": Adam(rate), "sgd": SGD(rate, momentum), "lbfgs": LBFGS()}
        return solvers[check_choice("solver", self.solver, solvers)]

    def _network(self, inputs: int, outputs: int, rng: np.random.Generator, **more: Any) -> Network:
        sizes = self.hidden_layer_sizes
        hidden = list(sizes) if np.iterable(sizes) else [sizes]
        return build_network(
            [inputs, *(check_count("Each of hidden_layer_sizes", n) for n in hidden), outputs],
            self.activation,
            normalization=self.normalization,
            residual=self.residual,
            init=self.init,
            random_state=rng,
            **more,
        )

    def _inputs(self, X: Any) -> np.ndarray:
        matrix = read_predictors(self, X)
        refuse_missing(self.schema_, matrix, X)
        return self.encoder_(matrix)

    def _outputs(self, X: Any) -> np.ndarray:
        inputs = self._inputs(X)
        return self.network_.predict(inputs)

    @abstractmethod
    def _learn_targets(self, y: Any, n: int) -> np.ndarray: ...

    @abstractmethod
    def _read_targets(self, y: Any, n: int) -> np.ndarray: ...

    @abstractmethod
    def _build(self, inputs: int, rng: np.random.Generator) -> Network: ...


@dataclass(repr=False, eq=False, kw_only=True)
class MLPRegressor(RegressorMixin, _MLP):
    """A multi-layer perceptron that predicts a number.

    It standardises the predictors and the response, codes each category as one input per level,
    and then minimises Σ (y − ŷ)² + λ Σ w². Predictions come back in the units of y.

    Parameters
    ----------
    hidden_layer_sizes : int or sequence of int
        The units in each hidden layer. ``()`` gives ridge regression.
    activation : {"relu", "tanh", "sigmoid", "identity"}
        σ in the hidden layers.
    output_activation : {"identity", "sigmoid"}
        With a sigmoid, y is scaled to [0, 1] instead of being standardised.
    normalization : {None, "layer", "batch"}
        Applied before each hidden activation.
    residual : bool
        Whether each hidden layer's z is added to the next one's. They must be of one size.
    init : {"auto", "xavier", "he", "small"}
        The starting weights. "auto" is He's between two ReLU layers, and Xavier's elsewhere,
        with random biases in the first layer. The others start every bias at 0.
    alpha : float or "auto"
        Exactly the λ above, on the scaled data, for every solver and batch size. Biases are not
        penalised. scikit-learn's ``alpha`` equals λ only when a batch holds every case.
        "auto" makes one or two short trial fits, and penalises noisy data more than clean data.
        A fit of under 100 epochs, or under 10 cases, skips the trials and takes 0.5.
    solver : {"adam", "sgd", "lbfgs"}
        Plain gradient descent is "sgd" with ``batch_size="full"``, ``momentum=0`` and
        ``learning_rate="constant"``. L-BFGS uses no batches, learning rate or `dtype`.
    learning_rate_init : float
        η at the first step. One that blows up raises a `DivergenceError`.
    learning_rate : {"cosine", "constant"}
        Whether η falls smoothly to zero by the last epoch, or stays as it is.
    momentum : float
        For "sgd".
    batch_size : int, "auto" or "full"
        "auto" is a sixteenth of the cases, but from 32 to 256.
    max_iter : int or "auto"
        Epochs. "auto" gives about 2,000 steps, but from 20 to 500 epochs.
    early_stopping : bool or "auto"
        Hold out `validation_fraction` of the cases (unless `fit` is given ``X_val``), stop after
        `n_iter_no_change` epochs with no better loss on them, and keep the best weights. "auto" is
        False, unless there are 2,000 cases or more and `max_iter` is "auto": then it holds out
        cases and keeps the best weights, but runs every epoch.
    scale_x, scale_y : bool
        Whether the predictors, and the response, are scaled. Most raw tables fit badly if not.
    dtype : {"float32", "float64"}
        The precision of training. Prediction always uses float64.
    random_state : int, optional
        Fixes the starting weights, the batches and the cases held out.

    Attributes
    ----------
    network_ : Network
        The fitted layers. ``network_.dense[0].W`` is the first layer's weights.
    alpha_ : float
        The λ that was used.
    history_ : History
        The training and validation loss at each epoch, on the scaled response.
    loss_curve_, n_iter_
        scikit-learn's names for ``history_.training`` and its length.
    """

    output_activation: str = "identity"
    scale_y: bool = True

    def predict(self, X: Any) -> np.ndarray:
        """The predicted response for each row of `X`."""
        outputs = self._outputs(X)
        return self.y_scale_.undo(outputs[:, 0])

    def _learn_targets(self, y: Any, n: int) -> np.ndarray:
        scales = dict.fromkeys(["identity", "linear"], standard_scale)
        scales |= dict.fromkeys(["sigmoid", "logistic"], unit_scale)
        learn = scales[check_choice("output_activation", self.output_activation, scales)]
        values = read_numbers(y, n)
        scale = check_choice("scale_y", self.scale_y, [True, False])
        self.y_scale_ = learn(values) if scale else Scale()
        return self.y_scale_.apply(values)

    def _read_targets(self, y: Any, n: int) -> np.ndarray:
        return self.y_scale_.apply(read_numbers(y, n))

    def _build(self, inputs: int, rng: np.random.Generator) -> Network:
        return self._network(inputs, 1, rng, output_activation=self.output_activation)


class MLPClassifier(ClassifierMixin, _MLP):
    """A multi-layer perceptron that predicts a class.

    It has an output for each of ``classes_``, turns the outputs into probabilities by softmax,
    and minimises −Σ log p(true class) + λ Σ w². Its settings and attributes are those of
    `MLPRegressor`, without ``output_activation`` and ``scale_y``. ``alpha="auto"`` means 0.5.
    """

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each row's probability of each class, in the order of ``classes_``."""
        return softmax(self._outputs(X), axis=1)

    def predict(self, X: Any) -> np.ndarray:
        """The most probable class for each row of `X`."""
        best = self._outputs(X).argmax(axis=1)
        return self.classes_[best]

    def _learn_targets(self, y: Any, n: int) -> np.ndarray:
        self.classes_, codes = read_labels(y, n)
        return codes

    def _read_targets(self, y: Any, n: int) -> np.ndarray:
        labels, codes = read_labels(y, n)
        known = {label: code for code, label in enumerate(self.classes_.tolist())}
        if unknown := [label for label in labels.tolist() if label not in known]:
            raise ValueError(f"y holds classes that were not in the training data: {unknown}.")
        return np.array([known[label] for label in labels.tolist()])[codes]

    def _build(self, inputs: int, rng: np.random.Generator) -> Network:
        return self._network(inputs, len(self.classes_), rng, loss=CrossEntropy())
