"""Columns built from a table's own: arithmetic on pairs of numbers, and statistics of values."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column, as_numbers
from nnn_cli.models.encoding.encode import Attribute, Encoder
from nnn_cli.models.folds import deal_folds
from nnn_cli.models.stack.component import Training, cut_arrays, with_saved_cuts
from nnn_cli.models.stack.trees import fine_encoder
from nnn_cli.models.state import checked_array

_PAIRED = 8  # the most useful numbers, and discrete columns, that are paired with each other
_DISCRETE_BELOW = 32  # distinct values of a number
_MOST_SINGLES = 60
_RATED_CLASSES = 4  # the commonest
_SMOOTHING = 10.0  # rows' worth of the prior in a rate
_INNER_FOLDS = 8
_OPERATIONS = (np.divide, np.subtract, np.multiply)
_HASH_FACTORS = (0x9E3779B1, 0x85EBCA77)


def _pairs(places: list[int]) -> list[tuple[int, int]]:
    return list(combinations(places[:_PAIRED], 2))


def _keys(codes: Array, sets: Array) -> Array:
    """(set, row): a number for the row's values in those columns, which no other set's values have.

    Two values fit in it exactly. Further ones are hashed in, and so very seldom collide.
    """
    first, second, *further = (codes[side + 1].astype(np.int64) for side in sets.T)
    values = first << 16 | second
    for more, factor in zip(further, _HASH_FACTORS, strict=False):
        values ^= more * factor & 0xFFFFFFFF
    return np.asarray(np.arange(len(sets))[:, None] << 32 | values)


def n_rated(n_classes: int) -> int:
    """Of two classes, one says it all."""
    return 1 if n_classes == 2 else min(n_classes, _RATED_CLASSES)


def _rated_indicators(training: Training) -> Array:
    """(class, row), less the prior."""
    rated = np.argsort(-training.prior, kind="stable")[: n_rated(training.n_classes)]
    return np.asarray((training.labels == rated[:, None]) - training.prior[rated, None])


def cell_statistics(training: Training, encoder: Encoder, sets: Array) -> tuple[Array, Array]:
    """The sorted keys of the cells that occur, and each one's count and class rates.

    The count is of groups, since that of rows would betray the copies of an oversampled class.
    """
    keys = _keys(encoder.encode(training.columns), sets)
    cells, places, counts = np.unique(keys.ravel(), return_inverse=True, return_counts=True)
    rates = [
        np.bincount(places, np.tile(indicator, len(sets))) / (counts + _SMOOTHING)
        for indicator in _rated_indicators(training)
    ]
    pairs = np.unique(places * training.n_groups + np.tile(training.groups, len(sets)))
    return cells, np.array([np.bincount(pairs // training.n_groups), *rates], float)


@dataclass(frozen=True)
class Features:
    """A *cell* is a value of a discrete column, or of a pair of them."""

    encoder: Encoder
    number_pairs: Array
    discrete_pairs: Array  # a single column is paired with itself
    cells: Array  # the sorted keys of those in training
    statistics: Array  # (count and rates, cell)

    @classmethod
    def learned(cls, training: Training, usefulness: Array, random: np.random.Generator) -> Self:
        encoder = fine_encoder(training, _DISCRETE_BELOW)
        numbers, discrete, singles = [], [], []
        for place in np.argsort(-usefulness, kind="stable").tolist():
            attribute = encoder.attributes[place]
            if attribute.is_numeric:
                n_values = len(np.unique(as_numbers(training.columns[place])))
            else:
                n_values = attribute.n_known
                singles += [(place, place)] if n_values > 2 else []
            numbers += [place] if attribute.is_numeric and n_values > 2 else []
            discrete += [place] if n_values < _DISCRETE_BELOW or not attribute.is_numeric else []
        number_pairs = np.array(_pairs(numbers), np.int64).reshape(-1, 2)
        pairs = np.array(singles[:_MOST_SINGLES] + _pairs(discrete), np.int64).reshape(-1, 2)
        return cls(encoder, number_pairs, pairs, *cell_statistics(training, encoder, pairs))

    @property
    def n_arithmetic(self) -> int:
        return len(_OPERATIONS) * len(self.number_pairs)

    def widened(self, encoder: Encoder) -> Encoder:
        """With a numeric attribute for each built column."""
        n_built = self.n_arithmetic + len(self.statistics) * len(self.discrete_pairs)
        return Encoder(encoder.attributes + [Attribute(cuts=[], missing_is_value=True)] * n_built)

    def arithmetic(self, columns: list[Column]) -> list[Column]:
        with np.errstate(all="ignore"):
            built = [
                operation(as_numbers(columns[first]), as_numbers(columns[second]))
                for first, second in self.number_pairs
                for operation in _OPERATIONS
            ]
        return [np.clip(column, -1e300, 1e300) for column in built]

    def cells_of(self, columns: list[Column]) -> Array:
        """(pair, row), with -1 for a cell that training lacked."""
        keys = _keys(self.encoder.encode(columns), self.discrete_pairs)
        places = self.cells.searchsorted(keys)
        return np.where(np.append(self.cells, -1)[places] == keys, places, -1)

    def of_new_rows(self, columns: list[Column]) -> list[Column]:
        cells = self.cells_of(columns)
        statistics = [column for one in self.statistics for column in np.append(one, 0)[cells]]
        return [*columns, *self.arithmetic(columns), *statistics]

    def arrays(self) -> dict[str, Array]:
        own = {name: array for name, array in vars(self).items() if isinstance(array, np.ndarray)}
        return own | cut_arrays(self.encoder)

    @classmethod
    def restored(cls, arrays: Mapping[str, Array], encoder: Encoder) -> Self:
        number_pairs = checked_array(arrays, "number_pairs", (None, 2), np.int64)
        pairs = checked_array(arrays, "discrete_pairs", (None, None), np.int64)
        cells = checked_array(arrays, "cells", (None,), np.int64)
        statistics = checked_array(arrays, "statistics", (None, len(cells)))
        are_known = pairs.shape[1] > 1 and np.isin(pairs, range(-1, len(encoder.attributes))).all()
        if not (are_known and np.isin(number_pairs, encoder.numeric_places).all()):
            raise ValueError("The built features do not fit the attributes.")
        return cls(with_saved_cuts(encoder, arrays), number_pairs, pairs, cells, statistics)


@dataclass
class TrainingFeatures:
    """The built columns of training rows, in which no row's own class shows."""

    features: Features
    training: Training
    random: np.random.Generator

    @cached_property
    def _cells(self) -> Array:
        return self.features.cells_of(self.training.columns)

    def columns(self) -> list[Column]:
        """The table's own, and then the built ones, of which the rates come last."""
        own, others = self.training.columns, self.features.statistics[0][self._cells] - 1
        rates = self.rates_without(np.zeros(len(self.training.labels), bool))
        return [*own, *self.features.arithmetic(own), *others, *rates]

    def rates_without(self, left_out: Array) -> list[Column]:
        """They rest on the rows that are not left out, less those of the row's inner fold."""
        training, rates = self.training, list[Column]()
        inner = deal_folds(training.labels, training.groups, _INNER_FOLDS, self.random)
        parts = np.where(left_out, _INNER_FOLDS, inner)

        def of_others(cells: Array, values: Array) -> Array:
            cells, values = cells - cells.min(), values * ~left_out
            own_part = cells * (_INNER_FOLDS + 1) + parts
            sums = np.bincount(cells, values)[cells] - np.bincount(own_part, values)[own_part]
            return np.asarray(sums)

        sizes = [of_others(cells, np.ones(len(cells))) + _SMOOTHING for cells in self._cells]
        for indicator in _rated_indicators(training):
            for cells, size in zip(self._cells, sizes, strict=True):
                rates.append(of_others(cells, indicator) / size)
        return rates
