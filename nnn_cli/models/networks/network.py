"""One NNN-C network: its starting point, its penalized objective, and L-BFGS on it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import log_softmax

from nnn_cli.arrays import Array
from nnn_cli.models import lbfgs
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.kernels import nnnc as kernels
from nnn_cli.models.kernels.losses import BLOCK, LOSSES
from nnn_cli.models.kernels.nnn import LANES
from nnn_cli.models.kernels.simd import aligned_zeros, padded
from nnn_cli.models.kernels.vectors import dot
from nnn_cli.models.networks.piecewise import soft_counts

_BAYES_SHARE = 0.5  # of naive Bayes's scores, once tempered, in the mean neuron's start
_SPREAD = 0.7  # of the random part of a neuron's starting scores
_OUTPUT_SPREAD = 2.0  # of the starting output weights, relative to their mean
_TOLERANCE = 1e-5  # float32 resolves little more


def _as_rows(rows: sparse.csr_array) -> kernels.Rows:
    return rows.data, rows.indices.astype(np.int32, copy=False), rows.indptr.astype(np.int64)


def class_scores(table: Array, w: Array, alpha: float, rows: sparse.csr_array) -> Array:
    """α t for a (slot, class, neuron) table whose neurons fill whole vectors."""
    k = table.shape[1]
    hidden, scores = aligned_zeros((BLOCK * k, len(w)), np.float32), np.empty((rows.shape[0], k))
    flat = np.asarray(table, np.float32).reshape(len(table), -1)
    kernels.predict(flat, np.asarray(w, np.float32), alpha, _as_rows(rows), hidden, scores)
    return scores


@dataclass(frozen=True)
class Blueprint:
    encoder: Encoder
    knots: Array
    k: int
    m: int
    alpha: float
    loss: str
    from_bayes: bool
    precondition: bool
    smooth: Callable[[Array], Array]  # from counts to log probabilities


def _temperature(scores: Array, labels: Array) -> float:
    """The power of two by which naive Bayes's overconfident scores fit the labels best."""
    fits = {
        t: log_softmax(t * scores, axis=1)[np.arange(len(labels)), labels].sum()
        for t in 0.5 ** np.arange(7)
    }
    return float(max(fits, key=fits.__getitem__))


class Network:
    """The weights `x` are departures from the start, and the penalty is l2/2 |x|².

    A nominal value's weight is added to its coefficient. A number's weights are the rises
    between its knots, so the penalty favours smooth functions. Each attribute's departures
    are centred on the training rows.
    """

    def __init__(self, plan: Blueprint, random: np.random.Generator) -> None:
        self.plan, n_attributes = plan, len(plan.knots)
        self._width = width = padded(plan.m, LANES)
        self._shape = n_slots, k, _ = int(plan.encoder.offsets[-1]), plan.k, width
        self._used = (np.arange(width) < plan.m).astype(np.float32)
        self._trust = random.uniform(0, 2, (n_attributes, 1, width)).astype(np.float32)
        self._noise = random.standard_normal(self._shape, np.float32) * np.float32(_SPREAD)
        self._noise[0] /= 2
        self._noise[1:] /= np.sqrt(n_attributes - 1)
        mean = (2 + np.log(k)) / plan.m
        self._w = (self._used * random.normal(mean, _OUTPUT_SPREAD * mean, width)).astype(
            np.float32
        )
        self._table, self._gradient = (
            aligned_zeros((n_slots, k * width), np.float32) for _ in "ab"
        )
        self._hidden = aligned_zeros((BLOCK * k, width), np.float32)
        self.x = np.zeros(self._table.size + width, np.float32)

    def take(self, rows: sparse.csr_array, labels: Array) -> None:
        """Set the training rows, and the start that is counted from them."""
        plan, owners = self.plan, self.plan.encoder.owners
        self._rows, self._labels = _as_rows(rows), labels
        counts = soft_counts(plan.encoder, rows, labels, plan.k)
        frequencies = counts.sum(axis=1) / len(labels)
        self._layout = plan.encoder.offsets, plan.knots, frequencies
        # A rise counts less where there are more, so that each attribute is equally free.
        place = np.arange(len(owners)) - plan.encoder.offsets[owners]
        knots = plan.knots[owners]
        reach = np.where((place > 0) & (place < knots), 2 / np.sqrt(np.maximum(knots - 1, 1)), 1)
        self._reach = (reach * (frequencies > 0)).astype(np.float32)[:, None]
        self._start = self._noise.reshape(self._table.shape) * self._reach
        kernels.integrate(self._start, *self._layout)
        log_theta = plan.smooth(counts)
        if plan.from_bayes:
            bayes = log_theta - log_theta.mean(axis=1, keepdims=True)
            some = slice(None, None, -(-len(labels) // 2000))
            bayes *= _BAYES_SHARE * _temperature(rows[some] @ bayes, labels[some]) / plan.alpha
            start = self._start.reshape(self._shape)
            start += bayes[:, :, None].astype(np.float32) * self._trust[owners]
        self._scale = None
        if plan.precondition:
            scale = np.maximum(np.abs(log_theta), 0.01)
            scale = np.repeat(scale / scale.mean(), self._width)
            self._scale = np.append(scale, np.ones(self._width)).astype(np.float32)

    def coefficients(self, x: Array) -> tuple[Array, Array]:
        """The (slot, class, neuron) table, valid until the next call, and the output weights."""
        np.multiply(x[: -self._width].reshape(self._table.shape), self._reach, out=self._table)
        kernels.integrate(self._table, *self._layout)
        self._table += self._start
        return self._table.reshape(self._shape), self._w + self._used * x[-self._width :]

    def objective(self, x: Array, l2: float) -> tuple[float, Array]:
        _, w = self.coefficients(x)
        self._gradient[:] = 0
        w_gradient = np.zeros(self._width, np.float32)
        value = kernels.accumulate(
            LOSSES[self.plan.loss], self._table, w, self.plan.alpha, self._rows, self._labels,
            self._hidden, self._gradient, w_gradient,
        )  # fmt: skip
        kernels.integrate_transposed(self._gradient, *self._layout)
        self._gradient *= self._reach
        gradient = x * np.float32(l2)
        gradient[: self._table.shape[1]] *= 0.1  # intercepts are nearly free
        value += dot(gradient, x) / 2
        gradient[: -self._width] += self._gradient.ravel()
        gradient[-self._width :] += self._used * w_gradient
        return value, gradient

    def descend(self, l2: float, max_iter: int) -> lbfgs.Solution:
        """Go on from the present weights. The rescaling leaves the objective as it is."""
        scale = self._scale

        def objective(z: Array) -> tuple[float, Array]:
            value, gradient = self.objective(z if scale is None else z * scale, l2)
            return value, gradient if scale is None else gradient * scale

        start = self.x if scale is None else self.x / scale
        solution = lbfgs.minimize(objective, start, max_iter=max_iter, tol=_TOLERANCE)
        self.x = solution.weights if scale is None else solution.weights * scale
        return solution
