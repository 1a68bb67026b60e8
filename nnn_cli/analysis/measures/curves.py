"""Decision curves, and ROC and precision-recall curves, averaged over folds as their areas are."""

from collections.abc import Callable, Sequence

import numpy as np

from nnn_cli.analysis.measures.contract import Predictions
from nnn_cli.arrays import Array

GRID = np.linspace(0, 1, 401)  # of false positive rates, or of recalls
THRESHOLDS = np.arange(1, 100) / 100


def _true_positive_rates(inside: Array, outside: Array) -> Array:
    false_rates, true_rates = np.append(0, outside / outside[-1]), np.append(0, inside / inside[-1])
    return np.asarray(np.interp(GRID, false_rates, true_rates))


def _precisions(inside: Array, outside: Array) -> Array:
    """At the first threshold that reaches each recall; a straight line would flatter."""
    reached = np.searchsorted(inside / inside[-1], np.maximum(GRID - 1e-12, 1e-12))
    return np.asarray((inside / (inside + outside))[reached])


def _averaged(folds: Sequence[Predictions], curve: Callable[[Array, Array], Array]) -> Array | None:
    """Of the positive class or, without one, of each class against the rest."""
    by_fold = []
    for fold in folds:
        wanted = [
            counts for label, counts in fold.rankings.items() if fold.positive in (None, label)
        ]
        if wanted:
            by_fold.append(np.mean([curve(*counts) for counts in wanted], axis=0))
    return np.mean(by_fold, axis=0) if by_fold else None


def roc(folds: Sequence[Predictions]) -> Array | None:
    """The true positive rate at each point of `GRID`."""
    return _averaged(folds, _true_positive_rates)


def precision_recall(folds: Sequence[Predictions]) -> Array | None:
    """The precision at each point of `GRID`."""
    return _averaged(folds, _precisions)


def net_benefits(is_positive: Array, probabilities: Array) -> Array:
    """At each of `THRESHOLDS`."""

    def share_called(rows: Array) -> Array:
        n_below = np.sort(probabilities[rows]).searchsorted(THRESHOLDS)
        return np.asarray((rows.sum() - n_below) / len(rows))

    odds = THRESHOLDS / (1 - THRESHOLDS)
    return np.asarray(share_called(is_positive) - odds * share_called(~is_positive))
