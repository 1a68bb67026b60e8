"""Cut points for rows with weights. A weight of 2 gives the cuts that two copies of a row would."""

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.portable import log2

_TIE = 1e-12  # entropies that differ by less, in bits a row, are equal


def _n_log_n(counts: Array) -> Array:
    return np.asarray(counts * log2(np.where(counts > 0, counts, 1)))


def _information(counts: Array) -> Array:
    """Rows times entropy in bits, for class counts along the last axis."""
    rows = counts.sum(axis=-1)
    return np.asarray(_n_log_n(rows) - _n_log_n(counts).sum(axis=-1))


def _best_cut(counts: Array) -> int | None:
    """The value before which Fayyad and Irani's rule cuts. `counts` is (value, class)."""
    whole = counts.sum(axis=0)
    n_rows = whole.sum()
    if len(counts) < 2 or n_rows <= 1:
        return None
    below = np.cumsum(counts, axis=0)[:-1]
    above = np.cumsum(counts[::-1], axis=0)[-2::-1]
    within = (_information(below) + _information(above)) / n_rows
    best = int(np.argmax(within <= within.min() + _TIE))
    parts = np.array([whole, below[best], above[best]])
    entropies = _information(parts) / parts.sum(axis=1)
    k, k_below, k_above = (parts > 0).sum(axis=1).tolist()
    codebook = log2(float(3**k - 2)) if k < 100 else k * log2(3)
    cost = codebook - (k * entropies[0] - k_below * entropies[1] - k_above * entropies[2])
    gain = entropies[0] - within[best]
    if gain > max(_TIE, (log2(n_rows - 1) + cost) / n_rows):
        return best + 1
    return None


def mdl_neighbours(values: Array, labels: Array, weights: Array) -> tuple[Array, Array]:
    """The values just below and just above each of the MDL cuts."""
    known = ~np.isnan(values)
    distinct, places = np.unique(values[known], return_inverse=True)
    counts = np.zeros((len(distinct), labels.max() + 1))
    np.add.at(counts, (places, labels[known]), weights[known])
    cuts, pending = [], [(0, len(distinct))]
    while pending:
        first, last = pending.pop()
        if (cut := _best_cut(counts[first:last])) is not None:
            cuts.append(first + cut)
            pending += [(first, first + cut), (first + cut, last)]
    above = np.array(sorted(cuts), dtype=int)
    return distinct[above - 1], distinct[above]


def lower_quantiles(values: Array, weights: Array, levels: Array) -> Array:
    """For whole weights, what `np.quantile(method="lower")` gives on the repeated values."""
    order = np.argsort(values, kind="stable")
    reached = np.cumsum(weights[order])
    wanted = levels * (reached[-1] - min(1, weights.min()))
    return np.asarray(values[order][np.searchsorted(reached[:-1], wanted, side="right")])
