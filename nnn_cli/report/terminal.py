"""Tables for a terminal. One that is too wide is folded into parts; no cell is cut."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from nnn_cli.analysis.claims import FAILS, HOLDS, Verdict
from nnn_cli.report.document import Table, printable

_GAP = 2
_SEAM = r"(?<=\w)(?=\()|(?<=\.py:)"


def paragraph(text: str, width: int, style: str = "", indent: str = "") -> Text:
    lines = textwrap.wrap(
        printable(text), width, initial_indent=indent, subsequent_indent=indent,
        break_on_hyphens=False, break_long_words=False,
    )  # fmt: skip
    return Text("\n".join(lines), style)


def _aligned(text: str, width: int, right: bool) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if right else text + padding


def _wrapped(text: str, width: int) -> list[str]:
    """A model's name that must be broken is broken before its arguments or its class."""
    text = printable(text)
    pieces = re.split(_SEAM, text, maxsplit=1) if len(text) > width and " " not in text else [text]
    wrap = textwrap.TextWrapper(max(width, 1), break_on_hyphens=False).wrap
    return [line for piece in pieces for line in wrap(piece)] or [""]


def _widths(table: Table, room: int) -> list[int]:
    widths = []
    for column, heading in enumerate(table.headings):
        cells = (cell_len(printable(row[column].text)) for row in table.rows)
        words = (min(cell_len(word), 26) for word in heading.split())
        widths.append(min(max(1, *cells, *words), max(room - 20, 10)))
    keys = range(table.n_keys)
    spare = min(sum(width + _GAP for width in widths[table.n_keys :]) - _GAP, 22)
    while sum(widths[i] + _GAP for i in keys) > max(room - spare, 12 * len(keys)):
        widths[max(keys, key=widths.__getitem__)] -= 1
    whole = [max(w, cell_len(heading)) for w, heading in zip(widths, table.headings, strict=True)]
    return whole if sum(whole) + _GAP * (len(whole) - 1) <= room else widths


def _parts(table: Table, widths: list[int], room: int) -> list[list[int]]:
    """Columns that fit side by side, each part led by the keys; a spanner's stay together."""

    def fits(columns: list[int]) -> bool:
        return sum(widths[i] + _GAP for i in columns) - _GAP <= room

    keys = list(range(table.n_keys))
    parts = [keys.copy()]
    for _, span in table.spans():
        columns = [i for i in span if i >= table.n_keys]
        for group in [columns] if fits(keys + columns) else [[i] for i in columns]:
            if not fits(parts[-1] + group) and parts[-1] != keys:
                parts.append(keys.copy())
            parts[-1] += group
    return parts


def _line(
    texts: Sequence[list[str]], widths: Sequence[int], rights: Sequence[bool], styles: Sequence[str]
) -> Iterator[Text]:
    for row in zip(*texts, strict=True):
        cells = (
            Text(_aligned(text, width, right), style)
            for text, width, right, style in zip(row, widths, rights, styles, strict=True)
        )
        line = Text(" " * _GAP).join(cells)
        line.rstrip()
        yield line


def _levelled(texts: list[list[str]], *, bottom: bool = False) -> list[list[str]]:
    height = max(map(len, texts))
    blanks = ([""] * (height - len(lines)) for lines in texts)
    return [
        pad + lines if bottom else lines + pad for lines, pad in zip(texts, blanks, strict=True)
    ]


def _part(table: Table, columns: list[int], all_widths: list[int]) -> Iterator[Text]:
    widths, rights = [all_widths[i] for i in columns], [table.is_numeric(i) for i in columns]
    spans = [
        (text, sum(all_widths[i] + _GAP for i in shown) - _GAP)
        for text, span in table.spans()
        if (shown := [i for i in span if i in columns])
    ]
    if any(text for text, _ in spans):
        texts = [
            [line.center(w, "─" if text else " ") for line in _wrapped(text, w)]
            for text, w in spans
        ]
        flags = [False] * len(spans)
        yield from _line(
            _levelled(texts, bottom=True), [w for _, w in spans], flags, [""] * len(spans)
        )
    headings = [_wrapped(table.headings[i], all_widths[i]) for i in columns]
    yield from _line(_levelled(headings, bottom=True), widths, rights, [""] * len(columns))
    yield Text("─" * (sum(widths) + _GAP * (len(widths) - 1)), "dim")
    for row in table.rows:
        texts = [_wrapped(row[i].text, all_widths[i]) for i in columns]
        yield from _line(_levelled(texts), widths, rights, ["bold" * row[i].best for i in columns])


def table_lines(table: Table, room: int) -> Iterator[Text]:
    yield paragraph(table.title, room, "bold")
    widths = _widths(table, room)
    for place, columns in enumerate(_parts(table, widths, room)):
        yield from [Text()] * bool(place)
        yield from _part(table, columns, widths)
    for note in table.notes:
        yield paragraph(note, room, "yellow" if note.startswith("Leaks") else "dim")


def verdict_lines(verdicts: Sequence[Verdict], room: int) -> Iterator[Text]:
    yield Text("Verdicts", "bold")
    indent = " " * (max(len(verdict.outcome) for verdict in verdicts) + _GAP)
    for verdict in verdicts:
        colour = {HOLDS: "bold blue", FAILS: "bold red"}.get(verdict.outcome, "bold")
        claim = paragraph(verdict.claim, room, indent=indent)
        yield Text.assemble((verdict.outcome, colour), claim[len(verdict.outcome) :])
        yield paragraph(verdict.evidence, room, "dim", indent)
