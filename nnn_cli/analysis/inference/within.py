"""Tests and confidence intervals on one data set."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from nnn_cli.analysis.inference import bayes, significance
from nnn_cli.analysis.inference.decision import Decision, pairs_of
from nnn_cli.analysis.inference.guessing import unless_guessing
from nnn_cli.analysis.inference.intervals import (
    Interval,
    has_folds_to_compare,
    median_interval,
    sample_of,
    split_names,
)
from nnn_cli.analysis.inference.samples import Evidence, RunEvidence, jackknife, over_folds, sample
from nnn_cli.analysis.inference.significance import Estimate
from nnn_cli.analysis.results import Results
from nnn_cli.errors import InputError


class Method(StrEnum):
    MCNEMAR = "McNemar"
    JACKKNIFE = "jackknife t"
    GROUPED_JACKKNIFE = "jackknife t over groups"
    CORRECTED_T = "corrected t"
    FIVE_BY_TWO = "5x2cv F"


WHY = {
    Method.MCNEMAR: "The test rows are the only sample, so the test is McNemar's, exact, once "
    "per seed; p is the median over seeds.",
    Method.JACKKNIFE: "The test rows are the only sample, so the test is a paired t with the "
    "jackknife's error, once per seed; p is the median over seeds.",
    Method.GROUPED_JACKKNIFE: "Rows of a group are not independent, so the test is a paired t "
    "with the error of a jackknife over groups, once per seed; p is the median over seeds.",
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


class _Tester:
    """Tests pairs on one data set, reading each model's evidence once."""

    def __init__(self, results: Results, dataset: str, measure: str) -> None:
        self.results, self.dataset, self.name = results, dataset, measure
        self.measure = results.measure(measure)
        self._samples: dict[tuple[str, bool], Evidence | None] = {}

    def _sample(self, ref: str, by_fold: bool) -> Evidence | None:
        if (ref, by_fold) not in self._samples:
            self._samples[ref, by_fold] = sample_of(
                self.results, ref, self.dataset, self.name, by_fold
            )
        return self._samples[ref, by_fold]

    def _least_p(self, runs: Sequence[tuple[RunEvidence, RunEvidence]], n_units: int) -> float:
        """No test can be surer than the sign test would be if every unit agreed."""
        if self.measure.formula and not self.measure.needs_probabilities:
            differing = [one.units[one.predicted != other.predicted] for one, other in runs]
            # A function may read the probabilities without needing them.
            n_units = min(n_units, len(np.unique(np.concatenate(differing))) or n_units)
        return min(1.0, 2.0 ** (1 - n_units))

    def _over_folds(
        self, a: str, runs: Sequence[tuple[RunEvidence, RunEvidence]], share: float, n_units: int
    ) -> tuple[Method, list[Estimate], float] | None:
        differences = [one.parts - other.parts for one, other in runs]
        splits = split_names(self.results, a, self.dataset)
        if len(splits) < len(runs):
            splits = splits[:1] * len(runs)
        estimate = over_folds(differences, splits, share, n_units)
        if estimate is None:
            return None
        method, p = Method.CORRECTED_T, estimate.p
        suited = self.results.series(a).designs[self.dataset].test
        # Fewer runs are left by --quick, and a fold may have no value.
        if suited == "5x2cv" and np.isfinite(differences).sum() == 10:
            method, p = Method.FIVE_BY_TWO, significance.five_by_two_f(np.array(differences))
        least = self._least_p(runs, n_units)
        return method, [estimate.no_surer_than(least)], max(p, least)

    def _over_units(
        self, a: str, runs: Sequence[tuple[RunEvidence, RunEvidence]], n_units: int
    ) -> tuple[Method, list[Estimate], float] | None:
        grouped = self.results.series(a).designs[self.dataset].grouped
        method = Method.GROUPED_JACKKNIFE if grouped else Method.JACKKNIFE
        estimates, p_values = [], []
        for one, other in runs:
            estimate = jackknife(one.value - other.value, one.parts - other.parts, n_units)
            if estimate is None:
                return None
            if one.right_or_wrong is not None and other.right_or_wrong is not None:
                method = Method.MCNEMAR
                p = significance.mcnemar(one.right_or_wrong, other.right_or_wrong)
            else:
                p = max(estimate.p, self._least_p([(one, other)], n_units))
            estimates.append(estimate.no_surer_than(p))
            p_values.append(p)
        # A seed that shows the opposite of the mean must not count as evidence for it.
        mean = np.mean([estimate.value for estimate in estimates])
        for place, estimate in enumerate(estimates):
            if estimate.value * mean <= 0 and p_values[place] <= significance.LEVEL:
                p_values[place] = 1.0
        return method, estimates, float(np.median(p_values))

    def _checked_on_units(
        self, a: str, b: str, n_runs: int, method: Method, found: list[Estimate], p: float
    ) -> tuple[Method, list[Estimate], float]:
        """A few folds can agree by luck, so the tested units must bear out what they find."""
        samples = []
        for ref in (a, b):
            fits = [fit for run in self.results.fits(ref, self.dataset)[:n_runs] for fit in run]
            positive = self.results.positive(self.dataset)
            samples.append(sample([fits], self.measure, positive, by_fold=False))
        first, second = samples
        if first is None or second is None:
            return method, found, p
        on_units = self._over_units(a, [(first.runs[0], second.runs[0])], first.n_units)
        if on_units is None or on_units[2] <= significance.LEVEL:
            return method, found, p
        return method, [estimate.no_surer_than(on_units[2]) for estimate in found], on_units[2]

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
        n_units = min(first.n_units, second.n_units)
        if by_fold:
            found = self._over_folds(a, runs, max(first.test_share, second.test_share), n_units)
            if found and found[2] <= significance.LEVEL:
                found = self._checked_on_units(a, b, n_runs, *found)
        else:
            found = self._over_units(a, runs, n_units)
        return None if found is None else self._conclude(a, b, difference, *found)

    def _conclude(
        self, a: str, b: str, difference: float, method: Method, found: list[Estimate], p: float
    ) -> SetTest:
        study, sign = self.results.study, self.measure.sign
        gains = [replace(estimate, value=sign * estimate.value) for estimate in found]
        by_seed = [bayes.correlated_t(gain, study.rope) for gain in gains]
        chances = bayes.Chances(*np.mean(by_seed, axis=0).tolist())
        lead = sign * difference
        # With unequal folds, their mean can point the other way from the figure in the table.
        if lead * np.median([gain.value for gain in gains]) < 0:
            lead = 0.0
        decision = Decision(method, lead, p)
        if study.significance == "bayes":
            decision = Decision("Bayesian correlated t", lead, p, chances=chances)
        decision = unless_guessing(self.results, decision, (a, b), self.name, [self.dataset])
        interval = median_interval([estimate.interval for estimate in found])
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
