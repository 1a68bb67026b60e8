"""Ways to make one prediction of the components' probabilities, (row, class, component)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models import lbfgs
from nnn_cli.models.importances import as_shares
from nnn_cli.models.kernels import combiner as kernels
from nnn_cli.models.kernels.losses import BLOCK
from nnn_cli.models.kernels.nnn import LANES
from nnn_cli.models.kernels.simd import aligned_zeros
from nnn_cli.models.kernels.vectors import dot
from nnn_cli.models.portable import exp, log, log_softmax
from nnn_cli.models.state import checked_array

_NEURONS = LANES
_ALPHA = 2.0
_FLOOR = 0.003  # added to a probability before its logarithm is taken
_START = 0.3  # a neuron's starting weights sum to about this
_PENALTY = 10.0  # on the departure from the start
_BY_CLASS = 0.3  # scales a class's own weights, so that the penalty holds them more firmly
_ITERATIONS = 60
_POOL_PENALTY = 10.0  # on the departure from equal weights


def _inputs(probabilities: Array, prior: Array) -> Array:
    """The vectors x of equation 3: log probabilities centred over the classes, the prior's last."""
    n_rows, n_classes, n_components = probabilities.shape
    inputs = np.empty((n_rows, n_classes, n_components + 1), np.float32)
    inputs[:, :, :-1] = probabilities
    inputs[:, :, -1] = prior
    inputs[:] = log(inputs + np.float32(_FLOOR))
    inputs -= inputs.mean(axis=1, keepdims=True)
    return inputs


def _pooled(by_input: Array, weights: Array) -> Array:
    return np.asarray(sum(one * weight for one, weight in zip(by_input, weights, strict=True)))


def _starting_weights(n_components: int, n_classes: int, random: np.random.Generator) -> Array:
    """Each neuron is a random mixture of the components, and together they favour none."""
    mixtures = log(1 - random.random((n_components, _NEURONS)))
    mixtures /= mixtures.sum(axis=0)  # which makes them uniform on the simplex
    mixtures *= _START / (n_components * mixtures.mean(axis=1, keepdims=True))
    of_prior = np.zeros(_NEURONS)
    output = np.full(_NEURONS, (2 + log(n_classes)) / _NEURONS)
    of_classes = np.zeros((n_classes * (n_components + 1), _NEURONS))
    return np.vstack([mixtures, of_prior, output, of_classes]).astype(np.float32)


def _layers(weights: Array, n_classes: int, n_inputs: int) -> tuple[Array, Array]:
    """v, as (class, input, neuron), and w.

    `weights` has a row of v for each input, then w, and then each class's departures from v.
    """
    of_classes = weights[n_inputs + 1 :].reshape(n_classes, n_inputs, _NEURONS)
    return weights[:n_inputs] + np.float32(_BY_CLASS) * of_classes, weights[n_inputs]


def log_loss_and_gradient(weights: Array, inputs: Array, labels: Array) -> tuple[float, Array]:
    """Summed over rows."""
    v, w = _layers(weights, *inputs.shape[1:])
    of_v, of_w = np.zeros_like(v), np.zeros_like(w)
    hidden = aligned_zeros((BLOCK, len(v) * _NEURONS), np.float32)
    loss = kernels.accumulate(
        inputs, labels, np.ones(len(labels)), v, w, _ALPHA, hidden, of_v, of_w
    )
    of_classes = np.float32(_BY_CLASS) * of_v.reshape(-1, _NEURONS)
    return loss, np.vstack([of_v.sum(axis=0), of_w, of_classes])


@dataclass(frozen=True)
class NetworkCombiner:
    """The NNN of equations 3 and 14, under log loss, with weights v that depend on the class."""

    weights: Array
    prior: Array
    shares: Array  # of the components

    @classmethod
    def fitted(cls, probabilities: Array, labels: Array, random: np.random.Generator) -> Self:
        _, n_classes, n_components = probabilities.shape
        prior = np.bincount(labels, minlength=n_classes) / len(labels)
        inputs = _inputs(probabilities, prior)
        start = _starting_weights(n_components, n_classes, random)

        def objective(departure: Array) -> tuple[float, Array]:
            weights = start + departure.reshape(start.shape)
            loss, gradient = log_loss_and_gradient(weights, inputs, labels)
            penalty = _PENALTY / 2 * dot(departure, departure)
            return loss + penalty, gradient.ravel() + _PENALTY * departure

        zero = np.zeros(start.size, np.float32)
        solution = lbfgs.minimize(objective, zero, max_iter=_ITERATIONS, tol=1e-6)
        weights = start + solution.weights.reshape(start.shape)
        # A component's share is its net weight through all neurons, times its input's spread.
        v, w = _layers(weights, n_classes, n_components + 1)
        net = (v.mean(axis=0)[:n_components] * w).sum(axis=1)
        spread = inputs[:, :, :-1].std(axis=0, dtype=np.float64).mean(axis=0)
        return cls(weights, prior, as_shares(np.abs(net) * spread))

    def scores(self, probabilities: Array) -> Array:
        hidden = aligned_zeros((BLOCK, len(self.prior) * _NEURONS), np.float32)
        scores = np.empty(probabilities.shape[:2])
        inputs = _inputs(probabilities, self.prior)
        kernels.predict(inputs, *_layers(self.weights, *inputs.shape[1:]), _ALPHA, hidden, scores)
        return scores

    def arrays(self) -> dict[str, Array]:
        shared, of_classes = np.split(self.weights, [len(self.shares) + 2])
        return {
            "weights": shared,
            "by_class": of_classes,
            "prior": self.prior,
            "shares": self.shares,
        }

    @classmethod
    def restored(cls, arrays: Mapping[str, Array], n_classes: int, n_components: int) -> Self:
        shared = checked_array(arrays, "weights", (n_components + 2, _NEURONS), np.float32)
        shape = n_classes * (n_components + 1), _NEURONS
        arrays = {"by_class": np.zeros(shape), **arrays}  # version 0.1 saved none
        return cls(
            np.vstack([shared, checked_array(arrays, "by_class", shape, np.float32)]),
            checked_array(arrays, "prior", (n_classes,)),
            checked_array(arrays, "shares", (n_components,)),
        )


