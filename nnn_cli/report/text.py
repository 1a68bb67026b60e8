"""Markdown and CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nnn_cli.report.document import Cell, Document, Table, printable

# An underscore between letters, as in dna_small, means nothing to Markdown.
_MARKUP = re.compile(r"[\\`*\[\]|$~]|(?<![^\W_])_|_(?![^\W_])|^[#+>]|^[-=](?![\d.])")
# Numbers, and labels such as -ve, which can do nothing and must survive a round trip.
_SIGNED = re.compile(r"[+-][\w .]*(\d[eE][+-]\d+)?")


def _escaped(text: str) -> str:
    text = printable(text).replace("&", "&amp;").replace("<", "&lt;")
    return _MARKUP.sub(r"\\\g<0>", text)


def _markdown_cell(cell: Cell) -> str:
    text = _escaped(cell.text).removeprefix("\\") if cell.text[:1] == "+" else _escaped(cell.text)
    return f"**{text}**" if cell.best else text


def markdown_table(table: Table) -> str:
    rules = ["--:" if table.is_numeric(i) else ":--" for i in range(len(table.headings))]
    rows = [
        map(_escaped, table.full_headings()),
        rules,
        *(map(_markdown_cell, r) for r in table.rows),
    ]
    body = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return "\n\n".join([f"## {_escaped(table.title)}", body, *map(_escaped, table.notes)])


def _bullets(title: str, lines: Sequence[str]) -> list[str]:
    return [f"## {title}", "\n".join(f"- {_escaped(line)}" for line in lines)] if lines else []


def markdown(document: Document) -> str:
    parts = [f"# {_escaped(document.title)}", *map(_escaped, document.notes)]
    if document.verdicts:
        rows = [
            [
                Cell(v.claim, number=False),
                Cell(v.outcome, True, False),
                Cell(v.evidence, number=False),
            ]
            for v in document.verdicts
        ]
        parts.append(markdown_table(Table("Verdicts", ["Claim", "Verdict", "Evidence"], rows)))
    parts += _bullets("Failed fits", document.failures)
    parts += [markdown_table(table) for table in document.tables if not table.page_only]
    for picture in document.pictures:
        title = _escaped(picture.title)
        parts += [f"## {title}", f"![{title}]({picture.name}.png)", *map(_escaped, picture.notes)]
    return "\n\n".join(parts + _bullets("Provenance", document.provenance)) + "\n"


def inert(value: Any) -> Any:
    """With a leading apostrophe if a spreadsheet could run it as a formula."""
    if isinstance(value, dict):
        return json.dumps(value) if value else ""
    if isinstance(value, str) and value[:1] in tuple("=+-@\t\r") and len(value) > 1:
        return value if _SIGNED.fullmatch(value) else f"'{value}"
    return value


def csv_rows(rows: Iterable[Iterable[Any]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(inert, row) for row in rows)
    return out.getvalue()


def csv_records(records: Sequence[Mapping[str, Any]]) -> str:
    return csv_rows([*records[:1], *(record.values() for record in records)])


def csv_table(table: Table) -> str:
    leaks = ["leaks test labels"] * any(note.startswith("Leaks") for note in table.notes)
    rows = ([*(cell.text for cell in row), *leaks] for row in table.rows)
    return csv_rows([table.full_headings() + ["Warning"] * len(leaks), *rows])
