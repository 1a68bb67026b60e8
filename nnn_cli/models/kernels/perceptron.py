"""A multilayer perceptron with learned embeddings, and its training by Adam.

A batch lies along the last axis of every array, so that a vector holds one unit for several rows.
"""

from typing import NamedTuple

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import inner_kernel, kernel
from nnn_cli.models.kernels.matrices import LANES, multiply, transpose
from nnn_cli.models.kernels.simd import (
    Vector,
    exp,
    fused,
    load,
    maximum,
    root,
    rounded,
    store,
    total,
    zeros,
)
from nnn_cli.models.kernels.trees import uniform

PER_NUMBER = 4  # inputs: the number itself, and three mixtures of its waves
FREQUENCY, PHASE, MIXTURES = 0, 1, 2
_MOMENTUM, _MEMORY = 0.9, 0.95  # Adam's betas


class Weights(NamedTuple):
    waves: Array  # (number, wave, FREQUENCY | PHASE | three MIXTURES)
    table: Array  # the embeddings of all nominal values, end to end
    scales: Array  # of the inputs
    bends: Array  # (hidden layer, unit): 0 is a straight line, and 1 the ELU
    matrices: tuple[Array, ...]  # (units, inputs) of each layer
    biases: tuple[Array, ...]


class Inputs(NamedTuple):
    numbers: Array  # (row, number)
    starts: Array  # (row, nominal column): where the value's embedding starts in the table
    widths: Array  # of each nominal column's embeddings


class Buffers(NamedTuple):
    embedded: Array
    values: tuple[Array, ...]  # what each layer gets, and then the class scores
    errors: tuple[Array, ...]  # the loss's gradient by those
    turned: tuple[Array, ...]  # `values` transposed
    slopes: Array  # each hidden unit's derivative by its sum
    curves: Array  # and by its bend


class Adam(NamedTuple):
    """Each array runs over all the weights."""

    weights: Array
    gradient: Array
    mean: Array
    square: Array
    rates: Array
    decays: Array
    averaged: Array  # a moving average of the weights, which is what predicts


@inner_kernel
def _wave(turns: Vector, zero: Vector) -> tuple[Vector, Vector]:
    """Two parabolas that stand for sin(2π turns), and their slope."""
    offset = turns - rounded(turns)
    size = maximum(offset, zero - offset)
    return offset * fused(size, -16, 8), fused(size, -32, 8)


@inner_kernel
def _embed(weights: Weights, inputs: Inputs, rows: Array, out: Array) -> None:
    waves, table, numbers, starts = weights.waves, weights.table, inputs.numbers, inputs.starts
    zero, n = zeros(out, LANES), len(rows)
    for number in range(len(waves)):
        unit = PER_NUMBER * number
        for place in range(n):
            out[unit, place] = numbers[rows[place], number]
        for at in range(unit * n, (unit + 1) * n, LANES):
            x, first, second, third = load(out, at, zero), zero, zero, zero
            for w in range(waves.shape[1]):
                height, _ = _wave(
                    fused(x, waves[number, w, FREQUENCY], waves[number, w, PHASE]), zero
                )
                first = fused(height, waves[number, w, MIXTURES], first)
                second = fused(height, waves[number, w, MIXTURES + 1], second)
                third = fused(height, waves[number, w, MIXTURES + 2], third)
            store(out, at + n, first)
            store(out, at + 2 * n, second)
            store(out, at + 3 * n, third)
    unit = PER_NUMBER * len(waves)
    for column, width in enumerate(inputs.widths):
        for place in range(n):
            start = starts[rows[place], column]
            for step in range(width):
                out[unit + step, place] = table[start + step]
        unit += width


