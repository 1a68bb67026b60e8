"""The Bayesian tests of Benavoli, Corani, Demšar and Zaffalon (JMLR 2017).

A gain is the first model's lead. The rope, or region of practical equivalence, is the largest
gain or loss that is too small to matter.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import special

from nnn_cli.analysis.inference.significance import Estimate
from nnn_cli.arrays import Array

N_SAMPLES = 20_000
_PRIOR_WEIGHT = 0.5  # of one imagined data set with no gain


class Chances(NamedTuple):
    """That the first model is better, that the two are equivalent, and that it is worse."""

    better: float
    equivalent: float
    worse: float


def correlated_t(gain: Estimate, rope: float) -> Chances:
    if gain.standard_error:
        better = float(special.stdtr(gain.dof, (gain.value - rope) / gain.standard_error))
        worse = float(special.stdtr(gain.dof, (-gain.value - rope) / gain.standard_error))
    else:
        better, worse = float(gain.value > rope), float(gain.value < -rope)
    return Chances(better, max(1 - better - worse, 0.0), worse)


@lru_cache(maxsize=2)
def _weights(n_sets: int) -> Array:
    """Seeded, so that a report is the same every time."""
    return np.random.default_rng(0).dirichlet([_PRIOR_WEIGHT] + [1] * n_sets, N_SAMPLES)


def signed_rank_samples(gains: Array, rope: float) -> Array:
    """Draws from the posterior of the three shares, as (samples, 3) in the order of `Chances`."""
    gains = np.append(0, gains)
    sums = np.round(gains[:, None] + gains, 10)
    weights = _weights(len(gains) - 1)

    def share_beyond(values: Array) -> Array:
        beyond = np.heaviside(np.round(values - 2 * rope, 10), 0.5)
        return np.asarray(np.einsum("ij,ij->i", weights @ beyond, weights))

    better, worse = share_beyond(sums), share_beyond(-sums)
    return np.column_stack([better, 1 - better - worse, worse])


@lru_cache(maxsize=1024)
def signed_rank(gains: tuple[float, ...], rope: float) -> Chances:
    """How often each of the three shares is the largest."""
    if not any(gains):
        return Chances(0.0, 1.0, 0.0)
    largest = signed_rank_samples(np.array(gains), rope).argmax(axis=1)
    return Chances(*(np.bincount(largest, minlength=3) / N_SAMPLES).tolist())
