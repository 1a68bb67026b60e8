"""Models against each other, on one data set and across many."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from nnn_cli.analysis import significance
from nnn_cli.analysis.measures import DECIMALS, MEASURES
from nnn_cli.analysis.results import PREDICTIONS, Results
from nnn_cli.arrays import Array
from nnn_cli.errors import InputError

MCNEMAR, CORRECTED_T = "McNemar", "corrected t"
WHY = {
    MCNEMAR: "On one fixed split the test rows are the only sample, so the test is McNemar's, "
    "exact, once per seed; p is the median over seeds.",
    CORRECTED_T: "Folds share training rows, so the test is the corrected resampled t, "
    "paired by fold.",
}


def _losses(values: Array, measure: str) -> Array:
    """Rounded as ties are judged, and turned so that lower is better."""
    rounded = values if MEASURES[measure].cost else np.round(values, DECIMALS)
    return -rounded if MEASURES[measure].higher_is_better else rounded


@dataclass(frozen=True)
class Contrast:
    """`a` against `b` over data sets. A win is a win for `a`."""

    a: str
    b: str
    measure: str
    sets: list[str]
    values: Array  # (sets, 2)
    left_out: list[str]

    @property
    def gains(self) -> Array:
        losses = _losses(self.values, self.measure)
        return np.round(losses[:, 1] - losses[:, 0], 10)

    @property
    def record(self) -> tuple[int, int, int]:
        gains = self.gains
        return int((gains > 0).sum()), int((gains == 0).sum()), int((gains < 0).sum())

    @property
    def tally(self) -> str:
        return "/".join(map(str, self.record))

    @property
    def p(self) -> float:
        wins, _, losses = self.record
        return significance.sign_test(wins, losses)

    @property
    def wilcoxon_p(self) -> float:
        return significance.wilcoxon(self.gains)

    @property
    def log_ratios(self) -> Array:
        """Of b's cost to a's."""
        logs = np.log(np.maximum(self.values, 1e-12))
        return np.asarray(logs[:, 1] - logs[:, 0])

    @property
    def speedup(self) -> float:
        return math.exp(self.log_ratios.mean()) if self.sets else math.nan


def contrast(results: Results, a: str, b: str, measure: str, sets: Sequence[str] = ()) -> Contrast:
    shared = set(results.sets(sets, [b]))
    names = [name for name in results.sets(sets, [a]) if name in shared]
    values = np.array([results.pair(a, b, name, measure) for name in names]).reshape(-1, 2)
    known = ~np.isnan(values).any(axis=1)
    used = [name for name, usable in zip(names, known, strict=True) if usable]
    return Contrast(a, b, measure, used, values[known], [n for n in names if n not in used])


def standard_error(results: Results, a: str, b: str, dataset: str, measure: str) -> float:
    """Of the difference between two means over runs; paired where the runs match."""
    first, second = (
        results.scores(ref, dataset).by_run.get(measure, np.zeros(1)) for ref in (a, b)
    )
    samples = [first - second] if len(first) == len(second) else [first, second]
    return math.sqrt(sum(np.var(s, ddof=1) / len(s) for s in samples if len(s) > 1))


@dataclass(frozen=True)
class SetTest:
    dataset: str
    a: str
    b: str
    difference: float  # in accuracy
    test: str
    p: float
    holm_p: float


def _test_on(results: Results, a: str, b: str, dataset: str) -> tuple[str, float] | None:
    first, second = (results.fits(ref, dataset, PREDICTIONS) for ref in (a, b))
    if not (first and second):
        return None
    fixed = len(first[0]) == 1
    if fixed and 1 in (len(first), len(second)):  # a deterministic model meets every seed
        first, second = first * len(second), second * len(first)
    right = []
    for runs in zip(first, second, strict=False):
        for fits in zip(*runs, strict=False):
            if not np.array_equal(fits[0].arrays["test"], fits[1].arrays["test"]):
                raise InputError(f"{a} and {b} ran on different folds, so they cannot be paired.")
            right.append([fit.arrays["predicted"] == fit.arrays["truth"] for fit in fits])
    if fixed:
        return MCNEMAR, float(np.median([significance.mcnemar(*both) for both in right]))
    differences = np.array([one.mean() - other.mean() for one, other in right])
    return CORRECTED_T, significance.corrected_t(differences, 1 / (len(first[0]) - 1))


def tests_on(results: Results, refs: Sequence[str], dataset: str) -> list[SetTest]:
    """Every pair's accuracy on one data set, by the test that suits its protocol."""
    found = {pair: t for pair in combinations(refs, 2) if (t := _test_on(results, *pair, dataset))}
    adjusted = significance.holm([p for _, p in found.values()])
    return [
        SetTest(dataset, a, b, float(np.subtract(*results.pair(a, b, dataset, "accuracy"))), *t, p)
        for ((a, b), t), p in zip(found.items(), adjusted, strict=True)
    ]


@dataclass(frozen=True)
class PairTest:
    contrast: Contrast
    holm_p: float
    wilcoxon_holm_p: float


def tests_across(
    results: Results, refs: Sequence[str], measure: str, sets: Sequence[str] = ()
) -> list[PairTest]:
    contrasts = [contrast(results, a, b, measure, sets) for a, b in combinations(refs, 2)]
    sign = significance.holm([found.p for found in contrasts])
    signed_rank = significance.holm([found.wilcoxon_p for found in contrasts])
    return [PairTest(*three) for three in zip(contrasts, sign, signed_rank, strict=True)]


@dataclass(frozen=True)
class Ranking:
    labels: list[str]
    test: significance.Friedman
    n_sets: int
    left_out: list[str]


def ranking(
    results: Results, refs: Sequence[str], measure: str, sets: Sequence[str] = ()
) -> Ranking | None:
    """Friedman's test on the data sets that all have results for; None if there are too few."""
    names = results.sets(sets, refs)
    columns = {
        ref: np.array([results.value(ref, name, measure) for name in names])
        for ref in refs
        if results.comparable(ref, measure)
    }
    columns = {ref: column for ref, column in columns.items() if not np.isnan(column).all()}
    if len(columns) < 3:
        return None
    values = np.column_stack(list(columns.values()))
    known = ~np.isnan(values).any(axis=1)
    if known.sum() < 2:
        return None
    test = significance.friedman(_losses(values[known], measure))
    left_out = [name for name, usable in zip(names, known, strict=True) if not usable]
    return Ranking(results.labels(list(columns)), test, int(known.sum()), left_out)


def conditioning_gains(
    results: Results, a: str, b: str, sets: Sequence[str]
) -> tuple[Array, Array]:
    """Log ratios, b over a, of the condition number and of iterations to the same objective."""
    condition = contrast(results, a, b, "condition", sets)
    if not condition.sets:
        return np.empty(0), np.empty(0)
    iterations = contrast(results, a, b, "iterations_to_same", condition.sets)
    return condition.log_ratios, iterations.log_ratios
