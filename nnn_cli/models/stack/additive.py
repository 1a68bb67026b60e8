"""An additive model: logistic regression on nominal values, and on smooth curves of numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from scipy import sparse
from scipy.interpolate import BSpline
from scipy.special import softmax

from nnn_cli.arrays import Array
from nnn_cli.models import lbfgs
from nnn_cli.models.encoding.columns import Column
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.folds import deal_folds
from nnn_cli.models.stack.component import (
    OwnComponent,
    Training,
    cut_arrays,
    held_out_loss,
    with_saved_cuts,
)
from nnn_cli.models.stack.trees import fine_encoder
from nnn_cli.models.stack.vectors import Embedding
from nnn_cli.models.state import checked_array

_FOLDS = 5
_PENALTIES = (100.0, 30.0, 10.0, 3.0, 1.0, 0.3, 0.1)  # tried in turn, while the loss falls
_ITERATIONS = 20  # for each penalty, from the last one's weights
_QUANTILES = 256
_SPLINES = 8  # for each number
_DEGREE = 2
_KNOTS = np.arange(-_DEGREE, _SPLINES + 1) / (_SPLINES - _DEGREE)


@dataclass(frozen=True)
class Basis:
    """The model's columns: an intercept, the numbers, their splines, and the nominal values."""

    quantiles: Encoder
    numbers: Embedding  # with no indicators

    @classmethod
    def learned(cls, training: Training) -> Self:
        standardized = Embedding.learned(training.encoder, training.columns)
        return cls(fine_encoder(training, _QUANTILES), standardized.of_numbers())

    def _of_slots(self) -> sparse.csr_array:
        """A row for each slot: a bin's splines at its quantile, or an indicator."""
        blocks = [np.eye(2, 1)]  # the intercept
        for attribute in self.quantiles.attributes:
            block = sparse.eye_array(attribute.n_slots, attribute.n_slots - 1)  # the last is void
            if attribute.is_numeric:
                n_bins = attribute.n_known
                splines = BSpline.design_matrix((np.arange(n_bins) + 0.5) / n_bins, _KNOTS, _DEGREE)
                block = sparse.block_diag([splines, block.tocsr()[n_bins:, n_bins:]])
            blocks.append(block)
        return sparse.csr_array(sparse.block_diag(blocks), dtype=np.float32)

    @property
    def width(self) -> int:
        return int(self._of_slots().shape[1]) + self.numbers.n_coordinates

    def matrix(self, columns: list[Column]) -> sparse.csr_array:
        slots = (self.quantiles.encode(columns) + self.quantiles.offsets[:-1, None]).T
        ones = np.ones(slots.size, np.float32)
        starts = np.arange(len(slots) + 1) * slots.shape[1]
        shape = len(slots), self.quantiles.n_slots
        one_hot = sparse.csr_array((ones, slots.ravel(), starts), shape)
        parts = [one_hot @ self._of_slots(), sparse.csr_array(self.numbers.points(columns))]
        return sparse.hstack(parts, format="csr")


class _FoldModels:
    """One regression without each fold, solved together. Weights are (column, class, fold)."""

    def __init__(self, matrix: sparse.csr_array, training: Training, folds: Array) -> None:
        self._matrix, self._labels, self._folds = matrix, training.labels, folds
        self._rows = np.arange(len(folds))
        self.weights = np.zeros((matrix.shape[1], training.n_classes, folds.max() + 1), np.float32)
        self.weights[0] = np.log(training.prior)[:, None]
        self._curvature = matrix.power(2).sum(axis=0) * (1 - training.prior @ training.prior) / 4

    def _scores(self, weights: Array) -> Array:
        """(class, fold, row), so that sums over the classes run along whole rows."""
        scores = self._matrix @ weights.reshape(len(self.weights), -1)
        return np.ascontiguousarray(scores.T).reshape(*self.weights.shape[1:], -1)

    def loss_and_gradient(self, weights: Array, penalties: Array) -> tuple[float, Array]:
        scores = self._scores(weights)
        scores -= scores.max(axis=0)
        errors = np.exp(np.maximum(scores, -40))
        masses = errors.sum(axis=0)
        losses = np.log(masses) - scores[self._labels, :, self._rows].T
        errors /= masses
        errors[self._labels, :, self._rows] -= 1
        losses[self._folds, self._rows] = errors[:, self._folds, self._rows] = 0
        gradient = self._matrix.T @ errors.reshape(-1, len(self._rows)).T
        pull = penalties * weights
        loss = losses.sum(dtype=float) + (pull * weights).sum(dtype=float) / 2
        return float(loss), gradient.ravel() + pull

    def solve(self, penalty: float) -> None:
        penalties = np.full(self.weights.shape, penalty, np.float32)
        penalties[0] = 0.1  # the intercept's only keeps it finite
        steps = (1 / (self._curvature[:, None, None] + penalties)).ravel().astype(np.float32)
        solution = lbfgs.minimize(
            lambda weights: self.loss_and_gradient(weights, penalties.ravel()),
            self.weights.ravel(),
            max_iter=_ITERATIONS,
            tol=1e-5,
            metric_at=lambda _: partial(np.multiply, steps),
        )
        self.weights = solution.weights.reshape(self.weights.shape)

    def out_of_fold(self) -> Array:
        scores = self._scores(self.weights)[:, self._folds, self._rows]
        return np.asarray(softmax(scores.T.astype(float), axis=1))


class Additive(OwnComponent):
    def fit(self, training: Training, random: np.random.Generator) -> Array:
        self._basis = Basis.learned(training)
        n_folds = min(_FOLDS, training.n_groups)
        folds = deal_folds(training.labels, training.groups, n_folds, random)
        models = _FoldModels(self._basis.matrix(training.columns), training, folds)
        lowest = np.inf
        for penalty in _PENALTIES:
            models.solve(penalty)
            probabilities = models.out_of_fold()
            if (loss := held_out_loss(probabilities, training.labels)) > lowest - 1e-4:
                break
            lowest, out_of_fold = loss, probabilities
            self._weights = models.weights.mean(axis=2, dtype=float)
        return out_of_fold

    def predict(self, columns: list[Column]) -> Array:
        return np.asarray(softmax(self._basis.matrix(columns) @ self._weights, axis=1))

    def arrays(self) -> dict[str, Array]:
        basis = self._basis
        return {"weights": self._weights} | basis.numbers.arrays() | cut_arrays(basis.quantiles)

    def restore(self, arrays: Mapping[str, Array], encoder: Encoder, n_classes: int) -> Self:
        self._basis = Basis(with_saved_cuts(encoder, arrays), Embedding.restored(arrays, encoder))
        self._weights = checked_array(arrays, "weights", (self._basis.width, n_classes))
        return self
