"""Tables for a terminal. One that is too wide is folded into parts; no cell is cut."""

import io
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import rich.table
from rich.box import Box
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from nnn_cli.analysis.decision import Outcome, Verdict
from nnn_cli.report.document import Cell, Document, Table, printable

_GAP = 2
_SCREENFUL = 60  # lines
_LONGEST_HEADING_WORD = 26
_RULES = Box(
    "    \n    \n ── \n    \n ── \n ── \n    \n    \n"
)  # under the headings, over a footer
# A name without blanks breaks best before its arguments or its class, or else after a hyphen.
_SEAMS = (r"(?<=\w)(?=\()|(?<=\.py:)", r"(?<=\w-)(?=\w)")
_OUTCOME_STYLES = {Outcome.HOLDS: "bold blue", Outcome.FAILS: "bold red"}


def paragraph(text: str, width: int, style: str = "", indent: str = "", hang: str = "") -> Text:
    wrapper = textwrap.TextWrapper(
        width,
        initial_indent=indent,
        subsequent_indent=indent + hang,
        break_on_hyphens=False,
        break_long_words=False,
    )
    return Text(wrapper.fill(printable(text)), style)


def _broken(text: str, width: int) -> str:
    """With a line break at a seam, if it is too wide. rich breaks the rest."""
    text = printable(text)
    if cell_len(text) > width and " " not in text:
        for seam in _SEAMS:
            head, *rest = re.split(seam, text, maxsplit=1)
            if rest:
                return f"{head}\n{_broken(rest[0], width)}"
    return text


def _widths(table: Table, room: int) -> list[int]:
    """Headings stay on one line if all fit. Otherwise they wrap, at hyphens if that is enough."""
    needed = []
    for column, n_marks in enumerate(table.n_marks):
        lengths = [cell_len(printable(row[column].text)) for row in table.all_rows]
        needed.append(max([1, *lengths]) + n_marks)

    def with_headings(separator: str) -> list[int]:
        widths = []
        for width, heading in zip(needed, table.headings, strict=True):
            longest = max(map(cell_len, re.split(separator, printable(heading))))
            widths.append(max(width, min(longest, _LONGEST_HEADING_WORD)))
        for text, columns in table.spans():
            longest = max(map(cell_len, printable(text).split()), default=0)
            spanned = _total([widths[column] for column in columns])
            widths[columns[-1]] += max(0, min(longest, _LONGEST_HEADING_WORD) - spanned)
        return widths

    for separator in ("\n", " ", r" |(?<=\w-)"):
        if _total(widths := with_headings(separator)) <= room:
            return widths
    widths = [min(width, max(room - 20, 10)) for width in with_headings(" ")]
    keys = range(table.n_keys)
    room_for_keys = max(room - min(_total(widths[table.n_keys :]), 22) - _GAP, 10 * len(keys))
    while _total(widths[: table.n_keys]) > room_for_keys:
        widths[max(keys, key=widths.__getitem__)] -= 1
    room_for_one = max(room - _total(widths[: table.n_keys]) - _GAP, 8)
    return widths[: table.n_keys] + [min(width, room_for_one) for width in widths[table.n_keys :]]


def _total(widths: Sequence[int]) -> int:
    return sum(widths) + _GAP * (len(widths) - 1)


def _parts(table: Table, widths: list[int], room: int) -> list[list[int]]:
    """Columns that fit side by side, each part led by the keys; a spanner's stay together."""

    def fits(columns: list[int]) -> bool:
        return _total([widths[column] for column in columns]) <= room

    keys = list(range(table.n_keys))
    parts = [keys.copy()]
    for _, span in table.spans():
        columns = [column for column in span if column >= table.n_keys]
        groups = [columns] if fits(keys + columns) else [[column] for column in columns]
        for group in groups:
            if not fits(parts[-1] + group) and parts[-1] != keys:
                parts.append(keys.copy())
            parts[-1] += group
    return parts


def _grid(widths: Sequence[int], *, show_header: bool) -> rich.table.Table:
    grid = rich.table.Table(
        box=_RULES,
        show_header=show_header,
        show_edge=False,
        padding=(0, _GAP - 1, 0, 0),
        pad_edge=False,
        header_style="",
        border_style="dim",
    )
    for width in widths:
        grid.add_column(width=width, overflow="fold")
    return grid


