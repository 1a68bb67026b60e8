"""Rows as sparse weights on slots, with each number shared between its two nearest knots."""

import numpy as np
from scipy import sparse

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column, as_numbers, n_rows
from nnn_cli.models.encoding.encode import Attribute, Encoder

INTERVALS = 5


def learn_knots(values: Array, missing: str) -> Attribute:
    """Knots at quantiles, held in `cuts`: slot i stands for knot i."""
    known = values[~np.isnan(values)]
    if not len(known):
        return Attribute(None, [0.0], missing == "value")
    knots = np.unique(np.quantile(known, np.linspace(0, 1, INTERVALS + 1), method="nearest"))
    if len(knots) <= INTERVALS // 2 + 1:  # one value dominates, so spread knots over the others
        levels = np.linspace(0, 1, INTERVALS + 3 - len(knots))
        knots = np.union1d(knots, np.quantile(np.unique(known), levels, method="nearest"))
    return Attribute(None, knots.tolist(), missing == "value" and len(known) < len(values))


def knot_counts(encoder: Encoder, linear: bool) -> Array:
    """Per attribute, the constant being first; 0 unless it is interpolated."""
    return np.array([0, *(len(a.cuts or ()) * linear for a in encoder.attributes)])


def design(encoder: Encoder, columns: list[Column], linear: bool) -> sparse.csr_array:
    """Shape (n_rows, n_slots). A number outside the knots is taken as the nearest one."""
    n, knots = n_rows(columns), knot_counts(encoder, linear)
    width = len(knots) + int(np.count_nonzero(knots))
    slots, shares = np.zeros((n, width), np.int32), np.ones((n, width), np.float32)
    at, codes = 1, encoder.encode(columns)
    for i, (attribute, column) in enumerate(zip(encoder.attributes, columns, strict=True), 1):
        if not knots[i]:
            slots[:, at] = codes[i].astype(np.int32) + encoder.offsets[i]
            at += 1
            continue
        values = as_numbers(column)
        position = np.nan_to_num(np.interp(values, np.array(attribute.cuts), np.arange(knots[i])))
        position = np.where(np.isnan(values), attribute.n_known, np.clip(position, 0, knots[i] - 1))
        slots[:, at] = position.astype(np.int32) + encoder.offsets[i]
        slots[:, at + 1] = slots[:, at] + (position % 1 > 0)
        shares[:, at], shares[:, at + 1] = 1 - position % 1, position % 1
        at += 2
    starts = np.arange(0, slots.size + 1, width)
    rows = sparse.csr_array((shares.ravel(), slots.ravel(), starts), (n, encoder.offsets[-1]))
    rows.eliminate_zeros()
    return rows


def soft_counts(encoder: Encoder, rows: sparse.csr_array, labels: Array, k: int) -> Array:
    truth = sparse.csr_array(
        (np.ones(len(labels)), labels, np.arange(len(labels) + 1)), (len(labels), k)
    )
    return np.asarray((rows.T @ truth).toarray() * encoder.live)
