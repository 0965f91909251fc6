"""A small neural network, with an L2 penalty and dropout, trained by Adam on all the rows at once.

    J = mean loss + λ/(2m) · the sum of every squared weight, in every layer

A layer is a pair (W, b), where W has a row for each input and a column for each unit. A hidden layer gives
max(0, A @ W + b), the ReLU. The last layer is a linear or logistic model of what the layer before it gives.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array, Kind
from labutils.descent import DivergenceError
from labutils.features import Scaler
from labutils.models import Model, mean_error
from labutils.validation.inputs import (
    as_count,
    as_examples,
    as_number,
    random_generator,
    require_both_classes,
)
from labutils.validation.labels import Labels
from labutils.validation.network import MOST_STEPS, as_dropout, as_layer_sizes, divergence

Layers = Sequence[tuple[Array, Array]]
TINY = 1e-8 / math.sqrt(0.001)  # keeps Adam from dividing by 0: the usual ε, for a sum of squares


def forward(layers: Layers, X: Array, masks: Sequence[Array] = ()) -> list[Array]:
    """X, and then the activations of each of these hidden layers. Dropout multiplies those by `masks`."""
    activations = [X]
    for k, (W, b) in enumerate(layers):
        A = activations[-1] @ W
        A += b  # in place, which saves making a new array
        np.maximum(A, 0.0, out=A)
        if masks:
            A *= masks[k]
        activations.append(A)
    return activations


def cost(
    layers: Layers, X: Array, y: Array, kind: Kind, lambda_: float, masks: Sequence[Array] = ()
) -> float:
    """Half the mean squared error, or the mean log loss, plus the penalty."""
    w, b = layers[-1]
    z = forward(layers[:-1], X, masks)[-1] @ w + b
    mean_loss = mean_error(z[:, 0], y, kind) / (2 if kind == "regression" else 1)
    return float(mean_loss + lambda_ / (2 * len(y)) * sum(np.sum(W**2) for W, _ in layers))


def gradient(
    layers: Layers, X: Array, y: Array, kind: Kind, lambda_: float, masks: Sequence[Array] = ()
) -> Layers:
    """Backpropagation: the cost's slopes (dj_dW, dj_db) for each layer, found from the last to the first."""
    m, (w, b) = len(y), layers[-1]
    activations = forward(layers[:-1], X, masks)
    z = activations[-1] @ w + b
    f = z if kind == "regression" else 1 / (1 + np.exp(-z))
    delta = (f - y[:, None]) / m  # the cost's slope against each row's z

    slopes, ones = [], np.ones(m)
    for k in reversed(range(len(layers))):
        A, (W, _) = activations[k], layers[k]
        dj_dW, dj_db = A.T @ delta, ones @ delta  # each a sum over the rows
        if lambda_:
            dj_dW += lambda_ / m * W
        slopes.append((dj_dW, dj_db))
        if k > 0:
            delta = delta @ W.T
            delta *= A > 0.0  # a unit that gave 0 passes no slope back
            if masks:
                delta *= masks[k - 1]
    return slopes[::-1]


def dropout_mask(draws: Array, rate: float) -> Array:
    """0 for each unit that is dropped. The others are scaled up, so that the average stays as it was."""
    return (draws >= rate).astype(float) * (1 / (1 - rate))


class Adam:
    """Descent in which each parameter's step is its recent mean slope ÷ its recent root mean square slope."""

    def __init__(self, size: int, alpha: float) -> None:
        self.alpha, self.steps = alpha, 0
        self.total, self.squares = np.zeros(size), np.zeros(size)  # sums in which old slopes fade

    def step(self, slopes: Array) -> Array:
        """What to take off the parameters."""
        self.steps += 1
        self.total = 0.9 * self.total + slopes
        self.squares = 0.999 * self.squares + slopes * slopes
        # Each sum becomes a mean when divided by its own faded count of the steps.
        count, root_count = (1 - 0.9**self.steps) / 0.1, math.sqrt((1 - 0.999**self.steps) / 0.001)
        return self.alpha * root_count / count * self.total / (np.sqrt(self.squares) + TINY)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Network(Model):
    """A model whose weights `w` multiply features that it has learned: the last hidden layer's."""

    scaler: Scaler
    hidden_layers: Layers

    def features(self, X: ArrayLike) -> Array:
        self.labels.require_same(X)
        rows = self.scaler.transform(X).reshape(-1, len(self.scaler.mean))
        return forward(self.hidden_layers, rows)[-1]

    @property
    def weight_count(self) -> int:
        return len(self.w) + sum(W.size for W, _ in self.hidden_layers)

    def __repr__(self) -> str:
        hidden = tuple(len(b) for _, b in self.hidden_layers)
        return f"Neural network {self.kind} model: hidden layers {hidden}, {self.weight_count:,} weight(s)"


