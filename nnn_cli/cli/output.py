"""Results, on stdout."""

import io
import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rich.console import Console
from rich.text import Text

from nnn_cli.api.report import Report, document_of
from nnn_cli.cli.console import Display
from nnn_cli.cli.options import Format
from nnn_cli.report.document import Cell, Table
from nnn_cli.report.formats import latex, terminal, text

_Rows = Sequence[Mapping[str, object]]


def print_utf8(content: str) -> None:
    """What a program will read must not depend on the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.stdout.write(content)


def _print_lines(console: Console, lines: Sequence[Text]) -> None:
    if lines:
        console.print(*lines, sep="\n", soft_wrap=True)


def show_tables(tables: Sequence[Table], how: Format, notes: Sequence[str] = ()) -> None:
    if how == Format.table:
        console = Console(highlight=False)
        blocks = [[terminal.paragraph(note, console.width) for note in notes]]
        blocks += [list(terminal.table_lines(table, console.width)) for table in tables]
        _print_lines(console, terminal.spaced(blocks))
    else:
        write = latex.latex_table if how == Format.latex else text.markdown_table
        print_utf8("\n\n".join(write(table).rstrip() for table in tables) + "\n")


def _cell(value: object) -> Cell:
    if isinstance(value, float):
        return Cell(f"{value:.4f}")
    return Cell("" if value is None else str(value), number=isinstance(value, int))


def record_table(title: str, records: _Rows, headings: Mapping[str, str]) -> Table:
    rows = [[_cell(record[key]) for key in headings] for record in records]
    return Table(title, list(headings.values()), rows)


def show(
    how: Format, whole: object, records: _Rows, tables: Sequence[Table], notes: Sequence[str] = ()
) -> None:
    """JSON gets `whole`, CSV gets `records`, and the other formats get the rest."""
    if how == Format.json:
        print_utf8(json.dumps(whole, indent=1) + "\n")
    elif how == Format.csv:
        print_utf8(text.csv_records(records))
    else:
        show_tables(tables, how, notes)


def show_report(
    report: Report, how: Format, display: Display, *, full: bool, details: bool
) -> None:
    """In Markdown and LaTeX, `full` gives the whole report, as `details` does in any format."""
    document, whole = document_of(report), report.to_dict()
    if how == Format.table:
        console = Console(highlight=False)
        unwarned = replace(document, warnings=[])  # they go to stderr
        lines = terminal.details if details else terminal.first_screen
        _print_lines(console, lines(unwarned, console.width))
    elif (full or details) and how == Format.markdown:
        print_utf8(report.to_markdown())
    elif (full or details) and how == Format.latex:
        print_utf8(report.to_latex())
    else:
        show(how, whole, whole["results"], document.brief_tables)
        lists = text.bullets("Warnings", document.warnings) + text.bullets(
            "Models", document.models
        )
        if how == Format.markdown and lists:
            print_utf8("\n" + "\n\n".join(lists) + "\n")
    for warning in document.warnings:
        display.warn(warning)
