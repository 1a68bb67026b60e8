"""The stack's perceptron against the same network in JAX, in CPU seconds for 300 steps on one core.

Both get the same starting weights and batches, and JAX runs under `jit` and `scan` with compiling
excluded. Without dropout, both must have the same weights after five steps.
"""

import json
from dataclasses import replace
from statistics import geometric_mean
from time import process_time
from typing import Any

import numpy as np

from benchmarks.measure import Section, in_new_process, medians
from nnn_cli import NaiveBayesClassifier, load_dataset
from nnn_cli.models.encoding.columns import read_columns
from nnn_cli.models.kernels.perceptron import Inputs, Weights
from nnn_cli.models.stack.classifier import uncut_encoder
from nnn_cli.models.stack.perceptron_inputs import InputLayout
from nnn_cli.models.stack.perceptron_network import Blueprint, Perceptron, Recipe, schedule_of

_SETS = ("magic", "adult", "spambase", "letter")
_STEPS = 300


def _loss(weights: Weights, inputs: Inputs, labels: Any, kept: Any, n_classes: int) -> Any:
    import jax
    import jax.numpy as jnp

    x, waves = inputs.numbers[:, :, None], weights.waves
    turns = x * waves[..., 0] + waves[..., 1]
    offset = turns - jnp.rint(turns)
    mixed = jnp.einsum("rnw,nwm->rnm", offset * (8 - 16 * jnp.abs(offset)), waves[..., 2:])
    columns = np.repeat(np.arange(len(inputs.widths)), inputs.widths)
    steps = np.arange(len(columns)) - columns.searchsorted(columns)
    parts = [jnp.concatenate([x, mixed], 2).reshape(len(x), -1)]
    parts += [weights.table[inputs.starts[:, columns] + steps]] if len(columns) else []
    values = jnp.concatenate(parts, 1)
    values = jnp.pad(values, ((0, 0), (0, len(weights.scales) - values.shape[1]))) * weights.scales
    for layer, bend in enumerate(weights.bends):
        sums = values @ weights.matrices[layer].T + weights.biases[layer]
        values = (sums + bend * (jax.nn.elu(sums) - sums)) * kept[layer]
    scores = (values @ weights.matrices[-1].T + weights.biases[-1])[:, :n_classes]
    return -jax.nn.log_softmax(scores)[jnp.arange(len(x)), labels].sum()


def _in_jax(blueprint: Blueprint, network: Perceptron, inputs: Inputs, labels: Any) -> Any:
    """A function from batches and their schedule to the weights."""
    import jax

    recipe, each = blueprint.recipe, jax.tree.map
    start, rates, decays = (
        blueprint.parts(flat.copy())
        for flat in (network.adam.weights, network.adam.rates, network.adam.decays)
    )
    numbers, starts, y = map(jax.numpy.asarray, (inputs.numbers, inputs.starts, labels))

    def step(state: Any, given: Any) -> Any:
        (weights, mean, square, averaged), (rows, (rate, pull), key) = state, given
        shape = recipe.depth, len(rows), recipe.width
        kept = jax.random.bernoulli(key, 1 - recipe.dropout, shape) / (1 - recipe.dropout)
        batch = Inputs(numbers[rows], starts[rows], inputs.widths)
        slope = jax.grad(_loss)(weights, batch, y[rows], kept, blueprint.n_classes)
        mean = each(lambda m, g: m + 0.1 * (g - m), mean, slope)
        square = each(lambda s, g: s + 0.05 * (g * g + 1e-12 - s), square, slope)
        moves = each(lambda m, s, r: r * m / jax.numpy.sqrt(s), mean, square, rates)
        weights = each(lambda w, move, d: w - rate * (move + d * w), weights, moves, decays)
        averaged = each(lambda a, w: a + pull * (w - a), averaged, weights)
        return (weights, mean, square, averaged), None

    def train(batches: Any, schedule: Any) -> Any:
        zero, keys = each(np.zeros_like, start), jax.random.split(jax.random.key(0), len(batches))
        return jax.lax.scan(step, (start, zero, zero, zero), (batches, schedule, keys))[0][3]

    compiled = jax.jit(train)
    return lambda *given: jax.block_until_ready(compiled(*given))


def time_both(name: str) -> list[float]:
    data = load_dataset(name)
    columns = read_columns(NaiveBayesClassifier(), data.X, reset=True)
    layout = InputLayout.learned(uncut_encoder(columns), columns)
    inputs, rows = layout.inputs(columns), np.arange(len(data.y))

    def both(recipe: Recipe, n_steps: int) -> Any:
        blueprint, random = (
            Blueprint(layout, len(data.classes), recipe),
            np.random.default_rng(0),
        )
        network = Perceptron(blueprint, inputs, data.labels, rows, random)
        given = (
            random.choice(rows, (n_steps, blueprint.batch(len(rows)))),
            schedule_of(recipe, n_steps),
        )
        theirs = _in_jax(blueprint, network, inputs, data.labels)
        return blueprint, network, lambda: network.train_on(*given), lambda: theirs(*given)

    blueprint, network, ours, theirs = both(replace(Recipe(), dropout=0.0), 5)
    ours()
    pairs = zip(blueprint.parts(network.adam.averaged).matrices, theirs().matrices, strict=True)
    for one, other in pairs:
        assert np.quantile(np.abs(one - other), 0.99) < 1e-4
    *_, ours, theirs = both(Recipe(), _STEPS)
    theirs()
    return medians(ours, theirs, repeats=3, clock=process_time)


def run() -> Section:
    found = in_new_process(__name__, one_core=True)
    rows = [[name, f"{a:.3f}", f"{b:.3f}", f"{b / a:.1f}"] for name, (a, b) in found.items()]
    note = f"Geometric mean: {geometric_mean(b / a for a, b in found.values()):.1f} times faster."
    return ["Data set", "nnn", "JAX", "Times faster"], rows, [note]


if __name__ == "__main__":
    print(json.dumps({name: time_both(name) for name in _SETS}))
