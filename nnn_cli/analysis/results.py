"""A resolved study's figures, ours and published, looked up by name."""

import json
import math
from collections.abc import Callable, Sequence

import numpy as np

from nnn_cli.analysis.measures import MEASURES, PAIRED, Scores, score, to_same_objective
from nnn_cli.errors import InputError, unknown
from nnn_cli.experiment.plan import Plan, Series
from nnn_cli.experiment.record import Fit
from nnn_cli.experiment.study import PUBLISHED

Reader = Callable[[str, tuple[str, ...]], Fit | str]
PREDICTIONS = ("test", "truth", "predicted")
CURVES = ("loss_curve", "curve_seconds")


class Results:
    """A model is referred to as `experiment/label`, as `published/label`, or by a unique label."""

    def __init__(self, plan: Plan, read: Reader) -> None:
        self.plan, self._read = plan, read
        self.software: set[str] = set()  # of every fit read so far, as JSON
        self.dates: set[str] = set()
        self._scores: dict[str, Scores] = {}
        self._reached: dict[tuple[str, str, str, str], tuple[float, float]] = {}
        self._series = {series.name: series for series in plan.series}
        self._published = {
            f"{PUBLISHED}/{label}"
            for by_dataset in plan.study.published.values()
            for by_model in by_dataset.values()
            for label in by_model
        }

    def is_published(self, ref: str) -> bool:
        return ref in self._published

    def series(self, ref: str) -> Series:
        if ref in self._series:
            return self._series[ref]
        found = [series for series in self.plan.series if series.label == ref]
        if len(found) > 1:
            raise InputError(f"Several experiments have {ref!r}. Write {found[0].name!r}, say.")
        if self.is_published(ref):
            raise InputError(f"{ref!r} has only published means. Name one of the study's models.")
        if not found:
            labels = [] if "/" in ref else [series.label for series in self.plan.series]
            raise unknown("model", ref, [*labels, *self._series, *sorted(self._published)])
        return found[0]

    def expand(self, refs: Sequence[str]) -> list[str]:
        """An experiment's name stands for its models, and no name at all for every model."""
        found = []
        for ref in refs or self.plan.study.experiments:
            members = [series.name for series in self.plan.series if series.experiment == ref]
            found += members or [ref if self.is_published(ref) else self.series(ref).name]
        return found

    def label(self, ref: str) -> str:
        if self.is_published(ref):
            return f"{ref.partition('/')[2]} {PUBLISHED}"
        return self.series(ref).label

    def labels(self, refs: Sequence[str]) -> list[str]:
        """Short where that tells them apart."""
        short = [self.label(ref) for ref in refs]
        return [s if short.count(s) == 1 else ref for s, ref in zip(short, refs, strict=True)]

    def sets(self, names: Sequence[str], refs: Sequence[str]) -> list[str]:
        """The named data sets and groups (default: all) that any of our `refs` ran on."""
        plan, chosen = self.plan, list[str]()
        folded = {name.casefold(): name for name in plan.datasets}
        for name in names:
            if name in plan.groups or name in plan.datasets:
                chosen += plan.groups.get(name, [name])
            elif name.casefold() in folded:
                chosen.append(folded[name.casefold()])
            elif not plan.quick:
                raise unknown("data set or group", name, [*plan.groups, *plan.datasets])
        ours = [self.series(ref) for ref in refs if not self.is_published(ref)]
        return [
            name
            for name in dict.fromkeys(chosen if names else plan.datasets)
            if not ours or any(name in series.keys for series in ours)
        ]

    def _load(self, ref: str, dataset: str, arrays: tuple[str, ...]) -> list[list[Fit]] | str:
        runs: list[list[Fit]] = []
        for keys in self.series(ref).keys.get(dataset, []):
            runs.append([])
            for key in keys:
                if isinstance(fit := self._read(key, arrays), str):
                    return fit
                self.software.add(json.dumps(fit.facts["software"]))
                self.dates.add(fit.facts["time"][:10])
                runs[-1].append(fit)
        return runs

    def fits(self, ref: str, dataset: str, arrays: tuple[str, ...]) -> list[list[Fit]]:
        """By run and fold; none at all if one of them failed."""
        runs = self._load(ref, dataset, arrays)
        return [] if isinstance(runs, str) else runs

    def scores(self, ref: str, dataset: str) -> Scores:
        if self.is_published(ref) or dataset not in self.series(ref).keys:
            return Scores()
        keys = str(self.series(ref).keys[dataset])
        if keys not in self._scores:
            runs = self._load(ref, dataset, (*PREDICTIONS, "probabilities", "condition"))
            self._scores[keys] = Scores(failure=runs) if isinstance(runs, str) else score(runs)
        return self._scores[keys]

    def value(self, ref: str, dataset: str, measure: str) -> float:
        if measure in PAIRED:
            raise InputError(f"{measure} compares two models. Use it in a contrast or a scatter.")
        if not self.is_published(ref):
            return self.scores(ref, dataset).mean(measure)
        figures = self.plan.study.published.get(measure, {})
        by_model = {name.casefold(): row for name, row in figures.items()}.get(dataset.casefold())
        figure = (by_model or {}).get(ref.partition("/")[2])
        return math.nan if figure is None else figure

    def comparable(self, ref: str, measure: str) -> bool:
        calibrated = self.is_published(ref) or not self.series(ref).capped
        return calibrated or not MEASURES[measure].needs_calibration

    def pair(self, a: str, b: str, dataset: str, measure: str) -> tuple[float, float]:
        """The two values, NaN if they cannot be compared."""
        if not (self.comparable(a, measure) and self.comparable(b, measure)):
            return math.nan, math.nan
        if measure not in PAIRED:
            return self.value(a, dataset, measure), self.value(b, dataset, measure)
        if self.series(a).objective != self.series(b).objective:
            raise InputError(f"{measure} needs one objective, but {a} and {b} differ in theirs.")
        if (key := (a, b, dataset, measure)) not in self._reached:
            self._reached[key] = self._to_same_objective(*key)
        return self._reached[key]

    def _to_same_objective(self, a: str, b: str, dataset: str, measure: str) -> tuple[float, float]:
        runs = zip(self.fits(a, dataset, CURVES), self.fits(b, dataset, CURVES), strict=False)
        reached = [
            to_same_objective(*fits, measure) for both in runs for fits in zip(*both, strict=False)
        ]
        first, second = np.mean(reached, axis=0) if reached else (math.nan, math.nan)
        return float(first), float(second)

    def failures(self) -> list[tuple[Series, str, str]]:
        return [
            (series, dataset, failure)
            for series in self.plan.series
            for dataset in series.keys
            if (failure := self.scores(series.name, dataset).failure)
        ]
