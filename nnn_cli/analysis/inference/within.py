"""Tests and confidence intervals on one data set."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from nnn_cli.analysis.inference import bayes, significance
from nnn_cli.analysis.inference.decision import Decision, pairs_of
from nnn_cli.analysis.inference.effects import N_RESAMPLES
from nnn_cli.analysis.inference.guessing import unless_guessing
from nnn_cli.analysis.inference.intervals import (
    Interval,
    has_folds_to_compare,
    median_interval,
    sample_of,
    split_names,
)
from nnn_cli.analysis.inference.samples import (
    Evidence,
    RunEvidence,
    on_one_split,
    over_folds,
    with_floor,
)
from nnn_cli.analysis.inference.significance import Estimate
from nnn_cli.analysis.results import Results
from nnn_cli.errors import InputError


class Method(StrEnum):
    MCNEMAR = "McNemar"
    DELONG = "DeLong"
    GROUPED_DELONG = "DeLong over groups"
    JACKKNIFE = "jackknife t"
    GROUPED_JACKKNIFE = "jackknife t over groups"
    BOOTSTRAP = "paired bootstrap"
    CORRECTED_T = "corrected t"
    FIVE_BY_TWO = "5x2cv F"


_ONE_SPLIT = (
    "One split compares the models as they were fitted, on its test rows. The test is {}, once "
    "per seed; p is the median over seeds."
)
WHY = {
    Method.MCNEMAR: _ONE_SPLIT.format("McNemar's, exact"),
    Method.DELONG: _ONE_SPLIT.format("DeLong's"),
    Method.GROUPED_DELONG: _ONE_SPLIT.format("DeLong's with a group's rows taken together"),
    Method.JACKKNIFE: _ONE_SPLIT.format("a paired t with the jackknife's error"),
    Method.GROUPED_JACKKNIFE: _ONE_SPLIT.format(
        "a paired t with the jackknife's error and a group's rows taken together"
    ),
    Method.BOOTSTRAP: _ONE_SPLIT.format(f"a paired t with the error of {N_RESAMPLES:,} resamples"),
    Method.CORRECTED_T: "Folds share training rows, so the test is the corrected resampled t, "
    "paired by fold.",
    Method.FIVE_BY_TWO: "Five runs of two folds take Alpaydin's combined 5×2cv F test; the "
    "interval is the corrected resampled t's.",
}


@dataclass(frozen=True)
class SetTest:
    dataset: str
    a: str
    b: str
    measure: str
    difference: float  # a's value minus b's
    interval: Interval | None
    method: Method
    p: float
    chances: bayes.Chances
    decision: Decision

    @property
    def pair(self) -> tuple[str, str]:
        return self.a, self.b

    @property
    def subject(self) -> Hashable:
        return frozenset(self.pair), self.measure, self.dataset

    def decision_for(self, first: str) -> Decision:
        return self.decision if first == self.a else self.decision.reversed()


def are_pairable(results: Results, a: str, b: str, dataset: str) -> bool:
    """From the plan alone, so that it can be asked before anything is fitted."""
    first, second = (results.series(ref).designs[dataset].rows_digests for ref in (a, b))
    return all(one == other for one, other in zip(first, second, strict=False))


_PairedRuns = Sequence[tuple[RunEvidence, RunEvidence]]
_Found = tuple[Method, list[Estimate], float]  # with an estimate for each seed, and p


def _unless_certain(estimate: Estimate, n_units: int) -> Estimate:
    """Where every unit agrees, the next one still might not."""
    return estimate if estimate.standard_error else estimate.no_narrower_than(1 / max(n_units, 1))


class _Tester:
    """Tests pairs on one data set, reading each model's evidence once."""

    def __init__(self, results: Results, dataset: str, measure: str) -> None:
        self.results, self.dataset, self.name = results, dataset, measure
        self.measure = results.measure(measure)
        self._samples: dict[tuple[str, bool], Evidence | None] = {}

    def _sample(self, ref: str, by_fold: bool) -> Evidence | None:
        if (ref, by_fold) not in self._samples:
            found = sample_of(self.results, ref, self.dataset, self.name, by_fold)
            if found and (ideal := self.measure.ideal) is not None:
                found = replace(found, runs=[run.distance_from(ideal) for run in found.runs])
            self._samples[ref, by_fold] = found
        return self._samples[ref, by_fold]

    def _over_folds(self, a: str, runs: _PairedRuns, evidence: Evidence) -> _Found | None:
        differences = [one.minus(other) for one, other in runs]
        splits = split_names(self.results, a, self.dataset)
        if len(splits) < len(runs):
            splits = splits[:1] * len(runs)
        if (estimate := over_folds(replace(evidence, runs=differences), splits)) is None:
            return None
        estimate = _unless_certain(estimate, evidence.support.n_units)
        by_fold = [run.spread for run in differences]
        suited = self.results.series(a).designs[self.dataset].test
        # Fewer runs are left by --quick, and a fold may have no value.
        if suited == "5x2cv" and np.isfinite(by_fold).sum() == 10:
            at_floor = with_floor(replace(estimate, standard_error=0), differences)
            p = max(significance.five_by_two_f(np.array(by_fold)), at_floor.p)
            return Method.FIVE_BY_TWO, [estimate], p
        return Method.CORRECTED_T, [estimate], estimate.p

    def _method_on_one_split(self, a: str, run: RunEvidence) -> Method:
        grouped = self.results.series(a).designs[self.dataset].grouped
        if run.right_or_wrong is not None:
            return Method.MCNEMAR
        if run.effects is None:
            return Method.BOOTSTRAP
        if self.measure.effects and self.measure.only_ranks:
            return Method.GROUPED_DELONG if grouped else Method.DELONG
        return Method.GROUPED_JACKKNIFE if grouped else Method.JACKKNIFE

    def _on_one_split(self, a: str, runs: _PairedRuns, n_units: int) -> _Found | None:
        method = self._method_on_one_split(a, runs[0][0])
        dof = significance.NORMAL if method is Method.DELONG else max(n_units - 1, 1)
        estimates, p_values = [], []
        for one, other in runs:
            if (estimate := on_one_split(one.minus(other), dof)) is None:
                return None
            estimate = _unless_certain(estimate, n_units)
            p = estimate.p
            if one.right_or_wrong is not None and other.right_or_wrong is not None:
                p = significance.mcnemar(one.right_or_wrong, other.right_or_wrong)
            estimates.append(estimate.no_surer_than(p))
            p_values.append(p)
        # A seed that shows the opposite of the mean must not count as evidence for it.
        mean = np.mean([estimate.value for estimate in estimates])
        for place, estimate in enumerate(estimates):
            if estimate.value * mean <= 0 and p_values[place] <= significance.LEVEL:
                p_values[place] = 1.0
        return method, estimates, float(np.median(p_values))

    def test(self, a: str, b: str) -> SetTest | None:
        results, dataset = self.results, self.dataset
        both = results.ours([a, b])
        if len(both) < 2 or not all(dataset in series.keys for series in both):
            return None
        if not are_pairable(results, a, b, dataset):
            raise InputError(
                f"{a} and {b} ran on different folds of {dataset}, so they cannot be paired. Give "
                "their experiments the same protocol and seed, or name one of them under `of`."
            )
        difference = float(np.subtract(*results.pair(a, b, dataset, self.name)))
        if math.isnan(difference):
            return None
        n_runs = min(len(series.keys[dataset]) for series in both)
        by_fold = has_folds_to_compare(results, a, dataset, n_runs)
        first, second = self._sample(a, by_fold), self._sample(b, by_fold)
        if first is None or second is None:
            return None
        runs = list(zip(first.runs, second.runs, strict=False))
        if n_runs == 1 and all(series.designs[dataset].same_rows for series in both):
            # A deterministic model meets every seed of the other.
            runs = [(one, other) for one in first.runs for other in second.runs]
        share, support = (
            max(first.test_share, second.test_share),
            min(first.support, second.support),
        )
        evidence = replace(first, test_share=share, support=support)
        if by_fold:
            found = self._over_folds(a, runs, evidence)
        else:
            found = self._on_one_split(a, runs, evidence.support.n_units)
        return None if found is None else self._conclude(a, b, difference, evidence, *found)

    def _conclude(
        self,
        a: str,
        b: str,
        difference: float,
        evidence: Evidence,
        method: Method,
        found: list[Estimate],
        p: float,
    ) -> SetTest:
        study, sign = self.results.study, self.measure.sign
        gains = [replace(estimate, value=sign * estimate.value) for estimate in found]
        # A difference that shows in one unit of many may well not have shown in these.
        gains = [gain.no_narrower_than(1 / evidence.n_units) for gain in gains]
        by_seed = [bayes.correlated_t(gain, study.rope) for gain in gains]
        chances = bayes.Chances(*np.mean(by_seed, axis=0).tolist())
        lead, level = sign * difference, found[0].level
        # With unequal folds, their mean can point the other way from the figure in the table.
        if lead * np.median([gain.value for gain in gains]) < 0:
            lead = 0.0
        decision = Decision(method, lead, p, level=level)
        if study.significance == "bayes":
            decision = Decision("Bayesian correlated t", lead, p, chances=chances, level=level)
        interval = median_interval([estimate.interval for estimate in found])
        if evidence.doubt:
            decision, interval = replace(decision, doubt=evidence.doubt), None
        decision = unless_guessing(self.results, decision, (a, b), self.name, [self.dataset])
        if interval:
            widest = self.measure.bounds[1] - self.measure.bounds[0]
            interval = max(interval[0], -widest), min(interval[1], widest)
        return SetTest(
            self.dataset, a, b, self.name, difference, interval, method, p, chances, decision
        )


def tests_on(
    results: Results, refs: Sequence[str], dataset: str, measure: str = "accuracy"
) -> list[SetTest]:
    """The family of pairs on one data set, with Holm's correction."""

    def family() -> list[SetTest]:
        tester = _Tester(results, dataset, measure)
        tried = [tester.test(a, b) for a, b in pairs_of(refs, results.baseline(refs))]
        tests = [test for test in tried if test]
        adjusted = significance.holm([test.p for test in tests])
        corrected = len(tests) > 1 and results.study.significance != "bayes"
        return [
            replace(test, decision=replace(test.decision, p=p, corrected=corrected))
            for test, p in zip(tests, adjusted, strict=True)
        ]

    return results.remember(("tests on", tuple(refs), dataset, measure), family)
