"""The NNN's forward pass and backpropagation, in float32 with neurons in the lanes.

Neurons are padded to a multiple of `LANES`, inputs and hidden rows to one of `TILE_ROWS`, and
the table of log probabilities has `COPIED` spare numbers at its end.

A softmax does not change if one class's input is taken from all. The last class's is, so its sums
are zero and need no place, which saves one class's share of both products.
"""

from typing import NamedTuple

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.elementary import exp_of
from nnn_cli.models.kernels.jit import inner_kernel, kernel
from nnn_cli.models.kernels.simd import (
    Vector,
    broadcast,
    exp,
    fused,
    load,
    maximum,
    store,
    total,
    zeros,
)

LANES = 16
ROWS = 16  # per block, whatever the batch size
TILE_ROWS = 6
COPIED = 8  # log probabilities that one look-up copies


class Network(NamedTuple):
    table: Array  # log probabilities less the last class's, (slot, other class) flattened
    firsts: Array  # where each input's slots start in it
    v: Array
    w: Array
    m: int  # neurons, without the padding
    alpha: float


class Scratch(NamedTuple):
    inputs: Array  # (input, row × class)
    hidden: Array  # (row × class, neuron)
    outputs: Array  # (class, row)
    v_gradient: Array


class Examples(NamedTuple):
    codes: Array  # (row, input)
    labels: Array
    weights: Array


@inner_kernel
def _write(out: Array, at: int, product: Vector, factor: float) -> None:
    store(out, at, fused(product, factor, load(out, at, product)) if factor else product)


@inner_kernel
def _multiply(
    a: Array, down: int, along: int, b: Array, out: Array, n_rows: int, depth: int, factor: float
) -> None:
    """out += factor × a @ b, or out = a @ b if the factor is 0. The strides let `a` be transposed.

    A tile of TILE_ROWS by LANES stays in registers. Its shape changes no sum's order.
    """
    zero, width = zeros(b, LANES), b.shape[1]
    for row in range(0, n_rows, TILE_ROWS):
        for lane in range(0, width, LANES):
            sum0 = sum1 = sum2 = sum3 = sum4 = sum5 = zero
            for step in range(depth):
                vector, at = load(b, step * width + lane, zero), row * down + step * along
                sum0 = fused(broadcast(a, at, zero), vector, sum0)
                sum1 = fused(broadcast(a, at + down, zero), vector, sum1)
                sum2 = fused(broadcast(a, at + 2 * down, zero), vector, sum2)
                sum3 = fused(broadcast(a, at + 3 * down, zero), vector, sum3)
                sum4 = fused(broadcast(a, at + 4 * down, zero), vector, sum4)
                sum5 = fused(broadcast(a, at + 5 * down, zero), vector, sum5)
            at = row * width + lane
            _write(out, at, sum0, factor)
            _write(out, at + width, sum1, factor)
            _write(out, at + 2 * width, sum2, factor)
            _write(out, at + 3 * width, sum3, factor)
            _write(out, at + 4 * width, sum4, factor)
            _write(out, at + 5 * width, sum5, factor)


@inner_kernel
def activate(hidden: Array, n_rows: int, k: int, w: Array, alpha: float, outputs: Array) -> None:
    """Turn s into y = φ(s) in place (equation 4), and put α t (equation 3) in `outputs`.

    `hidden` is (row × class, neuron) for `k` classes, and `outputs` is (class, row). If that has
    one class more, its sums are zero.
    """
    zero, width, has_last = zeros(hidden, LANES), len(w), len(outputs) > k
    for row in range(n_rows):
        first, last, of_last = row * k * width, (row + 1) * k * width, zero
        for lane in range(0, width, LANES):
            top = zero if has_last else load(hidden, first + lane, zero)
            for at in range(first + lane, last, width):
                top = maximum(top, load(hidden, at, zero))
            mass = left_over = exp(top * -alpha) if has_last else zero
            for at in range(first + lane, last, width):
                power = exp((load(hidden, at, zero) - top) * alpha)
                store(hidden, at, power)
                mass += power
            share = 1.0 / mass
            of_last = fused(left_over * share, load(w, lane, zero), of_last)
            for at in range(first + lane, last, width):
                store(hidden, at, load(hidden, at, zero) * share)
        for label in range(k):
            summed = zero
            for lane in range(0, width, LANES):
                y = load(hidden, first + label * width + lane, zero)
                summed = fused(y, load(w, lane, zero), summed)
            outputs[label, row] = alpha * total(summed)
        if has_last:
            outputs[k, row] = alpha * total(of_last)


@inner_kernel
def propagate(
    hidden: Array, n_rows: int, k: int, w: Array, alpha: float, slopes: Array, w_gradient: Array
) -> None:
    """Given dE/d(α t), add dE/dw (equations 6, 7) and turn y into dE/ds (equations 8, 9)."""
    zero, width = zeros(hidden, LANES), len(w)
    for row in range(n_rows):
        base = slopes[-1, row]  # the y sum to 1, so the last is not needed
        for lane in range(0, width, LANES):
            first, along = row * k * width + lane, zero + base
            for label in range(k):
                y = load(hidden, first + label * width, zero)
                along = fused(y, slopes[label, row] - base, along)
            store(w_gradient, lane, fused(along, alpha, load(w_gradient, lane, zero)))
            scale = load(w, lane, zero) * (alpha * alpha)
            for label in range(k):
                at = first + label * width
                store(hidden, at, load(hidden, at, zero) * (slopes[label, row] - along) * scale)


