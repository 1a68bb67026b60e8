"""Measures that are computed only when asked for, since they take arguments or take time.

Each is a function that makes the measure from the arguments after its name.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from nnn_cli.analysis.measures.contract import MEASURES, Measure, Predictions, declared
from nnn_cli.analysis.measures.formulas import RATE, auc
from nnn_cli.arrays import Array
from nnn_cli.errors import InputError, unknown

_MOST_STEPS = 100
_ROUNDING = 1e-12


def _along_roc(falling: Array, rising: Array, least: float) -> float:
    """Tied scores make a straight line between two points, as they do for the curve's area."""
    last = np.flatnonzero(falling >= least - _ROUNDING)[-1]
    step = max(falling[last] - least, 0) / (falling[last] - falling[last + 1])
    return float(rising[last] + step * (rising[last + 1] - rising[last]))


def _best_on_roc(wanted: str, held: str, least: object) -> Measure:
    """One rate, at the point of the ROC curve where the other is `least`."""
    if not (isinstance(least, int | float) and 0 < least <= 1):
        raise InputError(f"Give the {held} as a fraction, as in {wanted}_at({held}=0.9).")

    def formula(rows: Predictions) -> float:
        if rows.positive not in rows.rankings:
            return math.nan
        found, false_alarms = (np.append(0, n / n[-1]) for n in rows.rankings[rows.positive])
        if wanted == "sensitivity":
            return _along_roc(1 - false_alarms, found, least)
        return _along_roc(found[::-1], 1 - false_alarms[::-1], least)

    return declared(
        f"{wanted.capitalize()} at {100 * least:g}% {held}",
        formula,
        higher_is_better=True,
        percent=True,
        bounds=RATE,
        pooling="folds",
        only_ranks=True,
        rewards_guessing=True,  # on few rows, the highest point of a step lies above chance
        needs_positive=True,
    )


def sensitivity_at(specificity: object = None) -> Measure:
    """The sensitivity where the ROC curve has that specificity, such as 0.9. Tied scores make a
    straight line.
    """
    return _best_on_roc("sensitivity", "specificity", specificity)


def specificity_at(sensitivity: object = None) -> Measure:
    """The specificity where the ROC curve has that sensitivity."""
    return _best_on_roc("specificity", "sensitivity", sensitivity)


def _are_uncertain(rows: Predictions) -> Array:
    stated = rows.p[:, rows.positive]
    return np.asarray((stated > 0) & (stated < 1))


def _recalibrated(rows: Predictions, *, with_slope: bool) -> tuple[float, Array]:
    """The last coefficient of a logistic regression on the stated log odds, and each row's effect
    on it. Without a slope, that is held at 1. NaN if the likelihood has no maximum.

    Certain rows have no log odds, and are left out, as by `val.prob` in R's package rms.
    """
    is_used = _are_uncertain(rows)
    odds, y = logit(rows.p[is_used, rows.positive]), rows.truth[is_used] == rows.positive
    undefined, by_row = (math.nan, np.full(len(is_used), np.nan)), np.zeros(len(is_used))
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
            by_row[is_used] = effects[:, -1]
            return float(weights[-1] + step[-1]), by_row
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
        needs_log_odds=True,
        rewards_guessing=True,  # of a nearly constant probability, it is an artefact of the folds
        needs_calibration=True,
        needs_positive=True,
    )


def calibration_slope() -> Measure:
    """The slope of a logistic regression of the class on the predicted log odds. Below 1, the risks
    are too extreme. Probabilities of exactly 0 or 1 are left out and counted, as by `val.prob` in
    R's package rms.
    """
    return _calibration("Calibration slope", 1, with_slope=True)


def calibration_intercept() -> Measure:
    """Its intercept, with the slope held at 1. Above 0, the risks are too low."""
    return _calibration("Calibration intercept", 0, with_slope=False)


def _observed_over_expected(rows: Predictions) -> tuple[float, Array]:
    """With how far each row moves it."""
    events, risks = rows.truth == rows.positive, rows.p[:, rows.positive]
    if not (expected := risks.sum()):
        return math.nan, np.full(len(risks), np.nan)
    ratio = float(events.sum() / expected)
    return ratio, (events - ratio * risks) / expected


def oe_ratio() -> Measure:
    """The positive rows over the sum of all rows' risks. Above 1, the risks are too low."""
    return declared(
        "Observed over expected events",
        lambda rows: _observed_over_expected(rows)[0],
        effects=lambda rows: _observed_over_expected(rows)[1],
        ideal=1,
        bounds=(0, math.inf),
        rewards_guessing=True,
        needs_calibration=True,
        needs_positive=True,
    )


def auc_error() -> Measure:
    """One minus the AUC."""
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
    """One measure for data sets of two classes and another for the rest, as in
    `by_classes(two='auc_error', more='log_loss')`.
    """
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
        trades_classes=first.trades_classes or second.trades_classes,
        rewards_guessing=first.rewards_guessing or second.rewards_guessing,
    )


_MAKERS: list[Callable[..., Measure]] = [
    sensitivity_at,
    specificity_at,
    calibration_slope,
    calibration_intercept,
    oe_ratio,
    auc_error,
    by_classes,
]
ON_REQUEST = {make.__name__: make for make in _MAKERS}