class NetworkTrainer:
    """A run that can be taken a few steps at a time. Its arguments are those of `fit_network`."""

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        hidden: Sequence[int] = (32, 32),
        lambda_: float = 0,
        dropout: float = 0,
        seed: int = 0,
        *,
        alpha: float = 0.01,
        kind: Kind | None = None,
    ) -> None:
        self.labels = Labels.of(X, y)
        X, y, self.kind = as_examples(X, y, kind, "X")
        X, y = np.array(X, order="C"), np.array(y)  # another layout would round off, and so run, differently
        if self.kind == "classification":
            require_both_classes(y)
        self.sizes = as_layer_sizes(hidden, *X.shape)
        self.lambda_, self.dropout = as_number(lambda_, "lambda_", least=0), as_dropout(dropout, self.sizes)
        self.scaler = Scaler.fit(X)
        self.X = self.scaler.transform(X)
        self.y, self.y_mean, self.y_std = y, 0.0, 1.0
        if self.kind == "regression":
            y_scaler = Scaler.fit(y)
            self.y, self.y_mean, self.y_std = y_scaler.transform(y), y_scaler.mean[0], y.std()

        # One vector holds every W and b, so that Adam can move them all at once.
        self.parameters = np.empty(sum((inputs + 1) * units for inputs, units in pairwise(self.sizes)))
        self.layers, self.random = unpack(self.parameters, self.sizes), random_generator(seed)
        for W, b in self.layers:
            reach = math.sqrt(6 / sum(W.shape))  # Glorot's rule, which keeps each layer's z of a like size
            W[:], b[:] = (self.random.uniform(-reach, reach, part.shape) for part in (W, b))
        self.adam = Adam(len(self.parameters), as_number(alpha, "alpha", least=0))
        self.first_cost = self.cost()

    @property
    def steps(self) -> int:
        """How many have been taken."""
        return self.adam.steps

    def cost(self) -> float:
        return cost(self.layers, self.X, self.y, self.kind, self.lambda_)

    def train(self, steps: int) -> Network:
        """Take this many more steps, and return a copy of the network as it then is."""
        with np.errstate(all="ignore"):  # overflow is reported below, as divergence
            for _ in range(as_count(steps, "steps", most=MOST_STEPS)):
                self._step()
            reached = self.cost() if np.isfinite(self.adam.squares).all() else math.inf
        if fault := divergence(self.first_cost, reached, self.steps, self.adam.alpha, self.lambda_):
            raise DivergenceError(fault)
        *hidden, (w, b) = unpack(self.parameters.copy(), self.sizes)
        w, b = self.y_std * w[:, 0], self.y_std * b[0] + self.y_mean  # back to the units of y
        return Network(w, float(b), self.kind, labels=self.labels, scaler=self.scaler, hidden_layers=hidden)

    def _step(self) -> None:
        dropping = self.sizes[1:-1] if self.dropout else ()
        masks = [dropout_mask(self.random.random((len(self.y), units)), self.dropout) for units in dropping]
        slopes = gradient(self.layers, self.X, self.y, self.kind, self.lambda_, masks)
        self.parameters -= self.adam.step(np.concatenate([part.ravel() for pair in slopes for part in pair]))


def unpack(parameters: Array, sizes: Sequence[int]) -> Layers:
    """The layers, as views of one vector. `sizes` counts the inputs, and then the units of each layer."""
    layers, start = [], 0
    for inputs, units in pairwise(sizes):
        block = parameters[start : start + (inputs + 1) * units].reshape(inputs + 1, units)
        layers.append((block[:-1], block[-1]))
        start += block.size
    return layers


def fit_network(
    X: ArrayLike,
    y: ArrayLike,
    hidden: Sequence[int] = (32, 32),
    lambda_: float = 0,
    dropout: float = 0,
    steps: int = 1000,
    seed: int = 0,
    *,
    alpha: float = 0.01,
    kind: Kind | None = None,
) -> Network:
    """Train a network on standardised X and, in regression, standardised y. It predicts in their own units.

    hidden   the number of units in each hidden layer. With (), it is linear or logistic regression
    dropout  the chance that a hidden unit is left out, for one row at one step
    seed     chooses the starting weights, and the units that are left out
    alpha    Adam's learning rate. If that is too large, it raises `DivergenceError`
    """
    return NetworkTrainer(X, y, hidden, lambda_, dropout, seed, alpha=alpha, kind=kind).train(steps)
