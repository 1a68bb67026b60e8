"""One perceptron: its weights in one flat array, and its training."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels import perceptron as kernels
from nnn_cli.models.kernels.matrices import LANES
from nnn_cli.models.kernels.perceptron import Adam, Buffers, Inputs, Weights
from nnn_cli.models.kernels.simd import aligned_zeros, padded
from nnn_cli.models.portable import log, normals, softmax
from nnn_cli.models.stack.perceptron_inputs import InputLayout
from nnn_cli.models.stack.trees import random_state

_N_MASKS = 4096
_PREDICTION_BATCH = 64


@dataclass(frozen=True)
class Recipe:
    width: int = 128
    depth: int = 2
    n_waves: int = 12
    frequency: float = 0.1  # the spread of the waves' first frequencies
    rate: float = 0.04
    scale_rate: float = 2.0  # these three are in units of `rate`
    wave_rate: float = 0.1
    table_rate: float = 0.1
    decay: float = 0.01
    dropout: float = 0.15
    epochs: int = 32
    fewest_steps: int = 300
    memory: float = 0.2  # the share of the steps so far that the averaged weights remember
    batch: int = 128
    folds: int = 8


@dataclass(frozen=True)
class Blueprint:
    layout: InputLayout
    n_classes: int
    recipe: Recipe

    @cached_property
    def units(self) -> list[int]:
        """Of each layer, from the inputs to the classes."""
        n_inputs = kernels.PER_NUMBER * len(self.layout.centres) + int(self.layout.widths.sum())
        hidden = [self.recipe.width] * self.recipe.depth
        return [padded(max(n_inputs, 1), LANES), *hidden, padded(self.n_classes, 4)]

    @cached_property
    def _shapes(self) -> list[tuple[int, ...]]:
        units, recipe = self.units, self.recipe
        return [
            (len(self.layout.centres), recipe.n_waves, kernels.MIXTURES + kernels.PER_NUMBER - 1),
            (self.layout.table_size,),
            (units[0],),
            (recipe.depth, recipe.width),
            *zip(units[1:], units[:-1], strict=True),
            *((n,) for n in units[1:]),
        ]

    @property
    def size(self) -> int:
        return sum(padded(math.prod(shape), LANES) for shape in self._shapes)

    def parts(self, flat: Array) -> Weights:
        """Views of the flat array."""
        views, first = [], 0
        for shape in self._shapes:
            views.append(flat[first : first + math.prod(shape)].reshape(shape))
            first += padded(math.prod(shape), LANES)
        waves, table, scales, bends, *layers = views
        half = len(layers) // 2
        return Weights(waves, table, scales, bends, tuple(layers[:half]), tuple(layers[half:]))

    def batch(self, n_rows: int) -> int:
        return min(self.recipe.batch, padded(n_rows // 16 + 1, LANES))

    def buffers(self, batch: int) -> Buffers:
        def empty(*shape: int) -> Array:
            return aligned_zeros(shape, np.float32)

        return Buffers(
            embedded=empty(self.units[0], batch),
            values=tuple(empty(n, batch) for n in self.units),
            errors=tuple(empty(n, batch) for n in self.units),
            turned=tuple(empty(batch, n) for n in self.units[:-1]),
            slopes=empty(self.recipe.depth, self.recipe.width, batch),
            curves=empty(self.recipe.depth, self.recipe.width, batch),
        )

    def probabilities(self, flat: Array, inputs: Inputs, rows: Array) -> Array:
        scores, space = np.empty((len(rows), self.n_classes)), self.buffers(_PREDICTION_BATCH)
        kernels.predict(self.parts(flat), inputs, rows, space, scores)
        return softmax(scores)


class Perceptron:
    """A perceptron in training on some of the rows."""

    def __init__(
        self,
        blueprint: Blueprint,
        inputs: Inputs,
        labels: Array,
        rows: Array,
        random: np.random.Generator,
    ) -> None:
        batch = blueprint.batch(len(labels))
        self._blueprint, self._inputs, self._labels = blueprint, inputs, labels
        self._rows, self._batch, self._random = rows, batch, random
        self._waiting = rows[:0]  # the rest of the current epoch
        self.adam = Adam(*(aligned_zeros((blueprint.size,), np.float32) for _ in Adam._fields))
        self._space, self._state = blueprint.buffers(batch), random_state(random)
        kept = 1 - blueprint.recipe.dropout
        self._masks = ((random.random(_N_MASKS) < kept) / kept).astype(np.float32)
        self._draw_weights()
        self._set_rates()

    def _draw_weights(self) -> None:
        blueprint, recipe, random = self._blueprint, self._blueprint.recipe, self._random
        weights = blueprint.parts(self.adam.weights)
        waves = weights.waves
        waves[:] = 0.5 / math.sqrt(recipe.n_waves) * normals(random, waves.shape)
        waves[..., kernels.FREQUENCY] = recipe.frequency * normals(random, waves.shape[:2])
        waves[..., kernels.PHASE] = random.random(waves.shape[:2])
        weights.table[:] = blueprint.layout.first_table(random)
        weights.scales[:] = weights.bends[:] = 1
        for matrix, biases in zip(weights.matrices[:-1], weights.biases, strict=False):
            matrix[:] = math.sqrt(1.5 / matrix.shape[1]) * normals(random, matrix.shape)
            biases[:] = 0.3 * normals(random, biases.shape)
        counts = np.bincount(self._labels[self._rows], minlength=blueprint.n_classes)
        weights.biases[-1][: len(counts)] = log((counts + 0.5) / counts.sum())

    def _set_rates(self) -> None:
        recipe, parts = self._blueprint.recipe, self._blueprint.parts
        rates, decays = parts(self.adam.rates), parts(self.adam.decays)
        self.adam.rates[:] = 0.1
        rates.waves[:], rates.table[:] = recipe.wave_rate, recipe.table_rate
        rates.scales[:] = recipe.scale_rate
        decays.table[:], decays.scales[:] = recipe.decay, recipe.decay * recipe.scale_rate
        for of_rates, of_decays in zip(rates.matrices, decays.matrices, strict=True):
            of_rates[:], of_decays[:] = 1 / math.sqrt(of_rates.shape[1]), recipe.decay

    def _batches(self, n_steps: int) -> Array:
        n_wanted = n_steps * self._batch
        n_epochs = math.ceil(max(n_wanted - len(self._waiting), 0) / len(self._rows))
        epochs = [self._random.permutation(self._rows) for _ in range(n_epochs)]
        taken, self._waiting = np.split(np.concatenate([self._waiting, *epochs]), [n_wanted])
        return np.asarray(taken.reshape(n_steps, self._batch))

    def train(self, schedule: Array) -> None:
        self.train_on(self._batches(len(schedule)), schedule)

    def train_on(self, batches: Array, schedule: Array) -> None:
        blueprint, adam = self._blueprint, self.adam
        kernels.train(
            blueprint.parts(adam.weights),
            blueprint.parts(adam.gradient),
            adam,
            self._inputs,
            self._labels,
            blueprint.n_classes,
            batches,
            schedule,
            self._space,
            self._masks,
            self._state,
        )


def schedule_of(recipe: Recipe, n_steps: int) -> Array:
    """Each step's rate, which rises quickly and then falls, and its share in the average."""
    steps = np.arange(1, n_steps + 1)
    done = steps / n_steps
    rates = recipe.rate * np.minimum(done / 0.05, 1) * (1 - done**2)
    return np.column_stack([rates, 1 / (1 + recipe.memory * (steps - 1))]).astype(np.float32)
