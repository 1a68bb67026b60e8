"""Rows as sparse weights on slots, with each number shared between its two nearest knots."""

import numpy as np
from scipy import sparse

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column, as_numbers, n_rows
from nnn_cli.models.encoding.encode import Attribute, Encoder

INTERVALS = 5


def choose_knots(values: Array) -> Array:
    """Quantiles of the known values."""
    known = values[~np.isnan(values)]
    if not len(known):
        return np.zeros(1)
    knots = np.unique(np.quantile(known, np.linspace(0, 1, INTERVALS + 1), method="nearest"))
    if len(knots) <= INTERVALS // 2 + 1:  # one value dominates, so spread knots over the others
        levels = np.linspace(0, 1, INTERVALS + 3 - len(knots))
        knots = np.union1d(knots, np.quantile(np.unique(known), levels, method="nearest"))
    return np.asarray(knots)


def learn_knots(values: Array, missing: str) -> Attribute:
    """An attribute whose `cuts` are knots: slot i stands for knot i."""
    missing_is_value = missing == "value" and bool(np.isnan(values).any())
    return Attribute(cuts=choose_knots(values).tolist(), missing_is_value=missing_is_value)


def knot_counts(encoder: Encoder, linear: bool) -> Array:
    """Per attribute, the constant being first; 0 unless it is interpolated."""
    counts = np.zeros(1 + len(encoder.attributes), np.int64)
    if linear:
        counts[1 + encoder.numeric_places] = np.diff(encoder.all_cuts.starts)
    return counts


def _knot_positions(attribute: Attribute, values: Array) -> Array:
    """Each value's place among the knots, with a fraction between two. Missing has its code."""
    knots = np.array(attribute.cuts)
    below = np.clip(knots.searchsorted(values, "right") - 1, 0, len(knots) - 1)
    gaps = np.append(np.diff(knots / 2), np.inf)  # halves cannot overflow
    with np.errstate(all="ignore"):  # np.interp may fuse its multiply and add
        positions = np.nan_to_num(below + (values / 2 - knots[below] / 2) / gaps[below])
    return np.where(np.isnan(values), attribute.n_known, np.clip(positions, 0, len(knots) - 1))


def design(encoder: Encoder, columns: list[Column], linear: bool) -> sparse.csr_array:
    """Shape (n_rows, n_slots). A number outside the knots is taken as the nearest one."""
    knots, codes = knot_counts(encoder, linear), encoder.encode(columns)
    shape = n_rows(columns), len(knots) + int(np.count_nonzero(knots))
    slots, shares = np.zeros(shape, np.int32), np.ones(shape, np.float32)
    entry = 1  # the constant has the first
    for place, attribute in enumerate(encoder.attributes):
        first_slot = encoder.offsets[place + 1]
        if knots[place + 1]:
            fraction, whole = np.modf(_knot_positions(attribute, as_numbers(columns[place])))
            slots[:, entry] = first_slot + whole
            slots[:, entry + 1] = first_slot + whole + np.ceil(fraction)
            shares[:, entry], shares[:, entry + 1] = 1 - fraction, fraction
            entry += 2
        else:
            slots[:, entry] = first_slot + codes[place + 1].astype(np.int32)
            entry += 1
    starts = np.arange(0, slots.size + 1, shape[1])
    rows = sparse.csr_array((shares.ravel(), slots.ravel(), starts), (shape[0], encoder.n_slots))
    rows.eliminate_zeros()
    return rows


def soft_counts(
    encoder: Encoder, rows: sparse.csr_array, labels: Array, weights: Array, n_classes: int
) -> Array:
    """The weighted sum of the rows' shares, per slot and class."""
    sizes = np.diff(rows.indptr)
    cells = rows.indices.astype(np.int64) * n_classes + np.repeat(labels, sizes)
    counts = np.bincount(cells, rows.data * np.repeat(weights, sizes), encoder.n_slots * n_classes)
    return np.asarray(counts.reshape(-1, n_classes) * encoder.live)
