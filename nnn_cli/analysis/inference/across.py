"""A family of models across data sets: their ranks, and the tests of their pairs."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from nnn_cli.analysis.inference import significance
from nnn_cli.analysis.inference.contrast import TEST_NAMES, Contrast, contrast, contrast_of
from nnn_cli.analysis.inference.decision import Decision, Doubt, Finding, pairs_of
from nnn_cli.analysis.inference.guessing import unless_guessing
from nnn_cli.analysis.inference.power import Reach, across_sets
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.options import Significance

MOST_BAYESIAN_PAIRS = 300
_EFFICIENCY = {
    "wilcoxon": 3 / np.pi,
    "sign": 2 / np.pi,
}  # against Student's t, on normal differences
_MISSING_SETS = Doubt("the data sets without a result could change the verdict")


def value_table(results: Results, refs: Sequence[str], measure: str, names: Sequence[str]) -> Array:
    """(data sets, models), with NaN where there is nothing to compare."""
    values = np.full((len(names), len(refs)), np.nan)
    for column, ref in enumerate(refs):
        if results.comparable(ref, measure):
            values[:, column] = [results.compared(ref, name, measure) for name in names]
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
    reach: Reach | None = None

    @property
    def pair(self) -> tuple[str, str]:
        return self.contrast.a, self.contrast.b

    @property
    def subject(self) -> Hashable:
        return frozenset(self.pair), self.contrast.measure, frozenset(self.contrast.sets)

    def reversed(self) -> "PairTest":
        return replace(self, contrast=self.contrast.reversed(), decision=self.decision.reversed())


def all_contrasts(
    results: Results, refs: Sequence[str], measure: str, sets: Sequence[str]
) -> list[Contrast]:
    pairs = pairs_of(refs, results.baseline(refs))
    if results.ours(refs):
        return [contrast(results, a, b, measure, sets) for a, b in pairs]
    # A published table can have thousands of pairs, so each figure is looked up once.
    names = results.sets(sets, refs)
    columns = dict(zip(refs, value_table(results, refs, measure, names).T, strict=True))
    filled = {ref for ref, column in columns.items() if not np.isnan(column).all()}
    judged_by, skipped = results.measure(measure), results.skipped(sets, refs)
    return [
        contrast_of(a, b, judged_by, names, np.column_stack([columns[a], columns[b]]), skipped)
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
    ranks, n_sets = found.ranks, found.test.n_sets
    leads = np.array([ranks[pair.b] - ranks[pair.a] for pair in contrasts])
    # At worst, each set that was not run puts the leader last and the other first.
    n_open = np.array([len(pair.not_run) for pair in contrasts])
    least = (np.abs(leads) * n_sets - n_open * (len(ranks) - 1)).clip(0) / (n_sets + n_open)
    decisions = []
    for lead, p, worst_p in zip(leads, *map(found.test.nemenyi, (leads, least)), strict=True):
        doubt = _MISSING_SETS if p <= significance.LEVEL < worst_p else None
        decisions.append(Decision(name, float(lead), float(p), doubt=doubt))
    return decisions


def _corrected(pair: Contrast, test: Significance, rope: float, p: float, n_pairs: int) -> Decision:
    """With Holm's `p`. A finding must stand whatever the sets that were not run would give."""
    decision = pair.decide(test, rope)
    if test != "bayes":
        decision = replace(decision, p=p, corrected=n_pairs > 1)
    if pair.not_run and decision.finding is not Finding.UNDECIDED:
        for extreme in pair.extremes():
            alone = extreme.decide(test, rope)
            if replace(alone, p=alone.p * n_pairs).finding is not decision.finding:
                return replace(decision, doubt=_MISSING_SETS)
    return decision


def _against_margin(
    decision: Decision,
    pair: Contrast,
    test: Significance,
    margin: float,
    factor: float,
    n_pairs: int,
) -> Decision:
    """To shift the figures by the margin is to hold the test's own interval against it."""

    def finding(by: float) -> Finding:
        shifted = pair.raised(by)
        p = min(factor * shifted.decide(test, 0).p, 1)
        found = _corrected(shifted, test, 0, p, n_pairs).finding
        return found if found.differs else Finding.UNDECIDED

    return replace(decision, raised=finding(margin), lowered=finding(-margin))


def _reach(pair: Contrast, test: Significance, n_open: int, margin: float | None) -> Reach | None:
    if test not in _EFFICIENCY or len(pair.sets) < 2 or not (spread := pair.gains.std(ddof=1)):
        return None
    deviation, level = float(spread / _EFFICIENCY[test] ** 0.5), significance.LEVEL / n_open
    return across_sets(deviation, len(pair.sets), level, margin)


def tested_together(
    results: Results,
    contrasts: Sequence[Contrast],
    measure: str,
    test: Significance,
    ranked: Ranking | None = None,
) -> list[PairTest]:
    """Nemenyi's test needs their models `ranked`."""
    sign = significance.holm([pair.p for pair in contrasts])
    wilcoxon = significance.holm([pair.wilcoxon_p for pair in contrasts])
    if test == "nemenyi":
        decisions = _nemenyi(ranked, contrasts)
    else:
        decisions = [
            _corrected(pair, test, results.study.rope_width, p, len(contrasts))
            for pair, p in zip(contrasts, sign if test == "sign" else wilcoxon, strict=True)
        ]
    decisions = [
        unless_guessing(results, decision, (pair.a, pair.b), measure, pair.sets)
        for pair, decision in zip(contrasts, decisions, strict=True)
    ]
    margin, n_open = results.study.margin, max(sum(not d.finding.differs for d in decisions), 1)
    if margin:
        factors = significance.holm_factors([pair.decide(test, 0).p for pair in contrasts])
        decisions = [
            _against_margin(decision, pair, test, margin, factor, len(contrasts))
            for decision, pair, factor in zip(decisions, contrasts, factors, strict=True)
        ]
    reaches = [_reach(pair, test, n_open, margin) for pair in contrasts]
    return [
        PairTest(*parts)
        for parts in zip(contrasts, sign, wilcoxon, decisions, reaches, strict=True)
    ]


def tests_across(
    results: Results, refs: Sequence[str], measure: str, sets: Sequence[str] = ()
) -> list[PairTest]:
    """Of the family of these models' pairs, those that have a data set in common."""

    def family() -> list[PairTest]:
        test = results.study.deciding_test
        if test == "bayes":
            check_bayesian_size(len(pairs_of(refs, results.baseline(refs))))
        ranked = ranking(results, refs, measure, sets) if test == "nemenyi" else None
        contrasts = [pair for pair in all_contrasts(results, refs, measure, sets) if pair.sets]
        return tested_together(results, contrasts, measure, test, ranked)

    return results.remember(("tests across", tuple(refs), measure, tuple(sets)), family)


def bars(order: Sequence[str], tests: Sequence[PairTest], baseline: str | None) -> list[list[str]]:
    """Sets of the models in `order` within which no tested pair differs.

    Every tested pair that does not differ shares one of them, whatever lies between its two.
    """
    alike = {frozenset(test.pair) for test in tests if not test.decision.finding.differs}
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
