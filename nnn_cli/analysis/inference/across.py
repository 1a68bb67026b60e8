"""Models against each other across data sets. Each set counts once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from nnn_cli.analysis.inference import bayes, significance
from nnn_cli.analysis.inference.decision import Decision, pairs_of
from nnn_cli.analysis.inference.guessing import unless_guessing
from nnn_cli.analysis.measures.contract import Measure
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.study.study import Significance

TEST_NAMES: dict[Significance, str] = {
    "wilcoxon": "Wilcoxon",
    "sign": "sign test",
    "nemenyi": "Nemenyi",
    "bayes": "Bayesian signed ranks",
}
MOST_BAYESIAN_PAIRS = 300
FEWEST_BAYESIAN_SETS = 6
FEW_SETS = "under six data sets make these probabilities too sure"


@dataclass(frozen=True)
class Contrast:
    """`a` against `b` over data sets. A win is a win for `a`."""

    a: str
    b: str
    measure: Measure
    sets: list[str]
    values: Array  # (sets, 2)
    left_out: list[str]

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
        values = self.values[:, ::-1]
        return Contrast(self.b, self.a, self.measure, self.sets, values, self.left_out)

    def chances(self, rope: float) -> bayes.Chances:
        return bayes.signed_rank(tuple(self.gains), rope)

    def decide(self, test: Significance, rope: float) -> Decision:
        """For this pair alone, with no correction for others."""
        wins, _, losses = self.record
        if test == "bayes":
            chances = self.chances(rope)
            caution = FEW_SETS if len(self.sets) < FEWEST_BAYESIAN_SETS else ""
            lead = chances.better - chances.worse
            return Decision(TEST_NAMES[test], lead, chances=chances, caution=caution)
        if test == "wilcoxon":
            return Decision(TEST_NAMES[test], self._signed_ranks.lead, self.wilcoxon_p)
        # The ranks of two models say no more than their wins and losses.
        return Decision(TEST_NAMES["sign"], wins - losses, self.p)


def contrast_of(a: str, b: str, measure: Measure, names: Sequence[str], values: Array) -> Contrast:
    known = ~np.isnan(values).any(axis=1)
    sets = np.array(names, dtype=object)
    return Contrast(a, b, measure, sets[known].tolist(), values[known], sets[~known].tolist())


def contrast(results: Results, a: str, b: str, measure: str, sets: Sequence[str] = ()) -> Contrast:
    a, b = results.resolve(a), results.resolve(b)
    shared = set(results.sets(sets, [b]))
    names = [name for name in results.sets(sets, [a]) if name in shared]
    values = np.array([results.pair(a, b, name, measure) for name in names]).reshape(-1, 2)
    return contrast_of(a, b, results.measure(measure), names, values)


def value_table(results: Results, refs: Sequence[str], measure: str, names: Sequence[str]) -> Array:
    """(data sets, models), with NaN where there is nothing to compare."""
    values = np.full((len(names), len(refs)), np.nan)
    for column, ref in enumerate(refs):
        if results.comparable(ref, measure):
            values[:, column] = [results.value(ref, name, measure) for name in names]
    return values


@dataclass(frozen=True)
class Ranking:
    refs: list[str]
    test: significance.Friedman
    left_out: list[str]
    n_filled: int  # empty cells that were given a value

    @property
    def ranks(self) -> dict[str, float]:
        """The best first."""
        order = np.argsort(self.test.ranks, kind="stable")
        return {self.refs[place]: float(self.test.ranks[place]) for place in order}


def ranking(
    results: Results, refs: Sequence[str], measure: str, sets: Sequence[str] = ()
) -> Ranking | None:
    """Friedman's test; None without two models and two data sets to rank them on."""
    key = ("ranking", tuple(refs), measure, tuple(sets))
    return results.remember(key, lambda: _ranking(results, refs, measure, sets))


def _ranking(
    results: Results, refs: Sequence[str], measure: str, sets: Sequence[str]
) -> Ranking | None:
    names = np.array(results.sets(sets, refs), dtype=object)
    merits = results.measure(measure).merits(value_table(results, refs, measure, list(names)))
    has_results = ~np.isnan(merits).all(axis=0)
    merits = merits[:, has_results]
    empty = np.isnan(merits)
    used = ~empty.any(axis=1) if results.study.empty == "drop" else ~empty.all(axis=1)
    if has_results.sum() < 2 or used.sum() < 2:
        return None
    merits, empty = merits[used], empty[used]
    filler = np.nanmean(merits, axis=1, keepdims=True) if results.study.empty == "mean" else -np.inf
    return Ranking(
        refs=[refs[place] for place in np.flatnonzero(has_results).tolist()],
        test=significance.friedman(-np.where(empty, filler, merits)),
        left_out=list(names[~used]),
        n_filled=int(empty.sum()),
    )


@dataclass(frozen=True)
class PairTest:
    contrast: Contrast
    holm_p: float  # the sign test's
    wilcoxon_holm_p: float
    decision: Decision  # by the study's test


