"""The evidence on how much a model's figure on one data set would vary with other rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from nnn_cli.analysis.inference.effects import bootstrap, error_of_sum, row_effects
from nnn_cli.analysis.measures.contract import FitsByRun, Measure, Predictions
from nnn_cli.analysis.scores import fit_values
from nnn_cli.arrays import Array
from nnn_cli.experiment.fit import Fit
from nnn_cli.resampling.contract import Design


@dataclass(frozen=True)
class RunEvidence:
    value: float
    units: Array  # of each test row
    effects: Array | None  # of each test row
    spread: Array  # the value by fold; or, on one split with no effects, by resample
    right_or_wrong: Array | None = None  # each row's value, if the measure is a share of rows
    # How a fold's value in `spread` was made.
    folds_are: Literal["plain", "shifted", "pseudo-values"] = "plain"

    def minus(self, other: "RunEvidence") -> "RunEvidence":
        """The evidence for a difference between two models on the same rows."""
        effects = (
            None if self.effects is None or other.effects is None else self.effects - other.effects
        )
        gains = None
        if self.right_or_wrong is not None and other.right_or_wrong is not None:
            gains = self.right_or_wrong.astype(int) - other.right_or_wrong
        spread = self.spread - other.spread
        return RunEvidence(
            self.value - other.value, self.units, effects, spread, gains, self.folds_are
        )

    def distance_from(self, ideal: float) -> "RunEvidence":
        side = 1 if self.value >= ideal else -1
        effects = None if self.effects is None else side * self.effects
        spread = side * (self.spread - ideal)
        value = side * (self.value - ideal)
        return RunEvidence(value, self.units, effects, spread, folds_are=self.folds_are)


class Support(NamedTuple):
    """What a measure rests on."""

    n_units: int
    n_rows: int


@dataclass(frozen=True)
class Evidence:
    runs: list[RunEvidence]
    test_share: float  # test rows over training rows
    n_units: int  # that were tested
    n_rows: int  # likewise
    n_rare_units: int  # those of them with a row outside the commonest class
    support: Support
    n_folds: int
    measure: Measure
    splits: Sequence[str] | None  # a name for each run's; None on one split
    grouped: bool
    in_time: bool

    def minus(self, other: "Evidence") -> "Evidence":
        """The evidence for a difference. A deterministic model meets every seed of the other."""
        pairs, splits = list(zip(self.runs, other.runs, strict=False)), self.splits
        if len(pairs) == 1 and all(len(set(one.splits or ())) < 2 for one in (self, other)):
            pairs = list(product(self.runs, other.runs))
            splits = splits and [splits[0]] * len(pairs)
        return replace(
            self,
            runs=[one.minus(another) for one, another in pairs],
            splits=splits,
            test_share=max(self.test_share, other.test_share),
            support=min(self.support, other.support),
        )


def _units(fits: Sequence[Fit]) -> Array:
    return np.concatenate([fit.test if fit.groups is None else fit.groups for fit in fits])


def _n_distinct(places: Array) -> int:
    return int(np.count_nonzero(np.bincount(places)))


def _is_rare(truth: Array) -> Array:
    return np.asarray(truth != np.bincount(truth).argmax())


def _support(fits: Sequence[Fit], measure: Measure, positive: int | None) -> Support:
    """A mean over rows rests on them all. Any other measure rests on the rows of its class or, if
    it has none, on those outside the commonest."""
    truth = np.concatenate([fit.truth for fit in fits])
    side = _is_rare(truth)
    if measure.rests_on:
        side = measure.rests_on(Predictions.of(fits, positive))
    elif not measure.formula or np.ndim(measure.compute(Predictions.of(fits[:1], positive))):
        side[:] = True
    elif measure.needs_positive:
        side = truth == positive
        if measure.needs_probabilities and side.mean() > 0.5:  # it sets class against class
            side = ~side
    rows = np.concatenate([fit.test for fit in fits])
    return Support(_n_distinct(_units(fits)[side]), _n_distinct(rows[side]))


def _on_one_split(run: Sequence[Fit], measure: Measure, positive: int | None) -> RunEvidence:
    rows, units = Predictions.of(run, positive), _units(run)
    found, effects = np.asarray(measure.compute(rows)), row_effects(measure, rows)
    resampled = bootstrap(measure, rows, units) if effects is None else np.zeros(0)
    is_exact = found.dtype == bool and _n_distinct(units) == len(units)
    return RunEvidence(float(found.mean()), units, effects, resampled, found if is_exact else None)


def _fold_by_fold(folds: list[Predictions], units: Array, measure: Measure) -> RunEvidence | None:
    """For a measure that is a mean over those folds that have a figure."""
    values = np.array([measure.value(fold) for fold in folds])
    if not (n_known := np.count_nonzero(~np.isnan(values))):
        return None
    effects = None
    if measure.effects:
        effects = np.concatenate([measure.effects(fold) for fold in folds]) / n_known
    return RunEvidence(float(np.nanmean(values)), units, effects, values)


def _pseudo_values(
    run: Sequence[Fit], rows: Predictions, measure: Measure, effects: Array | None
) -> Array:
    """What each fold adds to the run's figure, for folds that have no fair figure of their own."""
    n_folds, value = len(run), measure.value(rows)
    fold_of_row = np.repeat(np.arange(n_folds), [len(fit.test) for fit in run])
    if effects is not None:
        return value + n_folds * np.bincount(fold_of_row, effects)
    without = np.array([measure.value(rows.only(fold_of_row != fold)) for fold in range(n_folds)])
    return np.asarray(value + (n_folds - 1) * (without.mean() - without))


