"""A table that was copied from a PDF, in which only spaces part the cells.

A name may hold spaces and end in a number, so some lines have two readings. Those are refused.
"""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from nnn_cli.data.scores.cells import FIGURE, NO_FIGURE, OF_DATA_SETS, SUMMARY
from nnn_cli.data.scores.grid import Grid, Row, two_rows_of_headings, unclear
from nnn_cli.errors import InputError, count

_CELL = re.compile(rf"(?<!\S)(?:{FIGURE.pattern}|(?i:{NO_FIGURE.pattern}))(?!\S)")
_RULE = re.compile(r"[-=_─━ ]*")
_WIDE_GAP = re.compile(r" *\t *| {2,}")
_PROSE = re.compile(r"(table|tab\.|note|source)\b|[^\w(]", re.IGNORECASE)  # begins no row
_DECIMAL = re.compile(r"(?<![\w.])\d*[.,]\d+(?![\w.])")
_LONGEST_LINE = 20_000
_CURE = "Write - for an empty cell, or part the cells with tabs or commas."


class _Line(NamedTuple):
    number: int
    text: str
    name: str
    figures: list[str]

    @property
    def is_summary(self) -> bool:
        return bool(SUMMARY.fullmatch(self.name)) or not self.name

    @property
    def is_row(self) -> bool:
        is_heading = OF_DATA_SETS.fullmatch(self.name) and all(map(str.isdecimal, self.figures))
        return bool(self.figures) and not is_heading and not (self.name and _PROSE.match(self.name))


def split_row(text: str) -> tuple[str, list[str]]:
    """The words at its start, and as many cells of figures as end it."""
    text, figures = text.strip(), list[str]()
    for cell in reversed(list(_CELL.finditer(text[:_LONGEST_LINE]))):
        if cell.end() < len(text):
            break
        figures.insert(0, cell[0])
        text = text[: cell.start()].rstrip()
    return text, figures


def _lines(text: str) -> list[_Line]:
    numbered = enumerate(map(str.strip, text.split("\n")), 1)
    return [_Line(n, line, *split_row(line)) for n, line in numbered if not _RULE.fullmatch(line)]


def looks_pasted(head: str) -> bool:
    """Rather than delimited, by the start of a file."""
    lines = _lines(head)
    rows = [line for line in lines if line.is_row and not re.search(r"[,;]( *[-\d]|$)", line.name)]
    if len(rows) < 2 or "\t" in lines[0].text:
        return False
    n_commas = lines[0].text.count(",")  # headings have none where they are decimal marks
    return not (n_commas and all(line.text.count(",") == n_commas for line in lines[:3]))


def _body(lines: list[_Line]) -> tuple[_Line, list[_Line], list[_Line]]:
    """The headings, the rows, and the other lines."""
    runs = [list(run) for is_row, run in groupby(lines, lambda line: line.is_row) if is_row]
    tables = [run for run in runs if sum(not line.is_summary for line in run) > 1]
    if not tables:
        raise InputError("it holds no table of scores, with a line for each data set.")
    if tables[0][0] == lines[0]:
        raise unclear(lines[0].number, lines[0].text, "a line of headings must come first.")
    heading, rows = lines[lines.index(tables[0][0]) - 1], tables[0]
    for further in tables[1:]:
        between = lines[lines.index(rows[-1]) + 1 : lines.index(further[0])]
        if stranger := next((line for line in between if line.text != heading.text), None):
            raise unclear(
                stranger.number,
                stranger.text,
                "it is no row of figures, so the file seems to hold two tables. Keep one, or mend "
                "this line.",
            )
        rows = rows + further
    taken = {line.number for line in rows}
    return heading, rows, [line for line in lines if line.number not in taken and line != heading]


def _row(line: _Line, n_methods: int, first_are_whole: bool) -> Row:
    *of_name, first = line.figures[: len(line.figures) - n_methods + 1] or [""]
    if len(line.figures) < n_methods or not all(map(str.isdecimal, of_name)):
        found = count(len(line.figures), "figure")
        raise unclear(
            line.number, line.text, f"it has {found}, and others have {n_methods}. {_CURE}"
        )
    # A whole number could end the name or be a score, unless the other rows tell.
    is_unlike_others = first.isdecimal() and first != "100" and not first_are_whole
    if is_unlike_others or (of_name and first_are_whole):
        raise unclear(line.number, line.text, f"it is not clear where the name ends. {_CURE}")
    return Row(line.number, [" ".join([line.name, *of_name]).strip(), *line.figures[-n_methods:]])


def _summary(line: _Line, n_methods: int) -> Row:
    """If it lacks some cells, it is not known under which headings the others stand."""
    is_full = len(line.figures) == n_methods
    return Row(line.number, [line.name, *(line.figures if is_full else [""] * n_methods)])


def _headings(line: _Line, n_methods: int) -> list[str]:
    parts, known = _WIDE_GAP.split(line.text), OF_DATA_SETS.match(line.text)
    if len(parts) == n_methods + 1:
        return parts
    first, rest = (known[0], line.text[known.end() :].strip()) if known else ("", line.text)
    for names in (_WIDE_GAP.split(rest), rest.split()):
        if len(names) == n_methods:
            return [first, *names]
    if len(rest.split()) < n_methods or len(set(rest.split())) <= len(rest.split()) / 2:
        raise two_rows_of_headings(line.number)
    raise unclear(
        line.number,
        line.text,
        f"it is not clear which words name the {count(n_methods, 'column')} of figures. Put two "
        "spaces between the headings.",
    )


def read(text: str) -> Grid:
    heading, lines, others = _body(_lines(text))
    of_sets = [line for line in lines if not line.is_summary]
    # A name that ends in a number adds a figure, so the smallest usual count is the columns'.
    sizes = Counter(len(line.figures) for line in of_sets)
    n_methods = min(size for size, n in sizes.items() if 4 * n >= sizes.most_common(1)[0][1])
    firsts = [line.figures[-n_methods:][0] for line in of_sets]
    first_are_whole = 2 * sum(map(str.isdecimal, firsts)) > len(firsts)
    rows = [
        _summary(line, n_methods) if line.is_summary else _row(line, n_methods, first_are_whole)
        for line in lines
    ]
    for line in [heading, *others]:
        is_short = len(line.text.split()) <= 4 * n_methods + 4
        is_a_row = is_short and len(_DECIMAL.findall(line.text)) >= max(n_methods - 1, 1)
        if is_a_row and not (_PROSE.match(line.text) or SUMMARY.match(line.text)):
            raise unclear(
                line.number, line.text, f"it looks like a row, but cannot be read. {_CURE}"
            )
    return Grid(_headings(heading, n_methods), rows, " ".join(line.text for line in others))
