"""What a fitted model needs in order to predict, as plain data that can be saved."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.encode import Attribute


@dataclass(frozen=True)
class FittedState:
    classes: Array
    column_names: list[str] | None
    attributes: list[Attribute]
    arrays: Mapping[str, Array]


def checked_array(
    arrays: Mapping[str, Array], name: str, shape: tuple[int | None, ...], dtype: type = np.float64
) -> Array:
    """A saved array, or ValueError. None in `shape` stands for any length.

    The kernels do not check bounds, so nothing that was read from a file reaches them unchecked.
    """
    array = arrays[name]
    if array.ndim != len(shape):
        raise ValueError(f"{name} has {array.ndim} dimensions, not {len(shape)}.")
    for length, wanted in zip(array.shape, shape, strict=True):
        if wanted is not None and length != wanted:
            raise ValueError(f"{name} has the shape {array.shape}, not {shape}.")
    converted: Array = np.ascontiguousarray(array, dtype)
    if not np.isfinite(converted).all():
        raise ValueError(f"{name} holds a value that is not finite.")
    return converted
