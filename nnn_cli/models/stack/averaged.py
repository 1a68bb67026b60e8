"""Several components as one, so that the combiner has fewer weights to learn."""

from collections.abc import Mapping
from typing import Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.stack.component import OwnComponent, Training, taken_from, within


class Averaged(OwnComponent):
    def __init__(self, *members: OwnComponent) -> None:
        self._members = {str(number): member for number, member in enumerate(members, 1)}

    def fit(self, training: Training, random: np.random.Generator) -> Array:
        return np.asarray(np.mean([one.fit(training, random) for one in self._members.values()], 0))

    def predict(self, columns: list[Column]) -> Array:
        return np.asarray(np.mean([one.predict(columns) for one in self._members.values()], 0))

    def arrays(self) -> dict[str, Array]:
        arrays: dict[str, Array] = {}
        for name, member in self._members.items():
            arrays |= within(name, member.arrays())
        return arrays

    def restore(self, arrays: Mapping[str, Array], encoder: Encoder, n_classes: int) -> Self:
        for name, member in self._members.items():
            member.restore(taken_from(name, arrays), encoder, n_classes)
        return self