def _contrasts(
    results: Results, refs: Sequence[str], measure: str, sets: Sequence[str]
) -> list[Contrast]:
    pairs = pairs_of(refs, results.baseline(refs))
    if results.ours(refs):
        return [contrast(results, a, b, measure, sets) for a, b in pairs]
    # A published table can have thousands of pairs, so each figure is looked up once.
    names = results.sets(sets, refs)
    columns = dict(zip(refs, value_table(results, refs, measure, names).T, strict=True))
    filled = {ref for ref, column in columns.items() if not np.isnan(column).all()}
    return [
        contrast_of(
            a, b, results.measure(measure), names, np.column_stack([columns[a], columns[b]])
        )
        for a, b in pairs
        if a in filled and b in filled
    ]


def check_bayesian_size(n_pairs: int) -> None:
    if n_pairs > MOST_BAYESIAN_PAIRS:
        raise InputError(
            f"The Bayesian test takes at most {MOST_BAYESIAN_PAIRS} pairs, not {n_pairs:,}. "
            "Choose a --baseline."
        )


def _nemenyi(found: Ranking | None, contrasts: Sequence[Contrast]) -> list[Decision]:
    name = TEST_NAMES["nemenyi"]
    if found is None:
        return [Decision(name, 0.0) for _ in contrasts]
    ranks = found.ranks
    leads = np.array([ranks[pair.b] - ranks[pair.a] for pair in contrasts])
    p_values = found.test.nemenyi(leads)
    return [Decision(name, float(lead), float(p)) for lead, p in zip(leads, p_values, strict=True)]


def _tests_across(
    results: Results, refs: Sequence[str], measure: str, sets: Sequence[str]
) -> list[PairTest]:
    contrasts = [pair for pair in _contrasts(results, refs, measure, sets) if pair.sets]
    sign = significance.holm([pair.p for pair in contrasts])
    wilcoxon = significance.holm([pair.wilcoxon_p for pair in contrasts])
    test, rope = results.study.significance, results.study.rope
    if test == "nemenyi":
        decisions = _nemenyi(ranking(results, refs, measure, sets), contrasts)
    elif test == "bayes":
        check_bayesian_size(len(pairs_of(refs, results.baseline(refs))))
        decisions = [pair.decide(test, rope) for pair in contrasts]
    else:
        decisions = []
        for pair, p in zip(contrasts, sign if test == "sign" else wilcoxon, strict=True):
            alone = pair.decide(test, rope)
            decisions.append(Decision(alone.test, alone.lead, p, corrected=len(contrasts) > 1))
    decisions = [
        unless_guessing(results, decision, (pair.a, pair.b), measure, pair.sets)
        for pair, decision in zip(contrasts, decisions, strict=True)
    ]
    return [PairTest(*parts) for parts in zip(contrasts, sign, wilcoxon, decisions, strict=True)]


def tests_across(
    results: Results, refs: Sequence[str], measure: str, sets: Sequence[str] = ()
) -> list[PairTest]:
    """The family of pairs. Verdicts, the marks in tables and the diagram all read this."""
    key = ("tests across", tuple(refs), measure, tuple(sets))
    return results.remember(key, lambda: _tests_across(results, refs, measure, sets))


def every_pair(
    results: Results, refs: Sequence[str], measure: str, sets: Sequence[str] = ()
) -> list[PairTest]:
    """`tests_across`, with an untested entry for each pair that has no data set in common."""
    tests = tests_across(results, refs, measure, sets)
    tested = {(test.contrast.a, test.contrast.b): test for test in tests}
    untested = Decision.untested("No data set has results for both.")
    return [
        tested.get((pair.a, pair.b)) or PairTest(pair, 1.0, 1.0, untested)
        for pair in _contrasts(results, refs, measure, sets)
    ]


def bars(order: Sequence[str], tests: Sequence[PairTest], baseline: str | None) -> list[list[str]]:
    """Sets of the models in `order` within which no tested pair differs.

    Every tested pair that does not differ shares one of them, whatever lies between its two.
    """
    alike = {
        frozenset((test.contrast.a, test.contrast.b))
        for test in tests
        if not test.decision.finding.differs
    }
    if baseline is not None:
        members = [ref for ref in order if ref == baseline or {ref, baseline} in alike]
        return [members] if len(members) > 1 else []
    found: list[list[str]] = []
    for first, second in combinations(order, 2):
        if {first, second} not in alike or any(first in bar and second in bar for bar in found):
            continue
        bar = [first, second]
        for ref in order:
            if all({ref, member} in alike for member in bar):
                bar.append(ref)
        found.append(sorted(bar, key=order.index))
    return found


def conditioning_gains(
    results: Results, a: str, b: str, sets: Sequence[str]
) -> tuple[Array, Array]:
    """Log ratios, b over a, of the condition number and of iterations to the same objective."""
    condition = contrast(results, a, b, "condition", sets)
    if not condition.sets:
        return np.empty(0), np.empty(0)
    iterations = contrast(results, a, b, "iterations_to_same", condition.sets)
    return condition.log_ratios, iterations.log_ratios
