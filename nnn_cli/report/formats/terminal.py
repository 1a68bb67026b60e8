"""Tables for a terminal. One that is too wide is folded into parts; no cell is cut."""

import io
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import rich.table
from rich.box import Box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.text import Text

from nnn_cli.analysis.inference.decision import Outcome, Verdict
from nnn_cli.report.document import Cell, Document, Table, printable
from nnn_cli.report.formats.widths import GAP, column_widths, parts, total
from nnn_cli.report.seams import wrapped
from nnn_cli.report.verdicts import by_claim, heading_of, side_by_side

_MOST_CLAIMS = 30  # on the first screen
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
    if table.title:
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
    for alert in table.alerts:
        yield paragraph(alert, room, "yellow")


def _outcome_lines(verdicts: Sequence[Verdict], room: int) -> Iterator[Text]:
    """Each claim after its outcomes, which have a column for each reading."""
    bases = list(dict.fromkeys(verdict.basis for verdict in verdicts))
    width = max(len(text) for one in verdicts for text in (one.outcome, one.basis)) + GAP
    if width * len(bases) > room // 2:
        yield from table_lines(side_by_side(verdicts), room)
        return
    if any(bases):
        yield Text()
        yield Text(
            "".join(printable(heading_of(basis)).ljust(width) for basis in bases) + "Claim", "bold"
        )
    indent = " " * width * len(bases)
    for claim in by_claim(verdicts):
        cells = {one.basis: _styled(one.outcome, width) for one in claim}
        text = paragraph(claim[0].claim, room, indent=indent)[len(indent) :]
        yield Text.assemble(*(cells.get(basis, " " * width) for basis in bases), text)


def _evidence_lines(verdicts: Sequence[Verdict], room: int) -> Iterator[Text]:
    indent = " " * (GAP + max(len(verdict.outcome) for verdict in verdicts) + GAP)
    yield Text("Verdicts", "bold")
    for claim in by_claim(verdicts):
        yield paragraph(claim[0].claim, room)
        for one in claim:
            said = f"{heading_of(one.basis)}: {one.evidence}" if one.basis else one.evidence
            rest = paragraph(said, room, "dim", indent)[GAP + len(one.outcome) :]
            yield Text.assemble(" " * GAP, _styled(one.outcome), rest)


def _styled(outcome: Outcome, width: int = 0) -> tuple[str, str]:
    return outcome.ljust(width), _OUTCOME_STYLES.get(outcome, "bold")


def spaced(blocks: Iterable[Iterable[Text]]) -> list[Text]:
    """With an empty line between the blocks that have any lines."""
    lines: list[Text] = []
    for block in map(list, blocks):
        if lines and block:
            lines.append(Text())
        lines += block
    return lines


def _cautions(document: Document, room: int) -> list[Text]:
    said = [*document.cautions, *(f"Warning: {warning}" for warning in document.warnings)]
    return [paragraph(caution, room, "yellow") for caution in said]


def _on_screen(table: Table) -> Table:
    """Its notes run together. Where the opening line names the data set, it needs no title."""
    if table.screen_notes is None:
        return replace(table, notes=[" ".join(table.notes)] if table.notes else [])
    return replace(table, title="", notes=table.screen_notes)


def first_screen(document: Document, room: int) -> list[Text]:
    """What was asked, the table that answers it, and the answer in words."""
    heading = [paragraph(document.title, room, "bold")] if document.from_study_file else []
    heading += [paragraph(document.opening, room)] if document.opening else []
    main, asked = (
        [table_lines(_on_screen(t), room) for t in document.first_tables if t.is_asked == is_asked]
        for is_asked in (False, True)
    )
    answer, claims = [paragraph(document.summary, room)], list[Text]()
    if document.from_study_file and 1 < len(document.verdicts) <= _MOST_CLAIMS:
        claims += _outcome_lines(document.verdicts, room)
    said = document.caveats + ([] if document.from_study_file else document.notes)
    notes = [paragraph(note, room, "dim") for note in said]
    return spaced([heading, *main, answer + claims, *asked, notes + _cautions(document, room)])


def details(document: Document, room: int) -> list[Text]:
    """The answer, and then every table, verdict and note."""
    heading = [paragraph(document.title, room, "bold")]
    heading += [paragraph(text, room) for text in document.first_words]
    tables = [table for table in document.printed_tables if table.detail]
    return spaced(
        [
            heading,
            *(table_lines(table, room) for table in document.brief_tables),
            _evidence_lines(document.verdicts, room) if document.verdicts else [],
            [paragraph(note, room) for note in document.caveats + document.notes],
            *(table_lines(table, room) for table in tables),
            [paragraph(line, room, "dim", hang="  ") for line in document.models],
            _cautions(document, room),
        ]
    )
