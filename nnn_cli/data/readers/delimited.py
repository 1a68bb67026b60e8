"""CSV, TSV and UCI-style files.

pandas parses a block of lines at a time. A block that is not plainly regular gets a slow second
look, row by row, which tidies it for pandas or names the line at fault.
"""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np

from nnn_cli.data import limits, numbers
from nnn_cli.data.readers.blocks import BlockParser, n_rows
from nnn_cli.data.readers.header import TextRow, data_rows, find_start
from nnn_cli.data.readers.r_style import quotes_all_text, without_bare_na
from nnn_cli.data.readers.text import Lines, open_lines
from nnn_cli.data.table import Cells, Sheet, TableFile
from nnn_cli.errors import InputError
from nnn_cli.options import Reading

_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
_EXCEL_HINT = re.compile(r"sep=([^\w\"])\s*")
_C45_COMMENT = re.compile(r",[^,|]*\.\| *\d+\s*$")
_QUOTED = r'"(?:[^"]|"")*+"'
_PADDING = re.compile(r" *([,;|\t]) *| +")
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 100, 3_000
_CELL_CHARACTERS = 8  # a usual cell, for the size of a block
_FEWEST_ROWS = 256  # in a block, since each costs pandas some time for every column
_STAND_IN = "\x02"  # for a separator of several bytes
_THREADS = 2  # pandas parses without the interpreter's lock


def _sniffed(path: Path, head: list[str], separator: str | None) -> tuple[str, str, str | None]:
    """The separator, the quote character, and the backslash if it escapes single quotes."""
    from clevercsv import Sniffer

    lines: list[str] = []
    size = 0
    for line in head:
        if line.strip() and (size < _SAMPLE_CHARACTERS or len(lines) < 4):
            lines.append(line[:_SAMPLE_CHARACTERS].strip(" \n"))
            size += len(line)
    sample = _PADDING.sub(lambda found: found[1] or " ", "\n".join(lines))
    # Cells often hold spaces, so these separate only where nothing else could.
    marks = set(re.sub(_QUOTED, "", sample).rpartition("\n")[2]) & _SEPARATORS.keys() - {" "}
    dialect = Sniffer().sniff(sample, delimiters=list(separator or marks or _SEPARATORS))
    if dialect is None and not separator and len(marks) > 1:
        names = " or ".join(sorted(_SEPARATORS[mark] for mark in marks))
        raise InputError(f"{path} could be separated by {names}. Say which with --separator.")
    separator = separator or (dialect and dialect.delimiter) or min(marks, default=",")
    if dialect is None or dialect.quotechar != "'":
        return separator, '"', None
    return separator, "'", "\\" if dialect.escapechar == "\\" else None


