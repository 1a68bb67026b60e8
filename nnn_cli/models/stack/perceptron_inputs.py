"""A table as the perceptron takes it: scaled numbers, and places in a table of embeddings."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column, as_numbers
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.kernels.perceptron import Inputs
from nnn_cli.models.portable import normals
from nnn_cli.models.state import checked_array

_WIDEST = 8  # embedding
_FEWEST_ROWS = 5  # of a value; rarer ones share an embedding with those that training lacked
_SQUASH = 3.0  # no scaled number goes beyond this


def _median_and_spread(values: Array) -> tuple[float, float]:
    """The spread is that of the middle half or, if that is 0, half the range."""
    if not len(known := values[~np.isnan(values)]):
        return 0.0, 1.0
    lowest, low, median, high, highest = np.quantile(known, [0, 0.25, 0.5, 0.75, 1])
    return median, (high - low) or (highest - lowest) / 2 or 1.0


@dataclass(frozen=True)
class InputLayout:
    """Whether a number is missing counts as a nominal column. One that never varies is left out."""

    encoder: Encoder
    centres: Array
    spreads: Array
    entries: Array  # for each of the encoder's slots, its place among its column's embeddings

    @classmethod
    def learned(cls, encoder: Encoder, columns: list[Column]) -> Self:
        # A quarter of each number, so that no difference overflows.
        moments = [_median_and_spread(as_numbers(columns[i]) / 4) for i in encoder.numeric_places]
        centres, spreads = np.reshape(moments, (-1, 2)).T
        codes, entries = encoder.encode(columns), np.zeros(encoder.n_slots, np.int64)
        for place in range(1, len(codes)):
            counts = np.bincount(codes[place])
            fewest = _FEWEST_ROWS if np.count_nonzero(counts) > _WIDEST else 1
            if len(common := np.flatnonzero(counts >= fewest)) > 1:
                entries[encoder.offsets[place] + common] = 1 + np.arange(len(common))
        return cls(encoder, centres, spreads, entries)

    @cached_property
    def _n_values(self) -> Array:
        return np.maximum.reduceat(self.entries, self.encoder.offsets[:-1])

    @cached_property
    def widths(self) -> Array:
        n_values = self._n_values[self._n_values > 0]
        return np.where(n_values == 2, 1, np.minimum(n_values, _WIDEST))

    @cached_property
    def _sizes(self) -> Array:
        return np.asarray((self._n_values[self._n_values > 0] + 1) * self.widths)

    @property
    def table_size(self) -> int:
        return int(self._sizes.sum())

    def first_table(self, random: np.random.Generator) -> Array:
        """Two values start as ±1, a few as one-hot, and many at random."""
        parts = [np.zeros(0)]
        for n, width in zip(self._n_values[self._n_values > 0], self.widths, strict=True):
            few = np.array([-1, 1]) if n == 2 else np.eye(min(n, _WIDEST))
            values = few if n <= _WIDEST else 0.1 * normals(random, (n, width))
            parts += [np.zeros(width), values.ravel()]
        return np.concatenate(parts)

    def inputs(self, columns: list[Column]) -> Inputs:
        codes, varying = self.encoder.encode(columns), np.flatnonzero(self._n_values)
        numbers = np.empty((codes.shape[1], len(self.centres)), np.float32)
        for number, place in enumerate(self.encoder.numeric_places):
            with np.errstate(over="ignore"):
                centred = as_numbers(columns[place]) / 4 - self.centres[number]
                z = np.clip(np.nan_to_num(centred / self.spreads[number]), -1e6, 1e6)
            numbers[:, number] = z / np.sqrt(1 + (z / _SQUASH) ** 2)
        entries = self.entries[codes[varying].T + self.encoder.offsets[varying]]
        starts = np.cumsum(self._sizes) - self._sizes + entries * self.widths
        return Inputs(numbers, np.ascontiguousarray(starts, np.int32), self.widths)

    def arrays(self) -> dict[str, Array]:
        return {"centres": self.centres, "spreads": self.spreads, "entries": self.entries}

    @classmethod
    def restored(cls, arrays: Mapping[str, Array], encoder: Encoder) -> Self:
        centres = checked_array(arrays, "centres", (len(encoder.numeric_places),))
        spreads = checked_array(arrays, "spreads", centres.shape)
        entries = checked_array(arrays, "entries", (encoder.n_slots,), np.int64)
        if ((entries < 0) | (entries > encoder.n_slots)).any() or (spreads <= 0).any():
            raise ValueError("The perceptron's inputs do not fit the attributes.")
        return cls(encoder, centres, spreads, entries)
