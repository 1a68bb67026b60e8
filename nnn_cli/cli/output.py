"""Results, on stdout."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from rich.console import Console

from nnn_cli.analysis.claims import Verdict
from nnn_cli.api.report import Report
from nnn_cli.cli.console import say
from nnn_cli.cli.options import Format
from nnn_cli.report import latex, terminal, text
from nnn_cli.report.document import Cell, Table


def show_tables(
    tables: Sequence[Table],
    how: Format,
    notes: Sequence[str] = (),
    verdicts: Sequence[Verdict] = (),
) -> None:
    if how != Format.table:
        write = latex.latex_table if how == Format.latex else text.markdown_table
        print("\n\n".join(write(table).rstrip() for table in tables))
        return
    console = Console(highlight=False)
    blocks = [[terminal.paragraph(note, console.width) for note in notes]] * bool(notes)
    blocks += [list(terminal.table_lines(table, console.width)) for table in tables]
    blocks += [list(terminal.verdict_lines(verdicts, console.width))] if verdicts else []
    for place, lines in enumerate(blocks):
        console.print(*[""] * bool(place), *lines, sep="\n", soft_wrap=True)


def record_table(
    title: str, records: Sequence[Mapping[str, Any]], headings: Mapping[str, str]
) -> Table:
    def cell(value: Any) -> Cell:
        shown = f"{value:.4f}" if isinstance(value, float) else "" if value is None else str(value)
        return Cell(shown, number=isinstance(value, int | float))

    return Table(
        title, list(headings.values()), [[cell(r[key]) for key in headings] for r in records]
    )


def show(
    how: Format,
    whole: Any,
    records: Sequence[Mapping[str, Any]],
    tables: Sequence[Table],
    notes: Sequence[str] = (),
    verdicts: Sequence[Verdict] = (),
) -> None:
    """JSON gets `whole`, CSV gets `records`, and the other formats get the rest."""
    if how == Format.json:
        print(json.dumps(whole, indent=1))
    elif how == Format.csv:
        print(text.csv_records(records), end="")
    else:
        show_tables(tables, how, notes, verdicts)


def show_report(report: Report, how: Format, *, full: bool) -> None:
    """`full` adds the study's notes and verdicts, and in Markdown and LaTeX its long tables."""
    document, whole = report._document, report.to_dict()
    if full and how in (Format.markdown, Format.latex):
        print(report.to_markdown() if how == Format.markdown else report.to_latex(), end="")
    else:
        tables = [table for table in document.tables if not (table.detail or table.page_only)]
        notes = [document.title] * full + document.notes
        show(how, whole, whole["results"], tables, notes, document.verdicts * full)
    for failure in report.failures:
        say(f"Error: {failure}", "red")
