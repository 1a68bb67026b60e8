"""Excel workbooks."""

import io
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from nnn_cli.data import limits, numbers
from nnn_cli.data.readers.header import data_rows, find_start
from nnn_cli.data.readers.optional import explained
from nnn_cli.data.readers.text import open_bytes
from nnn_cli.data.table import Sheet, TableFile
from nnn_cli.options import Reading

_Sheet = dict[int, tuple[object, ...]]  # the rows that are not empty, by their number


def _visible_sheets(path: Path) -> dict[str, _Sheet]:
    """Not through pandas, which would hide errors such as #DIV/0! and fill in empty rows."""
    with open_bytes(path) as file:
        content = io.BytesIO(file.read())
    with explained(path, "excel"):
        import openpyxl

        size = sum(member.file_size for member in zipfile.ZipFile(content).infolist())
        limits.check_bytes(path, size, unpacked=True)
        sheets: dict[str, _Sheet] = {}
        for sheet in openpyxl.load_workbook(content, read_only=True, data_only=True).worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()
            sheets[sheet.title] = {}
            for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                limits.check_shape(path, line, len(values))
                if any(value not in (None, "") for value in values):
                    sheets[sheet.title][line] = values
        return sheets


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
        title = max(sheets, key=lambda name: len(sheets[name]), default="")
        self.assumptions.append(f"sheet {title!r}")
        if sum(map(bool, sheets.values())) > 1:
            self.warnings.append(f"It has several sheets; only the longest, {title!r}, is read.")
        sheet = sheets.get(title, {})
        width = max(map(len, sheet.values()), default=0)
        limits.check_shape(path, len(sheet), width)
        rows = []
        for line, values in sheet.items():
            if line > reading.skip:
                cells = ["" if value is None else numbers.spelt(value) for value in values]
                rows.append((line, cells + [""] * (width - len(cells))))
        start = find_start(self, rows, reading, expected)
        below = [row for row in rows if start.rows and row[0] >= start.rows[0][0]]
        self._rows = list(data_rows(self, below, start))
        self._code_places = _code_places([sheet[line] for line, _ in self._rows])

    def batches(self, as_text: Collection[str]) -> Iterator[Sheet]:
        for columns, lines in self.text_batches(iter(self._rows)):
            for place in self._code_places:
                columns[place] = replace(columns[place], kind="nominal")
            yield self.table([column.trimmed() for column in columns], lines)
