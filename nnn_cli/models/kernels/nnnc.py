"""NNN-C's passes over sparse rows, in float32.

The table has a row per slot, laid out (class, neuron). With two classes it holds only their
difference. A data row is a few slots, each with a share: 1 for a nominal value, or a number's two
interpolation weights.
"""

from typing import NamedTuple

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import inner_kernel, kernel
from nnn_cli.models.kernels.losses import BLOCK, block_loss
from nnn_cli.models.kernels.nnn import LANES, activate, propagate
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

ROWS = 4 * BLOCK  # multiplied at once


class Sparse(NamedTuple):
    """A sparse matrix in blocks of ROWS data rows. Block b is the lines edges[b]:edges[b + 1].

    Line i adds shares[j] × the source's row sources[j] to the target's row targets[i], for each j
    in starts[i]:starts[i + 1].
    """

    shares: Array
    sources: Array
    starts: Array
    targets: Array
    edges: Array


class Layout(NamedTuple):
    """How the weights make the table."""

    offsets: Array
    knots: Array  # per attribute: how many of its slots hold rises, which are summed
    reach: Array  # per slot: what multiplies its weight
    frequencies: Array  # per slot: its share of the rows, by which each attribute is centred
    bases: Array  # per attribute: the slot whose row moves into the intercept, and so is zero


@kernel
def by_slot(rows: Sparse, n_slots: int) -> Sparse:
    """Each block transposed, with a line for each slot that it uses."""
    shares, sources = np.empty_like(rows.shares), np.empty_like(rows.sources)
    n_blocks = len(rows.edges) - 1
    most_lines = min(len(shares), n_blocks * n_slots)
    starts, targets = np.zeros(most_lines + 1, np.int64), np.zeros(most_lines, np.int64)
    edges, free = np.zeros(n_blocks + 1, np.int64), np.zeros(n_slots, np.int64)
    n_lines = 0
    for block in range(n_blocks):
        first, last = rows.edges[block], rows.edges[block + 1]
        free[:] = 0
        for at in range(rows.starts[first], rows.starts[last]):
            free[rows.sources[at]] += 1
        for slot in range(n_slots):
            if free[slot]:
                targets[n_lines], starts[n_lines + 1] = slot, starts[n_lines] + free[slot]
                free[slot] = starts[n_lines]
                n_lines += 1
        for row in range(first, last):
            for at in range(rows.starts[row], rows.starts[row + 1]):
                place = free[rows.sources[at]]
                shares[place], sources[place] = rows.shares[at], row - first
                free[rows.sources[at]] += 1
        edges[block + 1] = n_lines
    return Sparse(shares, sources, starts, targets, edges)


@inner_kernel
def _multiply_lanes(
    matrix: Sparse, block: int, source: Array, target: Array, add: bool, lane: int, zero: Vector
) -> None:
    shares, sources, starts, targets, edges = matrix
    width = source.shape[1]
    for line in range(edges[block], edges[block + 1]):
        place = targets[line] * width + lane
        summed = load(target, place, zero) if add else zero
        for at in range(np.uint64(starts[line]), np.uint64(starts[line + 1])):
            summed = fused(
                broadcast(shares, at, zero), load(source, sources[at] * width + lane, zero), summed
            )
        store(target, place, summed)


@inner_kernel
def _multiply(matrix: Sparse, block: int, source: Array, target: Array, add: bool) -> None:
    """target (+)= the block @ source, a strip at a time so that the source stays in cache."""
    width = source.shape[1]
    for lane in range(0, width - LANES, 2 * LANES):
        _multiply_lanes(matrix, block, source, target, add, lane, zeros(source, 32))
    if width % (2 * LANES):
        _multiply_lanes(matrix, block, source, target, add, width - LANES, zeros(source, LANES))


@inner_kernel
def _activate_two(hidden: Array, n_rows: int, w: Array, alpha: float, outputs: Array) -> None:
    """`activate` for two classes: it takes s₁ - s₀ and leaves y₁ - y₀."""
    zero, width = zeros(hidden, LANES), len(w)
    for row in range(n_rows):
        summed = zero
        for lane in range(0, width, LANES):
            steep = maximum(load(hidden, row * width + lane, zero) * alpha, -25.0)
            difference = 2.0 / (1.0 + exp(zero - steep)) - 1.0
            store(hidden, row * width + lane, difference)
            summed = fused(difference, load(w, lane, zero), summed)
        outputs[0, row] = 0
        outputs[1, row] = alpha * total(summed)


@inner_kernel
def _propagate_two(
    hidden: Array, n_rows: int, w: Array, alpha: float, slopes: Array, w_gradient: Array
) -> None:
    zero, width = zeros(hidden, LANES), len(w)
    for lane in range(0, width, LANES):
        summed, scale = load(w_gradient, lane, zero), load(w, lane, zero) * (alpha / 2)
        for row in range(n_rows):
            difference, slope = load(hidden, row * width + lane, zero), slopes[1, row] * alpha
            summed = fused(difference, slope, summed)
            store(hidden, row * width + lane, (1.0 - difference * difference) * scale * slope)
        store(w_gradient, lane, summed)


@inner_kernel
def _activate(hidden: Array, n_rows: int, w: Array, alpha: float, outputs: Array) -> None:
    if hidden.shape[1] < len(outputs) * len(w):
        _activate_two(hidden, n_rows, w, alpha, outputs)
    else:
        activate(hidden, n_rows, len(outputs), w, alpha, outputs)


