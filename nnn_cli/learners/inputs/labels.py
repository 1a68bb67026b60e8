"""The labels that a model is given, and the way back from those that it returns."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.classes import positive_class, typed_labels
from nnn_cli.errors import InputError
from nnn_cli.learners.contract import Traits


class Labelling:
    """The engine speaks of a class by its place in `classes`."""

    def __init__(
        self, classes: list[str], labels: Array, positive: str | None, traits: Traits
    ) -> None:
        """`labels` are those of the training rows, or one of each class among them."""
        self.classes, self.positive, self._form = classes, positive, traits.labels
        trained = np.unique(labels)
        if self._form == "codes":
            if traits.uses_positive and positive_class(classes, positive) == trained[0]:
                trained = trained[::-1] if len(trained) == 2 else trained
            self._given = np.full(len(classes), -1)
            self._given[trained] = range(len(trained))
        else:
            self._given = np.array(typed_labels(classes) if self._form == "typed" else classes)
        self.trained = trained[np.argsort(self._given[trained])]  # as a model would sort them

    def y(self, labels: Array) -> Any:
        if self._form == "categorical":
            return pd.Categorical.from_codes(labels, self.classes)
        return self._given[labels]

    def places(self, labels: Any, what: str) -> Array:
        returned, given = np.ravel(labels), self._given.tolist()
        if self._given.dtype.kind == "U":
            returned = returned.astype(str)
        places = self.trained.tolist() if self._form == "codes" else range(len(given))
        known = {given[place]: place for place in places}
        distinct, inverse = np.unique(returned, return_inverse=True)
        for label in distinct.tolist():
            if label not in known:
                raise InputError(f"{what} holds {label!r}, which is not a class of y.")
        return np.array([known[label] for label in distinct.tolist()], np.int16)[inverse]

    def weights(self, by_users_labels: object) -> object:
        """Class weights by the labels that the model is given. A list follows the classes."""
        classes, weights = self.classes, by_users_labels
        if isinstance(weights, list | tuple) and len(weights) == len(self.trained):
            weights = dict(zip(np.array(classes)[np.sort(self.trained)], weights, strict=True))
        if not isinstance(weights, Mapping):
            return weights
        known = {
            label: p for names in (typed_labels(classes), classes) for p, label in enumerate(names)
        }
        if (
            not known.keys() >= weights.keys()
        ):  # the model may know them, or will say that it does not
            return weights
        by_place = {known[label]: weight for label, weight in weights.items()}
        return {self._given[p].item(): w for p, w in by_place.items() if p in self.trained}
