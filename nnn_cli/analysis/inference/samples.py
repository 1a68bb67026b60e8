"""The evidence on how much a model's figure on one data set would vary with other rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from nnn_cli.analysis.inference import trust
from nnn_cli.analysis.inference.effects import bootstrap, error_of_sum, row_effects
from nnn_cli.analysis.inference.significance import Estimate, mean_estimate
from nnn_cli.analysis.measures.contract import FitsByRun, Measure, Predictions
from nnn_cli.analysis.scores import fit_values
from nnn_cli.arrays import Array
from nnn_cli.experiment.fit import Fit


@dataclass(frozen=True)
class RunEvidence:
    value: float
    units: Array  # of each test row
    effects: Array | None  # of each test row
    spread: Array  # the value by fold; or, on one split with no effects, by resample
    right_or_wrong: Array | None = None  # each row's value, if the measure is a share of rows

    def minus(self, other: "RunEvidence") -> "RunEvidence":
        """The evidence for a difference between two models on the same rows."""
        effects = (
            None if self.effects is None or other.effects is None else self.effects - other.effects
        )
        return RunEvidence(
            self.value - other.value, self.units, effects, self.spread - other.spread
        )

    def distance_from(self, ideal: float) -> "RunEvidence":
        side = 1 if self.value >= ideal else -1
        effects = None if self.effects is None else side * self.effects
        spread = side * (self.spread - ideal)
        return RunEvidence(side * (self.value - ideal), self.units, effects, spread)


class Support(NamedTuple):
    """What a measure rests on."""

    n_units: int
    n_rows: int


@dataclass(frozen=True)
class Evidence:
    runs: list[RunEvidence]
    test_share: float  # test rows over training rows
    n_units: int  # that were tested
    n_rare_units: int  # those of them with a row outside the commonest class
    support: Support
    n_folds: int
    measure: Measure

    @property
    def doubt(self) -> str:
        if self.runs[0].right_or_wrong is not None:  # the test is exact
            return ""
        single_rows = self.n_folds == len(self.runs[0].units)
        return trust.doubt_about(self.support.n_rows, self.n_folds, single_rows=single_rows)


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
        return RunEvidence(value, units, effects, _pseudo_values(run, rows, measure, effects))
    values = np.array([measure.value(fold) for fold in folds])
    if not pooled.ndim and not np.isnan(values).all():
        # A small fold biases such a measure, so folds give the spread and the run its centre.
        values += value - np.nanmean(values)
    return RunEvidence(value, units, effects, values)


def sample(
    runs: FitsByRun, measure: Measure, positive: int | None, *, by_fold: bool, leaves_one_out: bool
) -> Evidence | None:
    """None if the measure says nothing about new rows under this design."""
    if not runs or not (measure.formula or (measure.of_fit and by_fold)):
        return None
    fits = [fit for run in runs for fit in run]
    n_test, n_train = sum(len(fit.test) for fit in fits), sum(len(fit.train) for fit in fits)
    units, truth = _units(fits), np.concatenate([fit.truth for fit in fits])
    return Evidence(
        runs=[
            _over_folds(run, measure, positive, leaves_one_out)
            if by_fold
            else _on_one_split(run, measure, positive)
            for run in runs
        ],
        test_share=n_test / n_train,
        n_units=_n_distinct(units),
        n_rare_units=_n_distinct(units[_is_rare(truth)]),
        support=_support(fits, measure, positive),
        n_folds=len(runs[0]),
        measure=measure,
    )


def over_units(runs: Sequence[RunEvidence], dof: float) -> Estimate | None:
    """The mean of the runs, with the error that it would have if the models were fixed."""
    effects = [run.effects for run in runs if run.effects is not None]
    if len(effects) < len(runs):
        return None
    units = np.concatenate([run.units for run in runs])
    error = error_of_sum(np.concatenate(effects) / len(runs), units)
    value = float(np.mean([run.value for run in runs]))
    return None if math.isnan(error + value) else Estimate(value, round(error, 14), dof)


def on_one_split(run: RunEvidence, dof: float) -> Estimate | None:
    if run.effects is not None:
        return over_units([run], dof)
    known = run.spread[~np.isnan(run.spread)]
    return Estimate(run.value, float(known.std(ddof=1)), dof) if len(known) > 1 else None


def over_folds(evidence: Evidence, splits: Sequence[str]) -> Estimate | None:
    """The corrected resampled t. Runs with the same `splits` count once, by their mean."""
    by_splits: dict[str, list[Array]] = {}
    for digest, run in zip(splits, evidence.runs, strict=False):
        by_splits.setdefault(digest, []).append(run.spread)
    values = np.concatenate([np.mean(same, axis=0) for same in by_splits.values()])
    values = values[~np.isnan(values)]
    if len(values) < 2:
        return None
    n_units = evidence.support.n_units
    dof = max(min(len(values), n_units) - 1, 1)
    level = trust.level_for(len(values), evidence.n_folds, n_units, evidence.measure)
    found = replace(mean_estimate(values, evidence.test_share), dof=dof, level=level)
    return with_floor(found, evidence.runs)


def with_floor(estimate: Estimate, runs: Sequence[RunEvidence]) -> Estimate:
    """Folds can agree by luck, and stratified ones hide how the shares of the classes vary."""
    floor = over_units(runs, estimate.dof)
    return estimate.no_narrower_than(floor.standard_error) if floor else estimate