class DelimitedFile(TableFile):
    def __init__(self, path: Path, encoding: str, reading: Reading, expected: list[str]) -> None:
        super().__init__(path)
        self._encoding, self._comment = encoding, reading.comment
        separator, n_skipped = reading.separator, reading.skip
        self._replaced = ""
        if separator and not separator.isascii():
            self._replaced, separator = separator, _STAND_IN
        with open_lines(path, encoding) as file:
            lines = islice(file, n_skipped, None)
            head = [self._prepared(line) for line in islice(lines, _SAMPLE_LINES)]
            if head and (hint := _EXCEL_HINT.fullmatch(head[0])):
                separator, head[0] = separator or hint[1], "\n"
            self._check(head, separator)
            self.separator, self._quote, self._escape = _sniffed(path, head, separator)
            name = _SEPARATORS.get(self.separator, self._replaced or self.separator)
            self.assumptions.append(f"separated by {name}")
            if self._quote == "'":
                self.assumptions.append("single quotes")
            rows = self._rows(chain(head, lines), n_skipped + 1)
            self._start = find_start(self, rows, reading, expected)
        header_line = self._start.rows[0][0] - 1 - self.headed if self._start.rows else n_skipped
        self.bare_na_is_missing = quotes_all_text(head[header_line - n_skipped :], self.separator)
        self._is_padded = any(f"{self.separator} " in line for line in head)
        self._missing = [mark for mark in reading.missing if not numbers.looks_numeric(mark)]
        whole = [cells for _, cells in self._start.rows[:100] if len(cells) >= len(self.names)]
        # For each column, the distinct cells of the first rows.
        self._first_cells = [
            list({cell.strip() for cell in cells}) for cells in zip(*whole, strict=False)
        ]
        self.decimal = reading.decimal or self._decimal_mark()

    def _decimal_mark(self) -> str | None:
        """Between tabs or semicolons, 1.234 may be whole unless the first rows settle it."""
        if self.separator not in ";\t":
            return "."
        shown = numbers.marks_shown(self._first_cells[:200])
        return shown.pop() if len(shown) == 1 else None

    def _check(self, head: list[str], separator: str | None) -> None:
        if separator and separator in '"\n\r':
            raise InputError(f"{separator!r} cannot separate cells. Use another separator.")
        n_commented = sum(bool(_C45_COMMENT.search(line[-200:])) for line in head)
        if not separator and n_commented > len(head) / 2:
            raise InputError(
                f"{self.path}: its rows end in a bar and a number, which is a comment in C4.5's "
                "files. Pass --comment '|' to leave that out, or --separator , to keep it."
            )

    def _prepared(self, text: str) -> str:
        """Without comments, and with a separator that pandas takes. Quoted cells are kept."""
        if self._comment:
            text = re.sub(rf'("[^"\n]*")|{re.escape(self._comment)}.*', r"\1", text)
        if self._replaced:
            text = re.sub(rf'("[^"\n]*")|{self._replaced}', lambda cell: cell[1] or _STAND_IN, text)
        return without_bare_na(text, self.separator) if self.bare_na_is_missing else text

    def _rows(self, lines: Iterable[str], first_line: int, n_lines: int = 0) -> Iterator[TextRow]:
        """Split slowly. With `n_lines`, stop after the row that reaches so many lines."""
        row_size = 0  # characters so far
        border = re.escape(self.separator)
        padded_cell = re.compile(rf"((?:^|{border}) *{_QUOTED})(?:[ \xa0]+(?={border}|$))?")

        def tidied(line: str) -> str:
            nonlocal row_size
            row_size += len(line)
            line = self._prepared(line)
            if self.separator == " ":
                return line.replace("\t", " ").strip() + "\n"
            return padded_cell.sub(r"\1", line) if '" ' in line else line

        reader = csv.reader(
            map(tidied, lines),
            delimiter=self.separator,
            quotechar=self._quote,
            escapechar=self._escape,
            skipinitialspace=True,
            strict=self._quote == '"',  # an apostrophe is seldom doubled
        )
        line = first_line
        try:
            for cells in reader:
                if self._quote == "'" and first_line + reader.line_num > line + 1:
                    raise InputError(
                        f"{self.path}, line {line}: a cell opens with ' and is not closed on its "
                        "line, in a file that quotes with '. Close it, or remove it."
                    )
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

    def _parser(self, as_text: Collection[str]) -> BlockParser:
        words = {
            place
            for place, cells in enumerate(self._first_cells[: len(self.names)])
            if not any(map(numbers.looks_numeric, cells))
        }
        gaps_seen = filter(numbers.is_missing, set().union(*self._first_cells))
        return BlockParser(
            separator=self.separator,
            quote=self._quote,
            escape=self._escape,
            decimal=self.decimal,
            width=len(self.names),
            header=self._start.header or [],
            is_padded=self._is_padded,
            gaps={"", "?", "NA", *self._missing, *gaps_seen},
            text_places=words | {p for p, name in enumerate(self.names) if name in as_text},
            word_places=words,
        )

    def batches(self, as_text: Collection[str]) -> Iterator[Sheet]:
        if not self._start.rows:
            return
        parser, line = self._parser(as_text), self._start.rows[0][0]
        size = _CELL_CHARACTERS * max(limits.BATCH_CELLS, _FEWEST_ROWS * len(self.names))

        def parse_regular(block: str) -> list[Cells] | None:
            return parser.parse_regular(self._prepared(block).rstrip("\n").encode())

        with open_lines(self.path, self._encoding) as file, ThreadPoolExecutor(_THREADS) as pool:
            for _ in range(line - 1):
                file.read()
            unread = iter(partial(file.read, size), "")
            while blocks := list(islice(unread, _THREADS)):
                parsed = list(pool.map(parse_regular, blocks))
                regular = [columns for columns in parsed if columns is not None]
                if len(regular) == len(blocks):
                    for block, columns in zip(blocks, regular, strict=True):
                        yield self.table(columns, np.arange(n_rows(columns)) + line)
                        line += block.count("\n")
                else:
                    rows, line = self._split_slowly("".join(blocks), file, line)
                    yield from self._tidied(rows, parser)

    def _split_slowly(self, text: str, file: Lines, line: int) -> tuple[list[TextRow], int]:
        """The rows of `text`, and the next line. A quoted cell may run on into the file."""
        lines = list(io.StringIO(text))
        rows = list(self._rows(chain(lines, file), line, len(lines)))
        last_line, last_cells = rows[-1]
        return rows, last_line + "".join(last_cells).count("\n") + 1

    def _tidied(self, split: list[TextRow], parser: BlockParser) -> Iterator[Sheet]:
        """The rows of data, if there are any. The parser learns which columns are text."""
        rows = dict(data_rows(self, split, self._start))
        if not rows:
            return
        for place, cells in enumerate(zip(*rows.values(), strict=True)):
            distinct = {cell.strip() for cell in cells}
            parser.gaps.update(filter(numbers.is_missing, distinct))
            if any(map(numbers.LEADING_ZERO.match, distinct)):
                parser.text_places.add(place)
        tidy = io.StringIO()
        csv.writer(
            tidy,
            delimiter=self.separator,
            quotechar=self._quote,
            escapechar=self._escape,
            quoting=csv.QUOTE_ALL,
        ).writerows(rows.values())
        parsed = parser.parse(tidy.getvalue().encode())
        if wordy := {place for place, column in enumerate(parsed) if column is None}:
            parser.text_places |= wordy
            parsed = parser.parse(tidy.getvalue().encode())
        yield self.table([c for c in parsed if c is not None], np.array(list(rows)))
