"""Small integer codes for a table's cells, and the slots that they index.

Every model keeps tables with one row per slot. Attribute 0 is a constant, whose slot holds
the prior or the intercept. Each attribute ends in a void slot, which contributes nothing:
values unseen in training go there, and missing ones unless they are a value of their own.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.models.encoding.columns import (
    Column,
    Nominal,
    as_nominal,
    as_numbers,
    n_rows,
    truth_of,
)
from nnn_cli.models.encoding.discretize import Binning
from nnn_cli.models.kernels.binning import bin_columns
from nnn_cli.models.weights import TrainingRows

MOST_VALUES = 65_000  # codes are 16 bits
_BLOCK_CELLS = 2**18  # encoded in one step


@dataclass(frozen=True)
class Attribute:
    """Nominal with `values`, or numeric with `cuts`."""

    values: list[str] | None = None
    cuts: list[float] | None = None
    missing_is_value: bool = False

    @property
    def is_numeric(self) -> bool:
        return self.values is None

    @property
    def n_known(self) -> int:
        """How many values or bins there are. It is also the code of a missing cell."""
        if self.values is not None:
            return len(self.values)
        return len(self.cuts or ()) + 1

    @property
    def n_slots(self) -> int:
        return self.n_known + int(self.missing_is_value) + 1

    def codes_of(self, names: list[str]) -> list[int]:
        """The codes of nominal values. If the attribute is a boolean, any spelling will do."""
        values, void = self.values or [], self.n_slots - 1
        places = {value: place for place, value in enumerate(values)}
        if _are_booleans(values):
            by_truth = {truth_of(value): place for value, place in places.items()}
            return [places.get(name, by_truth.get(truth_of(name), void)) for name in names]
        return [places.get(name, void) for name in names]

    def unseen(self, names: Iterable[str]) -> list[str]:
        """Those of these nominal values that training never saw, which prediction skips."""
        listed = list(names)
        codes = self.codes_of(listed)
        return [name for name, code in zip(listed, codes, strict=True) if code >= self.n_known]

    def recode(self, column: Column) -> Array:
        """A nominal column's codes as training numbered them, with -1 where missing."""
        nominal = as_nominal(column)
        if nominal.values == self.values:
            return nominal.codes
        return np.array([*self.codes_of(nominal.values), -1], np.int32).take(nominal.codes)


def _are_booleans(values: list[str]) -> bool:
    return all(truth_of(value) is not None for value in values)


def learn_values(column: Nominal, missing: str) -> Attribute:
    values = list(column.values)
    if len(values) > MOST_VALUES:
        raise InputError(
            f"A column has {len(values):,} distinct values; the limit is {MOST_VALUES:,}. "
            "Drop it if it identifies rows."
        )
    if _are_booleans(values):
        one_spelling_each = {truth_of(value): value for value in values}
        values = list(one_spelling_each.values())
    has_missing = bool(column.codes.min() < 0)
    return Attribute(values=values, missing_is_value=missing == "value" and has_missing)


def learn_attribute(
    column: Column, rows: TrainingRows, binning: Binning, missing: str
) -> Attribute:
    if isinstance(column, Nominal):
        return learn_values(column, missing)
    cuts = binning.cuts(column, rows.labels, rows.sample_weights)
    if len(cuts) >= MOST_VALUES:
        raise InputError(f"A column has over {MOST_VALUES:,} bins. Set a number, as in bins=100.")
    has_missing = bool(np.isnan(column).any())
    return Attribute(cuts=cuts.tolist(), missing_is_value=missing == "value" and has_missing)


class Cuts(NamedTuple):
    """The numeric attributes' cuts end to end: the i-th has cuts[starts[i]:starts[i + 1]]."""

    cuts: Array
    starts: Array


@dataclass(frozen=True)
class Encoder:
    attributes: list[Attribute]

    @cached_property
    def offsets(self) -> Array:
        """Attribute i owns the slots offsets[i]:offsets[i + 1], the constant being first."""
        return np.cumsum([0, 2, *(attribute.n_slots for attribute in self.attributes)])

    @property
    def n_slots(self) -> int:
        return int(self.offsets[-1])

    @cached_property
    def owners(self) -> Array:
        """The attribute of each slot."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    @cached_property
    def live(self) -> Array:
        """A column that is 0 at the void slots and 1 elsewhere."""
        live = np.ones((self.n_slots, 1))
        live[self.offsets[1:] - 1] = 0
        return live

    @cached_property
    def numeric_places(self) -> Array:
        return np.flatnonzero([attribute.is_numeric for attribute in self.attributes])

    @cached_property
    def nominal_places(self) -> Array:
        return np.flatnonzero([not attribute.is_numeric for attribute in self.attributes])

    @cached_property
    def n_known(self) -> Array:
        return np.array([attribute.n_known for attribute in self.attributes], np.uint16)

    @cached_property
    def all_cuts(self) -> Cuts:
        lists = [self.attributes[place].cuts or [] for place in self.numeric_places]
        cuts = np.fromiter(chain.from_iterable(lists), np.float64)
        return Cuts(cuts, np.cumsum([0, *map(len, lists)]))

    def encode(self, columns: list[Column]) -> Array:
        """Codes of shape (1 + n_attributes, n_rows)."""
        codes = np.zeros((1 + len(columns), n_rows(columns)), np.uint16)
        step = max(1, _BLOCK_CELLS // n_rows(columns))
        cuts, starts = self.all_cuts
        for first in range(0, len(self.numeric_places), step):
            places = self.numeric_places[first : first + step]
            numbers = np.array([as_numbers(columns[place]) for place in places.tolist()])
            bin_columns(numbers, cuts, starts[first:], places + 1, codes)
        for first in range(0, len(self.nominal_places), step):
            places = self.nominal_places[first : first + step]
            found = [self.attributes[place].recode(columns[place]) for place in places.tolist()]
            block = np.array(found)
            codes[places + 1] = block
            if block.min() < 0:
                codes[places + 1] = np.where(block < 0, self.n_known[places, None], block)
        return codes
