"""A DataFrame, read as a file with the same cells would be."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from nnn_cli.data import limits
from nnn_cli.data.numbers import spelt
from nnn_cli.data.table import Cells, Sheet, TableFile, Texts
from nnn_cli.errors import InputError
from nnn_cli.options import Reading

Source = Path | pd.DataFrame


def as_pandas(given: Any) -> Any:
    """Another library's frame or series as pandas's, without pyarrow; anything else as it is."""
    if isinstance(given, str | PathLike | pd.DataFrame | pd.Series | None):
        return given
    import narwhals as nw

    def series(column: nw.Series[Any]) -> pd.Series:
        if isinstance(kind := column.dtype, nw.Enum):
            return pd.Series(
                pd.Categorical(column.to_list(), kind.categories, True), name=column.name
            )
        if kind == nw.Categorical:
            if column.implementation.is_pyarrow():  # whose dictionaries may be ordered
                return column.to_native().to_pandas().rename(column.name)
            return pd.Series(column.to_list(), dtype="category", name=column.name)
        cells = column.to_numpy() if kind.is_numeric() and kind != nw.Decimal else column.to_list()
        return pd.Series(cells, name=column.name)

    found = nw.from_native(given, allow_series=True, pass_through=True)
    if isinstance(found, nw.LazyFrame):
        found = found.collect()
    if isinstance(found, nw.DataFrame):
        return pd.DataFrame({name: series(found[name]) for name in found.columns})
    return series(found) if isinstance(found, nw.Series) else given


def _without_arrow_dictionary(column: pd.Series) -> pd.Series:
    """As a categorical, which keeps its order."""
    if not hasattr(getattr(column.dtype, "pyarrow_dtype", None), "ordered"):
        return column
    return column.array.__arrow_array__().to_pandas().set_axis(column.index).rename(column.name)


def _cells(column: pd.Series, as_text: bool) -> Cells:
    if column.dtype.kind == "m":
        column = column.dt.total_seconds()
    if column.dtype.kind in "iuf" and not as_text:
        return np.asarray(column.to_numpy(float, na_value=np.nan))
    try:
        codes, distinct = pd.factorize(column)
    except TypeError:  # its cells are lists, say
        codes, distinct = pd.factorize(column.map(str, na_action="ignore"))
    texts = Texts([], codes).mapped([spelt(value) for value in distinct.tolist()]).trimmed()
    if isinstance(column.dtype, pd.CategoricalDtype):
        return replace(texts, kind="nominal")
    return texts


class FrameFile(TableFile):
    def __init__(self, frame: pd.DataFrame) -> None:
        super().__init__(Path("The DataFrame"))
        if any(isinstance(kind, pd.ArrowDtype) for kind in frame.dtypes):
            frame = pd.concat([_without_arrow_dictionary(one) for _, one in frame.items()], axis=1)
        self._frame, self.names = frame.infer_objects(), [str(name) for name in frame.columns]
        if not self.names or len(set(self.names)) < len(self.names):
            raise InputError("The DataFrame needs columns, each with a name of its own.")
        limits.check_shape(self.path, *frame.shape)
        kinds = zip(self.names, frame.dtypes, strict=True)
        codes = [name for name, kind in kinds if isinstance(kind, pd.CategoricalDtype)]
        self.rules = Reading(nominal=[name for name in codes if name != "all"])
        for name, kind in zip(self.names, self._frame.dtypes, strict=True):
            if kind.kind in "iuf":
                self.stored_as_numbers.add(name)
            if name in codes and kind.ordered:
                self.orders[name] = [spelt(value).strip() for value in kind.categories.tolist()]

    def batches(self, as_text: Collection[str]) -> Iterator[Sheet]:
        columns = [_cells(column, str(name) in as_text) for name, column in self._frame.items()]
        if len(self._frame):
            yield self.table(columns, np.arange(len(self._frame)) + 1)
