"""A support vector machine whose kernel width suits any table, and that gives probabilities."""

from typing import Any, Self

import numpy as np
from scipy import optimize, sparse
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.svm import SVC

from nnn_cli.arrays import Array
from nnn_cli.models import inner_groups
from nnn_cli.resampling.cross_validation import deal
from nnn_cli.resampling.sampling import draw_share

_CALIBRATION_ROWS = 3_000
_CALIBRATION_FOLDS = 3


class GaussianSVM(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """scikit-learn's SVC, with `gamma` in units of one over the columns' summed variance.

    Probabilities are a softmax of its scores, at the temperature that fits held-out training rows
    best. Unlike Platt's method in scikit-learn, that copes with a class of one row.
    """

    nnn_description = "a support vector machine with a Gaussian kernel"
    nnn_labels = "codes"
    nnn_groups = True
    nnn_sparse = True

    def __init__(self, C: float = 1.0, gamma: float = 1.0, calibrate: bool = True) -> None:
        self.C = C
        self.gamma = gamma
        self.calibrate = calibrate

    def fit(self, X: Any, y: Array, groups: Array | None = None, nnn_context: Any = None) -> Self:
        groups = inner_groups(groups, nnn_context)
        self.classes_ = np.unique(y)
        squares = X.multiply(X) if sparse.issparse(X) else X * X
        variance = float(squares.mean(axis=0).sum() - np.square(X.mean(axis=0)).sum())
        self._gamma = self.gamma / (variance if variance > 1e-12 else 1)
        self._machine = SVC(C=self.C, gamma=self._gamma).fit(X, y)
        self._steepness = self._fitted_steepness(X, y, groups) if self.calibrate else 1.0
        return self

    def predict(self, X: Any) -> Array:
        return np.asarray(self._machine.predict(X))

    def predict_proba(self, X: Any) -> Array:
        return np.asarray(softmax(self._steepness * self._scores(self._machine, X), axis=1))

    def _scores(self, machine: SVC, X: Any) -> Array:
        """A class that the machine never saw gets the row's lowest score."""
        found = machine.decision_function(X)
        if found.ndim == 1:
            found = np.column_stack([-found, found])
        scores = np.repeat(found.min(axis=1, keepdims=True), len(self.classes_), axis=1)
        scores[:, np.searchsorted(self.classes_, machine.classes_)] = found
        return np.asarray(scores)

    def _fitted_steepness(self, X: Any, y: Array, groups: Array | None) -> float:
        random = np.random.default_rng(0)
        rows = draw_share(min(1, _CALIBRATION_ROWS / len(y)), y, groups, random, every_class=True)
        X, y, groups = X[rows], y[rows], None if groups is None else groups[rows]
        if len(np.unique(rows if groups is None else groups)) < _CALIBRATION_FOLDS:
            return 1.0
        scores = np.zeros((len(y), len(self.classes_)))
        for split in deal(y, groups, _CALIBRATION_FOLDS, random, stratify=True):
            if np.ptp(y[split.train]):
                machine = SVC(C=self.C, gamma=self._gamma).fit(X[split.train], y[split.train])
                scores[split.test] = self._scores(machine, X[split.test])
        right = np.arange(len(y)), np.searchsorted(self.classes_, y)

        def log_loss(steepness: float) -> float:
            return float(-log_softmax(steepness * scores, axis=1)[right].sum())

        return float(optimize.minimize_scalar(log_loss, bounds=(0.01, 10), method="bounded").x)
