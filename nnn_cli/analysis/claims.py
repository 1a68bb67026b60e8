"""The kinds of claim that a study can state, and the verdict on each."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator
from scipy import stats

from nnn_cli.analysis.comparison import (
    Contrast,
    conditioning_gains,
    contrast,
    standard_error,
    tests_across,
    tests_on,
)
from nnn_cli.analysis.measures import MEASURES, MeasureName
from nnn_cli.analysis.results import Results
from nnn_cli.analysis.significance import LEVEL, show_p
from nnn_cli.errors import InputError, count, some
from nnn_cli.schema import Names, Record

HOLDS, FAILS, UNCLEAR, UNTESTED = "holds", "does not hold", "inconclusive", "not tested"
_LISTED_SETS = 6


@dataclass(frozen=True)
class Verdict:
    claim: str
    outcome: str
    evidence: str


def _outcome(holds: bool, might: bool = False) -> str:
    return HOLDS if holds else UNCLEAR if might else FAILS


class _Claim(Record):
    text: str
    metric: MeasureName = "accuracy"
    sets: Names = Field(default_factory=list)

    @model_validator(mode="after")
    def _gives_fractions(self) -> Self:
        rate = MEASURES[self.metric].percent or self.metric == "error"
        if rate and (getattr(self, "value", 0) > 1 or getattr(self, "within", 0) >= 1):
            raise ValueError("give rates as fractions, as 0.95 for 95%")
        return self

    @abstractmethod
    def _judge(self, results: Results) -> tuple[str, str] | None:
        """Outcome and evidence; None without results to go on."""

    def verdicts(self, results: Results) -> list[Verdict]:
        return [Verdict(self.text, *(self._judge(results) or (UNTESTED, "No results.")))]


class _AboutTwo(_Claim):
    a: str
    b: str

    def _contrast(self, results: Results) -> Contrast:
        return contrast(results, self.a, self.b, self.metric, self.sets)

    def _differences(self, found: Contrast, errors: list[float] | None = None) -> str:
        measure = MEASURES[self.metric]
        left_out = f" No result on {some(found.left_out)}." if found.left_out else ""
        if len(found.sets) > _LISTED_SETS:
            return left_out
        items = [
            f"{name} {measure.show(a - b, signed=True)}"
            + (f" ± {measure.show(error)}" if error else "")
            for name, (a, b), error in zip(
                found.sets, found.values, errors or [0.0] * len(found.sets), strict=True
            )
        ]
        return f" Differences{' in points' * measure.percent}: {', '.join(items)}.{left_out}"


class Wins(_AboutTwo):
    """`a` beats `b`. With `noise`, a difference within two standard errors decides nothing."""

    kind: Literal["wins"]
    at_least: Annotated[int, Field(ge=1)] | Literal["all", "most", "significant"] = "all"
    noise: bool = False

    def _judge(self, results: Results) -> tuple[str, str] | None:
        if not (found := self._contrast(results)).sets:
            return None
        wins, _, losses = found.record
        evidence = f"W-D-L {found.tally}"
        if self.at_least in ("most", "significant") or len(found.sets) > _LISTED_SETS:
            evidence += f", sign test p {show_p(found.p)}"
        if MEASURES[self.metric].cost:
            evidence += f"; {found.speedup:.2f} times less as a geometric mean"
        errors = [
            standard_error(results, self.a, self.b, name, self.metric) if self.noise else 0.0
            for name in found.sets
        ]
        evidence += "." + self._differences(found, errors)
        if self.at_least == "most":
            return _outcome(wins > losses), evidence
        if self.at_least == "significant":
            return _outcome(wins > losses and found.p <= LEVEL, wins > losses), evidence
        needed = len(found.sets) + len(found.left_out) if self.at_least == "all" else self.at_least
        margins = 2 * np.array(errors)
        possible = (found.gains > -margins).sum() + len(found.left_out)
        return _outcome((found.gains > margins).sum() >= needed, possible >= needed), evidence


class Close(_AboutTwo):
    """`a` is within a tolerance of `b`, or with `or_better` anywhere on the good side of it."""

    kind: Literal["close"]
    within: float = Field(ge=0)
    or_better: bool = False
    at_least: Annotated[int, Field(ge=1)] | Literal["all"] = "all"

    def _judge(self, results: Results) -> tuple[str, str] | None:
        if not (found := self._contrast(results)).sets:
            return None
        near = (-found.gains if self.or_better else np.abs(found.gains)) <= self.within + 1e-12
        total = len(found.sets) + len(found.left_out)
        needed = total if self.at_least == "all" else self.at_least
        evidence = f"True of {near.sum()} of {count(len(near), 'data set')}"
        if len(near) > _LISTED_SETS and not near.all():
            evidence += f", not of {some(np.array(found.sets)[~near], 12)}"
        might = near.sum() + len(found.left_out) >= needed or total < needed
        return _outcome(near.sum() >= needed, might), f"{evidence}.{self._differences(found)}"


class Ratio(_AboutTwo):
    """The median of `a` over the data sets is at most so many times that of `b`."""

    kind: Literal["ratio"]
    at_most: float = Field(gt=0)

    def _judge(self, results: Results) -> tuple[str, str] | None:
        if not (found := self._contrast(results)).sets:
            return None
        (a, b), show = np.median(found.values, axis=0), MEASURES[self.metric].show
        evidence = f"Medians {show(a)} and {show(b)}: {a / b if b else math.inf:.2f} times."
        return _outcome(a <= self.at_most * b), evidence


class Correlated(_AboutTwo):
    """The more `a` lowers the condition number, the more iterations it saves over `b`."""

    kind: Literal["conditioning"]

    def _judge(self, results: Results) -> tuple[str, str] | None:
        condition, speed = conditioning_gains(results, self.a, self.b, self.sets)
        if len(condition) < 3 or not (np.ptp(condition) and np.ptp(speed)):
            return None
        rho, p = stats.spearmanr(condition, speed)
        evidence = f"Spearman's ρ is {rho:.2f} over {len(speed)} data sets, p {show_p(p)}."
        return _outcome(rho > 0 and p <= LEVEL, p > LEVEL), evidence


class Reaches(_Claim):
    """`of` is at least as good as `value` on every data set."""

    kind: Literal["reaches"]
    of: str
    value: float

    def _judge(self, results: Results) -> tuple[str, str] | None:
        names, measure = results.sets(self.sets, [self.of]), MEASURES[self.metric]
        values = np.array([results.value(self.of, name, self.metric) for name in names])
        if not names or np.isnan(values).any():
            return None
        gains = np.round(values - self.value, 10) * (1 if measure.higher_is_better else -1)
        listed = (
            f"{name} {measure.show(value)}" for name, value in zip(names, values, strict=True)
        )
        return _outcome(bool((gains >= 0).all())), f"{measure.heading}: {some(listed)}."


class BestNear(_Claim):
    """Of an experiment's grid, the best value of a parameter lies in a range."""

    kind: Literal["best_near"]
    of: str
    parameter: str
    between: tuple[float, float]

    def _judge(self, results: Results) -> tuple[str, str] | None:
        refs, measure = results.expand([self.of]), MEASURES[self.metric]
        points = {ref: results.series(ref).point.get(self.parameter) for ref in refs}
        numbers = {ref: x for ref, x in points.items() if isinstance(x, int | float)}
        inside = [ref for ref, x in numbers.items() if self.between[0] <= x <= self.between[1]]
        if not 0 < len(inside) < len(numbers):
            raise InputError(f"The grid needs {self.parameter} both in and outside `between`.")
        if len(names := results.sets(self.sets, refs)) > 1:
            raise InputError("This claim is about one data set. Name it under `sets`.")
        sign = 1 if measure.higher_is_better else -1
        values = {ref: results.value(ref, n, self.metric) for ref in numbers for n in names}
        if not values or np.isnan(list(values.values())).any():
            return None
        outside = [ref for ref in numbers if ref not in inside]
        a, b = (max(group, key=lambda ref: sign * values[ref]) for group in (inside, outside))
        error = standard_error(results, a, b, names[0], self.metric)
        lead = sign * (values[a] - values[b])
        evidence = (
            f"Best inside the range: {self.parameter} = {numbers[a]}, {measure.show(values[a])}. "
            f"Outside: {numbers[b]}, {measure.show(values[b])}. "
            f"Lead {measure.show(lead, signed=True)} ± {measure.show(error)}."
        )
        return _outcome(lead > 2 * error, lead >= -2 * error), evidence