@inner_kernel
def _forward(network: Network, scratch: Scratch, codes: Array, rows: Array) -> None:
    """Look up x (equations 10, 11) for a block of rows, form s (equation 12), and activate."""
    table, firsts, inputs = network.table, network.firsts, scratch.inputs
    zero, stride, k = zeros(table, COPIED), inputs.shape[1], len(scratch.outputs) - 1
    by_row = np.empty((len(rows), len(firsts)), np.uint32)
    for row in range(len(rows)):
        own_codes = codes[rows[row]]
        for i in range(len(firsts)):
            by_row[row, i] = np.uint32(firsts[i]) + np.uint32(own_codes[i]) * np.uint32(k)
    # What a look-up writes past its row's classes, a later one overwrites.
    for lane in range((k - 1) // COPIED * COPIED, -1, -COPIED):
        for i in range(len(firsts)):
            for row in range(len(rows)):
                store(inputs, i * stride + row * k + lane, load(table, by_row[row, i] + lane, zero))
    _multiply(inputs, 1, stride, network.v, scratch.hidden, len(rows) * k, len(firsts), 0.0)
    activate(scratch.hidden, len(rows), k, network.w, network.alpha, scratch.outputs)


@inner_kernel
def _squared_error(
    outputs: Array, examples: Examples, rows: Array, high: float, low: float
) -> float:
    """Equation 5, summed over the block; `outputs` become dE/d(α t). Lanes are rows."""
    zero, k = zeros(outputs, LANES), len(outputs)
    targets = np.full((k, ROWS), low, np.float32)
    weights = np.zeros(ROWS, np.float32)
    for row in range(len(rows)):
        targets[examples.labels[rows[row]], row] = high
        weights[row] = examples.weights[rows[row]]
    weight = load(weights, 0, zero)
    top, mass, along, value = load(outputs, 0, zero), zero, zero, zero
    for at in range(0, k * ROWS, ROWS):
        top = maximum(top, load(outputs, at, zero))
    for at in range(0, k * ROWS, ROWS):
        store(outputs, at, exp(load(outputs, at, zero) - top))
        mass += load(outputs, at, zero)
    for at in range(0, k * ROWS, ROWS):
        h = load(outputs, at, zero) / mass
        error = h - load(targets, at, zero)
        value = fused(error, error, value)
        along = fused(error, h, along)
        store(outputs, at, h)
    for at in range(0, k * ROWS, ROWS):
        h = load(outputs, at, zero)
        store(outputs, at, h * (h - load(targets, at, zero) - along) * weight)
    return 0.5 * float(total(value * weight))


@kernel
def train(
    network: Network, scratch: Scratch, examples: Examples, batches: Array, rate: float, soft: bool
) -> Array:
    """One step on the mean gradient of each row of `batches`. Returns each batch's mean E."""
    v, w, alpha = network.v, network.w, network.alpha
    inputs, hidden, outputs, v_gradient = scratch
    zero, k, size = zeros(v, LANES), len(outputs), batches.shape[1]
    high = 1 / (1 + (k - 1) * exp_of(-alpha)) if soft else 1.0  # equation 15
    low = high * exp_of(-alpha) if soft else 0.0
    w_gradient, errors = np.zeros(len(w), np.float32), np.zeros(len(batches))
    for step in range(len(batches)):
        w_gradient[:] = 0
        for first in range(0, size, ROWS):
            rows = batches[step, first : first + ROWS]
            _forward(network, scratch, examples.codes, rows)
            errors[step] += _squared_error(outputs, examples, rows, high, low) / size
            propagate(hidden, len(rows), k - 1, w, alpha, outputs, w_gradient)
            stride, depth = inputs.shape[1], len(rows) * (k - 1)
            if size <= ROWS:  # the step can go straight into v
                _multiply(inputs, stride, 1, hidden, v, len(v), depth, -rate / size)
            else:
                _multiply(
                    inputs, stride, 1, hidden, v_gradient, len(v), depth, 1.0 if first else 0.0
                )
        if size > ROWS:
            for at in range(0, v.size, LANES):
                store(v, at, load(v, at, zero) - load(v_gradient, at, zero) * (rate / size))
        for neuron in range(network.m):
            w[neuron] -= w_gradient[neuron] * (rate / size)
    return errors


@kernel
def predict(network: Network, scratch: Scratch, codes: Array, scores: Array) -> None:
    """Write α t for every row; its softmax is equation 14."""
    for first in range(0, len(codes), ROWS):
        rows = np.arange(first, min(first + ROWS, len(codes)))
        _forward(network, scratch, codes, rows)
        for row in range(len(rows)):
            for label in range(len(scratch.outputs)):
                scores[first + row, label] = scratch.outputs[label, row]
