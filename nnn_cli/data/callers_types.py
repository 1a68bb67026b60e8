"""The types of a Python caller's columns, so that her pipeline gets them from any source."""

import re
from contextlib import suppress
from typing import Annotated, Literal

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.schema import Record, matching

CellKind = Literal["text", "truth", "number", "date", "span"]
_KINDS: dict[str, CellKind] = {  # by the names that pandas infers
    "string": "text",
    "boolean": "truth",
    **dict.fromkeys(["integer", "floating", "mixed-integer-float"], "number"),
    "datetime64": "date",
    "timedelta64": "span",
}
_DTYPE = (
    r"(?i:(u?int|float)\d\d?|double|bool|boolean|str|(large_)?string|object)(\[pyarrow\])?"
    r"|(datetime|timedelta)64\[[mun]?s(, [\w+:-]+(/[\w+-]+){0,2})?\]"
)


class CallersType(Record):
    """Without `cells` we cannot make such a column, and only she can give it."""

    cells: CellKind | None = None
    dtype: Annotated[str, matching(_DTYPE, "it is no type of pandas")] = "object"  # of the cells
    ordered: bool | None = None  # None unless it is a categorical
    number: int | None = None  # its label, if that is not text


def callers_type(column: pd.Series) -> CallersType:
    is_categorical = isinstance(column.dtype, pd.CategoricalDtype)
    cells = column.cat.categories if is_categorical else column
    kind, dtype = _KINDS.get(pd.api.types.infer_dtype(cells)), str(cells.dtype)
    number = int(column.name) if isinstance(column.name, int | np.integer) else None
    if not re.fullmatch(_DTYPE, dtype) or (is_categorical and kind in ("date", "span")):
        return CallersType(number=number)
    ordered = bool(column.cat.ordered) if is_categorical else None
    return CallersType(cells=kind, dtype=dtype, ordered=ordered, number=number)


def _with_dtype(cells: pd.Series, dtype: str) -> pd.Series:
    """Unless that would change a cell, as a whole type does a fraction or a gap."""
    if dtype == "str":  # which before pandas 3 would spell out a gap
        return cells.infer_objects()
    with suppress(ValueError, TypeError):
        converted = cells.astype(dtype)
        is_whole = pd.api.types.is_integer_dtype(converted)
        if converted.isna().equals(cells.isna()) and not (is_whole and (converted != cells).any()):
            return converted
    return cells


def _values(texts: pd.Index, kind: CallersType) -> pd.Series:
    values = pd.Series(list(texts), dtype=object)
    if kind.cells == "truth":
        values = values.map(lambda text: {"True": True, "False": False}.get(text, text))
    elif kind.cells == "number":
        with suppress(ValueError):  # a word among codes is just one more unseen value
            values = pd.to_numeric(values)
    return values.infer_objects()


def as_the_caller_had_it(column: Array | pd.Categorical, kind: CallersType) -> pd.Series:
    if isinstance(column, pd.Categorical):
        values = _values(column.categories, kind)
        if kind.ordered is not None:
            return pd.Series(pd.Categorical.from_codes(column.codes, values, kind.ordered))
        cells = values.reindex(column.codes).reset_index(drop=True)
        is_sound = kind.cells == "text" or set(values) <= {True, False}
        return _with_dtype(cells, kind.dtype) if is_sound else cells
    cells = pd.Series(column)
    if kind.cells in ("date", "span"):
        cells = pd.to_timedelta((cells * 1e6).round(), unit="us")
    if kind.cells == "date":
        cells += pd.Timestamp(0, unit="s", tz="UTC" if "," in kind.dtype else None)
    return _with_dtype(cells, kind.dtype)