def _over_folds(
    run: Sequence[Fit], measure: Measure, positive: int | None, leaves_one_out: bool
) -> RunEvidence:
    units = _units(run)
    if measure.of_fit:
        values = fit_values(measure, run)
        return RunEvidence(float(values.mean()), units, None, values)
    rows = Predictions.of(run, positive)
    folds = rows.by_fit(run) if len(run) < len(units) or len(run) == 1 else []
    if measure.pooling == "folds" and (found := _fold_by_fold(folds, units, measure)):
        return found
    pooled, effects = np.asarray(measure.compute(rows)), row_effects(measure, rows)
    value, n_classes = float(pooled.mean()), np.count_nonzero(rows.n_true)
    if (
        leaves_one_out
        or measure.ideal is not None  # a regression on one fold's rows is unstable
        or not folds
        or (not pooled.ndim and any(np.count_nonzero(fold.n_true) < n_classes for fold in folds))
    ):
        values = _pseudo_values(run, rows, measure, effects)
        return RunEvidence(value, units, effects, values, folds_are="pseudo-values")
    values = np.array([measure.value(fold) for fold in folds])
    if not pooled.ndim and not np.isnan(values).all():
        # A small fold biases such a measure, so folds give the spread and the run its centre.
        values += value - np.nanmean(values)
        return RunEvidence(value, units, effects, values, folds_are="shifted")
    return RunEvidence(value, units, effects, values)


def test_share(fits: Sequence[Fit]) -> float:
    """Test rows for each training row. A saved model, which is fitted on none, has 0."""
    n_train = sum(len(fit.train) for fit in fits)
    return sum(len(fit.test) for fit in fits) / n_train if n_train else 0


def sample(
    runs: FitsByRun,
    measure: Measure,
    positive: int | None,
    design: Design,
    splits: Sequence[str] | None,
) -> Evidence | None:
    """None if the measure says nothing about new rows under this design."""
    by_fold, leaves_one_out = splits is not None, design.leaves_one_out
    if not runs or not (measure.formula or (measure.of_fit and by_fold)):
        return None
    fits = [fit for run in runs for fit in run]
    units, truth = _units(fits), np.concatenate([fit.truth for fit in fits])
    return Evidence(
        runs=[
            _over_folds(run, measure, positive, leaves_one_out)
            if by_fold
            else _on_one_split(run, measure, positive)
            for run in runs
        ],
        test_share=test_share(fits),
        n_units=_n_distinct(units),
        n_rows=_n_distinct(np.concatenate([fit.test for fit in fits])),
        n_rare_units=_n_distinct(units[_is_rare(truth)]),
        support=_support(fits, measure, positive),
        n_folds=len(runs[0]),
        measure=measure,
        splits=splits,
        grouped=fits[0].groups is not None,
        in_time=design.in_time,
    )


def over_units(runs: Sequence[RunEvidence]) -> float | None:
    """The error that the mean of the runs would have if the models were fixed."""
    effects = [run.effects for run in runs if run.effects is not None]
    if len(effects) < len(runs):
        return None
    units = np.concatenate([run.units for run in runs])
    error = error_of_sum(np.concatenate(effects) / len(runs), units)
    return None if math.isnan(error) else round(error, 14)
