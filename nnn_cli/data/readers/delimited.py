"""CSV, TSV and UCI-style files.

pandas parses a block of lines at a time. It cannot tell a short row from missing cells, or 0389
from 389, and it does not give line numbers. So a block that is not plainly regular gets a slow
second look, row by row, which tidies it for pandas or names the line at fault.
"""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data import limits, numbers
from nnn_cli.data.dataset import Reading
from nnn_cli.data.readers.header import TextRow, data_rows, find_start
from nnn_cli.data.readers.text import Lines, open_lines
from nnn_cli.data.table import Column, Table, TableFile, Texts
from nnn_cli.errors import InputError

_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
_EXCEL_HINT = re.compile(r"sep=([^\w\"])\s*")
_C45_COMMENT = re.compile(r",[^,|]*\.\| *\d+\s*$")
_BLANKS_AFTER_QUOTE = re.compile(r'("(?:[^"]|"")*")[ \xa0]*')
_PADDING = re.compile(r" *([,;|\t]) *| +")
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 100, 8_000
_CELL_CHARACTERS = 8  # a usual cell, for the size of a block
_FEWEST_ROWS = 256  # in a block, since each costs pandas some time for every column
_NO_DECIMAL_MARK = "\x01"


def _sniffed(head: list[str], separator: str | None) -> tuple[str, str]:
    """The separator and the quote character."""
    lines: list[str] = []
    size = 0
    for line in head:
        if line.strip() and (size < _SAMPLE_CHARACTERS or len(lines) < 4):
            lines.append(line[:_SAMPLE_CHARACTERS].strip(" \n"))
            size += len(line)
    sample = _PADDING.sub(lambda found: found[1] or " ", "\n".join(lines))
    if separator and "'" not in sample:
        return separator, '"'
    from clevercsv import Sniffer

    dialect = Sniffer().sniff(sample, delimiters=[separator] if separator else list(_SEPARATORS))
    if dialect is None:
        return separator or ",", '"'
    return separator or dialect.delimiter or ",", "'" if dialect.quotechar == "'" else '"'