class SameSpeedup(_Claim):
    """One pair's speed-up is at least `share` of another's, by the 95% interval of their ratio."""

    kind: Literal["same_speedup"]
    pair: tuple[str, str]
    reference: tuple[str, str]
    share: float = Field(default=0.8, gt=0)

    def _judge(self, results: Results) -> tuple[str, str] | None:
        pairs = (self.pair, self.reference)
        first, second = (contrast(results, *pair, self.metric, self.sets).sets for pair in pairs)
        if len(both := [name for name in first if name in second]) < 2:
            return None
        one, other = (contrast(results, *pair, self.metric, both) for pair in pairs)
        logs = one.log_ratios - other.log_ratios
        reach = stats.t.ppf(0.975, len(logs) - 1) * stats.sem(logs)
        low, high = np.exp([logs.mean() - reach, logs.mean() + reach])
        evidence = (
            f"Speed-ups of {one.speedup:.2f} and {other.speedup:.2f} as geometric means. Their "
            f"ratio is {math.exp(logs.mean()):.2f} (95% interval {low:.2f} to {high:.2f}); "
            f"the claim needs {self.share:g}."
        )
        return _outcome(low >= self.share, high >= self.share), evidence


class Differences(Record):
    """No claim of its own: says of every pair whether a test tells them apart."""

    kind: Literal["differences"]
    of: Names = Field(default_factory=list)
    metric: MeasureName = "accuracy"

    def verdicts(self, results: Results) -> list[Verdict]:
        refs = results.expand(self.of)
        labels, names = dict(zip(refs, results.labels(refs), strict=True)), results.sets([], refs)

        def verdict(a: str, b: str, lead: float, p: float, where: str, evidence: str) -> Verdict:
            a, b = (a, b) if lead >= 0 else (b, a)
            claim = f"{labels[a]} is better than {labels[b]} {where}"
            evidence += f", p {show_p(p)} after Holm's correction."
            return Verdict(claim, HOLDS if p <= LEVEL and lead else UNCLEAR, evidence)

        found = []
        for test in tests_across(results, refs, self.metric) if len(names) > 1 else ():
            if (pair := test.contrast).sets:
                wins, draws, losses = pair.record
                tally = f"W-D-L {max(wins, losses)}/{draws}/{min(wins, losses)}; sign test"
                where = f"across {count(len(pair.sets), 'data set')}"
                found.append(verdict(pair.a, pair.b, wins - losses, test.holm_p, where, tally))
        for name in names if len(names) <= _LISTED_SETS else ():
            for one in tests_on(results, refs, name):
                if len(names) == 1 or one.holm_p <= LEVEL:
                    lead = f"{abs(one.difference) * 100:.2f} points more accurate; {one.test}"
                    where = f"on {name}"
                    found.append(verdict(one.a, one.b, one.difference, one.holm_p, where, lead))
        return found


Claim = Annotated[
    Wins | Close | Ratio | Correlated | Reaches | BestNear | SameSpeedup | Differences,
    Field(discriminator="kind"),
]
