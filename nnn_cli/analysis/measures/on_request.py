"""Measures that are computed only when asked for, since they take arguments or take time.

Each is a function that makes the measure from the arguments after its name.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from nnn_cli.analysis.measures.contract import MEASURES, Measure, Predictions, declared
from nnn_cli.analysis.measures.formulas import LEAST_PROBABILITY, RATE, auc
from nnn_cli.arrays import Array
from nnn_cli.errors import InputError, unknown

_MOST_STEPS = 100
_ROUNDING = 1e-12


def _best_on_roc(wanted: str, held: str, least: object) -> Measure:
    """The highest of one rate, over the thresholds at which the other is high enough."""
    if not (isinstance(least, int | float) and 0 < least <= 1):
        raise InputError(f"Give the {held} as a fraction, as in {wanted}_at({held}=0.9).")

    def formula(rows: Predictions) -> float:
        if rows.positive not in rows.rankings:
            return math.nan
        found, false_alarms = (np.append(0, n / n[-1]) for n in rows.rankings[rows.positive])
        rates = {"sensitivity": found, "specificity": 1 - false_alarms}
        return float(rates[wanted][rates[held] >= least - _ROUNDING].max())

    return declared(
        f"{wanted.capitalize()} at {100 * least:g}% {held}",
        formula,
        higher_is_better=True,
        percent=True,
        bounds=RATE,
        pooling="folds",
        only_ranks=True,
        needs_positive=True,
    )


def sensitivity_at(specificity: object = None) -> Measure:
    return _best_on_roc("sensitivity", "specificity", specificity)


def specificity_at(sensitivity: object = None) -> Measure:
    return _best_on_roc("specificity", "sensitivity", sensitivity)


def _recalibrated(rows: Predictions, *, with_slope: bool) -> tuple[float, Array]:
    """The last coefficient of a logistic regression on the stated log odds, and each row's effect
    on it. Without a slope, that is held at 1. NaN if the likelihood has no maximum."""
    stated = np.clip(rows.p[:, rows.positive], LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)
    odds, y = logit(stated), rows.truth == rows.positive
    undefined = math.nan, np.full(len(y), np.nan)
    if y.all() or not y.any():
        return undefined
    if with_slope and not (odds[y].min() < odds[~y].max() and odds[~y].min() < odds[y].max()):
        return undefined
    design = np.column_stack([np.ones(len(y)), odds][: 1 + with_slope])
    offset, weights = 0 if with_slope else odds, np.zeros(design.shape[1])

    def loss(tried: Array) -> float:
        return float(np.logaddexp(0, np.where(y, -1, 1) * (design @ tried + offset)).sum())

    for _ in range(_MOST_STEPS):  # Newton's method: scikit-learn's regression takes no offset
        p = expit(design @ weights + offset)
        effects = (design.T * (y - p)).T @ np.linalg.pinv(design.T * (p * (1 - p)) @ design)
        if np.abs(step := effects.sum(axis=0)).max() < 1e-9:
            return float(weights[-1] + step[-1]), effects[:, -1]
        while loss(weights + step) > loss(weights) * (1 + _ROUNDING):
            step /= 2
        weights += step
    return undefined


def _calibration(title: str, ideal: float, *, with_slope: bool) -> Measure:
    return declared(
        title,
        lambda rows: _recalibrated(rows, with_slope=with_slope)[0],
        effects=lambda rows: _recalibrated(rows, with_slope=with_slope)[1],
        ideal=ideal,
        needs_calibration=True,
        needs_positive=True,
    )


def calibration_slope() -> Measure:
    return _calibration("Calibration slope", 1, with_slope=True)


def calibration_intercept() -> Measure:
    return _calibration("Calibration intercept", 0, with_slope=False)


def auc_error() -> Measure:
    of_auc = MEASURES["auc"].effects
    assert of_auc is not None
    return replace(
        MEASURES["auc"],
        title="1 - AUC",
        formula=lambda rows: 1 - auc(rows),
        effects=lambda rows: -of_auc(rows),
        higher_is_better=False,
    )


def _plain(name: object) -> Measure:
    measures = {key: one for key, one in MEASURES.items() if one.formula}
    measures["auc_error"] = auc_error()
    if name not in measures:
        raise unknown("measure for by_classes:", str(name), measures)
    return measures[str(name)]


def by_classes(two: object = None, more: object = None) -> Measure:
    """One measure for data sets of two classes, and another for the rest."""
    first, second = _plain(two), _plain(more)
    if first.sign != second.sign:
        raise InputError(f"by_classes: of {two} and {more}, one is better high and the other low.")

    def chosen(rows: Predictions) -> Measure:
        return first if len(rows.classes) == 2 else second

    return Measure(
        f"{first.title} or {second.title}",
        lambda rows: chosen(rows).compute(rows),
        pooling="folds" if "folds" in (first.pooling, second.pooling) else "rows",
        higher_is_better=first.higher_is_better,
        bounds=(min(first.bounds[0], second.bounds[0]), max(first.bounds[1], second.bounds[1])),
        may_read_probabilities=first.needs_probabilities or second.needs_probabilities,
        needs_calibration=first.needs_calibration or second.needs_calibration,
        uses_positive=any(one.uses_positive or one.needs_positive for one in (first, second)),
        rewards_guessing=first.rewards_guessing or second.rewards_guessing,
    )


_MAKERS: list[Callable[..., Measure]] = [
    sensitivity_at,
    specificity_at,
    calibration_slope,
    calibration_intercept,
    auc_error,
    by_classes,
]
ON_REQUEST = {make.__name__: make for make in _MAKERS}