@dataclass(frozen=True)
class MeanCombiner:
    """A weighted mean of the probabilities."""

    shares: Array

    @classmethod
    def equal(cls, n_components: int) -> Self:
        return cls(np.full(n_components, 1 / n_components))

    @classmethod
    def best(cls, probabilities: Array, labels: Array) -> Self:
        """All weight on the component with the lowest Brier score."""
        right = probabilities[np.arange(len(labels)), labels]
        brier = ((probabilities**2).sum(axis=1) - 2 * right).sum(axis=0)
        return cls(np.eye(len(brier))[brier.argmin()])

    def scores(self, probabilities: Array) -> Array:
        return log(np.maximum((probabilities * self.shares).sum(axis=2), 1e-300))

    def arrays(self) -> dict[str, Array]:
        return {"shares": self.shares}

    @classmethod
    def restored(cls, arrays: Mapping[str, Array], n_classes: int, n_components: int) -> Self:
        return cls(checked_array(arrays, "shares", (n_components,)))


@dataclass(frozen=True)
class PoolCombiner:
    """A log pool: the weighted sum of the log probabilities. No weight is negative."""

    weights: Array  # of the components, and last of the prior, whose weight is free
    prior: Array

    @property
    def shares(self) -> Array:
        return as_shares(self.weights[:-1])

    @classmethod
    def fitted(cls, probabilities: Array, labels: Array) -> Self:
        n_rows, n_classes, n = probabilities.shape
        prior = np.bincount(labels, minlength=n_classes) / n_rows
        inputs, equal = _inputs(probabilities, prior), np.append(np.full(n, 1 / n), 0)

        by_input = np.ascontiguousarray(inputs.transpose(2, 0, 1), float)
        is_squared = np.arange(n + 1) < n  # so that no component's weight can be negative

        def objective(roots: Array) -> tuple[float, Array]:
            weights = np.where(is_squared, roots * roots, roots)
            logs = log_softmax(_pooled(by_input, weights))
            errors, departure = exp(logs), weights - equal
            errors[np.arange(n_rows), labels] -= 1
            penalty = _POOL_PENALTY / 2 * dot(departure, departure)
            gradient = [
                dot(one.ravel(), errors.ravel()) for one in by_input
            ] + _POOL_PENALTY * departure
            loss = penalty - logs[np.arange(n_rows), labels].sum()
            return float(loss), gradient * np.where(is_squared, 2 * roots, 1)

        roots = lbfgs.minimize(objective, np.sqrt(equal), max_iter=200, tol=1e-9).weights
        return cls(np.where(is_squared, roots * roots, roots), prior)

    def scores(self, probabilities: Array) -> Array:
        return _pooled(_inputs(probabilities, self.prior).transpose(2, 0, 1), self.weights)

    def arrays(self) -> dict[str, Array]:
        return {"pool": self.weights, "prior": self.prior}

    @classmethod
    def restored(cls, arrays: Mapping[str, Array], n_classes: int, n_components: int) -> Self:
        weights = checked_array(arrays, "pool", (n_components + 1,))
        return cls(weights, checked_array(arrays, "prior", (n_classes,)))


@dataclass(frozen=True)
class JointCombiner:
    """The mean of the NNN's scores and the log pool's."""

    network: NetworkCombiner
    pool: PoolCombiner

    @property
    def shares(self) -> Array:
        return np.asarray((self.network.shares + self.pool.shares) / 2)

    def scores(self, probabilities: Array) -> Array:
        return np.asarray(
            (self.network.scores(probabilities) + self.pool.scores(probabilities)) / 2
        )

    def arrays(self) -> dict[str, Array]:
        return self.network.arrays() | self.pool.arrays()


Combiner = NetworkCombiner | MeanCombiner | PoolCombiner | JointCombiner


def fitted_combiner(
    name: str, probabilities: Array, labels: Array, random: np.random.Generator
) -> Combiner:
    if name == "mean":
        return MeanCombiner.equal(probabilities.shape[2])
    if name == "best":
        return MeanCombiner.best(probabilities, labels)
    if name == "pool":
        return PoolCombiner.fitted(probabilities, labels)
    network = NetworkCombiner.fitted(probabilities, labels, random)
    return JointCombiner(network, PoolCombiner.fitted(probabilities, labels))


def restored_combiner(arrays: Mapping[str, Array], n_classes: int, n_components: int) -> Combiner:
    """Its arrays say which kind it is."""
    given = arrays, n_classes, n_components
    if "weights" not in arrays:
        return (PoolCombiner if "pool" in arrays else MeanCombiner).restored(*given)
    network = NetworkCombiner.restored(*given)
    return JointCombiner(network, PoolCombiner.restored(*given)) if "pool" in arrays else network


def points_the_wrong_way(probabilities: Array, labels: Array) -> bool:
    """Whether the components give each class less, on average, on its own rows than on the rest."""
    mean = probabilities.mean(axis=2)
    return bool((mean - mean.mean(axis=0))[np.arange(len(labels)), labels].mean() <= 0)
