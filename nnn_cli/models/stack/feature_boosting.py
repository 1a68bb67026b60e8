"""Boosted trees on the table's columns and on columns built from the most useful ones."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.stack.boosting import Boosting, BoostingRecipe
from nnn_cli.models.stack.component import OwnComponent, Training, taken_from, within
from nnn_cli.models.stack.features import Features, TrainingFeatures

_PILOT = BoostingRecipe(n_folds=2, most_stages=4)  # which finds the useful columns


class FeatureBoosting(OwnComponent):
    def __init__(self, recipe: BoostingRecipe, kind: type[Features] = Features) -> None:
        self._kind = kind
        self._boosting = Boosting(recipe)

    def fit(self, training: Training, random: np.random.Generator) -> Array:
        pilot = Boosting(_PILOT)
        pilot.fit(training, random)
        assert pilot.importances is not None
        self._features = self._kind.learned(training, pilot.importances, random)
        built = TrainingFeatures(self._features, training, random)
        wide = replace(
            training,
            encoder=self._features.widened(training.encoder),
            columns=built.columns(),
        )
        folds = self._boosting.deal(training, random)
        return self._boosting.fit_folds(wide, folds, random, built.rates_without)

    def predict(self, columns: list[Column]) -> Array:
        return self._boosting.predict(self._features.of_new_rows(columns))

    def arrays(self) -> dict[str, Array]:
        return self._boosting.arrays() | within("features", self._features.arrays())

    def restore(self, arrays: Mapping[str, Array], encoder: Encoder, n_classes: int) -> Self:
        self._features = self._kind.restored(taken_from("features", arrays), encoder)
        self._boosting.restore(arrays, self._features.widened(encoder), n_classes)
        return self
