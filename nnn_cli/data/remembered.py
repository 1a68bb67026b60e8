"""What a fitted model remembers of each column, in order to read new rows alike."""

import math
from typing import Literal, Self

import pandas as pd
from pydantic import model_validator

from nnn_cli.data.callers_types import CallersType, callers_type
from nnn_cli.data.dataset import Dataset, Notation, is_nominal
from nnn_cli.data.numbers import spelt
from nnn_cli.schema import Record

_PLAIN = Notation(percent=False, thousands=None, limits=False)


class Column(Record):
    """A field that may be None is so in the older formats of saved models, which lacked it."""

    name: str
    values: list[str] | None = None  # if it is nominal
    has_missing: bool | None = None
    range: tuple[float, float] | None = None  # of its numbers
    dated: bool | None = None  # its numbers are seconds since 1970
    percent: bool = False  # they had a percent sign
    thousands: Literal[".", ","] | None = None  # they had this separator
    limits: bool = False  # a cell such as <0.5 stood for its limit
    callers: CallersType | None = None  # for a pipeline that takes a Python caller's own types

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.values and len(set(self.values)) < len(self.values):
            raise ValueError("a value is listed twice")
        if self.range and self.range[0] > self.range[1]:
            raise ValueError("the range runs backwards")
        return self


def _rounded_range(numbers: pd.Series) -> tuple[float, float] | None:
    """Outward, to about a hundredth of the range, so that no row's own value is kept."""
    low, high = float(numbers.min()), float(numbers.max())
    if not 0 < high - low < math.inf:
        return (low, high) if low == high else None
    digits = 1 - math.floor(math.log10(high - low))
    unit = 10.0**-digits
    low, high = math.floor(low / unit) * unit, math.ceil(high / unit) * unit
    return round(low, digits), round(high, digits)


def remembered(dataset: Dataset, name: str, column: pd.Series) -> Column:
    """`column` has the training rows of that attribute."""
    has_missing = bool(column.isna().any())
    if is_nominal(column):
        values = list(map(str, column.cat.categories))
        return Column(name=name, values=values, has_missing=has_missing)
    return Column(
        name=name,
        has_missing=has_missing,
        range=_rounded_range(column),
        dated=name in dataset.dated,
        **dataset.notations.get(name, _PLAIN),
    )


def remembered_as_given(dataset: Dataset, name: str, column: pd.Series, hers: pd.Series) -> Column:
    """A pipeline saw the caller's own cells, whatever we made of them."""
    kind = callers_type(hers)
    if kind.cells is None:
        return Column(name=name, callers=kind)
    if kind.ordered is None and kind.cells not in ("text", "truth"):
        return remembered(dataset, name, column).model_copy(update={"callers": kind})
    values = [spelt(value) for value in hers.astype("category").cat.categories.tolist()]
    return Column(name=name, values=values, has_missing=bool(hers.isna().any()), callers=kind)
