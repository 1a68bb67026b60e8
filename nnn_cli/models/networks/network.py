"""One NNN-C network: its starting point, its penalized objective, and L-BFGS on it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from nnn_cli.arrays import Array
from nnn_cli.models import lbfgs
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.kernels import nnnc as kernels
from nnn_cli.models.kernels.losses import LOSSES
from nnn_cli.models.kernels.nnn import LANES
from nnn_cli.models.kernels.simd import aligned_zeros, padded
from nnn_cli.models.kernels.vectors import dot
from nnn_cli.models.networks.piecewise import soft_counts
from nnn_cli.models.portable import log, log_softmax, normals

_BAYES_SHARE = 0.5  # of naive Bayes's scores, once tempered, in the mean neuron's start
_SPREAD = 0.7  # of the random part of a neuron's starting scores
_OUTPUT_SPREAD = 2.0  # of the starting output weights, relative to their mean
_INTERCEPT_PENALTY = 0.1  # relative to that on the other weights
_TOLERANCE = 1e-5  # float32 resolves little more
_MEMORY = 5  # of L-BFGS, whose history would otherwise cost more than a pass over a short table
_TEMPERING_ROWS = 2000


@dataclass(frozen=True)
class Architecture:
    """What the networks of one model share."""

    encoder: Encoder
    knots: Array  # per attribute, as from `piecewise.knot_counts`
    n_classes: int
    m: int
    alpha: float
    loss: str
    from_bayes: bool
    precondition: bool
    smooth: Callable[[Array], Array]  # from counts to log probabilities


def _in_blocks(rows: sparse.csr_array) -> kernels.Sparse:
    n_rows = rows.shape[0]
    return kernels.Sparse(
        shares=rows.data,
        sources=rows.indices.astype(np.uint32),
        starts=rows.indptr.astype(np.int64),
        targets=np.arange(n_rows) % kernels.ROWS,
        edges=np.append(np.arange(0, n_rows, kernels.ROWS), n_rows),
    )


def class_scores(table: Array, w: Array, alpha: float, rows: sparse.csr_array) -> Array:
    """α t for a float32 (slot, class, neuron) table whose neurons fill whole vectors."""
    flat = table.reshape(len(table), -1)
    hidden = aligned_zeros((kernels.ROWS, flat.shape[1]), np.float32)
    scores = np.empty((rows.shape[0], table.shape[1]))
    kernels.predict(flat, w, alpha, _in_blocks(rows), hidden, scores)
    return scores


class Sample:
    """Training rows as the kernels take them.

    Each attribute's commonest slot is left out of the rows and counted in the intercept, which
    changes no score and saves much of the work.
    """

    def __init__(
        self, architecture: Architecture, rows: sparse.csr_array, labels: Array, weights: Array
    ) -> None:
        encoder = architecture.encoder
        self.labels, self.weights = labels, weights
        self.counts = soft_counts(encoder, rows, labels, weights, architecture.n_classes)
        self.log_theta = architecture.smooth(self.counts)
        uses = np.bincount(rows.indices, minlength=encoder.n_slots)
        self.bases = np.lexsort((-uses, encoder.owners))[encoder.offsets[:-1]]
        is_kept = np.ones(encoder.n_slots, np.float32)
        is_kept[self.bases[1:]] = 0
        shorter = rows.copy()
        shorter.data *= is_kept[shorter.indices]
        shorter.eliminate_zeros()
        self.by_row = _in_blocks(shorter)
        self.by_slot = kernels.by_slot(self.by_row, encoder.n_slots)
        centred = self.log_theta - self.log_theta.mean(axis=1, keepdims=True)
        some = slice(None, None, math.ceil(len(labels) / _TEMPERING_ROWS))
        self.bayes = centred * _temperature(rows[some] @ centred, labels[some], weights[some])


def _temperature(scores: Array, labels: Array, weights: Array) -> float:
    """The power of two by which naive Bayes's overconfident scores fit the labels best."""

    def likelihood(factor: float) -> float:
        right = log_softmax(factor * scores)[np.arange(len(labels)), labels]
        return float((weights * right).sum())

    return float(max(0.5 ** np.arange(7), key=likelihood))


