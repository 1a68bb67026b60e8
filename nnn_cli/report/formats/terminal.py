"""Tables for a terminal. One that is too wide is folded into parts; no cell is cut."""

import io
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import rich.table
from rich.box import Box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from nnn_cli.analysis.inference.decision import Outcome, Verdict
from nnn_cli.report.document import Cell, Document, Table, printable
from nnn_cli.report.formats.widths import GAP, column_widths, parts, total, wrapped

_SCREENFUL = 60  # lines
# Rules under the headings and over a footer, and no others.
_RULES = Box("    \n    \n ── \n    \n ── \n ── \n    \n    \n")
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


def _grid(widths: Sequence[int], *, show_header: bool) -> rich.table.Table:
    grid = rich.table.Table(
        box=_RULES,
        show_header=show_header,
        show_edge=False,
        padding=(0, GAP - 1, 0, 0),
        header_style="",
        border_style="dim",
    )
    for width in widths:
        grid.add_column(width=width, overflow="fold")
    return grid


def _spanner(text: str, width: int) -> Text:
    """Its last line is centred in a rule, if there is room for one."""
    *lines, last = wrapped(text, width).split("\n")
    if last and len(last) + 4 <= width:
        last = f" {last} ".center(width, "─")
    return Text("\n".join([*lines, last]))


def _spanner_grid(table: Table, widths: list[int]) -> rich.table.Table:
    spans = [(text, total(widths[span.start : span.stop])) for text, span in table.spans()]
    grid = _grid([width for _, width in spans], show_header=False)
    for column in grid.columns:
        column.vertical, column.justify = "bottom", "center"
    grid.add_row(*(_spanner(text, width) for text, width in spans))
    return grid


def _cell_text(cell: Cell, width: int, n_marks: int) -> RenderableType:
    """A number leaves room for its column's marks, so that the digits line up."""
    text = Text(wrapped(cell.shown, width), "bold" if cell.best else "")
    unused = n_marks - len(cell.marks)
    return Padding(text, (0, unused, 0, 0)) if cell.number and unused else text


def _body_grid(table: Table, widths: list[int]) -> rich.table.Table:
    grid = _grid(widths, show_header=True)
    for place, column in enumerate(grid.columns):
        column.header = Text(wrapped(table.headings[place], widths[place]))
        column.justify = "right" if table.is_numeric(place) else "left"
    for place, row in enumerate(table.all_rows, 1):
        cells = map(_cell_text, row, widths, table.n_marks)
        grid.add_row(*cells, end_section=place == len(table.rows))
    return grid


def _rendered(grid: rich.table.Table, width: int) -> Iterator[Text]:
    """The last column's padding is cut off here, since versions of rich differ in `pad_edge`."""
    room = width + GAP
    console = Console(file=io.StringIO(), width=room, force_jupyter=False, legacy_windows=False)
    for segments in console.render_lines(grid, pad=False):
        line = Text.assemble(*((piece.text, piece.style or "") for piece in segments))
        line.truncate(width)
        line.rstrip()
        yield line


def table_lines(table: Table, room: int) -> Iterator[Text]:
    yield paragraph(table.title, room, "bold")
    all_widths = column_widths(table, room)
    for place, columns in enumerate(parts(table, all_widths, room)):
        part, widths = table.with_columns(columns), [all_widths[column] for column in columns]
        if place:
            yield Text()
        if any(part.spanners):
            yield from _rendered(_spanner_grid(part, widths), total(widths))
        yield from _rendered(_body_grid(part, widths), total(widths))
    for note in table.notes:
        yield paragraph(note, room, "dim")
    if table.leak:
        yield paragraph(str(table.leak), room, "yellow")


def verdict_lines(verdicts: Sequence[Verdict], room: int) -> Iterator[Text]:
    yield Text("Verdicts", "bold")
    indent = " " * (max(len(verdict.outcome) for verdict in verdicts) + GAP)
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
    """`full` adds the title and the verdicts, and ends a long study on its first table."""
    notes = [paragraph(note, room) for note in document.notes]
    tables = [list(table_lines(table, room)) for table in document.brief_tables]
    models = [paragraph(line, room, "dim", hang="  ") for line in document.models]
    said = [*document.cautions, *(f"Warning: {warning}" for warning in document.warnings)]
    cautions = [paragraph(caution, room, "yellow") for caution in said]
    if full:
        notes.insert(0, paragraph(document.title, room, "bold"))
    if not (full and document.verdicts):
        return spaced([notes, *tables, models, cautions])
    verdicts = verdict_lines(document.verdicts, room)
    count = [Text(verdict_count(document.verdicts), "bold")]
    is_long = sum(map(len, tables)) + 3 * len(document.verdicts) > _SCREENFUL
    if not (is_long and document.from_study_file):
        return spaced([notes, *tables, models, cautions, verdicts])
    return spaced([notes, models, cautions, *tables[1:], verdicts, *tables[:1], count])