class DelimitedFile(TableFile):
    def __init__(self, path: Path, encoding: str, reading: Reading, expected: list[str]) -> None:
        super().__init__(path)
        self._encoding, self._comment = encoding, reading.comment
        separator, n_skipped = reading.separator, reading.skip
        with open_lines(path, encoding) as file:
            lines = islice(file, n_skipped, None)
            head = [self._uncommented(line) for line in islice(lines, _SAMPLE_LINES)]
            if head and (hint := _EXCEL_HINT.fullmatch(head[0])):
                separator, head[0] = separator or hint[1], "\n"
            self._check(head, separator)
            self.separator, self._quote = _sniffed(head, separator)
            name = _SEPARATORS.get(self.separator, self.separator)
            self.assumptions.append(f"separated by {name}")
            if self._quote == "'":
                self.assumptions.append("single quotes")
            rows = self._rows(chain(head, lines), n_skipped + 1)
            self._start = find_start(self, rows, reading, expected)

        first_rows = [cells for _, cells in self._start.rows if len(cells) >= len(self.names)]
        first_cells = [[cell.strip() for cell in cells] for cells in zip(*first_rows, strict=False)]
        self._wordy = {
            place
            for place, cells in enumerate(first_cells)
            if not any(map(numbers.looks_numeric, cells[:20]))
        }
        # Between tabs or semicolons, 1.234 may be a whole number. Unless the first rows settle
        # that, pandas is left to parse only numbers that have no mark.
        self.decimal = reading.decimal
        if not self.decimal and self.separator in ";\t":
            shown = numbers.marks_shown(cells[:100] for cells in first_cells)
            self.decimal = shown.pop() if len(shown) == 1 else None
        elif not self.decimal:
            self.decimal = "."
        marks = {"NaN", *(mark for mark in reading.missing if not numbers.looks_numeric(mark))}
        for mark in numbers.NOT_A_NUMBER:
            marks |= {mark, mark.upper(), mark.title()}
        self._missing_marks = marks

    def _check(self, head: list[str], separator: str | None) -> None:
        if separator and (separator in '"\n\r' or not separator.isascii()):
            raise InputError(f"{separator!r} cannot separate cells. Use another separator.")
        if not separator and 2 * sum(bool(_C45_COMMENT.search(line)) for line in head) > len(head):
            raise InputError(
                f"{self.path}: its rows end in a bar and a number, which is a comment in C4.5's "
                "files. Pass --comment '|' to leave that out, or --separator , to keep it."
            )

    def _uncommented(self, text: str) -> str:
        if not self._comment:
            return text
        return re.sub(rf'("[^"\n]*")|{re.escape(self._comment)}.*', r"\1", text)

    def _rows(self, lines: Iterable[str], first_line: int, n_lines: int = 0) -> Iterator[TextRow]:
        """Split slowly. With `n_lines`, stop after the row that reaches so many lines."""
        row_size = 0  # characters so far

        def tidied(line: str) -> str:
            nonlocal row_size
            row_size += len(line)
            line = self._uncommented(line)
            if self.separator == " ":
                return line.replace("\t", " ").strip() + "\n"
            return _BLANKS_AFTER_QUOTE.sub(r"\1", line) if '" ' in line else line

        reader = csv.reader(
            map(tidied, lines),
            delimiter=self.separator,
            quotechar=self._quote,
            skipinitialspace=True,
            strict=self._quote == '"',  # an apostrophe is seldom doubled
        )
        line = first_line
        try:
            for cells in reader:
                yield line, cells
                line, row_size = first_line + reader.line_num, 0
                if 0 < n_lines <= reader.line_num:
                    return
        except csv.Error as error:
            if row_size > limits.CELL_CHARACTERS:
                runs_on = first_line + reader.line_num > line + 1
                cure = "Shorten it, or close it if it is open." if runs_on else "Shorten it."
                raise InputError(
                    f"{self.path}, line {line}: a cell has over {limits.CELL_CHARACTERS:,} "
                    f"characters, the limit. {cure}"
                ) from None
            raise InputError(
                f"{self.path}, line {line}: a quoted cell is not closed properly ({error}). "
                'Close it, and write a quote inside it as "".'
            ) from None

    def batches(self, as_text: Collection[str]) -> Iterator[Table]:
        if not self._start.rows:
            return
        text_places = self._wordy | {p for p, name in enumerate(self.names) if name in as_text}
        size = _CELL_CHARACTERS * max(limits.BATCH_CELLS, _FEWEST_ROWS * len(self.names))
        line = self._start.rows[0][0]
        with open_lines(self.path, self._encoding) as file:
            for _ in range(line - 1):
                file.read()
            while block := file.read(size):
                if table := self._quickly(block, line, text_places):
                    line += block.count("\n")
                else:
                    table, line = self._slowly(block, file, line, text_places)
                if table:
                    yield table

    def _parsed(self, content: bytes, text_places: set[int]) -> list[Column | None]:
        """A column is None if it was taken for numbers but has other cells."""
        number_places = set(range(len(self.names))) - text_places
        frame = pd.read_csv(
            io.BytesIO(content),
            sep=r"\s+" if self.separator == " " else self.separator,
            quotechar=self._quote,
            decimal=self.decimal or _NO_DECIMAL_MARK,
            header=None,
            skipinitialspace=True,
            dtype=dict.fromkeys(text_places, object),
            keep_default_na=False,
            na_values=dict.fromkeys(number_places, self._missing_marks),
            low_memory=False,
        )
        columns: list[Column | None] = []
        for place, column in frame.items():
            if place in text_places:
                columns.append(Texts.of(column.to_numpy()).trimmed())
            elif column.dtype.kind in "iuf":
                columns.append(column.to_numpy(np.float64))
            else:
                columns.append(None)
        return columns

    def _quickly(self, block: str, line: int, text_places: set[int]) -> Table | None:
        """The block, if each of its lines is a whole row that pandas reads rightly."""
        content = self._uncommented(block).encode().rstrip(b"\n")
        try:
            parsed = self._parsed(content, text_places)
        except ValueError:
            return None
        width, n_lines = len(self.names), content.count(b"\n") + 1
        columns = [column for column in parsed[:width] if column is not None]
        if len(columns) < width or len(_is_blank(columns[0])) != n_lines:
            return None
        if not all(column is not None and _is_blank(column).all() for column in parsed[width:]):
            return None
        if _is_blank(columns[-1]).any() and self._has_short_or_blank_row(content, parsed):
            return None
        texts = {place: c for place, c in enumerate(columns) if isinstance(c, Texts)}
        if any(max(map(len, c.values), default=0) > limits.CELL_CHARACTERS for c in texts.values()):
            return None
        header = self._start.header or []
        named = [(header[p].strip(), c) for p, c in texts.items() if p < len(header)]
        if named and all(not name or name in column.values for name, column in named):
            return None  # the header may be repeated
        if self._n_leading_zeros(content) > sum(map(_n_leading_zeros_kept, texts.values())):
            return None
        return self.table(columns, np.arange(line, line + n_lines))

    def _has_short_or_blank_row(self, content: bytes, parsed: list[Column | None]) -> bool:
        blank = np.all([_is_blank(column) for column in parsed if column is not None], axis=0)
        if self.separator == " ":
            return bool(blank.any()) or len(content.split()) != len(blank) * len(parsed)
        n_separators = content.count(self.separator.encode())
        for column in parsed:
            if isinstance(column, Texts):
                quoted = [text.count(self.separator) for text in column.values]
                n_separators -= int(column.counts @ quoted)
        return bool(blank.any()) or n_separators != len(blank) * (len(parsed) - 1)

    def _n_leading_zeros(self, content: bytes) -> int:
        """At least as many as the cells that start with a zero and another digit."""
        padding = self._quote if self.separator == " " else f"{self._quote} "
        if any(character.encode() in content for character in padding):
            content = content.translate(None, padding.encode())
        codes = np.frombuffer(b"\n" + content, np.uint8)
        is_zero_and_digit = (codes[1:-1] == ord("0")) & (codes[2:] - ord("0") < 10)
        before = codes[np.flatnonzero(is_zero_and_digit)]
        return int(np.isin(before, list(f"{self.separator}\t\n".encode())).sum())

    def _slowly(
        self, block: str, file: Lines, line: int, text_places: set[int]
    ) -> tuple[Table | None, int]:
        """The block's rows and the next line. Columns that prove to be text join `text_places`."""
        lines = list(io.StringIO(block))
        # A quoted cell may run on past the block.
        split = list(self._rows(chain(lines, file), line, len(lines)))
        last_line, last_cells = split[-1]
        next_line = last_line + 1 + "".join(last_cells).count("\n")
        rows = list(data_rows(self, split, self._start))
        if not rows:
            return None, next_line
        for place, cells in enumerate(zip(*(cells for _, cells in rows), strict=True)):
            if any(numbers.LEADING_ZERO.match(cell.strip()) for cell in set(cells)):
                text_places.add(place)
        tidy = io.StringIO()
        writer = csv.writer(
            tidy, delimiter=self.separator, quotechar=self._quote, quoting=csv.QUOTE_ALL
        )
        writer.writerows(cells for _, cells in rows)
        parsed = self._parsed(tidy.getvalue().encode(), text_places)
        if wordy := {place for place, column in enumerate(parsed) if column is None}:
            text_places |= wordy
            parsed = self._parsed(tidy.getvalue().encode(), text_places)
        columns = [column for column in parsed if column is not None]
        return self.table(columns, np.array([line for line, _ in rows])), next_line


def _is_blank(column: Column) -> Array:
    return column.codes < 0 if isinstance(column, Texts) else np.isnan(column)


def _n_leading_zeros_kept(column: Texts) -> int:
    padded = [place for place, text in enumerate(column.values) if numbers.LEADING_ZERO.match(text)]
    return int(column.counts[padded].sum()) if padded else 0
