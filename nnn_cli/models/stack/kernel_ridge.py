"""Kernel ridge regression on class indicators. Leaving rows out has a closed form."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from scipy import linalg, optimize
from scipy.special import log_softmax, softmax
from threadpoolctl import ThreadpoolController

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.kernels.jit import map_threads
from nnn_cli.models.stack.cells import Partition, divide
from nnn_cli.models.stack.component import OwnComponent, Training
from nnn_cli.models.stack.vectors import Embedding
from nnn_cli.models.state import checked_array

_WIDTHS = (1.5, 0.7, 3.0)  # in median distances
_PENALTIES = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0)
_TRIAL_ROWS = 700  # on which the width and the penalty are chosen
_MEDIAN_ROWS = 300
_PREDICTION_ROWS = 256


@cache
def _thread_pools() -> ThreadpoolController:
    """BLAS is held to one thread, because its results change with their number."""
    return ThreadpoolController()


def _squared_distances(a: Array, b: Array) -> Array:
    squares: Array = (-2 * a) @ b.T
    squares += (a * a).sum(axis=1, keepdims=True)
    squares += (b * b).sum(axis=1)
    return np.maximum(squares, 0, out=squares)


class RidgeFit(NamedTuple):
    coefficients: Array
    left_out: Array  # each row's fitted targets, had its group not been there


def solve(kernel: Array, targets: Array, groups: Array, penalty: float) -> RidgeFit:
    """With A = (K + penalty I)⁻¹, the coefficients are c = A y. A group g left out has the
    residuals A[g, g]⁻¹ c[g]. `kernel` is overwritten."""
    kernel[np.diag_indices(len(kernel))] += penalty
    factor = linalg.cholesky(kernel.T, lower=True, overwrite_a=True, check_finite=False)
    (invert,) = linalg.get_lapack_funcs(["trtri"], [factor])
    root, _ = invert(factor, lower=True, overwrite_c=True)  # A = rootᵀ root
    coefficients = root.T @ (root @ targets)
    residuals = coefficients / np.einsum("ij,ij->j", root, root)[:, None]
    names, sizes = np.unique(groups, return_counts=True)
    for group in names[sizes > 1]:
        rows = np.flatnonzero(groups == group)
        block = root[:, rows].astype(np.float64)
        residuals[rows] = np.linalg.solve(block.T @ block, coefficients[rows])
    return RidgeFit(coefficients, targets - residuals)


def _steepness(scores: Array, labels: Array) -> float:
    """The factor under which the softmax of the scores fits the labels best."""
    rows = np.arange(len(labels))

    def loss(factor: float) -> float:
        likelihood = log_softmax(factor * scores, axis=1)[rows, labels].sum()
        return float(0.01 * factor**2 - likelihood)  # finite even if no row is wrong

    return float(optimize.minimize_scalar(loss, bounds=(0, 60), options={"xatol": 0.05}).x)


class KernelRidge(OwnComponent):
    """The kernel is exp(-d²) if `gaussian` and exp(-d) otherwise, d being distance over a width.

    Above `cells.MOST_ROWS` rows, each cell of a partition has a machine of its own.
    """

    def __init__(self, *, gaussian: bool) -> None:
        self._gaussian = gaussian

    def _kernel(self, a: Array, b: Array) -> Array:
        exponents = _squared_distances(a, b)
        if not self._gaussian:
            np.sqrt(exponents, out=exponents)
        # The floor keeps products clear of denormal numbers, which are slow.
        np.minimum(exponents, 20, out=exponents)
        return np.exp(np.negative(exponents, out=exponents), out=exponents)

    def _solve(self, points: Array, targets: Array, groups: Array, penalty: float) -> RidgeFit:
        return solve(self._kernel(points, points), targets, groups, penalty)

    def _choose(self, points: Array, targets: Array, groups: Array) -> tuple[float, float]:
        """The width and the penalty with the least squared error on rows left out."""
        some = points[:_MEDIAN_ROWS]
        squares = _squared_distances(some, some)[np.triu_indices(len(some), 1)]
        apart = squares[squares > 1e-4]
        median = float(np.sqrt(np.median(apart))) if len(apart) else 1.0

        @cache
        def error(width: float, penalty: float) -> float:
            solution = self._solve(points / (width * median), targets, groups, penalty)
            return float(((solution.left_out - targets) ** 2).sum())

        penalty = min(_PENALTIES, key=lambda tried: error(_WIDTHS[0], tried))
        width = min(_WIDTHS, key=lambda tried: error(tried, penalty))
        return width * median, min(_PENALTIES, key=lambda tried: error(width, tried))

    def fit(self, training: Training, random: np.random.Generator) -> Array:
        labels, groups, prior = training.labels, training.groups, training.prior
        self._embedding = Embedding.learned(training.encoder, training.columns)
        points = self._embedding.points(training.columns)
        targets = (np.eye(training.n_classes)[labels] - prior).astype(np.float32)
        scores, coefficients = np.empty(targets.shape), []
        with _thread_pools().limit(limits=1, user_api="blas"):
            trial = random.permutation(len(labels))[:_TRIAL_ROWS]
            self._width, penalty = self._choose(points[trial], targets[trial], groups[trial])
            points /= self._width
            self._partition, cells = divide(points, random)
            solutions = map_threads(
                lambda rows: self._solve(points[rows], targets[rows], groups[rows], penalty),
                [cell.rows for cell in cells],
                training.n_jobs,
            )
            for (rows, n_own), solution in zip(cells, solutions, strict=True):
                coefficients.append(solution.coefficients)
                scores[rows[:n_own]] = solution.left_out[:n_own] + prior
        steepness = _steepness(scores, labels)
        self._points = points
        self._cell_rows = np.array([cell.rows for cell in cells])
        self._coefficients = steepness * np.array(coefficients)
        self._intercepts = steepness * prior
        return np.asarray(softmax(steepness * scores, axis=1))

    def predict(self, columns: list[Column]) -> Array:
        # In float32, a row's result would depend on the rows that are predicted with it.
        points = self._embedding.points(columns).astype(np.float64) / self._width
        cells = self._partition.cell_of(points)
        scores = np.tile(self._intercepts, (len(points), 1))
        with _thread_pools().limit(limits=1, user_api="blas"):
            for cell in np.unique(cells):
                inside = np.flatnonzero(cells == cell)
                known = self._points[self._cell_rows[cell]].astype(np.float64)
                for first in range(0, len(inside), _PREDICTION_ROWS):
                    rows = inside[first : first + _PREDICTION_ROWS]
                    scores[rows] += self._kernel(points[rows], known) @ self._coefficients[cell]
        return np.asarray(softmax(scores, axis=1))

    def arrays(self) -> dict[str, Array]:
        return self._embedding.arrays() | {
            "width": np.array([self._width]),
            "points": self._points,
            "normals": self._partition.normals,
            "offsets": self._partition.offsets,
            "cell_rows": self._cell_rows,
            "coefficients": self._coefficients,
            "intercepts": self._intercepts,
        }

    def restore(self, arrays: Mapping[str, Array], encoder: Encoder, n_classes: int) -> Self:
        self._embedding = Embedding.restored(arrays, encoder)
        self._width = float(checked_array(arrays, "width", (1,))[0])
        self._cell_rows = rows = checked_array(arrays, "cell_rows", (None, None), np.int64)
        n_cells, n_coordinates = len(rows), self._embedding.n_coordinates
        self._points = checked_array(arrays, "points", (None, n_coordinates), np.float32)
        self._partition = Partition(
            checked_array(arrays, "normals", (n_cells - 1, n_coordinates), np.float32),
            checked_array(arrays, "offsets", (n_cells - 1,), np.float32),
        )
        shape = (*rows.shape, n_classes)
        self._coefficients = checked_array(arrays, "coefficients", shape, np.float32)
        self._intercepts = checked_array(arrays, "intercepts", (n_classes,))
        rows_exist = ((rows >= 0) & (rows < len(self._points))).all()
        if not (rows_exist and n_cells.bit_count() == 1 and self._width > 0):
            raise ValueError("The kernel's cells do not fit its rows.")
        return self
