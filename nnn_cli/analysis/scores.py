"""One model's figures on one data set, from its stored fits."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from nnn_cli.analysis.measures.contract import FitsByRun, Measure, Predictions
from nnn_cli.arrays import Array
from nnn_cli.experiment.fit import Failure, Fit

_FEWEST_RUNS_FOR_OUTLIERS = 5
_OUTLIER_DEVIATIONS = 6
_MAD_TO_DEVIATION = 1.4826


@dataclass
class Scores:
    """Each measure's value in each run, or its one value if it takes the runs together."""

    values: dict[str, Array] = field(default_factory=dict)
    n_runs: int = 0
    n_fits: int = 0
    n_runs_lacking_a_class: int = 0
    has_probabilities: bool = False
    has_ranking: bool = False  # by probabilities or by decision values
    n_ranked_folds: int = 0  # of the first run: those that test more than one class
    n_certain: float = 0  # test rows of a run whose positive class has a probability of 0 or 1
    train_rows: float = math.nan  # of a fit, on average
    class_rows: Array = field(default_factory=lambda: np.zeros(0))  # tested in a run, on average
    recalls: Array = field(default_factory=lambda: np.zeros(0))
    choices: dict[str, Counter[str]] = field(default_factory=dict)  # of tuning, by setting
    failure: Failure | None = None

    def by_run(self, name: str) -> Array:
        """Without the runs in which it does not apply."""
        values = self.values.get(name, np.zeros(0))
        return np.asarray(values[~np.isnan(values)])

    def mean(self, name: str) -> float:
        values = self.by_run(name)
        return float(values.mean()) if len(values) else math.nan

    def sd(self, name: str) -> float:
        values = self.by_run(name)
        return float(values.std(ddof=1)) if len(values) > 1 else math.nan

    def has_outliers(self, name: str, measure: Measure) -> bool:
        """Whether a run lies far from the others, both for their spread and in itself."""
        values = self.by_run(name)
        if measure.cost or len(values) < _FEWEST_RUNS_FOR_OUTLIERS:
            return False
        distances = np.abs(values - np.median(values))
        spread = _MAD_TO_DEVIATION * np.median(distances)
        notable = 0.25 * abs(np.median(values))
        if measure.is_rate:
            notable = max(0.05, 3 / self.class_rows.sum())
        return bool(distances.max() > max(_OUTLIER_DEVIATIONS * spread, notable))


def fit_values(measure: Measure, run: Sequence[Fit]) -> Array:
    """A measure of training in each fold."""
    assert measure.of_fit is not None
    return np.array([measure.of_fit(fit) for fit in run], dtype=float)


def _run_value(measure: Measure, pooled: Predictions, folds: Sequence[Predictions]) -> float:
    if measure.pooling == "folds":
        values = [measure.value(fold) for fold in folds]
        if known := [value for value in values if not math.isnan(value)]:
            return sum(known) / len(known)
    return measure.value(pooled)


def _choices(runs: FitsByRun) -> dict[str, Counter[str]]:
    times: dict[str, Counter[str]] = {}
    for run in runs:
        for fit in run:
            for setting, value in fit.choices.items():
                times.setdefault(setting, Counter())[value] += 1
    return times


def score(
    runs: FitsByRun, measures: Mapping[str, Measure], positive: int | None, *, by_fold: bool = True
) -> Scores:
    """Each run is scored against its own truth. Without `by_fold` all measures pool their rows."""
    values: dict[str, list[float]] = {name: [] for name in measures}
    hits, class_rows = np.zeros((2, len(runs[0][0].classes)))
    n_lacking = n_certain = 0
    for run in runs:
        pooled = Predictions.of(run, positive)
        folds = pooled.by_fit(run) if by_fold and len(run) > 1 else [pooled]
        hits, class_rows = hits + pooled.hits, class_rows + pooled.n_true
        if pooled.probabilities is not None and positive is not None:
            n_certain += int(np.isin(pooled.p[:, positive], (0, 1)).sum())
        if not pooled.n_true.all():
            n_lacking += 1
        for name, measure in measures.items():
            if measure.formula:
                values[name].append(_run_value(measure, pooled, folds))
            elif measure.of_fit and not measure.of_runs:
                values[name].append(fit_values(measure, run).mean())
    for name, measure in measures.items():
        if measure.of_runs:
            values[name] = list(np.atleast_1d(measure.of_runs(runs)))
    return Scores(
        values={name: np.array(found, dtype=float) for name, found in values.items()},
        n_runs=len(runs),
        n_runs_lacking_a_class=n_lacking,
        has_probabilities=runs[0][0].probabilities is not None,
        has_ranking=pooled.ranked_by is not None,
        n_ranked_folds=sum(bool(fit.truth.min() < fit.truth.max()) for fit in runs[0])
        if by_fold
        else 0,
        n_certain=n_certain / len(runs),
        n_fits=sum(map(len, runs)),
        train_rows=float(np.mean([len(fit.train) for run in runs for fit in run])),
        class_rows=class_rows / len(runs),
        recalls=np.where(class_rows > 0, hits / np.maximum(class_rows, 1), np.nan),
        choices=_choices(runs),
    )
