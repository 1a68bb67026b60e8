"""Tables that are no data set, such as folds, predictions and scores, read by column name."""

from pathlib import Path

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Reading
from nnn_cli.data.readers.formats import open_rows
from nnn_cli.data.sheet import collect, column_named, find
from nnn_cli.data.typed import Typer


class NamedTable:
    """A name matches in any letter case. Asking for a column that is absent is an error."""

    def __init__(self, path: Path, reading: Reading) -> None:
        self._sheet = collect(*open_rows(path, reading))
        self._typer = Typer(self._sheet, reading)
        self.names = [column.name for column in self._sheet.columns]
        self.lines: Array = self._sheet.lines  # of each row, in the file

    def has(self, name: str) -> bool:
        return find(name, self.names) is not None

    def numbers(self, name: str) -> Array:
        """Floats, with NaN for missing. A word among them is refused with its line."""
        return self._typer.numeric(column_named(self._sheet, name))

    def texts(self, name: str) -> Array:
        """Each cell as it is written, with None for missing."""
        cells = self._typer.without_missing(column_named(self._sheet, name))
        texts: Array = np.array([*cells.values, None], dtype=object)[cells.codes]
        return texts


def read_named(path: Path, reading: Reading | None = None) -> NamedTable:
    """A file in any format that we read. Its first row must name the columns."""
    return NamedTable(path, Reading(header=True).overridden(reading or Reading()))
