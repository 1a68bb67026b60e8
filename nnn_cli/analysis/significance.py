"""Tests of significance."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import stats

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError

LEVEL = 0.05


def sign_test(wins: int, losses: int) -> float:
    """The exact two-sided binomial p. Leave draws out; with no wins or losses p is 1."""
    if min(wins, losses) < 0 or wins % 1 or losses % 1:
        raise InputError(f"Wins and losses are counts, not {wins!r} and {losses!r}.")
    if abs(wins - losses) <= 1:
        return 1.0
    return float(2 * stats.binom.cdf(min(wins, losses), wins + losses, 0.5))


def mcnemar(a_right: Array, b_right: Array) -> float:
    """Exact: the sign test on the rows that only one of the two gets right."""
    return sign_test(int((a_right & ~b_right).sum()), int((b_right & ~a_right).sum()))


def corrected_t(differences: Array, test_share: float) -> float:
    """Nadeau and Bengio's resampled t; `test_share` is test rows over training rows."""
    n, variance = len(differences), float(np.var(differences, ddof=1))
    if math.sqrt(variance) <= 1e-6:
        return 0.0 if differences.any() else 1.0
    t = differences.mean() / math.sqrt((1 / n + test_share) * variance)
    return float(2 * stats.t.sf(abs(t), n - 1))


def wilcoxon(differences: Array) -> float:
    """The signed-rank test with zeros dropped."""
    unequal = differences[differences != 0]
    return float(stats.wilcoxon(unequal).pvalue) if len(unequal) > 1 else 1.0


def holm(p_values: list[float]) -> list[float]:
    order = np.argsort(p_values, kind="stable")
    scaled = np.array(p_values)[order] * np.arange(len(order), 0, -1)
    adjusted = np.empty(len(order))
    adjusted[order] = np.minimum(np.maximum.accumulate(scaled), 1)
    return [float(p) for p in adjusted]


@dataclass(frozen=True)
class Friedman:
    ranks: Array  # mean rank of each model; 1 is best
    p: float
    critical_difference: float  # Nemenyi's, at LEVEL

    def cliques(self) -> list[tuple[float, float]]:
        """The widest spans of ranks within which no difference is significant."""
        ranks = np.sort(self.ranks)
        reach = self.critical_difference if self.p <= LEVEL else math.inf
        ends = np.searchsorted(ranks, ranks + reach) - 1
        return [
            (float(ranks[first]), float(ranks[last]))
            for first, last in enumerate(ends)
            if last > first and (first == 0 or last > ends[first - 1])
        ]


def friedman(losses: Array) -> Friedman:
    """From (data sets, models) values, lower being better; for three models or more."""
    n, k = losses.shape
    all_tied = bool((losses == losses[:, :1]).all())
    p = 1.0 if all_tied else float(stats.friedmanchisquare(*losses.T).pvalue)
    q = stats.studentized_range.ppf(1 - LEVEL, k, np.inf) / math.sqrt(2)
    ranks = stats.rankdata(losses, axis=1).mean(axis=0)
    return Friedman(ranks, p, float(q * math.sqrt(k * (k + 1) / (6 * n))))


def show_p(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"
