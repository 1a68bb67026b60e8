"""The measures that come from predictions. Adding one takes one function here."""

import math
from functools import partial

import numpy as np

from nnn_cli.analysis.measures.contract import Predictions, measure
from nnn_cli.arrays import Array

RATE = (0.0, 1.0)
CORRELATION = (-1.0, 1.0)
UNBOUNDED_LOSS = (0.0, math.inf)
LEAST_PROBABILITY = float(np.finfo(float).eps)  # as in scikit-learn
CALIBRATION_BINS = 10

rate = partial(measure, higher_is_better=True, bounds=RATE)


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else math.nan


def _mean(values: list[float]) -> float:
    return _share(sum(values), len(values))


def _squared_errors(rows: Predictions) -> Array:
    """Each row's, summed over the classes."""
    errors = rows.p.copy()
    errors[np.arange(len(errors)), rows.truth] -= 1
    return np.asarray(np.einsum("ij,ij->i", errors, errors))


@rate("Test accuracy", percent=True)
def accuracy(rows: Predictions) -> Array:
    """The share of test rows that are predicted rightly."""
    return np.asarray(rows.predicted == rows.truth)


@measure("0-1 loss", bounds=RATE)
def error(rows: Predictions) -> Array:
    """One minus the accuracy."""
    return np.asarray(rows.predicted != rows.truth)


@measure("RMSE", bounds=RATE, needs_calibration=True)
def rmse(rows: Predictions) -> float:
    """The root of the squared error of the probabilities, averaged over rows and over the classes
    that occur, as in Weka.
    """
    return math.sqrt(_squared_errors(rows).mean() / len(rows.classes))


@measure("Log loss", bounds=UNBOUNDED_LOSS, needs_calibration=True)
def log_loss(rows: Predictions) -> Array:
    """Minus the natural logarithm of the true class's probability, which is floored at 2e-16."""
    of_truth = rows.p[np.arange(len(rows.truth)), rows.truth]
    return np.asarray(-np.log(np.maximum(of_truth, LEAST_PROBABILITY)))


@rate("Balanced accuracy", trades_classes=True, averages_classes=True, percent=True)
def balanced_accuracy(rows: Predictions) -> float:
    """The mean of each class's recall, which is the share of its rows that are found."""
    counts = zip(rows.hits.tolist(), rows.n_true.tolist(), strict=True)
    return _mean([hits / n for hits, n in counts if n])


@rate("Macro F1", trades_classes=True, averages_classes=True, rewards_guessing=True)
def f1_macro(rows: Predictions) -> float:
    """The mean F1 of the classes that occur or are predicted."""
    mentions = rows.n_true + rows.n_predicted
    counts = zip(rows.hits.tolist(), mentions.tolist(), strict=True)
    return _mean([2 * hits / n for hits, n in counts if n])


@rate("F1", trades_classes=True, needs_positive=True, rewards_guessing=True)
def f1(rows: Predictions) -> float:
    """The harmonic mean of the sensitivity and the PPV."""
    mentions = rows.n_true[rows.positive] + rows.n_predicted[rows.positive]
    return _share(2 * rows.hits[rows.positive].item(), mentions.item())


@rate("Sensitivity", trades_classes=True, percent=True, needs_positive=True, rewards_guessing=True)
def sensitivity(rows: Predictions) -> float:
    """The share of the positive rows that are called positive."""
    return _share(rows.hits[rows.positive].item(), rows.n_true[rows.positive].item())


def negatives(rows: Predictions) -> Array:
    return np.asarray(rows.truth != rows.positive)


def _called_positive(rows: Predictions) -> Array:
    return np.asarray(rows.predicted == rows.positive)


def _called_negative(rows: Predictions) -> Array:
    return ~_called_positive(rows)


@rate("PPV", trades_classes=True, percent=True, needs_positive=True, rests_on=_called_positive)
def ppv(rows: Predictions) -> float:
    """Positive predictive value: the share of the rows called positive that are so."""
    return _share(rows.hits[rows.positive].item(), rows.n_predicted[rows.positive].item())


@rate("NPV", trades_classes=True, percent=True, needs_positive=True, rests_on=_called_negative)
def npv(rows: Predictions) -> float:
    """Negative predictive value: the share of the rows called negative that are so."""
    cleared = negatives(rows)[_called_negative(rows)]
    return _share(int(cleared.sum()), len(cleared))


@rate(
    "Specificity",
    trades_classes=True,
    percent=True,
    needs_positive=True,
    rests_on=negatives,
    rewards_guessing=True,
)
def specificity(rows: Predictions) -> float:
    """The share of the negative rows that are called negative."""
    answers = rows.predicted[rows.truth != rows.positive]
    return _share(int((answers != rows.positive).sum()), len(answers))


