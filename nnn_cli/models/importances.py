"""How much each attribute matters to a model that sums one table row an attribute."""

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.encode import Encoder


def as_shares(amounts: Array) -> Array:
    """Scaled to sum to 1, unless all are 0."""
    total = amounts.sum()
    return np.asarray(amounts / total) if total else amounts


def attribute_shares(encoder: Encoder, counts: Array, table: Array) -> Array:
    """How far each attribute moves the class scores over the training rows, summing to 1.

    `table` is (slot, class) or (slot, class, neuron). The measure is the standard deviation
    of an attribute's contribution, once shifts common to all classes are taken out.
    """
    frequencies = counts.sum(axis=1, keepdims=True) / counts[0].sum()
    centred = (table - table.mean(axis=1, keepdims=True)).reshape(len(table), -1)
    firsts = encoder.offsets[:-1]
    mean = np.add.reduceat(frequencies * centred, firsts)
    variance = np.add.reduceat(frequencies * centred**2, firsts) - mean**2
    spread = np.sqrt(np.maximum(variance.sum(axis=1), 0))
    return as_shares(spread[1:])