@inner_kernel
def _wave_gradient(waves: Array, embedded: Array, errors: Array, out: Array) -> None:
    zero, n = zeros(errors, LANES), errors.shape[1]
    for number in range(len(waves)):
        for w in range(waves.shape[1]):
            frequency = phase = first = second = third = zero
            for at in range(PER_NUMBER * number * n, (PER_NUMBER * number + 1) * n, LANES):
                x = load(embedded, at, zero)
                turns = fused(x, waves[number, w, FREQUENCY], waves[number, w, PHASE])
                height, slope = _wave(turns, zero)
                a, b = load(errors, at + n, zero), load(errors, at + 2 * n, zero)
                c = load(errors, at + 3 * n, zero)
                first, second, third = (
                    fused(a, height, first),
                    fused(b, height, second),
                    fused(c, height, third),
                )
                mixed = fused(b, waves[number, w, MIXTURES + 1], a * waves[number, w, MIXTURES])
                slope *= fused(c, waves[number, w, MIXTURES + 2], mixed)
                frequency, phase = fused(slope, x, frequency), phase + slope
            out[number, w, FREQUENCY], out[number, w, PHASE] = total(frequency), total(phase)
            out[number, w, MIXTURES] = total(first)
            out[number, w, MIXTURES + 1] = total(second)
            out[number, w, MIXTURES + 2] = total(third)


@inner_kernel
def _table_gradient(inputs: Inputs, rows: Array, errors: Array, out: Array) -> None:
    out[:] = 0
    unit, starts = PER_NUMBER * inputs.numbers.shape[1], inputs.starts
    for column, width in enumerate(inputs.widths):
        for place in range(len(rows)):
            start = starts[rows[place], column]
            for step in range(width):
                out[start + step] += errors[unit + step, place]
        unit += width


@kernel
def forward(
    weights: Weights, inputs: Inputs, rows: Array, space: Buffers, masks: Array, state: Array
) -> None:
    """Each unit's dropout is a stretch of `masks` that starts at random."""
    embedded, scaled, zero, n = space.embedded, space.values[0], zeros(masks, LANES), len(rows)
    _embed(weights, inputs, rows, embedded)
    for unit, scale in enumerate(weights.scales):
        for at in range(unit * n, (unit + 1) * n, LANES):
            store(scaled, at, load(embedded, at, zero) * scale)
    for layer, bends in enumerate(weights.bends):
        out, biases = space.values[layer + 1], weights.biases[layer]
        slopes, curves = space.slopes[layer], space.curves[layer]
        multiply(weights.matrices[layer], False, space.values[layer], out)
        for unit, bend in enumerate(bends):
            shift = int(uniform(state) * (len(masks) - n)) - unit * n
            for at in range(unit * n, (unit + 1) * n, LANES):
                x, kept = load(out, at, zero) + biases[unit], load(masks, at + shift, zero)
                below = x - maximum(x, zero)
                fall = (exp(below) - 1) * kept
                curve = fall - below * kept
                store(out, at, fused(curve, bend, x * kept))
                store(slopes, at, fused(fall, bend, kept))
                store(curves, at, curve)
    scores = space.values[-1]
    multiply(weights.matrices[-1], False, space.values[-2], scores)
    for label, bias in enumerate(weights.biases[-1]):
        for at in range(label * n, (label + 1) * n, LANES):
            store(scores, at, load(scores, at, zero) + bias)


@inner_kernel
def _output_errors(scores: Array, labels: Array, rows: Array, k: int, errors: Array) -> None:
    """Of the log loss, summed over the rows."""
    zero, n = zeros(scores, LANES), len(rows)
    for place in range(0, n, LANES):
        top, mass = load(scores, place, zero), zero
        for at in range(place, k * n, n):
            top = maximum(top, load(scores, at, zero))
        for at in range(place, k * n, n):
            power = exp(load(scores, at, zero) - top)
            store(errors, at, power)
            mass += power
        for at in range(place, k * n, n):
            store(errors, at, load(errors, at, zero) / mass)
    for place in range(n):
        errors[labels[rows[place]], place] -= 1


@inner_kernel
def _row_products(a: Array, b: Array, out: Array) -> None:
    zero, n = zeros(a, LANES), a.shape[1]
    for unit in range(len(out)):
        summed = zero
        for at in range(unit * n, (unit + 1) * n, LANES):
            summed = fused(load(a, at, zero), load(b, at, zero), summed)
        out[unit] = total(summed)