def _spanner_grid(table: Table, widths: list[int]) -> rich.table.Table:
    spans = [(text, _total(widths[span.start : span.stop])) for text, span in table.spans()]
    grid = _grid([width for _, width in spans], show_header=False)
    texts = []
    for text, width in spans:
        lines = textwrap.wrap(printable(text), width)
        if lines:
            padded = f" {lines[-1]} " if len(lines[-1]) + 4 <= width else lines[-1]
            lines[-1] = padded.center(width, "─" if padded != lines[-1] else " ")
        texts.append(Text("\n".join(lines)))
    for column in grid.columns:
        column.vertical = "bottom"
    grid.add_row(*texts)
    return grid


def _cell_text(cell: Cell, width: int, n_marks: int) -> RenderableType:
    """A number leaves room for its column's marks, so that the digits line up."""
    text = Text(_broken(cell.shown, width), "bold" if cell.best else "")
    unused = n_marks - len(cell.marks)
    return Padding(text, (0, unused, 0, 0)) if cell.number and unused else text


def _body_grid(table: Table, widths: list[int]) -> rich.table.Table:
    grid = _grid(widths, show_header=True)
    for place, column in enumerate(grid.columns):
        column.header = Text(_broken(table.headings[place], widths[place]))
        column.justify = "right" if table.is_numeric(place) else "left"
    for place, row in enumerate(table.all_rows, 1):
        cells = map(_cell_text, row, widths, table.n_marks)
        grid.add_row(*cells, end_section=place == len(table.rows))
    return grid


def _rendered(grid: rich.table.Table, width: int) -> Iterator[Text]:
    console = Console(file=io.StringIO(), width=width, force_jupyter=False, legacy_windows=False)
    for segments in console.render_lines(grid, pad=False):
        line = Text.assemble(*((piece.text, piece.style or "") for piece in segments))
        line.rstrip()
        yield line


def table_lines(table: Table, room: int) -> Iterator[Text]:
    yield paragraph(table.title, room, "bold")
    all_widths = _widths(table, room)
    for place, columns in enumerate(_parts(table, all_widths, room)):
        part, widths = table.with_columns(columns), [all_widths[column] for column in columns]
        if place:
            yield Text()
        if any(part.spanners):
            yield from _rendered(_spanner_grid(part, widths), _total(widths) + _GAP)
        yield from _rendered(_body_grid(part, widths), _total(widths) + _GAP)
    for note in table.notes:
        yield paragraph(note, room, "dim")
    if table.leak:
        yield paragraph(str(table.leak), room, "yellow")


def verdict_lines(verdicts: Sequence[Verdict], room: int) -> Iterator[Text]:
    yield Text("Verdicts", "bold")
    indent = " " * (max(len(verdict.outcome) for verdict in verdicts) + _GAP)
    for verdict in verdicts:
        claim = paragraph(verdict.claim, room, indent=indent)
        style = _OUTCOME_STYLES.get(verdict.outcome, "bold")
        yield Text.assemble((verdict.outcome.value, style), claim[len(verdict.outcome) :])
        yield paragraph(verdict.evidence, room, "dim", indent)


def verdict_count(verdicts: Sequence[Verdict]) -> str:
    times = Counter(verdict.outcome for verdict in verdicts)
    counted = [f"{outcome} {times[outcome]}" for outcome in Outcome if times[outcome]]
    return f"Verdicts: {', '.join(counted)}."


def spaced(blocks: Iterable[Iterable[Text]]) -> list[Text]:
    """With an empty line between the blocks that have any lines."""
    lines: list[Text] = []
    for block in map(list, blocks):
        if lines and block:
            lines.append(Text())
        lines += block
    return lines


def report_lines(document: Document, room: int, *, full: bool) -> list[Text]:
    """`full` adds the title and the verdicts, and ends a long report on its first table."""
    notes = [paragraph(note, room) for note in document.notes]
    tables = [list(table_lines(table, room)) for table in document.brief_tables]
    models = [paragraph(line, room, "dim", hang="  ") for line in document.models]
    cautions = [paragraph(caution, room, "yellow") for caution in document.cautions]
    if full:
        notes.insert(0, paragraph(document.title, room, "bold"))
    if not (full and document.verdicts):
        return spaced([notes, *tables, models, cautions])
    verdicts = verdict_lines(document.verdicts, room)
    count = [Text(verdict_count(document.verdicts), "bold")]
    if sum(map(len, tables)) + 3 * len(document.verdicts) <= _SCREENFUL:
        return spaced([notes, *tables, models, cautions, verdicts])
    return spaced([notes, models, cautions, *tables[1:], verdicts, *tables[:1], count])
