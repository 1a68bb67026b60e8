"""Classical tests of significance, as functions of plain numbers.

They use scipy.special, because scipy.stats takes longer to import than a stored study to print.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import special

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError

LEVEL = 0.05
NORMAL = 1e15  # degrees of freedom at which Student's t is the normal distribution
_NO_SPREAD = 1e-6
# Up to these sizes Wilcoxon's p is exact, as in scipy.
_MOST_EXACT, _MOST_EXACT_WITH_TIES = 50, 13


@dataclass(frozen=True)
class Estimate:
    """A figure whose error, divided by `standard_error`, follows Student's t."""

    value: float
    standard_error: float
    dof: float
    exact_p: float | None = None

    @property
    def p(self) -> float:
        """Two-sided, for a true value of zero."""
        if self.exact_p is not None:
            return self.exact_p
        if not self.standard_error:
            return 0.0 if self.value else 1.0
        return float(2 * special.stdtr(self.dof, -abs(self.value) / self.standard_error))

    @property
    def interval(self) -> tuple[float, float]:
        return self.interval_at(LEVEL)

    def interval_at(self, level: float) -> tuple[float, float]:
        """It leaves out zero exactly if p is below `level`."""
        reach = float(special.stdtrit(self.dof, 1 - level / 2)) * self.standard_error
        return self.value - reach, self.value + reach

    def no_narrower_than(self, error: float) -> "Estimate":
        return replace(self, standard_error=max(self.standard_error, error))

    def with_p(self, p: float) -> "Estimate":
        """With a p that was found in another way, and the error that agrees with it."""
        # At p = 1 the error would be infinite; at a half it already says nothing.
        t = -float(special.stdtrit(self.dof, min(p, 0.5) / 2))
        error = abs(self.value) / t if 0 < t < math.inf else self.standard_error
        return replace(self, standard_error=max(error, self.standard_error * (p >= 0.5)), exact_p=p)


def mean_estimate(values: Array, test_share: float = 0.0) -> Estimate:
    """The mean of two values or more.

    `test_share`, test rows over training rows, is Nadeau and Bengio's correction for values
    from splits that share training rows.
    """
    n, deviation = len(values), float(np.std(values, ddof=1))
    mean = float(np.round(values.mean(), 14))
    if deviation <= _NO_SPREAD * abs(mean):
        deviation = 0.0
    return Estimate(mean, deviation * math.sqrt(1 / n + test_share), n - 1)


def wilson_interval(share: float, n: float, dof: float = NORMAL) -> tuple[float, float]:
    z = float(special.stdtrit(dof, 1 - LEVEL / 2))
    centre = share + z**2 / (2 * n)
    reach = z * math.sqrt(share * (1 - share) / n + z**2 / (4 * n**2))
    scale = 1 + z**2 / n
    return (centre - reach) / scale, (centre + reach) / scale


def sign_test(wins: int, losses: int) -> float:
    """The exact two-sided sign test.

    Parameters
    ----------
    wins : int
        How often the first side was better.
    losses : int
        How often the other was. Leave draws out of both.

    Returns
    -------
    float
        The p-value, which is 1 with no wins and no losses.

    Raises
    ------
    InputError
        If either is negative or not whole.
    """
    if min(wins, losses) < 0 or wins % 1 or losses % 1:
        raise InputError(f"Wins and losses are counts, not {wins!r} and {losses!r}.")
    if abs(wins - losses) <= 1:
        return 1.0
    return float(2 * special.betainc(max(wins, losses), min(wins, losses) + 1, 0.5))


def mean_ranks(values: Array) -> tuple[Array, Array]:
    """Ranks from 1 for the lowest, ties sharing their mean; and the size of each tie."""
    _, places, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[places], sizes


class SignedRanks(NamedTuple):
    lead: float  # the ranks of the positive differences minus those of the negative ones
    p: float


def _chance_of_rank_sum(ranks: Array, at_most: float) -> float:
    """Counts the ways to reach each sum. Doubling makes shared ranks whole."""
    ways = np.zeros(len(ranks) * (len(ranks) + 1) + 1)
    ways[0] = 1
    for rank in (2 * ranks).astype(int):
        ways[rank:] += ways[:-rank].copy()
    return float(ways[: int(2 * at_most) + 1].sum() / 2 ** len(ranks))


