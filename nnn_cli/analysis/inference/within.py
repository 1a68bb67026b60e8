"""Pairs of models on one data set, tested together."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from nnn_cli.analysis.inference import bayes
from nnn_cli.analysis.inference.decision import Decision, Doubt, finding_from, pairs_of
from nnn_cli.analysis.inference.guessing import unless_guessing
from nnn_cli.analysis.inference.intervals import Interval, evidence_of
from nnn_cli.analysis.inference.methods import Method, method_for
from nnn_cli.analysis.inference.power import Reach, on_one_set
from nnn_cli.analysis.inference.samples import Evidence
from nnn_cli.analysis.inference.significance import LEVEL, Estimate, holm, holm_factors
from nnn_cli.analysis.results import Results
from nnn_cli.errors import InputError

# Either model may lead, so each side gets half of the level.
SURE_ON_ONE_SET = 1 - LEVEL / 2


@dataclass(frozen=True)
class SetTest:
    """Where its decision has a `doubt`, it has no p and no interval."""

    dataset: str
    a: str
    b: str
    measure: str
    difference: float  # a's value minus b's
    interval: Interval | None  # widened as Holm's correction raises p
    method: Method
    p: float | None  # before that correction
    chances: bayes.Chances | None
    decision: Decision
    estimate: Estimate | None = None  # of `difference`, or of its negative
    is_widened: bool = False
    reach: Reach | None = None

    @property
    def pair(self) -> tuple[str, str]:
        return self.a, self.b

    @property
    def subject(self) -> Hashable:
        return frozenset(self.pair), self.measure, self.dataset

    def led_by(self, first: str) -> "SetTest":
        if first == self.a:
            return self
        return replace(
            self,
            a=self.b,
            b=self.a,
            difference=-self.difference,
            interval=self.interval and (-self.interval[1], -self.interval[0]),
            chances=self.chances and bayes.Chances(*self.chances[::-1]),
            decision=self.decision.reversed(),
        )


@dataclass(frozen=True)
class _Compared:
    a: str
    b: str
    difference: float
    evidence: Evidence
    estimate: Estimate | None
    doubt: Doubt | None


def are_pairable(results: Results, a: str, b: str, dataset: str) -> bool:
    """From the plan alone, so that it can be asked before anything is fitted."""
    first, second = (results.series(ref).designs[dataset].rows_digests for ref in (a, b))
    return all(one == other for one, other in zip(first, second, strict=False))


def _compare(results: Results, a: str, b: str, dataset: str, metric: str) -> _Compared | None:
    both = results.ours([a, b])
    if len(both) < 2 or not all(dataset in series.keys for series in both):
        return None
    if not are_pairable(results, a, b, dataset):
        raise InputError(
            f"{a} and {b} ran on different folds of {dataset}, so they cannot be paired. Give "
            "their experiments the same protocol and seed, or name one of them under `of`."
        )
    difference = float(np.round(np.subtract(*results.pair(a, b, dataset, metric)), 14))
    if math.isnan(difference):
        return None
    first, second = (
        evidence_of(results, one, dataset, metric, other) for one, other in ((a, b), (b, a))
    )
    if first is None or second is None:
        return None
    if (ideal := first.measure.ideal) is not None:
        first, second = (
            replace(one, runs=[run.distance_from(ideal) for run in one.runs])
            for one in (first, second)
        )
    evidence = first.minus(second)
    method = method_for(evidence)
    if doubt := method.objection(evidence):
        return _Compared(a, b, difference, evidence, None, doubt)
    estimate = method.compare(evidence, difference)
    return _Compared(a, b, difference, evidence, estimate, None) if estimate else None


def _concluded(
    results: Results,
    found: _Compared,
    dataset: str,
    metric: str,
    factor: float,
    n_open: int,
    *,
    corrected: bool,
) -> SetTest:
    """`factor` is Holm's. It would be `n_open` for the next pair to be shown to differ."""
    measure, method, estimate = found.evidence.measure, method_for(found.evidence), found.estimate
    decision = Decision(
        method.name, measure.sign * found.difference, doubt=found.doubt, is_made=not found.doubt
    )
    test = SetTest(
        dataset, found.a, found.b, metric, found.difference, None, method, None, None, decision
    )
    if estimate is None:
        return test
    # A difference that shows in one row of many may well not have shown in these.
    gain = replace(estimate, value=decision.lead).no_narrower_than(1 / found.evidence.n_rows)
    chances = bayes.correlated_t(gain, results.study.rope_width)
    decision = replace(decision, p=min(factor * estimate.p, 1), corrected=corrected)
    if results.study.deciding_test == "bayes":
        name, sure = "Bayesian correlated t", SURE_ON_ONE_SET
        decision = replace(decision, test=name, chances=chances, sure=sure, corrected=False)
    decision = unless_guessing(results, decision, test.pair, metric, [dataset])
    if decision.doubt:
        return replace(test, decision=decision)
    low, high = estimate.interval_at(LEVEL / factor)
    widest = measure.bounds[1] - measure.bounds[0]
    interval = max(low, -widest), min(high, widest)
    margin = results.study.margin
    n_open = 1 if decision.chances else n_open  # a posterior has no correction for other pairs
    if margin:
        least, most = sorted(measure.sign * end for end in interval)
        if decision.chances:
            least, most = gain.interval
        raised, lowered = (finding_from(least + by, most + by) for by in (margin, -margin))
        decision = replace(decision, raised=raised, lowered=lowered)
    reach = on_one_set(gain.standard_error, gain.dof, found.evidence.n_rows, LEVEL / n_open, margin)
    test = replace(test, estimate=estimate, interval=interval, is_widened=factor > 1, reach=reach)
    return replace(test, p=estimate.p, chances=chances, decision=decision)


def tests_on(
    results: Results, refs: Sequence[str], dataset: str, measure: str = "accuracy"
) -> list[SetTest]:
    """The family of pairs on one data set, with Holm's correction."""

    def family() -> list[SetTest]:
        pairs = pairs_of(refs, results.baseline(refs))
        compared = list(
            filter(None, (_compare(results, *pair, dataset, measure) for pair in pairs))
        )
        p_values = [one.estimate.p for one in compared if one.estimate]
        factors, corrected = iter(holm_factors(p_values)), len(p_values) > 1
        n_open = max(sum(p > LEVEL for p in holm(p_values)), 1)
        return [
            _concluded(
                results,
                one,
                dataset,
                measure,
                next(factors) if one.estimate else 1,
                n_open,
                corrected=corrected,
            )
            for one in compared
        ]

    return results.remember(("tests on", tuple(refs), dataset, measure), family)
