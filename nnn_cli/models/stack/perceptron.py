"""Multilayer perceptrons after RealMLP: one without each fold, stopped together and averaged."""

from collections.abc import Mapping
from functools import partial
from typing import Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column, n_rows
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.folds import deal_folds
from nnn_cli.models.kernels.jit import map_threads
from nnn_cli.models.rules import check_memory
from nnn_cli.models.stack.component import OwnComponent, Training, held_out_loss
from nnn_cli.models.stack.perceptron_inputs import InputLayout
from nnn_cli.models.stack.perceptron_network import Blueprint, Perceptron, Recipe, schedule_of
from nnn_cli.models.stack.thrift import thrifty_folds
from nnn_cli.models.state import checked_array

_STAGES = 24
_PATIENCE = 6  # stages without a gain before training ends


class Perceptrons(OwnComponent):
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe

    def fit(self, training: Training, random: np.random.Generator) -> Array:
        recipe, labels = self._recipe, training.labels
        layout = InputLayout.learned(training.encoder, training.columns)
        self._blueprint = blueprint = Blueprint(layout, training.n_classes, recipe)
        n_folds = min(thrifty_folds(recipe.folds, len(labels)), training.n_groups)
        check_memory(40 * n_folds * blueprint.size, "The perceptrons")
        inputs = layout.inputs(training.columns)
        folds = deal_folds(labels, training.groups, n_folds, random)
        networks = [
            Perceptron(blueprint, inputs, labels, np.flatnonzero(folds != fold), own)
            for fold, own in enumerate(random.spawn(n_folds))
        ]
        n_steps = max(
            recipe.fewest_steps, recipe.epochs * len(labels) // blueprint.batch(len(labels))
        )
        lowest, best_stage = np.inf, 0
        # Noisy tables overfit soon, so the first stages are short.
        shares = np.linspace(0, 1, _STAGES + 1)[1:-1]
        ends = (n_steps * shares * np.sqrt(shares)).astype(int)
        for stage, schedule in enumerate(np.split(schedule_of(recipe, n_steps), ends)):
            map_threads(partial(Perceptron.train, schedule=schedule), networks, training.n_jobs)
            probabilities = np.empty((len(labels), training.n_classes))
            for fold, network in enumerate(networks):
                rows = np.flatnonzero(folds == fold)
                probabilities[rows] = blueprint.probabilities(network.adam.averaged, inputs, rows)
            if (loss := held_out_loss(probabilities, labels)) < lowest or not stage:
                lowest, best_stage, out_of_fold = loss, stage, probabilities
                self._weights = np.array([network.adam.averaged for network in networks])
            elif stage - best_stage >= _PATIENCE:
                break
        return out_of_fold

    def predict(self, columns: list[Column]) -> Array:
        inputs, rows = self._blueprint.layout.inputs(columns), np.arange(n_rows(columns))
        each = [self._blueprint.probabilities(flat, inputs, rows) for flat in self._weights]
        return np.asarray(np.mean(each, axis=0))

    def arrays(self) -> dict[str, Array]:
        return self._blueprint.layout.arrays() | {"weights": self._weights}

    def restore(self, arrays: Mapping[str, Array], encoder: Encoder, n_classes: int) -> Self:
        layout = InputLayout.restored(arrays, encoder)
        self._blueprint = Blueprint(layout, n_classes, self._recipe)
        shape = None, self._blueprint.size
        self._weights = checked_array(arrays, "weights", shape, np.float32)
        if not len(self._weights):
            raise ValueError("There is no perceptron.")
        return self
