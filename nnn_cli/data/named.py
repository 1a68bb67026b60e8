"""Tables that are no data set, such as folds, predictions and scores, read by column name."""

import copy
import re
from dataclasses import replace

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.data.column_types import Converter
from nnn_cli.data.numbers import is_missing
from nnn_cli.data.readers.formats import open_table, read_table
from nnn_cli.data.readers.frame import Source
from nnn_cli.data.table import TableFile, Texts, find
from nnn_cli.errors import InputError, unknown
from nnn_cli.options import Reading


class NamedTable:
    """A name matches in any letter case. Asking for a column that is absent is an error."""

    def __init__(self, file: TableFile, reading: Reading) -> None:
        self._file, self._reading = file, reading
        self._table = read_table(self._file)
        self._converter = Converter(self._table, reading)
        self.path, self.names = self._file.path, self._file.names
        self.lines: Array = self._table.lines  # of each row, in the file

    def only(self, rows: Array) -> "NamedTable":
        """For reading the numbers of these rows."""
        part = copy.copy(self)
        part._table = self._table.select(rows)
        part._converter, part.lines = Converter(part._table, self._reading), part._table.lines
        return part

    def leave_out(self, columns: list[str]) -> None:
        for column in columns:
            if (name := find(column, self._file.names)) is None:
                raise InputError(f"--drop: {unknown('column', column, self._file.names)}")
            self.names = [other for other in self.names if other != name]

    def is_words(self, name: str) -> bool:
        """Whether it holds text, none of which begins as a number does."""
        cells = self._table.column(name)
        if not isinstance(cells, Texts):
            return False
        texts = [text for text in self._converter.texts(name).values if not is_missing(text)]
        return bool(texts) and not any(re.match(r"[^\w\s]{0,3}\d", text) for text in texts)

    def has_percent_signs(self, name: str) -> bool:
        cells = self._table.column(name)
        return isinstance(cells, Texts) and any("%" in text for text in cells.values)

    def has(self, name: str) -> bool:
        return find(name, self.names) is not None

    def numbers(self, name: str) -> Array:
        """Floats, with NaN for missing. A word among them is refused with its line."""
        return self._converter.numeric(name)

    def numbers_without(self, name: str, ending: re.Pattern[str]) -> tuple[Array, bool]:
        """As `numbers`, once that is cut from each cell, and whether any cell had it."""
        cells = self._table.column(name)
        if not (isinstance(cells, Texts) and any(map(ending.search, cells.values))):
            return self.numbers(name), False
        cut = cells.mapped([ending.sub("", text) for text in cells.values])
        table = replace(self._table, columns=self._table.columns | {name: cut})
        return Converter(table, self._reading).numeric(name), True

    def texts(self, name: str) -> Array:
        """Each cell as it is written, with None for missing."""
        converter = self._converter
        if not isinstance(self._table.column(name), Texts):
            as_text = [find(name, self.names) or name]
            converter = Converter(read_table(self._file, as_text), self._reading)
        column = converter.texts(name)
        texts: Array = np.array([*column.values, None], dtype=object)[column.codes]
        return texts


def read_named(path: Source, reading: Reading | None = None) -> NamedTable:
    """A file in any format that we read. Its first row must name the columns."""
    reading = Reading(header=True).overridden(reading or Reading())
    return NamedTable(open_table(path, reading), reading)