class HiddenLayerNetwork:
    """The weights `x` are departures from the start, and the penalty is l2/2 |x|².

    A nominal value's weight is added to its coefficient. A number's weights are the rises
    between its knots, so the penalty favours smooth functions. Each attribute's departures
    are centred on the training rows. `x` is (slot, class, neuron), then the output weights.

    Two classes' departures are always opposite, so `x` then holds their difference over √2.
    """

    def __init__(self, architecture: Architecture, random: np.random.Generator) -> None:
        self._architecture = architecture
        n_attributes, n_slots = len(architecture.knots), architecture.encoder.n_slots
        k, m = architecture.n_classes, architecture.m
        self._width = width = padded(m, LANES)
        self._used = (np.arange(width) < m).astype(np.float32)
        self._trust = random.uniform(0, 2, (n_attributes, 1, width)).astype(np.float32)
        noise = (_SPREAD * normals(random, (n_slots, k, width))).astype(np.float32)
        noise[0] /= 2
        noise[1:] /= np.sqrt(n_attributes - 1)
        self._noise = self._flattened(noise)
        mean = (2 + log(k)) / m
        self._w = self._used * (mean + _OUTPUT_SPREAD * mean * normals(random, (width,))).astype(
            np.float32
        )
        self._table = aligned_zeros(self._noise.shape, np.float32)
        self._gradient = aligned_zeros(self._noise.shape, np.float32)
        self._hidden = aligned_zeros((kernels.ROWS, self._noise.shape[1]), np.float32)
        self.x = np.zeros(self._table.size + width, np.float32)

    def _flattened(self, table: Array) -> Array:
        """From (slot, class, neuron) to the kernels' layout."""
        if self._architecture.n_classes == 2:
            return np.asarray(table[:, 1] - table[:, 0])
        return table.reshape(len(table), -1)

    def set_rows(self, sample: Sample) -> None:
        """Set the training rows, and the start that is counted from them."""
        architecture, encoder = self._architecture, self._architecture.encoder
        self._sample = sample
        frequencies = sample.counts.sum(axis=1) / sample.counts[0].sum()
        # A rise counts less where there are more, so that each attribute is equally free.
        place = np.arange(encoder.n_slots) - encoder.offsets[encoder.owners]
        knots = architecture.knots[encoder.owners]
        is_rise = (place > 0) & (place < knots)
        reach = np.where(is_rise, 2 / np.sqrt(np.maximum(knots - 1, 1)), 1)
        reach[frequencies == 0] = 0
        layout = kernels.Layout(
            offsets=encoder.offsets,
            knots=architecture.knots,
            reach=reach.astype(np.float32),
            frequencies=frequencies.astype(np.float32),
            bases=encoder.offsets[1:] - 1,
        )
        bayes = np.zeros_like(self._noise)
        if architecture.from_bayes:
            tempered = (sample.bayes * (_BAYES_SHARE / architecture.alpha)).astype(np.float32)
            bayes = self._flattened(tempered[:, :, None] * self._trust[encoder.owners])
        self._start = np.zeros_like(self._noise)
        kernels.build_table(self._noise.ravel(), layout, bayes, self._start)
        if architecture.n_classes == 2:
            layout = layout._replace(reach=layout.reach * np.float32(np.sqrt(2)))
        self._layout = layout._replace(bases=sample.bases)

    def _output_weights(self, x: Array) -> Array:
        return np.asarray(self._w + self._used * x[-self._width :])

    def coefficients(self) -> tuple[Array, Array]:
        """The (slot, class, neuron) table and the output weights."""
        table = np.zeros_like(self._table)
        kernels.build_table(self.x, self._layout, self._start, table)
        if self._architecture.n_classes == 2:
            table = np.stack([-table / 2, table / 2], axis=1)
        return table.reshape(len(table), -1, self._width), self._output_weights(self.x)

    def objective(self, x: Array, l2: float) -> tuple[float, Array]:
        architecture, sample = self._architecture, self._sample
        kernels.build_table(x, self._layout, self._start, self._table)
        w_gradient = np.zeros(self._width, np.float32)
        loss = kernels.accumulate(
            LOSSES[architecture.loss],
            self._table,
            self._output_weights(x),
            architecture.alpha,
            architecture.n_classes,
            sample.by_row,
            sample.by_slot,
            sample.labels,
            sample.weights,
            self._hidden,
            self._gradient,
            w_gradient,
        )
        gradient = x * np.float32(l2)
        gradient[: self._table.shape[1]] *= _INTERCEPT_PENALTY
        penalty = dot(gradient, x) / 2
        kernels.add_weight_gradient(self._gradient, self._layout, gradient)
        gradient[-self._width :] += self._used * w_gradient
        return loss + penalty, gradient

    def _rescaling(self) -> Array:
        """Per weight, the size of its naive Bayes log probability, as in WANBIA-C."""
        sizes = np.maximum(np.abs(self._sample.log_theta), 0.01)
        if self._architecture.n_classes == 2:
            sizes = sizes.mean(axis=1)
        by_weight = np.repeat(sizes / sizes.mean(), self._width)
        return np.append(by_weight, np.ones(self._width)).astype(np.float32)

    def descend(self, l2: float, max_iter: int) -> int:
        """Go on from the present weights, and return the iterations taken."""
        scale = self._rescaling() if self._architecture.precondition else None

        def objective(z: Array) -> tuple[float, Array]:
            if scale is None:
                return self.objective(z, l2)
            value, gradient = self.objective(z * scale, l2)
            return value, gradient * scale

        start = self.x if scale is None else self.x / scale
        solution = lbfgs.minimize(
            objective, start, max_iter=max_iter, tol=_TOLERANCE, memory=_MEMORY
        )
        self.x = solution.weights if scale is None else solution.weights * scale
        return len(solution.values)
