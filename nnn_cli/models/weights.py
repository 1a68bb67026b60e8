"""Weights on classes and on rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError, some
from nnn_cli.models.encoding.columns import value_name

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
