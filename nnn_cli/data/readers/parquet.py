"""Parquet files, and folders of them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from nnn_cli.data import limits, numbers
from nnn_cli.data.readers.optional import explained
from nnn_cli.data.readers.text import open_bytes
from nnn_cli.data.table import Cells, Sheet, TableFile, Texts
from nnn_cli.errors import InputError
from nnn_cli.options import Reading

if TYPE_CHECKING:
    import pyarrow


def _is_number(kind: "pyarrow.DataType") -> bool:
    from pyarrow import types

    return bool(types.is_integer(kind) or types.is_floating(kind) or types.is_decimal(kind))


def _column(array: "pyarrow.Array", as_text: bool, is_typed: bool) -> Cells:
    import pyarrow
    from pyarrow import types

    if isinstance(array, pyarrow.ExtensionArray):  # such as UUIDs, JSON and pandas's periods
        is_pandas = array.type.extension_name.startswith("pandas.")
        cells = array.to_pandas() if is_pandas else array.to_pylist()
        array = pyarrow.array(
            [None if pd.isna(cell) is True else str(cell) for cell in cells], "string"
        )
    kind = array.type
    if types.is_duration(kind):
        return np.asarray(array.to_pandas().dt.total_seconds())
    is_number = _is_number(kind)
    if types.is_null(kind) or (is_number and not as_text):
        return np.asarray(array.cast(pyarrow.float64(), safe=False))
    if types.is_nested(kind):
        array = pyarrow.array([None if cell is None else str(cell) for cell in array.to_pylist()])
    encoded = array.dictionary_encode()
    texts = [None if pd.isna(v) else numbers.spelt(v) for v in encoded.dictionary.to_pylist()]
    column = Texts([], np.asarray(encoded.indices.cast("int32").fill_null(-1))).mapped(texts)
    column = column.select(np.arange(len(array))).trimmed()  # a dictionary may hold unused values
    # Dates are left as text, so that they become numbers as they do in any other format.
    if is_number or types.is_temporal(kind) or not is_typed:
        return column
    return replace(column, kind="nominal")


class ParquetFile(TableFile):
    """A folder is one table, in which subfolders such as site=north add a column."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        with self._opened() as source:
            schema = source.scanner().projected_schema
            stored = next(source.get_fragments(), None) if path.is_dir() else source
            if stored is None:
                raise InputError(f"{path} is a folder without Parquet files. Name a file.")
            in_files = stored.physical_schema.names
            from_pandas = schema.pandas_metadata or {}
            self.stored_as_numbers = {field.name for field in schema if _is_number(field.type)}
        limits.check_shape(path, 0, len(schema.names))
        self.index = [name for name in from_pandas.get("index_columns", []) if name in in_files]
        # The last column is the default target, so those from folders' names go where pandas
        # had them, or else first.
        order = [column["field_name"] for column in from_pandas.get("columns", [])]
        if set(order) != set(schema.names):
            order = sorted(schema.names, key=lambda name: name in in_files)
        self.names = order
        self._fields = list(order)
        self._is_typed = [name in in_files for name in order]  # a folder's name is only text
        # pyarrow gives back a categorical of numbers as plain numbers.
        described = from_pandas.get("columns", [])
        codes = [c["field_name"] for c in described if c["pandas_type"] == "categorical"]
        self.rules = Reading(nominal=[name for name in codes if name != "all"])

    @contextmanager
    def _opened(self) -> Iterator["pyarrow.dataset.Dataset | pyarrow.dataset.Fragment"]:
        with explained(self.path, "parquet"):
            import pyarrow
            from pyarrow import dataset

            if self.path.is_dir():
                # Left to itself, pyarrow would take site=01 and site=1 for one number.
                keys = {p.name.partition("=")[0] for p in self.path.rglob("*=*") if p.is_dir()}
                texts = pyarrow.schema([(key, pyarrow.string()) for key in sorted(keys)])
                partitioning = dataset.partitioning(texts, flavor="hive")
                yield dataset.dataset(self.path, format="parquet", partitioning=partitioning)
            else:
                with open_bytes(self.path) as file:
                    yield dataset.ParquetFileFormat().make_fragment(file)

    def batches(self, as_text: Collection[str]) -> Iterator[Sheet]:
        n_rows, size = 0, max(1024, limits.BATCH_CELLS // len(self.names))
        with self._opened() as source:
            for batch in source.to_batches(
                columns=self._fields, batch_size=size, use_threads=False
            ):
                limits.check_bytes(self.path, batch.nbytes, unpacked=True)
                self._note_orders(batch)
                parts = zip(self.names, batch.columns, self._is_typed, strict=True)
                columns = [_column(array, name in as_text, typed) for name, array, typed in parts]
                if len(batch):
                    yield self.table(columns, np.arange(len(batch)) + n_rows + 1)
                n_rows += len(batch)

    def _note_orders(self, batch: "pyarrow.RecordBatch") -> None:
        for name, array in zip(self.names, batch.columns, strict=True):
            if getattr(array.type, "ordered", False):
                values = [numbers.spelt(value).strip() for value in array.dictionary.to_pylist()]
                self.orders[name] = list(dict.fromkeys([*self.orders.get(name, []), *values]))
