"""A resolved study's figures, ours and published, looked up by name."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeVar, cast

import numpy as np

from nnn_cli.analysis.ledger import Ledger
from nnn_cli.analysis.measures.contract import FitsByRun, Measure
from nnn_cli.analysis.measures.registry import MEASURES, find_measure, positive_class
from nnn_cli.analysis.measures.training import to_same_objective
from nnn_cli.analysis.scores import Scores, score
from nnn_cli.errors import InputError, unknown
from nnn_cli.experiment.fit import Failure, Fit
from nnn_cli.experiment.plan import Plan, Series
from nnn_cli.study.study import PUBLISHED

Reader = Callable[[str], Fit | Failure]
T = TypeVar("T")
_CELLS_IN_MEMORY = 8  # the fits of a whole study need not fit there


class Results:
    """A *ref* names a model: `experiment/label`, `published/label`, or a unique label.

    With `strict`, a user's measure that cannot be loaded is an error; otherwise it has no values.
    """

    def __init__(self, plan: Plan, read: Reader, *, strict: bool = False) -> None:
        self.plan, self.study = plan, plan.study
        self.ledger = Ledger()
        self.measures = dict(MEASURES)  # and the user's own, once asked for
        self._read, self._strict = read, strict
        self._load = lru_cache(_CELLS_IN_MEMORY)(self._read_runs)
        self._remembered: dict[Hashable, object] = {}
        self._series = {series.name: series for series in plan.series}
        self._figures = {
            (measure, dataset.casefold()): by_model
            for measure, by_dataset in self.study.published.items()
            for dataset, by_model in by_dataset.items()
        }
        self._published = dict.fromkeys(
            f"{PUBLISHED}/{label}" for by_model in self._figures.values() for label in by_model
        )
        tables = self.study.published.values()
        self._published_sets = list(dict.fromkeys(name for table in tables for name in table))
        self.datasets = list(plan.datasets) if self.study.experiments else self._published_sets

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Tables, plots and verdicts share what is slow to compute."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        return cast(T, self._remembered[key])

    # Names

    def is_published(self, ref: str) -> bool:
        return ref in self._published

    def ours(self, refs: Sequence[str]) -> list[Series]:
        return [self.series(ref) for ref in refs if not self.is_published(ref)]

    def resolve(self, ref: str) -> str:
        """The full name of one model."""
        if ref in self._series or ref in self._published:
            return ref
        found = [series.name for series in self.plan.series if series.label == ref]
        if len(found) > 1:
            raise InputError(f"Several experiments have {ref!r}. Write {found[0]!r}, say.")
        if found:
            return found[0]
        if not self.study.experiments and f"{PUBLISHED}/{ref}" in self._published:
            return f"{PUBLISHED}/{ref}"
        names = [*self._series, *self._published]
        short = [] if "/" in ref else [self.label(name) for name in self.expand([])]
        raise unknown("model", ref, [*short, *names])

    def series(self, ref: str) -> Series:
        name = self.resolve(ref)
        if name not in self._series:
            raise InputError(f"{ref!r} has only published means. Name one of the study's models.")
        return self._series[name]

    def expand(self, refs: Sequence[str], *, all_sizes: bool = False) -> list[str]:
        """An experiment's name stands for its models, and no name at all for every model.

        Of a learning curve only the largest training size is meant, unless `all_sizes`.
        """
        found: list[str] = []
        for ref in refs or self.study.experiments or [PUBLISHED]:
            members = [series for series in self.plan.series if series.experiment == ref]
            if members:
                largest = max(series.train_size or 1 for series in members)
                found += [s.name for s in members if all_sizes or (s.train_size or 1) == largest]
            elif ref == PUBLISHED:
                found += self._published
            else:
                found.append(self.resolve(ref))
        return list(dict.fromkeys(found))

    def bare_label(self, ref: str) -> str:
        """For a place that says in some other way which models are published."""
        name = self.resolve(ref)
        return self._series[name].label if name in self._series else name.partition("/")[2]

    def label(self, ref: str) -> str:
        label = self.bare_label(ref)
        beside_ours = self.study.experiments and self.is_published(self.resolve(ref))
        return f"{label} {PUBLISHED}" if beside_ours else label

    def labels(self, refs: Sequence[str]) -> dict[str, str]:
        """Short where that tells them apart."""
        short = {ref: self.label(ref) for ref in refs}
        ours = self.ours(refs)
        if all(series.train_size == 1 and not series.point for series in ours):
            short.update((series.name, series.base) for series in ours if series.name in short)
        uses = Counter(short.values())
        return {ref: label if uses[label] == 1 else ref for ref, label in short.items()}

    def baseline(self, refs: Sequence[str]) -> str | None:
        """The study's baseline, if it is one of `refs`."""
        for ref in refs:
            names = [ref, self.label(ref), *(series.base for series in self.ours([ref]))]
            if self.study.baseline in names:
                return ref
        return None

    def sets(self, names: Sequence[str], refs: Sequence[str]) -> list[str]:
        """The named data sets and groups (default: all) that any of our `refs` ran on.

        `published` stands for every data set that has published figures.
        """
        groups = self.plan.groups
        chosen = [] if names else self.datasets
        folded = {name.casefold(): name for name in self.datasets}
        for name in names:
            if name in groups or name in self.datasets:
                chosen += groups.get(name, [name])
            elif name.casefold() in folded:
                chosen.append(folded[name.casefold()])
            elif name == PUBLISHED:
                chosen += [folded.get(row.casefold(), row) for row in self._published_sets]
            elif not self.plan.quick:
                raise unknown("data set or group", name, [*groups, *self.datasets])
        ours = self.ours(refs)
        if ours:
            chosen = [name for name in chosen if any(name in series.keys for series in ours)]
        return list(dict.fromkeys(chosen))

    def measure(self, name: str) -> Measure:
        if name not in self.measures:
            try:
                folder = Path(self.study.folder)
                self.measures[name] = find_measure(name, self.study, folder)
            except InputError as error:
                if self._strict:
                    raise
                self.measures[name] = Measure(name.rpartition(":")[2], missing=str(error))
        return self.measures[name]

    def positive(self, dataset: str) -> int | None:
        return positive_class(self.plan.datasets[dataset].classes, self.study.positive)

    def pools_folds(self, ref: str, dataset: str) -> bool:
        """Whether its folds are too small to be scored alone, as under leave-one-out."""
        if self.is_published(ref) or dataset not in self.series(ref).keys:
            return False
        series = self.series(ref)
        return series.designs[dataset].test == "mcnemar" and len(series.keys[dataset][0]) > 1

    # Figures

    def _read_runs(self, name: str, dataset: str) -> FitsByRun | Failure:
        runs: list[list[Fit]] = []
        for keys in self._series[name].keys.get(dataset, []):
            runs.append([])
            for key in keys:
                fit = self._read(key)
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

    def _score(self, series: Series, dataset: str, measures: dict[str, Measure]) -> Scores:
        runs = self._load(series.name, dataset)
        if isinstance(runs, Failure):
            return Scores(failure=runs)
        by_fold = not self.pools_folds(series.name, dataset)
        return score(runs, measures, self.positive(dataset), by_fold=by_fold)

    def scores(self, ref: str, dataset: str, measure: str = "accuracy") -> Scores:
        """With every built-in measure, and the one named."""
        if self.is_published(self.resolve(ref)) or dataset not in self.series(ref).keys:
            return Scores()
        series = self.series(ref)
        scores = self.remember(
            ("scores", series.name, dataset), lambda: self._score(series, dataset, MEASURES)
        )
        wanted = {measure: self.measure(measure)}
        if measure not in MEASURES and measure not in scores.values and not scores.failure:
            scores.values |= self._score(series, dataset, wanted).values
        return scores

    def value(self, ref: str, dataset: str, measure: str) -> float:
        if self.measure(measure).paired:
            raise InputError(f"{measure} compares two models. Use it in a contrast or a scatter.")
        ref = self.resolve(ref)
        if not self.is_published(ref):
            return self.scores(ref, dataset, measure).mean(measure)
        figure = self._figures.get((measure, dataset.casefold()), {}).get(ref.partition("/")[2])
        return math.nan if figure is None else figure

    def comparable(self, ref: str, measure: str) -> bool:
        if not self.measure(measure).needs_calibration or self.is_published(self.resolve(ref)):
            return True
        return not self.series(ref).capped

    def pair(self, a: str, b: str, dataset: str, measure: str) -> tuple[float, float]:
        """The two values, NaN if they cannot be compared."""
        if not (self.comparable(a, measure) and self.comparable(b, measure)):
            return math.nan, math.nan
        if not self.measure(measure).paired:
            return self.value(a, dataset, measure), self.value(b, dataset, measure)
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

    def failures(self) -> list[tuple[Series, str, Failure]]:
        return [
            (series, dataset, failure)
            for series in self.plan.series
            for dataset in series.keys
            if (failure := self.scores(series.name, dataset).failure)
        ]
