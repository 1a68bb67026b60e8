"""The NNN's forward pass and backpropagation, in float32 with neurons in the lanes.

Neurons are padded to `NEURON_MULTIPLE`, inputs to a multiple of 4, and the table of log
probabilities has `LANES` spare numbers at its end.
"""

import math

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import kernel
from nnn_cli.models.kernels.simd import (
    broadcast,
    exp,
    load,
    maximum,
    register_bytes,
    store,
    total,
    zeros,
)

LANES = 16
NEURON_MULTIPLE = 2 * LANES
ROWS = 16  # per block, whatever the batch size
_TILE_LANES = register_bytes() // 4  # changes no sum's order, and so no result


@kernel
def _multiply(
    a: Array, down: int, along: int, b: Array, out: Array, n_rows: int, depth: int, add: bool
) -> None:
    """out (+)= a @ b, in tiles of 4 rows by 2 vectors. The strides let `a` be transposed."""
    zero, width = zeros(b, _TILE_LANES), b.shape[1]
    for row in range(0, n_rows, 4):
        for lane in range(0, width, 2 * _TILE_LANES):
            l0 = r0 = l1 = r1 = l2 = r2 = l3 = r3 = zero
            for step in range(depth):
                left = load(b, step * width + lane, zero)
                right = load(b, step * width + lane + _TILE_LANES, zero)
                at = row * down + step * along
                x0, x1 = broadcast(a, at, zero), broadcast(a, at + down, zero)
                x2, x3 = broadcast(a, at + 2 * down, zero), broadcast(a, at + 3 * down, zero)
                l0, r0 = l0 + x0 * left, r0 + x0 * right
                l1, r1 = l1 + x1 * left, r1 + x1 * right
                l2, r2 = l2 + x2 * left, r2 + x2 * right
                l3, r3 = l3 + x3 * left, r3 + x3 * right
            at = row * width + lane
            for left, right in ((l0, r0), (l1, r1), (l2, r2), (l3, r3)):
                store(out, at, left + load(out, at, zero) if add else left)
                beside = at + _TILE_LANES
                store(out, beside, right + load(out, beside, zero) if add else right)
                at += width


@kernel
def activate(hidden: Array, n_rows: int, w: Array, alpha: float, outputs: Array) -> None:
    """Turn s into y = φ(s) in place (equation 4), and put α t (equation 3) in `outputs`.

    `hidden` is (row × class, neuron) and `outputs` is (class, row).
    """
    zero, k, width = zeros(hidden, LANES), len(outputs), len(w)
    for row in range(n_rows):
        first, last = row * k * width, (row + 1) * k * width
        for lane in range(0, width, LANES):
            top, mass = load(hidden, first + lane, zero), zero
            for at in range(first + lane, last, width):
                top = maximum(top, load(hidden, at, zero))
            for at in range(first + lane, last, width):
                power = exp((load(hidden, at, zero) - top) * alpha)
                store(hidden, at, power)
                mass += power
            share = 1.0 / mass
            for at in range(first + lane, last, width):
                store(hidden, at, load(hidden, at, zero) * share)
        for label in range(k):
            summed = zero
            for lane in range(0, width, LANES):
                summed += load(hidden, first + label * width + lane, zero) * load(w, lane, zero)
            outputs[label, row] = alpha * total(summed)


@kernel
def propagate(
    hidden: Array, n_rows: int, w: Array, alpha: float, slopes: Array, w_gradient: Array
) -> None:
    """Given dE/d(α t), add dE/dw (equations 6, 7) and turn y into dE/ds (equations 8, 9)."""
    zero, k, width = zeros(hidden, LANES), len(slopes), len(w)
    for row in range(n_rows):
        for lane in range(0, width, LANES):
            first, along = row * k * width + lane, zero
            for label in range(k):
                along += load(hidden, first + label * width, zero) * slopes[label, row]
            store(w_gradient, lane, load(w_gradient, lane, zero) + along * alpha)
            scale = load(w, lane, zero) * (alpha * alpha)
            for label in range(k):
                at = first + label * width
                store(hidden, at, load(hidden, at, zero) * (slopes[label, row] - along) * scale)


