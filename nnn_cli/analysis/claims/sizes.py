"""The kinds of claim that a study can state, and the verdict on each.

A claim about a difference holds when its test supports it, does not hold when the test supports
the opposite, and is otherwise inconclusive. A claim about a count or a threshold holds or does
not, unless a missing result leaves it open.
"""

import math
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from nnn_cli.analysis.claims.statement import Claim, Judged, check_fraction, either, no_result
from nnn_cli.analysis.inference.across import Contrast, conditioning_gains, contrast
from nnn_cli.analysis.inference.decision import Decision, Finding, Outcome, outcome_of_count
from nnn_cli.analysis.inference.families import decide_across, decide_on
from nnn_cli.analysis.inference.significance import mean_estimate, show_p
from nnn_cli.analysis.results import Results
from nnn_cli.errors import InputError, count, some
from nnn_cli.study.study import Significance

_LISTED_SETS = 6


def _listed(found: Contrast, remarks: list[str] | None = None) -> str:
    """The difference on each of a few data sets, as a sentence."""
    if len(found.sets) > _LISTED_SETS:
        return no_result(found.left_out)
    items = [
        f"{name} {found.measure.show(difference, signed=True)}"
        for name, difference in zip(found.sets, found.differences, strict=True)
    ]
    if remarks:
        items = [f"{item} ({remark})" for item, remark in zip(items, remarks, strict=True)]
    heading = "Differences in points" if found.measure.percent else "Differences"
    return f" {heading}: {', '.join(items)}.{no_result(found.left_out)}"


class _AboutTwo(Claim):
    a: str
    b: str

    def _contrast(self, results: Results) -> Contrast:
        return contrast(results, self.a, self.b, self.metric, self.sets)


class Wins(_AboutTwo):
    """`a` beats `b`. With `noise`, a win counts only where that data set's test supports it."""

    kind: Literal["wins"]
    at_least: Annotated[int, Field(ge=1)] | Literal["all", "most", "significant"] = "all"
    noise: bool = False
    test: Significance | None = None  # for `significant`, in place of the study's

    @model_validator(mode="before")
    @classmethod
    def _a_test_means_significant(cls, given: object) -> object:
        if not (isinstance(given, dict) and given.get("test")):
            return given
        if given.get("at_least", "significant") != "significant":
            raise ValueError("`test` goes with `at_least: significant`; a count needs no test")
        return {**given, "at_least": "significant"}

    def _judge(self, results: Results) -> Judged:
        found = self._contrast(results)
        planned = found.sets + found.left_out
        tests_each_set = len(planned) == 1 if self.at_least == "significant" else self.noise
        if not found.sets:
            return None
        if tests_each_set:
            outcome, evidence = self._by_each_test(results, found)
        elif self.at_least == "significant":
            decision = decide_across(results, found, self.metric, self.sets, self.test)
            outcome = decision.finding.outcome
            evidence = f"W-D-L {found.tally}, {decision.evidence}{self._saving(found)}."
            evidence += _listed(found)
        else:
            wins, _, losses = found.record
            outcome = self._counted(found, wins, losses, n_open=0)
            evidence = f"W-D-L {found.tally}, a count with no test{self._saving(found)}."
            evidence += _listed(found)
        return outcome, evidence

    @staticmethod
    def _saving(found: Contrast) -> str:
        return f"; {found.speedup:.2f} times less as a geometric mean" if found.measure.cost else ""

    def _counted(self, found: Contrast, wins: int, losses: int, n_open: int) -> Outcome:
        n_open += len(found.left_out)
        if self.at_least == "most":
            return outcome_of_count(wins - losses - n_open, wins - losses + n_open, needed=1)
        n_sets = len(found.sets) + len(found.left_out)
        needed = self.at_least if isinstance(self.at_least, int) else n_sets
        return outcome_of_count(wins, wins + n_open, needed)

    def _by_each_test(self, results: Results, found: Contrast) -> tuple[Outcome, str]:
        decisions = [decide_on(results, found.a, found.b, n, self.metric) for n in found.sets]
        findings = [decision.finding for decision in decisions]
        wins, losses = findings.count(Finding.BETTER), findings.count(Finding.WORSE)
        outcome = self._counted(found, wins, losses, findings.count(Finding.UNDECIDED))
        evidence = (
            f"W-D-L {found.tally}; tests support {count(wins, 'win')} and "
            f"{count(losses, 'loss', 'losses')}."
        )
        return outcome, evidence + _listed(found, [decision.evidence for decision in decisions])


class NotSignificant(_AboutTwo):
    """The test across data sets finds no difference between `a` and `b`, as a paper may say."""

    kind: Literal["not_significant"]
    test: Significance | None = None  # in place of the study's

    def _judge(self, results: Results) -> Judged:
        found = self._contrast(results)
        if len(found.sets) < 2:
            return None
        decision = decide_across(results, found, self.metric, self.sets, self.test)
        evidence = f"W-D-L {found.tally}, {decision.evidence}."
        if decision.finding is Finding.UNDECIDED:
            evidence += " That does not show the two to be equal."
        return either(not decision.finding.differs), evidence + _listed(found)


class Close(_AboutTwo):
    """`a` is within a tolerance of `b`, or with `or_better` anywhere on the good side of it."""

    kind: Literal["close"]
    within: float = Field(ge=0)
    or_better: bool = False
    at_least: Annotated[int, Field(ge=1)] | Literal["all"] = "all"

    @model_validator(mode="after")
    def _gives_a_fraction(self) -> Self:
        check_fraction(self.metric, self.within >= 1)
        return self

    def _judge(self, results: Results) -> Judged:
        found = self._contrast(results)
        if not found.sets:
            return None
        distances = -found.gains if self.or_better else np.abs(found.gains)
        near = distances <= self.within + 1e-12
        n_near, n_sets = int(near.sum()), len(found.sets) + len(found.left_out)
        needed = n_sets if self.at_least == "all" else self.at_least
        # A quick run may have fewer data sets than the claim counts.
        possible = needed if n_sets < needed else n_near + len(found.left_out)
        evidence = f"True of {n_near} of {count(len(near), 'data set')}"
        if len(near) > _LISTED_SETS and not near.all():
            evidence += f", not of {some(np.array(found.sets)[~near], 12)}"
        return outcome_of_count(n_near, possible, needed), f"{evidence}.{_listed(found)}"


