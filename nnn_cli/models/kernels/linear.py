"""Value and gradient of every linear model: gather scores, apply the loss, scatter.

Weights are one table with a row per slot (an attribute's value) and the classes side by
side, padded to `table_width`. No one-hot matrix is built.
"""

import math

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import inner_kernel, kernel
from nnn_cli.models.kernels.losses import BLOCK, block_loss
from nnn_cli.models.kernels.simd import Vector, load, padded, store, zeros


def table_width(n_classes: int) -> int:
    if n_classes <= 4:
        return padded(n_classes, 2)
    return padded(n_classes, 8)


@inner_kernel
def _gather(table: Array, slots: Array, starts: Array, out: Array, zero: Vector) -> None:
    width = table.shape[1]
    for row in range(len(starts) - 1):
        for lane in range(0, width, 8):
            summed = zero
            for at in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
                summed += load(table, slots[at] * width + lane, zero)
            store(out, row * width + lane, summed)


@inner_kernel
def _scatter(table: Array, slots: Array, starts: Array, given: Array, zero: Vector) -> None:
    width = table.shape[1]
    for row in range(len(starts) - 1):
        for lane in range(0, width, 8):
            step = load(given, row * width + lane, zero)
            for at in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
                place = slots[at] * width + lane
                store(table, place, load(table, place, zero) + step)


@kernel
def gather(table: Array, slots: Array, starts: Array, out: Array) -> None:
    """out[i] = the sum of the table's rows slots[starts[i]:starts[i + 1]]."""
    if table.shape[1] == 2:
        _gather(table, slots, starts, out, zeros(table, 2))
    elif table.shape[1] == 4:
        _gather(table, slots, starts, out, zeros(table, 4))
    else:
        _gather(table, slots, starts, out, zeros(table, 8))


@kernel
def scatter(table: Array, slots: Array, starts: Array, given: Array) -> None:
    """The transpose of `gather`: add given[i] to each of those rows."""
    if table.shape[1] == 2:
        _scatter(table, slots, starts, given, zeros(table, 2))
    elif table.shape[1] == 4:
        _scatter(table, slots, starts, given, zeros(table, 4))
    else:
        _scatter(table, slots, starts, given, zeros(table, 8))


@kernel
def accumulate(
    loss: int, table: Array, k: int, rows: Array, labels: Array, weights: Array, gradient: Array
) -> float:
    """The loss of these rows; its gradient is added to `gradient`."""
    n_rows, n_groups = rows.shape
    slots = rows.reshape(rows.size)
    starts = np.empty(BLOCK + 1, np.int64)
    by_row, scores = np.zeros((BLOCK, table.shape[1])), np.zeros((k, BLOCK))
    truth, block_weights, spare = np.zeros((k, BLOCK)), np.zeros(BLOCK), np.zeros(BLOCK)
    value = 0.0
    for first in range(0, n_rows, BLOCK):
        size = min(BLOCK, n_rows - first)
        for row in range(size + 1):
            starts[row] = (first + row) * n_groups
        gather(table, slots, starts[: size + 1], by_row)
        for label in range(k):
            for row in range(size):
                scores[label, row] = by_row[row, label]
        for row in range(size):
            truth[labels[first + row], row] = 1.0
            block_weights[row] = weights[first + row]
        block_weights[size:] = 0.0
        value += block_loss(loss, scores, truth, block_weights, spare)
        for label in range(k):
            for row in range(size):
                by_row[row, label] = scores[label, row]
        for row in range(size):
            truth[labels[first + row], row] = 0.0
        scatter(gradient, slots, starts[: size + 1], by_row)
    return value


@kernel
def add_scores(table: Array, codes: Array, offsets: Array, scores: Array) -> None:
    """Add each row's slots to its scores, for prediction."""
    for attribute in range(len(codes)):
        for row in range(len(scores)):
            slot = offsets[attribute] + codes[attribute, row]
            for label in range(scores.shape[1]):
                scores[row, label] += table[slot, label]


@kernel
def add_counts(counts: Array, codes: Array, offsets: Array, labels: Array, weights: Array) -> None:
    for attribute in range(len(codes)):
        for row in range(len(labels)):
            counts[offsets[attribute] + codes[attribute, row], labels[row]] += weights[row]


@kernel
def adagrad_pass(
    loss: int,
    state: Array,
    rates: Array,
    rows: Array,
    labels: Array,
    weights: Array,
    batch: int,
    keep: float,
) -> float:
    """One AdaGrad step per batch of rows. Returns the loss met along the way.

    `state` stacks the weights, their squared gradients and their running average, which
    keeps the share `keep` of itself at each step.
    """
    table, squares, average = state[0], state[1], state[2]
    k = rates.shape[1]
    gradient = np.zeros(table.shape)
    value = 0.0
    for first in range(0, len(labels), batch):
        part = slice(first, first + batch)
        value += accumulate(loss, table, k, rows[part], labels[part], weights[part], gradient)
        for slot in range(len(table)):
            for label in range(k):
                slope = gradient[slot, label]
                gradient[slot, label] = 0.0
                squares[slot, label] += slope * slope
                step = rates[slot, label] * slope / math.sqrt(1.0 + squares[slot, label])
                table[slot, label] -= step
                average[slot, label] += (1 - keep) * (table[slot, label] - average[slot, label])
    return value


@kernel
def solve_blocks(g: Array, offsets: Array, means: Array, inverse: Array, gains: Array) -> Array:
    """Multiply the gradient `g` by the approximate inverse Hessian of `ridge_metric`."""
    n_slots, k = g.shape
    out, along = np.zeros((n_slots, k)), np.zeros(k)
    for label in range(k):
        out[0, label] = g[0, label] * inverse[0, label]
    for attribute in range(1, len(offsets) - 1):
        along[:] = 0
        for slot in range(offsets[attribute], offsets[attribute + 1]):
            for label in range(k):
                centred = g[slot, label] - means[slot, label] * g[0, label]
                out[slot, label] = centred * inverse[slot, label]
                along[label] += means[slot, label] * out[slot, label]
        for slot in range(offsets[attribute], offsets[attribute + 1]):
            for label in range(k):
                weight = means[slot, label] * inverse[slot, label]
                out[slot, label] += weight * along[label] * gains[attribute, label]
                out[0, label] -= means[slot, label] * out[slot, label]
    for slot in range(n_slots):
        mean = out[slot].sum() / k
        for label in range(k):
            out[slot, label] -= mean
    return out