@kernel
def _forward(table: Array, slots: Array, k: int, v: Array, inputs: Array, hidden: Array) -> None:
    """Look up x (equations 10, 11) for a block of rows, and form s (equation 12)."""
    zero, stride = zeros(table, _TILE_LANES), inputs.shape[1]
    n_rows, n_inputs = slots.shape
    for row in range(n_rows):
        for lane in range(0, k, _TILE_LANES):
            for i in range(n_inputs):
                # What this writes past the row's classes, the next row overwrites.
                store(
                    inputs, i * stride + row * k + lane, load(table, slots[row, i] * k + lane, zero)
                )
    _multiply(inputs, 1, stride, v, hidden, n_rows * k, n_inputs, False)


@kernel
def _look_up(codes: Array, offsets: Array, rows: Array, slots: Array) -> Array:
    for row in range(len(rows)):
        for i in range(slots.shape[1]):
            slots[row, i] = offsets[i] + codes[rows[row], i]
    return slots[: len(rows)]


@kernel
def _squared_error(outputs: Array, labels: Array, rows: Array, high: float, low: float) -> float:
    """Equation 5, summed over the block; `outputs` become dE/d(α t). Lanes are rows."""
    zero, k = zeros(outputs, LANES), len(outputs)
    targets = np.full((k, ROWS), low, np.float32)
    used = np.zeros(ROWS, np.float32)
    for row in range(len(rows)):
        targets[labels[rows[row]], row], used[row] = high, 1
    top, mass, along, value = load(outputs, 0, zero), zero, zero, zero
    for at in range(0, k * ROWS, ROWS):
        top = maximum(top, load(outputs, at, zero))
    for at in range(0, k * ROWS, ROWS):
        store(outputs, at, exp(load(outputs, at, zero) - top))
        mass += load(outputs, at, zero)
    for at in range(0, k * ROWS, ROWS):
        h = load(outputs, at, zero) / mass
        error = h - load(targets, at, zero)
        value += error * error
        along += error * h
        store(outputs, at, h)
    for at in range(0, k * ROWS, ROWS):
        h = load(outputs, at, zero)
        store(outputs, at, h * (h - load(targets, at, zero) - along))
    return 0.5 * float(total(value * load(used, 0, zero)))


@kernel
def train(
    network: tuple[Array, Array, Array, float],
    scratch: tuple[Array, Array, Array, Array],
    codes: Array,
    offsets: Array,
    labels: Array,
    batches: Array,
    m: int,
    rate: float,
    soft: bool,
    errors: Array,
) -> None:
    """One step on the mean gradient of each row of `batches`; `errors` get the mean E."""
    table, v, w, alpha = network
    inputs, hidden, outputs, v_gradient = scratch
    zero, k, size = zeros(v, LANES), len(outputs), batches.shape[1]
    high = 1 / (1 + (k - 1) * math.exp(-alpha)) if soft else 1.0  # equation 15
    low = high * math.exp(-alpha) if soft else 0.0
    slots = np.empty((ROWS, codes.shape[1]), np.int32)
    w_gradient = np.zeros(len(w), np.float32)
    for step in range(len(batches)):
        w_gradient[:] = 0
        errors[step] = 0
        for first in range(0, size, ROWS):
            rows = batches[step, first : first + ROWS]
            _forward(table, _look_up(codes, offsets, rows, slots), k, v, inputs, hidden)
            activate(hidden, len(rows), w, alpha, outputs)
            errors[step] += _squared_error(outputs, labels, rows, high, low) / size
            propagate(hidden, len(rows), w, alpha, outputs, w_gradient)
            stride = inputs.shape[1]
            _multiply(inputs, stride, 1, hidden, v_gradient, len(v), len(rows) * k, first > 0)
        for at in range(0, v.size, LANES):
            store(v, at, load(v, at, zero) - load(v_gradient, at, zero) * (rate / size))
        for neuron in range(m):
            w[neuron] -= w_gradient[neuron] * (rate / size)


@kernel
def predict(
    network: tuple[Array, Array, Array, float],
    scratch: tuple[Array, Array, Array, Array],
    codes: Array,
    offsets: Array,
    scores: Array,
) -> None:
    """Write α t for every row; its softmax is equation 14."""
    table, v, w, alpha = network
    inputs, hidden, outputs, _ = scratch
    slots = np.empty((ROWS, codes.shape[1]), np.int32)
    for first in range(0, len(codes), ROWS):
        rows = np.arange(first, min(first + ROWS, len(codes)))
        _forward(table, _look_up(codes, offsets, rows, slots), len(outputs), v, inputs, hidden)
        activate(hidden, len(rows), w, alpha, outputs)
        for row in range(len(rows)):
            for label in range(len(outputs)):
                scores[first + row, label] = outputs[label, row]
