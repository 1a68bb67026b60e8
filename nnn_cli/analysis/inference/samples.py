"""How much a model's figure on one data set would vary with other rows.

A *unit* is what was sampled independently: a row, or a group of rows. The evidence comes from
the folds if the design has several that share training rows, and otherwise from the units.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nnn_cli.analysis.inference.significance import Estimate, mean_estimate
from nnn_cli.analysis.measures.contract import FitsByRun, Measure, Predictions
from nnn_cli.analysis.scores import fit_values
from nnn_cli.arrays import Array
from nnn_cli.experiment.fit import Fit

_MOST_BLOCKS = 100  # of units that the jackknife leaves out in turn
_FEWEST_BLOCKS = 20
_JACKKNIFE_ROWS = 2_000_000  # scored for a run; a large test set gets fewer blocks


@dataclass(frozen=True)
class RunEvidence:
    """One run's evidence. Subtracting another model's gives the evidence for their difference."""

    value: float
    parts: Array  # the value in each fold, or without each block of units
    units: Array  # of each test row
    predicted: Array
    right_or_wrong: Array | None = None  # each row's value, if the measure is a share of rows


@dataclass(frozen=True)
class Evidence:
    runs: list[RunEvidence]
    by_fold: bool
    test_share: float  # test rows over training rows
    n_units: int  # that can move the measure


def _units(run: Sequence[Fit]) -> Array:
    return np.concatenate([fit.test if fit.groups is None else fit.groups for fit in run])


def _count_units(runs: FitsByRun, measure: Measure, positive: int | None) -> int:
    """A measure that is not a mean over rows rests on the units of its class or, if it has
    none, on those outside the commonest."""
    fits = [fit for run in runs for fit in run]
    units, truth = _units(fits), np.concatenate([fit.truth for fit in fits])
    sides = [np.ones(len(units), bool)]
    if measure.formula and not np.ndim(measure.compute(Predictions.of(fits[:1], positive))):
        if measure.of_negatives:
            sides.append(truth != positive)
        elif measure.needs_positive:
            sides.append(truth == positive)
        else:
            sides.append(truth != np.bincount(truth).argmax())
    return min(len(np.unique(units[side])) for side in sides)


def _without_each(rows: Predictions, blocks: Array, measure: Measure) -> Array:
    return np.array([measure.value(rows.only(blocks != block)) for block in np.unique(blocks)])


def _by_fold(run: Sequence[Fit], measure: Measure, positive: int | None) -> RunEvidence:
    pooled, units = Predictions.of(run, positive), _units(run)
    if measure.of_fit:
        parts = fit_values(measure, run)
        return RunEvidence(float(parts.mean()), parts, units, pooled.predicted)
    found = measure.compute(pooled)
    value = float(np.mean(found))
    folds = [Predictions.of([fit], positive) for fit in run]
    lacks_a_class = any((fold.n_true[pooled.n_true > 0] == 0).any() for fold in folds)
    if lacks_a_class and len(run) > 1 and measure.pooling == "rows" and not np.ndim(found):
        # Such a fold has no fair value of its own. Its pseudo-value is what it adds to the run.
        fold_of_row = np.repeat(np.arange(len(run)), [len(fit.test) for fit in run])
        parts = len(run) * value - (len(run) - 1) * _without_each(pooled, fold_of_row, measure)
    else:
        parts = np.array([measure.value(fold) for fold in folds])
    if measure.pooling == "rows" and not np.ndim(found) and not np.isnan(parts).all():
        # A small fold biases some measures, so folds give the spread and the run its centre.
        parts += value - np.nanmean(parts)
    return RunEvidence(value, parts, units, pooled.predicted)


def _blocks(unit_of_row: Array, truth: Array) -> Array:
    """Units are dealt class after class, so that a rare class spreads over the blocks."""
    _, first_rows = np.unique(unit_of_row, return_index=True)
    shuffled = np.random.default_rng(0).permutation(len(first_rows))
    order = shuffled[np.argsort(truth[first_rows][shuffled], kind="stable")]
    n_blocks = np.clip(_JACKKNIFE_ROWS // len(truth), _FEWEST_BLOCKS, _MOST_BLOCKS)
    return np.asarray((np.argsort(order) % n_blocks)[unit_of_row])


def _by_unit(run: Sequence[Fit], measure: Measure, positive: int | None) -> RunEvidence:
    rows, units = Predictions.of(run, positive), _units(run)
    _, unit_of_row, sizes = np.unique(units, return_inverse=True, return_counts=True)
    found = measure.compute(rows)
    value, right_or_wrong = float(np.mean(found)), None
    if len(sizes) < 2 or math.isnan(value):
        parts = np.full(1, math.nan)
    elif isinstance(found, np.ndarray):
        parts = (found.sum() - np.bincount(unit_of_row, found)) / (len(units) - sizes)
        if found.dtype == bool and len(sizes) == len(units):
            right_or_wrong = found
    else:
        parts = _without_each(rows, _blocks(unit_of_row, rows.truth), measure)
    return RunEvidence(value, parts, units, rows.predicted, right_or_wrong)


def sample(
    runs: FitsByRun, measure: Measure, positive: int | None, by_fold: bool
) -> Evidence | None:
    """None if the measure says nothing about new rows under this design."""
    if not runs or not (measure.formula or (measure.of_fit and by_fold)):
        return None
    fits = [fit for run in runs for fit in run]
    n_test, n_train = sum(len(fit.test) for fit in fits), sum(len(fit.train) for fit in fits)
    evidence = _by_fold if by_fold else _by_unit
    return Evidence(
        runs=[evidence(run, measure, positive) for run in runs],
        by_fold=by_fold,
        test_share=n_test / n_train,
        n_units=_count_units(runs, measure, positive),
    )


def jackknife(value: float, without_each: Array, n_units: int) -> Estimate | None:
    n = len(without_each)
    if min(n, n_units) < 2 or np.isnan(without_each).any():
        return None
    spread = float(np.round(np.std(without_each), 14))
    return Estimate(value, math.sqrt(n - 1) * spread, min(n, n_units) - 1)


def over_folds(
    parts: Sequence[Array], splits: Sequence[str], test_share: float, n_units: int
) -> Estimate | None:
    """From each run's values by fold. Runs with the same `splits` count once, by their mean."""
    by_splits: dict[str, list[Array]] = {}
    for digest, values in zip(splits, parts, strict=False):
        by_splits.setdefault(digest, []).append(values)
    values = np.concatenate([np.mean(same, axis=0) for same in by_splits.values()])
    values = values[~np.isnan(values)]
    if min(len(values), n_units) < 2:
        return None
    return mean_estimate(values, test_share, most=n_units)
