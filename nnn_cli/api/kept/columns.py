"""The columns that a fitted model expects, and new rows in that form."""

import math
from collections.abc import Sequence
from typing import Protocol

import pandas as pd

from nnn_cli.data.checks import abridged
from nnn_cli.data.column_types import Converter
from nnn_cli.data.dataset import Dataset, is_nominal
from nnn_cli.data.held_out import outside_range, unseen_values
from nnn_cli.data.table import Cells, Texts
from nnn_cli.models.encoding.encode import Attribute
from nnn_cli.models.state import Origin
from nnn_cli.options import Reading


class Fitted(Protocol):
    @property
    def origin(self) -> Origin: ...

    def fitted_attributes(self) -> list[Attribute]: ...


def _rounded_outward(low: float, high: float) -> tuple[float, float]:
    """To about a hundredth of the range, so that no row's own value is kept."""
    if not 0 < high - low < math.inf:
        return low, high
    digits = 1 - math.floor(math.log10(high - low))
    unit = 10.0**-digits
    return round(math.floor(low / unit) * unit, digits), round(
        math.ceil(high / unit) * unit, digits
    )


def origin_of(dataset: Dataset, reading: Reading) -> Origin:
    """What a model keeps of its training rows, to check new files against."""
    numeric = dataset.X[: dataset.n_train].select_dtypes("number").dropna(axis=1, how="all")
    ranges = map(_rounded_outward, numeric.min().tolist(), numeric.max().tolist())
    return Origin(
        missing_marks=reading.missing,
        target=str(dataset.y.name or ""),
        ranges=dict(zip(numeric.columns, ranges, strict=True)),
    )


def model_input(converter: Converter, names: Sequence[str], model: Fitted) -> pd.DataFrame:
    """The named columns of a table, with the types and spellings that a fitted model knows."""
    columns = {}
    for name, attribute in zip(names, model.fitted_attributes(), strict=True):
        if not attribute.is_numeric:
            columns[name] = converter.nominal(name, attribute.values or ())
        elif _holds_booleans(converter.table.column(name)):  # which the model takes as 0 and 1
            columns[name] = converter.nominal(name)
        else:
            columns[name] = converter.numeric(name)
    return pd.DataFrame(columns, copy=False)


def _holds_booleans(column: Cells) -> bool:
    if not isinstance(column, Texts) or not column.values:
        return False
    return all(text.lower() in ("true", "false") for text in column.values)


def nominal_names(names: Sequence[str], model: Fitted) -> list[str]:
    pairs = zip(names, model.fitted_attributes(), strict=True)
    return [name for name, attribute in pairs if not attribute.is_numeric]


def unlike_training(X: pd.DataFrame, model: Fitted) -> list[str]:
    """Warnings about values that the model has not seen, and numbers far from those it has."""
    found, ranges = [], model.origin.ranges
    for (name, column), attribute in zip(X.items(), model.fitted_attributes(), strict=True):
        if not attribute.is_numeric:
            values = column.cat.categories
            seen = {*(attribute.values or ()), *values} - set(attribute.unseen(values))
            for warning in unseen_values(name, column.array, seen):
                found.append(f"{warning} Such cells are skipped.")
        elif name in ranges and not is_nominal(column):
            found += outside_range(name, column.to_numpy(), *ranges[name])
    return abridged(found)
