"""Claims about the size of a figure, of a difference or of a ratio."""

import math
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from nnn_cli.analysis.claims.statement import (
    LISTED_SETS,
    AboutTwo,
    OutcomeWithEvidence,
    Statement,
    check_fraction,
    differences_in,
    either,
    no_result,
)
from nnn_cli.analysis.inference.contrast import conditioning_gains, contrast
from nnn_cli.analysis.inference.decision import Decision, Outcome, outcome_of_count
from nnn_cli.analysis.inference.significance import mean_estimate, show_p
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, some


class Close(AboutTwo):
    """`a` is `within` that distance of `b`, on `at_least` so many data sets.

    With `or_better`, anywhere on the good side of `b` counts too.
    """

    kind = "close"
    within: float = Field(ge=0)
    or_better: bool = False
    at_least: Annotated[int, Field(ge=1)] | Literal["all"] = "all"

    @model_validator(mode="after")
    def _gives_a_fraction(self) -> Self:
        check_fraction(self.metric, self.within >= 1)
        return self

    def _judge(self, results: Results) -> OutcomeWithEvidence:
        found = self._contrast(results)
        if not found.sets:
            return None
        distances = -found.gains if self.or_better else np.abs(found.gains)
        near = distances <= self.within + 1e-12
        n_near, n_sets = int(near.sum()), len(found.sets) + len(found.lacking)
        needed = n_sets if self.at_least == "all" else self.at_least
        possible = needed if n_sets < needed else n_near + len(found.lacking)
        evidence = f"True of {n_near} of {count(len(near), 'data set')}"
        if len(near) > LISTED_SETS and not near.all():
            evidence += f", not of {some(np.array(found.sets)[~near], 12)}"
        return outcome_of_count(n_near, possible, needed), f"{evidence}.{differences_in(found)}"


class Ratio(AboutTwo):
    """Over the data sets, `a` is `at_most` so many times `b`, `by` the `median` or the
    `geometric_mean` of the ratios.
    """

    kind = "ratio"
    at_most: float = Field(gt=0)
    by: Literal["median", "geometric_mean"] = "median"

    def _judge(self, results: Results) -> OutcomeWithEvidence:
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
        holds, is_open = a <= self.at_most * b, bool(found.not_run)  # one set can move a mean
        if is_open and self.by == "median":
            medians = [np.median(extreme.values, axis=0) for extreme in found.extremes()]
            is_open = any((first <= self.at_most * second) != holds for first, second in medians)
        return either(holds, is_open=is_open), evidence + no_result(found.lacking)


class Correlated(AboutTwo):
    """The more `a` lowers the condition number, the more iterations it saves over `b`.

    It holds if the rank correlation of the two is significantly positive.
    """

    kind = "conditioning"

    def measures(self) -> list[str]:
        return ["condition", "iterations_to_same"]

    def _judge(self, results: Results) -> OutcomeWithEvidence:
        condition, speed = conditioning_gains(results, self.a, self.b, self.sets)
        if len(condition) < 3 or not (np.ptp(condition) and np.ptp(speed)):
            return None
        from scipy import stats

        rho, p = stats.spearmanr(condition, speed)
        evidence = f"Spearman's ρ is {rho:.2f} over {len(speed)} data sets, p {show_p(p)}."
        if not_run := self._contrast(results).not_run:
            return Outcome.UNCLEAR, evidence + no_result(not_run)
        return Decision("Spearman", rho, p).finding.outcome, evidence


class Reaches(Statement):
    """`of` is at least as good as `value` on every data set."""

    kind = "reaches"
    of: str
    value: float

    @model_validator(mode="after")
    def _gives_a_fraction(self) -> Self:
        check_fraction(self.metric, self.value > 1)
        return self

    def models(self, results: Results) -> list[str]:
        return [results.resolve(self.of)]

    def _judge(self, results: Results) -> OutcomeWithEvidence:
        ref, measure = results.resolve(self.of), results.measure(self.metric)
        values = {name: results.value(ref, name, self.metric) for name in self.datasets(results)}
        names = [*values, *results.skipped(self.sets, [ref])]
        known = {name: value for name, value in values.items() if not math.isnan(value)}
        if not known:
            return None
        lacking = [name for name in names if name not in known]
        leads = [measure.compared(v) - measure.compared(self.value) for v in known.values()]
        n_reached = sum(measure.sign * round(lead, 10) >= 0 for lead in leads)
        outcome = outcome_of_count(n_reached, n_reached + len(lacking), needed=len(names))
        listed = some(f"{name} {measure.show(value)}" for name, value in known.items())
        return outcome, f"{measure.heading}: {listed}.{no_result(lacking)}"


class SameSpeedup(Statement):
    """The speed-up within one `pair` is at least `share` of that within the `reference` pair, by
    the 95% interval of their ratio.
    """

    kind = "same_speedup"
    pair: tuple[str, str]
    reference: tuple[str, str]
    share: float = Field(default=0.8, gt=0)

    def models(self, results: Results) -> list[str]:
        return [results.resolve(ref) for ref in (*self.pair, *self.reference)]

    def _judge(self, results: Results) -> OutcomeWithEvidence:
        pairs = (self.pair, self.reference)
        first, second = (contrast(results, *pair, self.metric, self.sets) for pair in pairs)
        shared = [name for name in first.sets if name in second.sets]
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
        not_run = list(dict.fromkeys(first.not_run + second.not_run))
        is_open = bool(not_run) or low < self.share <= high
        return either(low >= self.share, is_open=is_open), evidence + no_result(not_run)