def signed_ranks(differences: Array) -> SignedRanks:
    """Wilcoxon's two-sided test, with zeros dropped."""
    unequal = differences[differences != 0]
    ranks, ties = mean_ranks(np.abs(unequal))
    lead, n = float(ranks @ np.sign(unequal)), len(unequal)
    if n > (_MOST_EXACT if len(ties) == n else _MOST_EXACT_WITH_TIES):
        one_side = float(special.ndtr(-abs(lead) / math.sqrt(ranks @ ranks)))
    else:
        one_side = _chance_of_rank_sum(ranks, (ranks.sum() - abs(lead)) / 2)
    return SignedRanks(lead, min(1.0, 2 * one_side))


def holm_factors(p_values: Sequence[float]) -> list[float]:
    """What Holm's correction multiplies each p by, before it is capped at 1."""
    order = np.argsort(p_values, kind="stable")
    ranked = np.maximum(np.array(p_values)[order], np.finfo(float).tiny)
    factors = np.empty(len(order))
    factors[order] = np.maximum.accumulate(ranked * np.arange(len(order), 0, -1)) / ranked
    return [float(factor) for factor in factors]


def holm(p_values: Sequence[float]) -> list[float]:
    return [min(p * factor, 1) for p, factor in zip(p_values, holm_factors(p_values), strict=True)]


@dataclass(frozen=True)
class Friedman:
    ranks: Array  # mean rank of each model; 1 is best
    n_sets: int
    statistic: float  # corrected for ties
    plain_statistic: float  # as Demšar computes it

    @property
    def p(self) -> float:
        return float(special.chdtrc(len(self.ranks) - 1, self.statistic))

    @property
    def iman_davenport_dof(self) -> tuple[int, int]:
        return len(self.ranks) - 1, (len(self.ranks) - 1) * (self.n_sets - 1)

    @property
    def iman_davenport(self) -> float:
        """Infinite when every data set ranks the models alike."""
        rest = self.n_sets * (len(self.ranks) - 1) - self.plain_statistic
        return (self.n_sets - 1) * self.plain_statistic / rest if rest > 1e-9 else math.inf

    @property
    def iman_davenport_p(self) -> float:
        if math.isinf(self.iman_davenport):  # the chance that all rank them as the first does
            return math.exp((1 - self.n_sets) * math.lgamma(len(self.ranks) + 1))
        return float(special.fdtrc(*self.iman_davenport_dof, self.iman_davenport))

    @property
    def _range_unit(self) -> float:
        k = len(self.ranks)
        return math.sqrt(k * (k + 1) / (12 * self.n_sets))

    @cached_property
    def critical_difference(self) -> float:
        """Nemenyi's, at LEVEL."""
        from scipy import stats

        q = stats.studentized_range.ppf(1 - LEVEL, len(self.ranks), np.inf)
        return float(q * self._range_unit)

    def nemenyi(self, gaps: Array) -> Array:
        """The p of each gap in mean rank. It is never below Friedman's, which must come first."""
        from scipy import stats

        distinct, places = np.unique(np.abs(gaps).round(10), return_inverse=True)
        p = stats.studentized_range.sf(distinct / self._range_unit, len(self.ranks), np.inf)
        return np.asarray(np.maximum(p[places], self.p))


def friedman(losses: Array) -> Friedman:
    """From (data sets, models) values, lower being better."""
    n, k = losses.shape
    by_set = [mean_ranks(row) for row in losses]
    ranks = np.mean([ranks for ranks, _ in by_set], axis=0)
    plain = float(12 * n / (k * (k + 1)) * ((ranks - (k + 1) / 2) ** 2).sum())
    untied = 1 - sum((ties**3 - ties).sum() for _, ties in by_set) / (n * (k**3 - k))
    return Friedman(ranks, n, float(plain / untied) if untied else 0.0, plain)


def show_p(p: float) -> str:
    if LEVEL < p < LEVEL + 0.0005:  # rounded, it would look significant
        return f">{LEVEL:.3f}"
    return "<0.001" if p < 0.001 else f"{p:.3f}"
