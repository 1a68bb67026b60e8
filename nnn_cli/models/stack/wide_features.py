"""More built columns, drawn at random after TabPrep (2026). Useful columns are drawn more often."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column, as_numbers
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.stack.component import Training
from nnn_cli.models.stack.features import Features, cell_statistics, n_rated
from nnn_cli.models.stack.trees import fine_encoder
from nnn_cli.models.state import checked_array

_FORMULAS = 150
_DEVIATIONS = 30
_SETS = 60  # for two classes; with more, each set has more rates, and fewer are drawn
_BINS = 8  # of a number in a set
_FULL_UP_TO = 25_000  # rows; a longer table gets fewer columns, which bounds the memory
_OPERATIONS = (np.divide, np.subtract, np.multiply, np.add)
_NONE = -1  # fills up a set or a formula; as a column, it is the constant attribute


def _drawn_sets(
    places: Array, usefulness: Array, n_sets: int, largest: int, random: np.random.Generator
) -> Array:
    """Up to `n_sets` different rows, each of two to `largest` places and filled up with _NONE."""
    if len(places) < 2:
        return np.empty((0, largest), np.int64)
    # Sorting by Gumbel's noise draws without replacement.
    noisy = np.log(usefulness[places] + 1e-3) / 2 + random.gumbel(size=(n_sets, len(places)))
    sets = np.full((n_sets, largest), _NONE)
    sets[:, : len(places)] = places[np.argsort(-noisy)[:, :largest]]
    sets[np.arange(largest) >= random.integers(2, largest + 1, (n_sets, 1))] = _NONE
    return sets


@dataclass(frozen=True)
class WideFeatures(Features):
    """Here a cell is the values of up to four columns, whose numbers are cut into a few bins."""

    formulas: Array  # (formula, the places of two or three numbers)
    operations: Array  # (formula, the operations between them)
    deviations: Array  # (deviation, the places of a number and of a nominal column)
    means: Array  # for each deviation in turn, the number's mean within each nominal value

    @classmethod
    def learned(cls, training: Training, usefulness: Array, random: np.random.Generator) -> Self:
        encoder, share = fine_encoder(training, _BINS), min(1, _FULL_UP_TO / len(training.labels))
        numbers = encoder.numeric_places[encoder.n_known[encoder.numeric_places] > 2]
        nominal = encoder.nominal_places[encoder.n_known[encoder.nominal_places] > 2]

        formulas = _drawn_sets(numbers, usefulness, int(share * _FORMULAS), 3, random)
        operations = random.integers(len(_OPERATIONS), size=(len(formulas), 2))
        operations[formulas[:, 2] == _NONE, 1] = 0
        both = np.unique(np.hstack([formulas, operations]), axis=0)

        n_sets = int(share * _SETS * 2 / (1 + n_rated(training.n_classes)))
        drawn = _drawn_sets(np.flatnonzero(encoder.n_known > 1), usefulness, n_sets, 4, random)
        singles = np.full((len(nominal), 4), _NONE)
        singles[:, 0] = nominal[np.argsort(-usefulness[nominal], kind="stable")]
        sets = np.vstack([singles[:n_sets], np.unique(np.sort(drawn), axis=0)])

        pairs = np.array(np.meshgrid(numbers, nominal), np.int64).reshape(2, -1).T
        noisy = np.log(usefulness[pairs] + 1e-3).sum(axis=1) / 2 + random.gumbel(size=len(pairs))
        deviations = pairs[np.argsort(-noisy)[: int(share * _DEVIATIONS)]]
        return cls(
            encoder,
            np.empty((0, 2), np.int64),
            sets,
            *cell_statistics(training, encoder, sets),
            formulas=both[:, :3],
            operations=both[:, 3:],
            deviations=deviations,
            means=cls._means(training.columns, encoder, deviations),
        )

    @staticmethod
    def _means(columns: list[Column], encoder: Encoder, deviations: Array) -> Array:
        """A value that has no number gets the mean of all."""
        codes, means = encoder.encode(columns), [np.empty(0)]
        for number, nominal in deviations:
            values = np.clip(as_numbers(columns[number]), -1e290, 1e290)
            known, n_slots = ~np.isnan(values), encoder.attributes[nominal].n_slots
            sums = np.bincount(codes[nominal + 1, known], values[known], n_slots)
            counts = np.bincount(codes[nominal + 1, known], minlength=n_slots)
            means.append(np.where(counts, sums / np.maximum(counts, 1), values[known].mean()))
        return np.concatenate(means)

    @property
    def n_arithmetic(self) -> int:
        return len(self.formulas) + len(self.deviations)

    def arithmetic(self, columns: list[Column]) -> list[Column]:
        codes, built, first_mean = self.encoder.encode(columns), [], 0
        with np.errstate(all="ignore"):
            for (first, *others), operations in zip(self.formulas, self.operations, strict=True):
                column = as_numbers(columns[first])
                for other, operation in zip(others, operations, strict=True):
                    if other != _NONE:
                        column = _OPERATIONS[operation](column, as_numbers(columns[other]))
                built.append(column)
            for number, nominal in self.deviations:
                own_means = self.means[first_mean:][codes[nominal + 1]]
                built.append(as_numbers(columns[number]) - own_means)
                first_mean += self.encoder.attributes[nominal].n_slots
        return [np.clip(column, -1e300, 1e300) for column in built]

    @classmethod
    def restored(cls, arrays: Mapping[str, Array], encoder: Encoder) -> Self:
        formulas = checked_array(arrays, "formulas", (None, 3), np.int64)
        operations = checked_array(arrays, "operations", (len(formulas), 2), np.int64)
        deviations = checked_array(arrays, "deviations", (None, 2), np.int64)
        if not (
            np.isin(formulas, [*encoder.numeric_places, _NONE]).all()
            and np.isin(operations, range(len(_OPERATIONS))).all()
            and np.isin(deviations[:, 0], encoder.numeric_places).all()
            and np.isin(deviations[:, 1], encoder.nominal_places).all()
        ):
            raise ValueError("The built features do not fit the attributes.")
        n_means = sum(encoder.attributes[place].n_slots for place in deviations[:, 1])
        means = checked_array(arrays, "means", (n_means,))
        plain = Features.restored(arrays, encoder)
        return cls(
            **vars(plain),
            formulas=formulas,
            operations=operations,
            deviations=deviations,
            means=means,
        )
