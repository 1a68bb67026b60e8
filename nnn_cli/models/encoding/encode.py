"""Small integer codes for a table's cells, and the slots that they index.

Every model keeps tables with one row per slot. Attribute 0 is a constant, whose slot holds
the prior or the intercept. Each attribute ends in a void slot, which contributes nothing:
values unseen in training go there, and missing ones unless they are a value of their own.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.models.encoding.columns import Column, Nominal, as_nominal, n_rows
from nnn_cli.models.encoding.discretize import bin_numbers, equal_frequency_cuts, mdl_cuts

MOST_VALUES = 65_000  # codes are 16 bits


@dataclass(frozen=True)
class Attribute:
    """Nominal with `values`, or numeric with `cuts`."""

    values: list[str] | None = None
    cuts: list[float] | None = None
    missing_is_value: bool = False

    @property
    def n_known(self) -> int:
        return len(self.values) if self.values is not None else len(self.cuts or ()) + 1

    @property
    def n_slots(self) -> int:
        return self.n_known + self.missing_is_value + 1

    def encode(self, column: Column) -> Array:
        if self.values is None:
            found = bin_numbers(numbers_of(column), np.array(self.cuts))
            return np.where(found < 0, self.n_known, found)
        nominal = as_nominal(column)
        places = {value: place for place, value in enumerate(self.values)}
        recoded = [places.get(value, self.n_slots - 1) for value in nominal.values]
        return np.array([*recoded, self.n_known], np.uint16).take(nominal.codes)


def numbers_of(column: Column) -> Array:
    if not isinstance(column, Nominal):
        return column
    try:
        return np.array([*map(float, column.values), np.nan]).take(column.codes)
    except ValueError as error:
        raise InputError(f"A column that was numeric in fit now holds text ({error}).") from None


def learn_attribute(column: Column, labels: Array, bins: str | int, missing: str) -> Attribute:
    keep = missing == "value"
    if isinstance(column, Nominal):
        attribute = Attribute(column.values, None, keep and bool(column.codes.min() < 0))
    else:
        cuts = (
            mdl_cuts(column, labels) if bins == "mdl" else equal_frequency_cuts(column, int(bins))
        )
        attribute = Attribute(None, cuts.tolist(), keep and bool(np.isnan(column).any()))
    if attribute.n_known > MOST_VALUES:
        raise InputError(
            f"A column has {attribute.n_known:,} distinct values; the limit is {MOST_VALUES:,}. "
            "Drop it if it identifies rows."
        )
    return attribute


@dataclass(frozen=True)
class Encoder:
    attributes: list[Attribute]

    @cached_property
    def offsets(self) -> Array:
        """Attribute i owns the slots offsets[i]:offsets[i + 1], the constant being first."""
        return np.cumsum([0, 2, *(attribute.n_slots for attribute in self.attributes)])

    @cached_property
    def owners(self) -> Array:
        """The attribute of each slot."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    @cached_property
    def live(self) -> Array:
        """A column that is 0 at the void slots and 1 elsewhere."""
        live = np.ones((self.offsets[-1], 1))
        live[self.offsets[1:] - 1] = 0
        return live

    def encode(self, columns: list[Column]) -> Array:
        """Codes of shape (1 + n_attributes, n_rows)."""
        codes = np.zeros((1 + len(columns), n_rows(columns)), np.uint16)
        for out, attribute, column in zip(codes[1:], self.attributes, columns, strict=True):
            out[:] = attribute.encode(column)
        return codes
