"""CSV, TSV and UCI-style files."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from nnn_cli.data.dataset import Reading
from nnn_cli.data.readers.grid import TextRow, find_table
from nnn_cli.data.sheet import Layout, Row
from nnn_cli.errors import InputError

# In order of preference: with "1,5;2,5;a" both give even rows, and the semicolon is meant.
_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
_HALF_QUOTED = re.compile(r'^[^"]*[,;|\t]"[^"]*$')
_BLANKS_AFTER_QUOTE = re.compile(r'("(?:[^"]|"")*")[ \xa0]*')


def _split(lines: Iterable[str], separator: str, strict: bool = True) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    else:
        lines = (_BLANKS_AFTER_QUOTE.sub(r"\1", line) if '" ' in line else line for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _guess_separator(head: list[str]) -> str:
    def evenness(separator: str) -> float:
        try:
            rows = _split((line for line in head if line.strip()), separator, strict=False)
            # A separator that falls inside quotes leaves a cell with half a pair.
            widths = Counter(0 if any(map(_HALF_QUOTED.search, row)) else len(row) for row in rows)
        except csv.Error:
            return 0
        even = max((n for width, n in widths.items() if width > 1), default=0)
        return even / max(widths.total(), 1) * (0.5 if separator == " " else 1)

    scores = {separator: evenness(separator) for separator in _SEPARATORS}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else ","


def _rows(lines: Iterable[str], layout: Layout) -> Iterator[TextRow]:
    reader, line = _split(lines, layout.separator), 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{layout.source}, line {line}: a quoted cell is not closed properly ({error}). "
            'Close it, and write a quote inside it as "".'
        ) from None


def read(
    source: str, lines: Iterator[str], reading: Reading, expected: list[str]
) -> tuple[Layout, Iterator[Row]]:
    head = list(islice(lines, 200))
    separator = reading.separator
    if head and (hint := re.fullmatch(r"sep=([^\w\"])\s*", head[0])):  # Excel's
        separator, head[0] = separator or hint[1], "\n"
    if separator in ('"', "\n", "\r"):
        raise InputError(f"{separator!r} cannot separate cells. Use another separator.")
    layout = Layout(source, [], separator or _guess_separator(head))
    layout.assumptions.append(f"separated by {_SEPARATORS.get(layout.separator, layout.separator)}")
    return layout, find_table(layout, _rows(chain(head, lines), layout), reading, expected)
