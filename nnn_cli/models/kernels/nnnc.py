"""NNN-C's passes over sparse rows, in float32.

The table has a row per slot, laid out (class, neuron). A data row is a few slots, each with
a share: 1 for a nominal value, or a number's two interpolation weights.
"""

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import kernel
from nnn_cli.models.kernels.losses import BLOCK, block_loss
from nnn_cli.models.kernels.nnn import LANES, activate, propagate
from nnn_cli.models.kernels.simd import broadcast, load, store, zeros

Rows = tuple[Array, Array, Array]  # compressed sparse rows: shares, slots, starts


@kernel
def _gather(table: Array, rows: Rows, first: int, size: int, hidden: Array) -> None:
    shares, slots, starts = rows
    zero, width = zeros(table, LANES), table.shape[1]
    for row in range(size):
        begin, end = np.uint64(starts[first + row]), np.uint64(starts[first + row + 1])
        # Two vectors at a time hide the additions' latency; an odd last one is done twice.
        for lane in range(0, width, 2 * LANES):
            other = min(lane + LANES, width - LANES)
            left, right = zero, zero
            for at in range(begin, end):
                share = broadcast(shares, at, zero)
                left += share * load(table, slots[at] * width + lane, zero)
                right += share * load(table, slots[at] * width + other, zero)
            store(hidden, row * width + lane, left)
            store(hidden, row * width + other, right)


@kernel
def _scatter(table: Array, rows: Rows, first: int, size: int, hidden: Array) -> None:
    shares, slots, starts = rows
    zero, width = zeros(table, LANES), table.shape[1]
    for row in range(size):
        for at in range(np.uint64(starts[first + row]), np.uint64(starts[first + row + 1])):
            share, place = broadcast(shares, at, zero), slots[at] * width
            for lane in range(0, width, LANES):
                step = share * load(hidden, row * width + lane, zero)
                store(table, place + lane, load(table, place + lane, zero) + step)


@kernel
def predict(table: Array, w: Array, alpha: float, rows: Rows, hidden: Array, scores: Array) -> None:
    outputs = np.zeros((scores.shape[1], BLOCK))
    for first in range(0, len(scores), BLOCK):
        size = min(BLOCK, len(scores) - first)
        _gather(table, rows, first, size, hidden)
        activate(hidden, size, w, alpha, outputs)
        for row in range(size):
            for label in range(len(outputs)):
                scores[first + row, label] = outputs[label, row]


@kernel
def accumulate(
    loss: int,
    table: Array,
    w: Array,
    alpha: float,
    rows: Rows,
    labels: Array,
    hidden: Array,
    gradient: Array,
    w_gradient: Array,
) -> float:
    """The summed loss; its gradients are added to `gradient` and `w_gradient`."""
    k = table.shape[1] // len(w)
    outputs, truth = np.zeros((k, BLOCK)), np.zeros((k, BLOCK))
    weights, spare = np.ones(BLOCK), np.zeros(BLOCK)
    value = 0.0
    for first in range(0, len(labels), BLOCK):
        size = min(BLOCK, len(labels) - first)
        weights[size:] = 0
        _gather(table, rows, first, size, hidden)
        activate(hidden, size, w, alpha, outputs)
        for row in range(size):
            truth[labels[first + row], row] = 1.0
        value += block_loss(loss, outputs, truth, weights, spare)
        for row in range(size):
            truth[labels[first + row], row] = 0.0
        propagate(hidden, size, w, alpha, outputs, w_gradient)
        _scatter(gradient, rows, first, size, hidden)
    return value


@kernel
def _add_row(table: Array, target: int, factor: float, source: int) -> None:
    zero, width = zeros(table, LANES), table.shape[1]
    for lane in range(0, width, LANES):
        added = load(table, source * width + lane, zero) * factor
        store(table, target * width + lane, load(table, target * width + lane, zero) + added)


@kernel
def integrate(table: Array, offsets: Array, knots: Array, frequencies: Array) -> None:
    """In place: sum each numeric attribute's increments, then centre every attribute.

    The void slot holds the mean meanwhile, and ends as zero.
    """
    for attribute in range(1, len(knots)):
        first, void = offsets[attribute], offsets[attribute + 1] - 1
        for slot in range(first + 1, first + knots[attribute]):
            _add_row(table, slot, 1.0, slot - 1)
        _add_row(table, void, -1.0, void)
        for slot in range(first, void):
            _add_row(table, void, -frequencies[slot], slot)
        for slot in range(first, void):
            _add_row(table, slot, 1.0, void)
        _add_row(table, void, -1.0, void)


@kernel
def integrate_transposed(table: Array, offsets: Array, knots: Array, frequencies: Array) -> None:
    """In place: turn the table's gradient into the gradient of what `integrate` was given."""
    for attribute in range(1, len(knots)):
        first, void = offsets[attribute], offsets[attribute + 1] - 1
        _add_row(table, void, -1.0, void)
        for slot in range(first, void):
            _add_row(table, void, 1.0, slot)
        for slot in range(first, void):
            _add_row(table, slot, -frequencies[slot], void)
        _add_row(table, void, -1.0, void)
        for slot in range(first + knots[attribute] - 1, first, -1):
            _add_row(table, slot - 1, 1.0, slot)
