"""The figures of a plan's models, ours and published."""

import math
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeVar, cast

import numpy as np

from nnn_cli.analysis.ledger import Ledger
from nnn_cli.analysis.measures.contract import FitsByRun, Measure
from nnn_cli.analysis.measures.registry import MEASURES, find_measure
from nnn_cli.analysis.measures.training import to_same_objective
from nnn_cli.analysis.roster import Roster
from nnn_cli.analysis.scores import Scores, score
from nnn_cli.analysis.threshold import at_threshold
from nnn_cli.data.classes import positive_class
from nnn_cli.errors import InputError
from nnn_cli.experiment.fit import Failure, Fit
from nnn_cli.experiment.plan import Plan, Series

Reader = Callable[[str], Fit | Failure]
T = TypeVar("T")
_FEWEST_CELLS_KEPT = 8
_BYTES_KEPT = 200_000_000  # the fits of a whole study need not fit in memory
_BYTES_OF_AN_EMPTY_FIT = 2000


def _cells_to_keep(plan: Plan) -> int:
    """A cell is one model's fits on one data set."""
    largest = 1
    for series in plan.series:
        for name, runs in series.keys.items():
            facts, n_folds = plan.datasets[name], len(runs[0])
            by_row = 4 * n_folds + 16 * len(facts.classes) + 8  # in training, and when tested
            size = len(runs) * (n_folds * _BYTES_OF_AN_EMPTY_FIT + facts.rows * by_row)
            largest = max(largest, size)
    return max(_FEWEST_CELLS_KEPT, _BYTES_KEPT // largest)


class Results(Roster):
    def __init__(
        self,
        plan: Plan,
        read: Reader,
        *,
        strict: bool = False,
        lacking: Container[str] | None = None,
    ) -> None:
        """With `strict`, a user's measure that cannot be loaded is an error, not a blank. The keys
        that are `lacking` a fit, if known, spare reading every fit to find the failures."""
        super().__init__(plan)
        self.ledger = Ledger()
        self.measures = dict(MEASURES)  # and the user's own, once asked for
        self.usual_measures = MEASURES  # scored together, since reading the fits is the slow part
        self.read_stored, self._strict = read, strict
        # A stored fit may yet fail, for having no probabilities to hold against a threshold.
        self._lacking = None if self.study.threshold else lacking
        n_kept = _cells_to_keep(plan)
        self._load = lru_cache(n_kept)(self._read_runs)
        # For what is slow to compute, but too large to remember for long.
        self.recently = lru_cache(n_kept)(lambda compute, *given: compute(self, *given))
        self._remembered: dict[Hashable, object] = {}

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Tables, plots and verdicts share what is slow to compute."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        return cast(T, self._remembered[key])

    def measure(self, name: str) -> Measure:
        if name not in self.measures:
            try:
                folder = Path(self.study.folder)
                classes = [facts.classes for facts in self.plan.datasets.values()]
                self.measures[name] = find_measure(name, self.study, folder, classes)
            except InputError as error:
                if self._strict:
                    raise
                self.measures[name] = Measure(name.rpartition(":")[2], missing=str(error))
        return self.measures[name]

    def positive(self, dataset: str) -> int | None:
        return positive_class(self.plan.datasets[dataset].classes, self.study.positive)

    def threshold_of(self, ref: str) -> float | None:
        """At a threshold, `majority` would no longer give the commonest class."""
        return None if self.series(ref).is_majority else self.study.threshold

    def _read(self, name: str, key: str) -> Fit | Failure:
        fit, threshold = self.read_stored(key), self.threshold_of(name)
        return at_threshold(fit, threshold, self.study.positive) if threshold else fit

    def _read_runs(self, name: str, dataset: str) -> FitsByRun | Failure:
        runs: list[list[Fit]] = []
        for keys in self._series[name].keys.get(dataset, []):
            runs.append([])
            for key in keys:
                fit = self._read(name, key)
                if isinstance(fit, Failure):
                    return fit
                self.ledger.enter(key, self._series[name].base, fit)
                runs[-1].append(fit)
        return runs

    def fits(self, ref: str, dataset: str) -> FitsByRun:
        """By run and fold; none at all if one of them failed."""
        if self.is_published(ref):
            return []
        runs = self._load(self.series(ref).name, dataset)
        return [] if isinstance(runs, Failure) else runs

    def each_fit(self, ref: str, dataset: str) -> Iterator[tuple[int, int, Fit]]:
        """As `fits`, with run and fold, but holding only one at a time."""
        series = self.series(ref)
        for run, keys in enumerate(
            [] if self.failure(series, dataset) else series.keys.get(dataset, [])
        ):
            for fold, key in enumerate(keys):
                if isinstance(fit := self._read(series.name, key), Fit):
                    yield run, fold, fit

    def failure(self, series: Series, dataset: str) -> Failure | None:
        if self._lacking is None:
            return self.scores(series.name, dataset).failure
        unfitted = (
            key for run in series.keys.get(dataset, []) for key in run if key in self._lacking
        )
        fits = map(self.read_stored, unfitted)
        return next((one for one in fits if isinstance(one, Failure)), None)

    def _score(self, series: Series, dataset: str, measures: dict[str, Measure]) -> Scores:
        runs = self._load(series.name, dataset)
        if isinstance(runs, Failure):
            return Scores(failure=runs)
        by_fold = not self.tests_single_rows(series.name, dataset)
        return score(runs, measures, self.positive(dataset), by_fold=by_fold)

    def scores(self, ref: str, dataset: str, measure: str = "accuracy") -> Scores:
        """With every built-in measure, and the one named."""
        if self.is_published(self.resolve(ref)) or dataset not in self.series(ref).keys:
            return Scores()
        series = self.series(ref)
        scores = self.remember(
            ("scores", series.name, dataset),
            lambda: self._score(series, dataset, self.usual_measures),
        )
        if measure not in scores.values and not scores.failure:
            scores.values |= self._score(series, dataset, {measure: self.measure(measure)}).values
        return scores

    def value(self, ref: str, dataset: str, measure: str) -> float:
        if self.measure(measure).paired:
            raise InputError(f"{measure} compares two models. Use it in a contrast or a scatter.")
        ref = self.resolve(ref)
        if not self.is_published(ref):
            return self.scores(ref, dataset, measure).mean(measure)
        figure = self.published.figure(measure, dataset, self.bare_label(ref))
        return math.nan if figure is None else figure

    def comparable(self, ref: str, measure: str) -> bool:
        if not self.measure(measure).needs_calibration or self.is_published(self.resolve(ref)):
            return True
        return self.series(ref).calibrated

    def compared(self, ref: str, dataset: str, measure: str) -> float:
        return self.measure(measure).compared(self.value(ref, dataset, measure))

    def pair(self, a: str, b: str, dataset: str, measure: str) -> tuple[float, float]:
        """The two values, NaN if they cannot be compared."""
        if not (self.comparable(a, measure) and self.comparable(b, measure)):
            return math.nan, math.nan
        if not self.measure(measure).paired:
            return self.compared(a, dataset, measure), self.compared(b, dataset, measure)
        if self.series(a).objective != self.series(b).objective:
            raise InputError(f"{measure} needs one objective, but {a} and {b} differ in theirs.")
        key = (a, b, dataset, measure)
        return self.remember(("paired", *key), lambda: self._to_same_objective(*key))

    def _to_same_objective(self, a: str, b: str, dataset: str, measure: str) -> tuple[float, float]:
        reached = []
        for run_a, run_b in zip(self.fits(a, dataset), self.fits(b, dataset), strict=False):
            for fit_a, fit_b in zip(run_a, run_b, strict=False):
                reached.append(to_same_objective(fit_a, fit_b, measure))
        if not reached:
            return math.nan, math.nan
        first, second = np.mean(reached, axis=0)
        return float(first), float(second)

    def failed_on(self, names: Sequence[str], refs: Sequence[str]) -> list[str]:
        ours = [series.name for series in self.ours(refs)]
        return [name for name in names if any(self.scores(ref, name).failure for ref in ours)]

    def failures(self) -> list[tuple[Series, str, Failure]]:
        return [
            (series, dataset, failure)
            for series in self.plan.series
            for dataset in series.keys
            if (failure := self.failure(series, dataset))
        ]