def _agreement_beyond_chance(rows: Predictions) -> tuple[float, Array, Array]:
    """With the shares of the classes in the truth and in the predictions."""
    n_rows = len(rows.truth)
    true, predicted = rows.n_true / n_rows, rows.n_predicted / n_rows
    return float(rows.hits.sum() / n_rows - true @ predicted), true, predicted


@measure("MCC", trades_classes=True, higher_is_better=True, bounds=CORRELATION)
def mcc(rows: Predictions) -> float:
    """Matthews's correlation coefficient."""
    agreement, true, predicted = _agreement_beyond_chance(rows)
    spread = (1 - true @ true) * (1 - predicted @ predicted)
    return agreement / math.sqrt(spread) if spread > 0 else 0.0


@measure("Kappa", trades_classes=True, higher_is_better=True, bounds=CORRELATION)
def kappa(rows: Predictions) -> float:
    """Cohen's kappa: the agreement with the truth beyond chance."""
    agreement, true, predicted = _agreement_beyond_chance(rows)
    return _share(agreement, 1 - float(true @ predicted))


def _share_below(scores: Array, others: Array) -> Array:
    """Of `others`, for each score. A tie counts half."""
    others = np.sort(others)
    below = others.searchsorted(scores, "left") + others.searchsorted(scores, "right")
    return np.asarray(below / (2 * len(others)))


def _delong_effects(rows: Predictions) -> Array:
    """Scaled so that the usual variance of a sum of effects is DeLong's."""
    assert rows.ranked_by is not None
    n_rows, ranked = len(rows.truth), rows.ranked_classes
    effects = np.zeros(n_rows)
    for label in ranked:
        scores, inside = rows.ranked_by[:, label], rows.truth == label
        for side, sign in ((inside, 1), (~inside, -1)):
            placements = sign * _share_below(scores[side], scores[~side])
            n = len(placements)
            effects[side] += (placements - placements.sum() / n) / math.sqrt(n * (n - 1) or 1)
    return effects * math.sqrt(1 - 1 / n_rows) / max(len(ranked), 1)


# Probabilities from different fits need not share a scale, so rankings stay inside a fold.
@rate("ROC AUC", only_ranks=True, effects=_delong_effects, pooling="folds")
def auc(rows: Predictions) -> float:
    """The area under the ROC curve. With more than two classes, the mean of each one's area."""
    areas = []
    for inside, outside in rows.rankings.values():
        trapezoids = (outside[1:] - outside[:-1]) @ (inside[1:] + inside[:-1])
        areas.append((outside[0] * inside[0] + trapezoids) / (2 * inside[-1] * outside[-1]))
    return _mean(areas)


@rate(
    "Average precision", only_ranks=True, uses_positive=True, pooling="folds", rewards_guessing=True
)
def average_precision(rows: Predictions) -> float:
    """The area under the precision-recall curve of the positive class or, without one, the mean
    over the classes.
    """
    areas = []
    for label, (inside, outside) in rows.rankings.items():
        if rows.positive in (None, label):
            precision = inside / (inside + outside)
            steps = inside[0] * precision[0] + (inside[1:] - inside[:-1]) @ precision[1:]
            areas.append(steps / inside[-1])
    return _mean(areas)


@measure("Brier score", bounds=(0.0, 2.0), needs_calibration=True)
def brier(rows: Predictions) -> Array:
    """The squared error of the probabilities, summed over the classes. With two classes it is
    halved, as in scikit-learn.
    """
    errors = _squared_errors(rows)
    return errors / 2 if len(rows.classes) == 2 else errors


def calibration_bins(rows: Predictions) -> tuple[Array, Array, Array]:
    """For each tenth of the range of probabilities that has rows: their number, their mean
    probability, and how often it came true. The class is the positive one, or the likeliest."""
    label = rows.p.argmax(axis=1) if rows.positive is None else rows.positive
    stated = rows.p[np.arange(len(rows.truth)), label]
    bins = np.searchsorted(np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1], stated)
    counts = np.bincount(bins)
    used = counts > 0
    mean_stated = np.bincount(bins, stated)[used] / counts[used]
    came_true = np.bincount(bins, rows.truth == label)[used] / counts[used]
    return counts[used], mean_stated, came_true


@measure(
    "Calibration error",
    rewards_guessing=True,
    bounds=RATE,
    needs_calibration=True,
    uses_positive=True,
)
def calibration_error(rows: Predictions) -> float:
    """The mean gap between predicted probability and observed proportion, in ten bins of equal
    width that count by their rows. It is of the positive class or, without one, of the likeliest.
    """
    counts, stated, came_true = calibration_bins(rows)
    return float(counts @ np.abs(stated - came_true) / counts.sum())
