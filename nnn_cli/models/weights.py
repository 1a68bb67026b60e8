"""Weights on classes and on rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError, some
from nnn_cli.models.encoding.columns import Column, select_rows, value_name

ClassWeight = Mapping[Any, float] | str | None


def class_weights(class_weight: ClassWeight, classes: Array, sizes: Array) -> Array:
    """A weight for each class, given how many rows each has. Labels are matched as text."""
    if class_weight is None:
        return np.ones(len(classes))
    if isinstance(class_weight, str):  # "balanced"
        return np.asarray(sizes.sum() / (len(classes) * sizes))
    given = {value_name(label): weight for label, weight in class_weight.items()}
    names = [value_name(label) for label in classes.tolist()]
    # A fold may lack a class that has a weight. With a class left unweighted too, it is a slip.
    strangers = given.keys() - set(names)
    if strangers and set(names) - given.keys():
        raise InputError(
            f"class_weight names {some(sorted(strangers))}, but the classes are {some(names)}. "
            "Give a weight to each class."
        )
    return np.array([given.get(name, 1.0) for name in names], float)


def read_sample_weight(sample_weight: Any, n_rows: int) -> Array:
    try:
        weights = np.array(sample_weight, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError("sample_weight must hold numbers.") from None
    if weights.ndim == 0:
        weights = np.full(n_rows, weights)
    if weights.shape != (n_rows,):
        raise InputError(f"sample_weight has the shape {weights.shape}, but X has {n_rows} rows.")
    if not np.isfinite(weights).all() or weights.min() < 0:
        raise InputError("Each sample_weight must be a finite number from 0 up.")
    if not weights.any():
        raise InputError("Every sample_weight is zero. Give some row a weight above zero.")
    return weights


@dataclass(frozen=True)
class TrainingRows:
    """A row of weight 2 counts as two rows. Class weights do not move the cut points."""

    columns: list[Column]
    labels: Array
    weights: Array  # of the row times that of its class
    sample_weights: Array | None = None

    def select(self, rows: Array | slice) -> "TrainingRows":
        return TrainingRows(
            select_rows(self.columns, rows),
            self.labels[rows],
            self.weights[rows],
            None if self.sample_weights is None else self.sample_weights[rows],
        )
