"""Rows as points in space, between which the kernel measures distances."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column, as_numbers
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.rules import check_memory
from nnn_cli.models.state import checked_array

_MOST_INDICATORS = 64  # of one attribute: its commonest values
_SQUASH = 3.0  # no standardized number goes beyond this


def _centre_and_spread(values: Array) -> tuple[float, float]:
    known = values[~np.isnan(values)]
    size = np.abs(known).max(initial=0)
    if not size:
        return 0.0, 1.0
    return float((known / size).mean() * size), float((known / size).std() * size) or 1.0


@dataclass(frozen=True)
class Embedding:
    """The numbers, standardized and squashed, and then an indicator for each of `slots`."""

    encoder: Encoder
    centres: Array
    spreads: Array
    slots: Array

    @classmethod
    def learned(cls, encoder: Encoder, columns: list[Column]) -> Self:
        moments = [_centre_and_spread(as_numbers(columns[i]) / 4) for i in encoder.numeric_places]
        centres, spreads = np.reshape(moments, (-1, 2)).T
        codes, slots = encoder.encode(columns), []
        for place in range(1, len(codes)):
            counts = np.bincount(codes[place])
            commonest = np.argsort(-counts, kind="stable")[:_MOST_INDICATORS]
            varying = commonest[(counts[commonest] > 0) & (counts[commonest] < codes.shape[1])]
            slots.append(encoder.offsets[place] + varying)
        return cls(encoder, centres, spreads, np.concatenate(slots))

    def of_numbers(self) -> Self:
        return replace(self, slots=self.slots[:0])

    @property
    def n_coordinates(self) -> int:
        return len(self.centres) + len(self.slots)

    def points(self, columns: list[Column]) -> Array:
        """Shape (n_rows, n_coordinates), in float32. A missing number is at the centre."""
        codes, n_numeric = self.encoder.encode(columns), len(self.centres)
        shape = codes.shape[1], self.n_coordinates
        check_memory(8 * shape[0] * shape[1], "The kernel's input")
        points = np.empty(shape, np.float32)
        for coordinate, place in enumerate(self.encoder.numeric_places):
            with np.errstate(over="ignore"):
                centred = as_numbers(columns[place]) / 4 - self.centres[coordinate]
                z = np.clip(np.nan_to_num(centred / self.spreads[coordinate]), -1e6, 1e6)
            points[:, coordinate] = z / np.sqrt(1 + (z / _SQUASH) ** 2)
        owners = self.encoder.owners[self.slots]
        points[:, n_numeric:] = self.slots - self.encoder.offsets[owners] == codes[owners].T
        return points

    def arrays(self) -> dict[str, Array]:
        return {"centres": self.centres, "spreads": self.spreads, "slots": self.slots}

    @classmethod
    def restored(cls, arrays: Mapping[str, Array], encoder: Encoder) -> Self:
        centres = checked_array(arrays, "centres", (len(encoder.numeric_places),))
        spreads = checked_array(arrays, "spreads", centres.shape)
        slots = checked_array(arrays, "slots", (None,), np.int64)
        if ((slots < 0) | (slots >= encoder.n_slots)).any() or (spreads <= 0).any():
            raise ValueError("The kernel's coordinates do not fit the attributes.")
        return cls(encoder, centres, spreads, slots)