class Ratio(_AboutTwo):
    """Over the data sets, `a` is at most so many times `b`."""

    kind: Literal["ratio"]
    at_most: float = Field(gt=0)
    by: Literal["median", "geometric_mean"] = "median"

    def _judge(self, results: Results) -> Judged:
        found = self._contrast(results)
        if not found.sets:
            return None
        if self.by == "median":
            heading, (a, b) = "Medians", np.median(found.values, axis=0)
        else:
            logs = np.log(np.maximum(found.values, 1e-12))
            heading, (a, b) = "Geometric means", np.exp(logs.mean(axis=0))
        show, ratio = found.measure.show, a / b if b else math.inf
        evidence = f"{heading} {show(a)} and {show(b)}: {ratio:.2f} times."
        return either(a <= self.at_most * b), evidence + no_result(found.left_out)


class Correlated(_AboutTwo):
    """The more `a` lowers the condition number, the more iterations it saves over `b`."""

    kind: Literal["conditioning"]

    def _judge(self, results: Results) -> Judged:
        condition, speed = conditioning_gains(results, self.a, self.b, self.sets)
        if len(condition) < 3 or not (np.ptp(condition) and np.ptp(speed)):
            return None
        from scipy import stats

        rho, p = stats.spearmanr(condition, speed)
        evidence = f"Spearman's ρ is {rho:.2f} over {len(speed)} data sets, p {show_p(p)}."
        return Decision("Spearman", rho, p).finding.outcome, evidence


class Reaches(Claim):
    """`of` is at least as good as `value` on every data set."""

    kind: Literal["reaches"]
    of: str
    value: float

    @model_validator(mode="after")
    def _gives_a_fraction(self) -> Self:
        check_fraction(self.metric, self.value > 1)
        return self

    def _judge(self, results: Results) -> Judged:
        ref, measure = results.resolve(self.of), results.measure(self.metric)
        values = {
            name: results.value(ref, name, self.metric) for name in results.sets(self.sets, [ref])
        }
        known = {name: value for name, value in values.items() if not math.isnan(value)}
        if not known:
            return None
        lacking = [name for name in values if name not in known]
        n_reached = sum(measure.sign * round(v - self.value, 10) >= 0 for v in known.values())
        outcome = outcome_of_count(n_reached, n_reached + len(lacking), needed=len(values))
        listed = some(f"{name} {measure.show(value)}" for name, value in known.items())
        return outcome, f"{measure.heading}: {listed}.{no_result(lacking)}"


class BestNear(Claim):
    """Of an experiment's grid, the best value of a parameter lies in a range.

    The best setting inside the range is tested against the best outside it.
    """

    kind: Literal["best_near"]
    of: str
    parameter: str
    between: tuple[float, float]

    def _judge(self, results: Results) -> Judged:
        refs, measure = results.expand([self.of]), results.measure(self.metric)
        points = {ref: results.series(ref).point.get(self.parameter) for ref in refs}
        settings = {ref: x for ref, x in points.items() if isinstance(x, int | float)}
        inside = [ref for ref, x in settings.items() if self.between[0] <= x <= self.between[1]]
        outside = [ref for ref in settings if ref not in inside]
        if not (inside and outside):
            raise InputError(f"The grid needs {self.parameter} both in and outside `between`.")
        names = results.sets(self.sets, refs)
        if len(names) > 1:
            raise InputError("This claim is about one data set. Name it under `sets`.")
        values = {ref: results.value(ref, name, self.metric) for ref in settings for name in names}
        if not values or any(map(math.isnan, values.values())):
            return None
        a, b = (max(side, key=lambda ref: measure.sign * values[ref]) for side in (inside, outside))
        decision = decide_on(results, a, b, names[0], self.metric)
        evidence = (
            f"Best inside the range: {self.parameter} = {settings[a]}, {measure.show(values[a])}. "
            f"Outside: {settings[b]}, {measure.show(values[b])} ({decision.evidence})."
        )
        return decision.finding.outcome, evidence


class SameSpeedup(Claim):
    """One pair's speed-up is at least `share` of another's, by the 95% interval of their ratio."""

    kind: Literal["same_speedup"]
    pair: tuple[str, str]
    reference: tuple[str, str]
    share: float = Field(default=0.8, gt=0)

    def _judge(self, results: Results) -> Judged:
        pairs = (self.pair, self.reference)
        first, second = (contrast(results, *pair, self.metric, self.sets).sets for pair in pairs)
        shared = [name for name in first if name in second]
        if len(shared) < 2:
            return None
        one, other = (contrast(results, *pair, self.metric, shared) for pair in pairs)
        log_ratio = mean_estimate(one.log_ratios - other.log_ratios)
        low, high = np.exp(log_ratio.interval)
        evidence = (
            f"Speed-ups of {one.speedup:.2f} and {other.speedup:.2f} as geometric means. Their "
            f"ratio is {math.exp(log_ratio.value):.2f} (95% interval {low:.2f} to {high:.2f}); "
            f"the claim needs {self.share:g}."
        )
        if low < self.share <= high:
            return Outcome.UNCLEAR, evidence
        return either(low >= self.share), evidence