@inner_kernel
def output_scores(hidden: Array, w: Array, alpha: float, scores: Array) -> None:
    """Write α t for each row of `scores`, given the hidden sums s, which are overwritten."""
    outputs = np.zeros((scores.shape[1], BLOCK))
    for first in range(0, len(scores), BLOCK):
        size = min(BLOCK, len(scores) - first)
        _activate(hidden[first:], size, w, alpha, outputs)
        for row in range(size):
            for label in range(len(outputs)):
                scores[first + row, label] = outputs[label, row]


@inner_kernel
def output_loss(
    loss: int,
    hidden: Array,
    w: Array,
    alpha: float,
    n_classes: int,
    labels: Array,
    weights: Array,
    w_gradient: Array,
) -> float:
    """The rows' summed loss. Their hidden sums s become dE/ds, and dE/dw is added to."""
    outputs, truth = np.zeros((n_classes, BLOCK)), np.zeros((n_classes, BLOCK))
    block_weights, spare = np.zeros(BLOCK), np.zeros(BLOCK)
    value = 0.0
    for first in range(0, len(labels), BLOCK):
        size = min(BLOCK, len(labels) - first)
        _activate(hidden[first:], size, w, alpha, outputs)
        block_weights[size:] = 0
        for row in range(size):
            truth[labels[first + row], row] = 1.0
            block_weights[row] = weights[first + row]
        value += block_loss(loss, outputs, truth, block_weights, spare)
        for row in range(size):
            truth[labels[first + row], row] = 0.0
        if hidden.shape[1] < n_classes * len(w):
            _propagate_two(hidden[first:], size, w, alpha, outputs, w_gradient)
        else:
            propagate(hidden[first:], size, n_classes, w, alpha, outputs, w_gradient)
    return value


@kernel
def predict(
    table: Array, w: Array, alpha: float, rows: Sparse, hidden: Array, scores: Array
) -> None:
    for block in range(len(rows.edges) - 1):
        _multiply(rows, block, table, hidden, False)
        output_scores(hidden, w, alpha, scores[rows.edges[block] : rows.edges[block + 1]])


@kernel
def accumulate(
    loss: int,
    table: Array,
    w: Array,
    alpha: float,
    n_classes: int,
    rows: Sparse,
    slots: Sparse,
    labels: Array,
    weights: Array,
    hidden: Array,
    gradient: Array,
    w_gradient: Array,
) -> float:
    """The summed loss; its gradients are added to `gradient` and `w_gradient`."""
    value = 0.0
    for block in range(len(rows.edges) - 1):
        part = slice(rows.edges[block], rows.edges[block + 1])
        _multiply(rows, block, table, hidden, False)
        value += output_loss(
            loss, hidden, w, alpha, n_classes, labels[part], weights[part], w_gradient
        )
        _multiply(slots, block, hidden, gradient, True)
    return value


@kernel
def build_table(x: Array, layout: Layout, start: Array, table: Array) -> None:
    """Scale the weights, sum each number's rises, centre each attribute, and add `start`."""
    offsets, knots, reach, frequencies, bases = layout
    zero, width = zeros(table, LANES), table.shape[1]
    for lane in range(0, width, LANES):
        store(table, lane, load(x, lane, zero) * reach[0] + load(start, lane, zero))
    for attribute in range(1, len(knots)):
        first, void = offsets[attribute], offsets[attribute + 1] - 1
        for lane in range(0, width, LANES):
            height, mean = zero, zero
            for slot in range(first, void):
                at = slot * width + lane
                rise = load(x, at, zero) * reach[slot]
                height = height + rise if slot < first + knots[attribute] else rise
                mean = fused(height, frequencies[slot], mean)
                store(table, at, height + load(start, at, zero))
            store(table, void * width + lane, mean)
            base = load(table, bases[attribute] * width + lane, zero)
            for at in range(first * width + lane, (void + 1) * width, width):
                store(table, at, load(table, at, zero) - base)
            store(table, lane, load(table, lane, zero) + base - mean)


@kernel
def add_weight_gradient(by_table: Array, layout: Layout, gradient: Array) -> None:
    """The transpose of `build_table`: add the weights' gradient, and clear the table's."""
    offsets, knots, reach, frequencies, bases = layout
    zero, width = zeros(by_table, LANES), by_table.shape[1]
    for attribute in range(1, len(knots)):
        first, void = offsets[attribute], offsets[attribute + 1] - 1
        for lane in range(0, width, LANES):
            # A row's shares of an attribute sum to 1, which gives the base's gradient.
            by_base = load(by_table, lane, zero)
            store(by_table, bases[attribute] * width + lane, zero)
            for at in range(first * width + lane, (void + 1) * width, width):
                by_base -= load(by_table, at, zero)
            store(by_table, bases[attribute] * width + lane, by_base)
            by_mean = load(by_table, void * width + lane, zero) - load(by_table, lane, zero)
            store(by_table, void * width + lane, zero)
            by_rise = zero
            for slot in range(void - 1, first - 1, -1):
                at = slot * width + lane
                by_height = load(by_table, at, zero) + by_mean * frequencies[slot]
                by_rise = by_rise + by_height if slot < first + knots[attribute] - 1 else by_height
                store(gradient, at, load(gradient, at, zero) + by_rise * reach[slot])
                store(by_table, at, zero)
    for lane in range(0, width, LANES):
        store(gradient, lane, load(gradient, lane, zero) + load(by_table, lane, zero) * reach[0])
        store(by_table, lane, zero)
