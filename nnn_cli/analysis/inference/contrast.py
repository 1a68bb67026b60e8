"""Two models against each other across data sets. Each set counts once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from nnn_cli.analysis.inference import bayes, significance
from nnn_cli.analysis.inference.decision import Decision, Doubt
from nnn_cli.analysis.measures.contract import Measure
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.options import Significance

TEST_NAMES: dict[Significance, str] = {
    "wilcoxon": "Wilcoxon",
    "sign": "sign test",
    "nemenyi": "Nemenyi",
    "bayes": "Bayesian signed ranks",
}
FEWEST_BAYESIAN_SETS = 6
FEW_SETS = "under six data sets make these probabilities too sure"
_FAR = 1e30  # beyond any figure


@dataclass(frozen=True)
class Contrast:
    """`a` against `b` over data sets. A win is a win for `a`."""

    a: str
    b: str
    measure: Measure
    sets: list[str]
    values: Array  # (sets, 2)
    left_out: list[str]  # for lack of a figure
    not_run: list[str] = field(default_factory=list)  # through a failure, or under `--quick`

    @property
    def lacking(self) -> list[str]:
        return list(dict.fromkeys([*self.left_out, *self.not_run]))

    @cached_property
    def gains(self) -> Array:
        merits = self.measure.merits(self.values)
        return np.round(merits[:, 0] - merits[:, 1], 10)

    @cached_property
    def record(self) -> tuple[int, int, int]:
        gains = self.gains
        return int((gains > 0).sum()), int((gains == 0).sum()), int((gains < 0).sum())

    @property
    def tally(self) -> str:
        return "/".join(map(str, self.record))

    @property
    def p(self) -> float:
        """The sign test's."""
        wins, _, losses = self.record
        return significance.sign_test(wins, losses)

    @cached_property
    def _signed_ranks(self) -> significance.SignedRanks:
        return significance.signed_ranks(self.gains)

    @property
    def wilcoxon_p(self) -> float:
        return self._signed_ranks.p

    @property
    def differences(self) -> Array:
        return np.asarray(self.values[:, 0] - self.values[:, 1])

    @property
    def interval(self) -> tuple[float, float] | None:
        """Student's 95% interval of the mean difference."""
        if len(self.sets) < 2 or not np.ptp(self.gains):
            return None
        return significance.mean_estimate(self.differences).interval

    @property
    def log_ratios(self) -> Array:
        """Of b's cost to a's."""
        logs = np.log(np.maximum(self.values, 1e-12))
        return np.asarray(logs[:, 1] - logs[:, 0])

    @property
    def speedup(self) -> float:
        return math.exp(self.log_ratios.mean()) if self.sets else math.nan

    def reversed(self) -> "Contrast":
        return replace(self, a=self.b, b=self.a, values=self.values[:, ::-1])

    def raised(self, by: float) -> "Contrast":
        """With `a` better by so much on every data set."""
        return replace(self, values=self.values + np.array([self.measure.sign * by, 0]))

    def extremes(self) -> list["Contrast"]:
        """As it would be if `a` lay far above `b` on every set that was not run, or far below."""
        far, sets = _FAR * np.arange(1, len(self.not_run) + 1), self.sets + self.not_run
        return [
            replace(self, sets=sets, values=np.vstack([self.values, np.outer(far, signs)]))
            for signs in ([1, -1], [-1, 1])
        ]

    def chances(self, rope: float) -> bayes.Chances:
        return bayes.signed_rank(tuple(self.gains), rope)

    def decide(self, test: Significance, rope: float) -> Decision:
        """For this pair alone, with no correction for others."""
        wins, _, losses = self.record
        if test == "bayes":
            chances = self.chances(rope)
            doubt = Doubt(FEW_SETS) if len(self.sets) < FEWEST_BAYESIAN_SETS else None
            lead = chances.better - chances.worse
            return Decision(TEST_NAMES[test], lead, chances=chances, doubt=doubt)
        if test == "wilcoxon":
            return Decision(TEST_NAMES[test], self._signed_ranks.lead, self.wilcoxon_p)
        return Decision(TEST_NAMES["sign"], wins - losses, self.p)


def contrast_of(
    a: str, b: str, measure: Measure, names: Sequence[str], values: Array, not_run: list[str]
) -> Contrast:
    known = ~np.isnan(values).any(axis=1)
    sets = np.array(names, dtype=object)
    left_out = sets[~known].tolist()
    return Contrast(a, b, measure, sets[known].tolist(), values[known], left_out, not_run)


def contrast(results: Results, a: str, b: str, measure: str, sets: Sequence[str] = ()) -> Contrast:
    a, b = results.resolve(a), results.resolve(b)
    shared = set(results.sets(sets, [b]))
    names = [name for name in results.sets(sets, [a]) if name in shared]
    values = np.array([results.pair(a, b, name, measure) for name in names]).reshape(-1, 2)
    not_run = results.failed_on(names, [a, b]) + results.skipped(sets, [a, b])
    return contrast_of(a, b, results.measure(measure), names, values, not_run)


def conditioning_gains(
    results: Results, a: str, b: str, sets: Sequence[str]
) -> tuple[Array, Array]:
    """Log ratios, b over a, of the condition number and of iterations to the same objective."""
    condition = contrast(results, a, b, "condition", sets)
    if not condition.sets:
        return np.empty(0), np.empty(0)
    iterations = contrast(results, a, b, "iterations_to_same", condition.sets)
    return condition.log_ratios, iterations.log_ratios
