"""Naive Bayes tables: counting, then smoothing."""

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.kernels.linear import add_counts
from nnn_cli.models.portable import log

FLOOR = 1e-4


def count(encoder: Encoder, codes: Array, labels: Array, weights: Array, n_classes: int) -> Array:
    """The rows' summed weights, per slot and class."""
    counts = np.zeros((encoder.n_slots, n_classes))
    add_counts(counts, codes, encoder.offsets, labels, weights)
    return counts * encoder.live


def log_probabilities(encoder: Encoder, counts: Array, smoothing: str, weight: float) -> Array:
    """log Pr(value | class) per slot, with log Pr(class) in slot 0 and zeros in void slots.

    With n rows of which c have the value, and V possible values: the m-estimate is
    (c + weight / V) / (n + weight), add-one is (c + 1) / (n + V), floor is max(c / n, 1e-4).
    """
    totals = np.add.reduceat(counts, encoder.offsets[:-1])[encoder.owners]
    n_values = np.maximum(np.diff(encoder.offsets) - 1, 1)[encoder.owners, None]
    totals[0], n_values[0] = counts[0].sum(), counts.shape[1]
    if smoothing == "floor":
        estimate = np.maximum(counts / np.maximum(totals, 1), FLOOR)
    elif smoothing == "add-one":
        estimate = (counts + 1) / (totals + n_values)
    else:
        estimate = (counts + weight / n_values) / (totals + weight)
    return np.asarray(log(estimate) * encoder.live)
