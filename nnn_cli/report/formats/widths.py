"""Fitting a table to a terminal: the width of each column, and the parts that it folds into."""

import re
from collections.abc import Sequence

from rich.cells import cell_len

from nnn_cli.report.document import Table, printable
from nnn_cli.report.seams import SEAMS

GAP = 2
_LONGEST_PIECE = 26  # a longer one is broken inside
_NARROW_TEXT = 16  # a column of names is not squeezed below this to spare a fold
_WHOLE, _WORDS = r"$^", r"(?<= )"


def total(widths: Sequence[int]) -> int:
    return sum(widths) + GAP * (len(widths) - 1)


def _longest(text: str, breaks: str) -> int:
    return max(cell_len(piece.rstrip()) for piece in re.split(breaks, printable(text)))


def _needed(table: Table, heading_breaks: str, *, wrap_text: bool = False) -> list[int]:
    widths = []
    for column, heading in enumerate(table.headings):
        texts = {row[column].text for row in table.all_rows}
        width = max((_longest(text, _WHOLE) for text in texts), default=0)
        if wrap_text and not table.is_numeric(column) and width > _NARROW_TEXT:
            piece = max(_longest(text, SEAMS) for text in texts)
            width = max(_NARROW_TEXT, min(piece, _LONGEST_PIECE))
        for_heading = _longest(heading, heading_breaks)
        if heading_breaks != _WHOLE:
            for_heading = min(for_heading, _LONGEST_PIECE)
        widths.append(max(1, width + table.n_marks[column], for_heading))
    for text, span in table.spans():
        lacking = min(_longest(text, SEAMS), _LONGEST_PIECE) - total(widths[span.start : span.stop])
        widths[span[-1]] += max(0, lacking)
    return widths


def _squeezed(widths: list[int], least: Sequence[int], room: int) -> list[int]:
    """The widest column gives way first."""
    widths = widths.copy()
    while total(widths) > room:
        loose = [column for column, width in enumerate(widths) if width > least[column]]
        if not loose:
            break
        widths[max(loose, key=widths.__getitem__)] -= 1
    return widths


def column_widths(table: Table, room: int) -> list[int]:
    """To keep a table in one part, its headings wrap first, and then its names."""
    for breaks in (_WHOLE, _WORDS, SEAMS):
        widths = _needed(table, breaks)
        if total(widths) <= room:
            return widths
    least = _needed(table, SEAMS, wrap_text=True)
    if total(least) <= room:
        return _squeezed(widths, least, room)

    # It must fold. Each part repeats the keys, which leave room for a spanner's columns.
    n_keys, by_words = table.n_keys, _needed(table, _WORDS)
    rest = [
        words if words <= _NARROW_TEXT else seams
        for words, seams in zip(by_words[n_keys:], widths[n_keys:], strict=True)
    ]
    spanned = [total((widths[:n_keys] + rest)[s.start : s.stop]) for _, s in table.spans()]
    wanted = max([room // 2, *spanned[n_keys:]])
    keys = _squeezed(widths[:n_keys], least, room - wanted - GAP)
    keys = _squeezed(keys, [4] * n_keys, room - min(max(rest, default=0), 22) - GAP)
    room_for_one = max(room - total(keys) - GAP, 8)
    return keys + [min(width, room_for_one) for width in rest]


def parts(table: Table, widths: list[int], room: int) -> list[list[int]]:
    """Columns that fit side by side, each part led by the keys; a spanner's stay together."""

    def fits(columns: list[int]) -> bool:
        return total([widths[column] for column in columns]) <= room

    keys = list(range(table.n_keys))
    found = [keys.copy()]
    for _, span in table.spans():
        columns = [column for column in span if column >= table.n_keys]
        groups = [columns] if fits(keys + columns) else [[column] for column in columns]
        for group in groups:
            if not fits(found[-1] + group) and found[-1] != keys:
                found.append(keys.copy())
            found[-1] += group
    return found
