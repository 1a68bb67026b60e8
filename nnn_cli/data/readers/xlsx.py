"""Excel workbooks."""

import io
import re
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import zip_longest
from pathlib import Path
from typing import Any

from nnn_cli.data import limits, numbers
from nnn_cli.data.readers.header import TextRow, data_rows, find_start
from nnn_cli.data.readers.optional import explained
from nnn_cli.data.readers.text import open_bytes
from nnn_cli.data.table import Sheet, TableFile
from nnn_cli.options import Reading

_LITERAL = re.compile(r'"[^"]*"|\\.')  # text within a format of numbers
_Block = tuple[int, int, int, int]  # of merged cells: its first column and row, and its last
_Sheet = dict[int, tuple[object, ...]]  # the rows that are not empty, by their number


def _value(cell: Any) -> object:
    """A percentage is read as it is shown, and as the same sheet has it when saved as CSV."""
    if type(cell.value) in (int, float) and "%" in _LITERAL.sub("", cell.number_format):
        return f"{(Decimal(f'{cell.value:.15g}') * 100).normalize():f}%"
    return cell.value


def _visible_sheets(path: Path) -> dict[str, tuple[_Sheet, list[_Block]]]:
    """Not through pandas, which would hide errors such as #DIV/0! and fill in empty rows."""
    with open_bytes(path) as file:
        content = io.BytesIO(file.read())
    with explained(path, "excel"):
        import openpyxl

        archive = zipfile.ZipFile(content)
        limits.check_bytes(path, sum(one.file_size for one in archive.infolist()), unpacked=True)
        # The quick way of reading knows nothing of merged cells.
        parts = [name for name in archive.namelist() if "worksheets/" in name]
        is_quick = not any(b"mergeCell " in archive.read(name) for name in parts)
        sheets = {}
        for sheet in openpyxl.load_workbook(content, is_quick, data_only=True).worksheets:
            if sheet.sheet_state != "visible":
                continue
            if is_quick:
                sheet.reset_dimensions()
            rows: _Sheet = {}
            for line, cells in enumerate(sheet.iter_rows(), 1):
                values = tuple(map(_value, cells))
                limits.check_shape(path, line, len(values))
                if any(value not in (None, "") for value in values):
                    rows[line] = values
            sheets[sheet.title] = rows, [] if is_quick else [b.bounds for b in sheet.merged_cells]
        return sheets


def _fill_merged(sheet: _Sheet, blocks: list[_Block], first_line: int) -> None:
    """From that line on, each merged cell gets its block's value. A note across a row does not."""
    for left, top, right, bottom in blocks:
        if top < first_line or sum(value is not None for value in sheet.get(top, ())) < 2:
            continue
        for line in sheet.keys() & range(top, bottom + 1):
            row, filled = sheet[line], (sheet[top][left - 1],) * (right - left + 1)
            sheet[line] = row[: left - 1] + filled + row[right:]


def _code_places(rows: list[tuple[object, ...]]) -> list[int]:
    """The columns of numbers that are stored as text, where that seems to be meant.

    It does for digits in a sheet that stores other numbers as numbers, and for 1.1 beside 1.10.
    """
    columns = [set(values) - {None, ""} for values in zip_longest(*rows)]
    has_numbers = any(type(value) in (int, float) for known in columns for value in known)
    places = []
    for place, known in enumerate(columns):
        texts = [value.strip() for value in known if isinstance(value, str)]
        if not texts or len(texts) < len(known) or not all(map(numbers.looks_numeric, texts)):
            continue
        amounts = [amount for text in set(texts) if (amount := numbers.number(text, "."))]
        if len(set(amounts)) < len(amounts) or (has_numbers and all(map(str.isdigit, texts))):
            places.append(place)
    return places


class XlsxFile(TableFile):
    """The visible worksheet with the most rows, with formulas as last calculated."""

    def __init__(self, path: Path, reading: Reading, expected: list[str]) -> None:
        super().__init__(path)
        sheets = _visible_sheets(path)
        title = max(sheets, key=lambda name: len(sheets[name][0]), default="")
        self.assumptions.append(f"sheet {title!r}")
        if sum(bool(rows) for rows, _ in sheets.values()) > 1:
            self.warnings.append(f"It has several sheets; only the longest, {title!r}, is read.")
        sheet, merged = sheets.get(title, ({}, []))
        width = max(map(len, sheet.values()), default=0)
        limits.check_shape(path, len(sheet), width)

        def text_rows(first_line: int) -> list[TextRow]:
            return [
                (
                    line,
                    ["" if v is None else numbers.spelt(v) for v in row]
                    + [""] * (width - len(row)),
                )
                for line, row in sheet.items()
                if line >= first_line
            ]

        start, below = find_start(self, text_rows(reading.skip + 1), reading, expected), []
        if start.rows:
            _fill_merged(sheet, merged, start.rows[0][0])
            below = text_rows(start.rows[0][0])
        self._rows = list(data_rows(self, below, start))
        cells = [sheet[line] for line, _ in self._rows]
        self._code_places = _code_places(cells)
        for name, values in zip(self.names, zip_longest(*cells), strict=False):
            if all(type(value) in (int, float, type(None)) for value in values):
                self.stored_as_numbers.add(name)
        if self._rows:
            top = max((line for line in sheet if line < self._rows[0][0]), default=0)
            first = top + 1 if self.headed else self._rows[0][0]
            self.empty_lines |= set(range(first, self._rows[-1][0])) - sheet.keys()

    def batches(self, as_text: Collection[str]) -> Iterator[Sheet]:
        for columns, lines in self.text_batches(iter(self._rows)):
            for place in self._code_places:
                columns[place] = replace(columns[place], kind="nominal")
            yield self.table([column.trimmed() for column in columns], lines)