@kernel
def backward(
    weights: Weights,
    inputs: Inputs,
    labels: Array,
    n_classes: int,
    rows: Array,
    space: Buffers,
    gradient: Weights,
) -> None:
    """After `forward` on the same rows."""
    zero, n = zeros(space.embedded, LANES), len(rows)
    _output_errors(space.values[-1], labels, rows, n_classes, space.errors[-1])
    for layer in range(len(weights.matrices) - 1, -1, -1):
        above, errors, of_biases = (
            space.errors[layer + 1],
            space.errors[layer],
            gradient.biases[layer],
        )
        for unit in range(len(above)):
            summed = zero
            for at in range(unit * n, (unit + 1) * n, LANES):
                summed += load(above, at, zero)
            of_biases[unit] = total(summed)
        transpose(space.values[layer], space.turned[layer])
        multiply(above, False, space.turned[layer], gradient.matrices[layer])
        multiply(weights.matrices[layer], True, above, errors)
        if layer:
            _row_products(errors, space.curves[layer - 1], gradient.bends[layer - 1])
            slopes = space.slopes[layer - 1]
            for at in range(0, errors.size, LANES):
                store(errors, at, load(errors, at, zero) * load(slopes, at, zero))
    errors = space.errors[0]
    _row_products(errors, space.embedded, gradient.scales)
    for unit, scale in enumerate(weights.scales):
        for at in range(unit * n, (unit + 1) * n, LANES):
            store(errors, at, load(errors, at, zero) * scale)
    _wave_gradient(weights.waves, space.embedded, errors, gradient.waves)
    _table_gradient(inputs, rows, errors, gradient.table)


@inner_kernel
def _descend(adam: Adam, rate: np.float32, pull: np.float32) -> None:
    weights, gradient, mean, square, rates, decays, averaged = adam
    # Adding `tiny` keeps weights that get no gradient clear of denormal numbers, which are slow.
    fresh, new, tiny = np.float32(1 - _MOMENTUM), np.float32(1 - _MEMORY), np.float32(1e-12)
    zero = zeros(weights, LANES)
    for at in range(0, len(weights), LANES):
        slope, weight = load(gradient, at, zero) + tiny, load(weights, at, zero)
        drift, spread = load(mean, at, zero), load(square, at, zero)
        drift = fused(slope - drift, fresh, drift)
        spread = fused(fused(slope, slope, tiny) - spread, new, spread)
        step = load(rates, at, zero) * drift / root(spread)
        weight = fused(fused(load(decays, at, zero), weight, step), -rate, weight)
        average = load(averaged, at, zero)
        store(mean, at, drift)
        store(square, at, spread)
        store(weights, at, weight)
        store(averaged, at, fused(weight - average, pull, average))


@kernel
def train(
    weights: Weights,
    gradient: Weights,
    adam: Adam,
    inputs: Inputs,
    labels: Array,
    n_classes: int,
    batches: Array,
    schedule: Array,
    space: Buffers,
    masks: Array,
    state: Array,
) -> None:
    """A step for each batch. `schedule` has its rate, and how far it moves the average."""
    for step in range(len(batches)):
        rows = batches[step]
        forward(weights, inputs, rows, space, masks, state)
        backward(weights, inputs, labels, n_classes, rows, space, gradient)
        _descend(adam, schedule[step, 0], schedule[step, 1])


@kernel
def predict(weights: Weights, inputs: Inputs, rows: Array, space: Buffers, out: Array) -> None:
    """The class scores of `rows`. The last batch is filled up with the last row."""
    n, scores = space.embedded.shape[1], space.values[-1]
    masks, state, batch = np.ones(n, np.float32), np.zeros(1, np.uint64), np.empty(n, rows.dtype)
    for first in range(0, len(rows), n):
        for place in range(n):
            batch[place] = rows[min(first + place, len(rows) - 1)]
        forward(weights, inputs, batch, space, masks, state)
        for place in range(min(n, len(rows) - first)):
            for label in range(out.shape[1]):
                out[first + place, label] = scores[label, place]
