"""Tables that are no data set, such as folds, predictions and scores, read by column name."""

from pathlib import Path

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.data.column_types import Converter
from nnn_cli.data.readers.formats import open_table, read_table
from nnn_cli.data.table import Texts, find
from nnn_cli.options import Reading


class NamedTable:
    """A name matches in any letter case. Asking for a column that is absent is an error."""

    def __init__(self, path: Path, reading: Reading) -> None:
        self._file, self._reading = open_table(path, reading), reading
        self._table = read_table(self._file)
        self._converter = Converter(self._table, reading)
        self.names = self._file.names
        self.lines: Array = self._table.lines  # of each row, in the file

    def has(self, name: str) -> bool:
        return find(name, self.names) is not None

    def numbers(self, name: str) -> Array:
        """Floats, with NaN for missing. A word among them is refused with its line."""
        return self._converter.numeric(name)

    def texts(self, name: str) -> Array:
        """Each cell as it is written, with None for missing."""
        converter = self._converter
        if not isinstance(self._table.column(name), Texts):
            as_text = [find(name, self.names) or name]
            converter = Converter(read_table(self._file, as_text), self._reading)
        column = converter.texts(name)
        texts: Array = np.array([*column.values, None], dtype=object)[column.codes]
        return texts


def read_named(path: Path, reading: Reading | None = None) -> NamedTable:
    """A file in any format that we read. Its first row must name the columns."""
    return NamedTable(path, Reading(header=True).overridden(reading or Reading()))
