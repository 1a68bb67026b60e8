"""What the stack asks of a component, and what it hands one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.portable import log
from nnn_cli.models.state import checked_array


@dataclass(frozen=True)
class Training:
    """The training rows. `encoder` knows the nominal values, and leaves numbers uncut."""

    encoder: Encoder
    columns: list[Column]
    labels: Array
    n_classes: int
    groups: Array  # numbers from 0; a row's out-of-fold prediction must not have seen its group
    n_jobs: int | None
    context: Any = None  # what the engine told the fit, for components that are not ours

    @property
    def n_groups(self) -> int:
        return int(self.groups.max()) + 1

    @property
    def prior(self) -> Array:
        return np.bincount(self.labels, minlength=self.n_classes) / len(self.labels)


class Component(ABC):
    """A classifier that can tell how it would do on training rows had it not seen them."""

    importances: Array | None = None  # each attribute's share, if the component has a measure

    @abstractmethod
    def fit(self, training: Training, random: np.random.Generator) -> Array:
        """Learn, and return out-of-fold probabilities of shape (n_rows, n_classes)."""

    @abstractmethod
    def predict(self, columns: list[Column]) -> Array:
        """Probabilities of shape (n_rows, n_classes)."""


class OwnComponent(Component):
    """A component whose whole state is arrays, so that it can be saved."""

    @abstractmethod
    def arrays(self) -> dict[str, Array]: ...

    @abstractmethod
    def restore(self, arrays: Mapping[str, Array], encoder: Encoder, n_classes: int) -> Self:
        """Take back `arrays`, or raise ValueError. `encoder` is the one from `Training`."""


def held_out_loss(probabilities: Array, labels: Array) -> float:
    """The log loss, softened so that a few rows cannot decide when training stops."""
    return float(-log(probabilities[np.arange(len(labels)), labels] + 0.01).mean())


def with_cuts(encoder: Encoder, cuts: list[Array]) -> Encoder:
    """The same attributes, with these cuts for the numeric ones."""
    attributes = list(encoder.attributes)
    for place, own_cuts in zip(encoder.numeric_places, cuts, strict=True):
        attributes[place] = replace(attributes[place], cuts=own_cuts.tolist())
    return Encoder(attributes)


def cut_arrays(encoder: Encoder) -> dict[str, Array]:
    return {"cuts": encoder.all_cuts.cuts, "cut_starts": encoder.all_cuts.starts}


def with_saved_cuts(encoder: Encoder, arrays: Mapping[str, Array]) -> Encoder:
    """The reverse of `cut_arrays`."""
    cuts = checked_array(arrays, "cuts", (None,))
    starts = checked_array(arrays, "cut_starts", (len(encoder.numeric_places) + 1,), np.int64)
    return with_cuts(encoder, [cuts[first:last] for first, last in pairwise(starts)])


def within(folder: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    return {f"{folder}/{name}": array for name, array in arrays.items()}


def taken_from(folder: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    prefix = f"{folder}/"
    return {n.removeprefix(prefix): array for n, array in arrays.items() if n.startswith(prefix)}
