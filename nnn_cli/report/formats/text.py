"""Markdown and CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence

from nnn_cli.report.document import LEAK_LABEL, Cell, Document, Table, inert_text, printable
from nnn_cli.report.verdicts import with_evidence

# An underscore between letters, as in dna_small, means nothing to Markdown.
_MARKUP = re.compile(r"[\\`*\[\]|$~]|(?<![^\W_])_|_(?![^\W_])|^[#+>]|^[-=](?![\d.])")
# Numbers, and labels such as -ve, which can do nothing and must survive a round trip.
_SIGNED = re.compile(r"[+-][\w .]*(\d[eE][+-]\d+)?( (to|±) [+-]?[\d.]+)?[*†‡▲▼]*")


def _escaped(text: str) -> str:
    text = printable(text).replace("&", "&amp;").replace("<", "&lt;")
    return _MARKUP.sub(r"\\\g<0>", text)


def _markdown_cell(cell: Cell) -> str:
    text = _escaped(cell.shown)
    if cell.text.startswith("+"):  # inside a table it cannot begin a list
        text = text.removeprefix("\\")
    return f"**{text}**" if cell.best else text


def markdown_table(table: Table) -> str:
    rules = ["--:" if table.is_numeric(i) else ":--" for i in range(len(table.headings))]
    rows = [[_escaped(heading) for heading in table.full_headings()], rules]
    rows += [[_markdown_cell(cell) for cell in row] for row in table.all_rows]
    body = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return "\n\n".join([f"## {_escaped(table.title)}", body, *map(_escaped, table.all_notes)])


def bullets(title: str, lines: Sequence[str]) -> list[str]:
    if not lines:
        return []
    return [f"## {title}", "\n".join(f"- {_escaped(line)}" for line in lines)]


def markdown(document: Document) -> str:
    parts = [f"# {_escaped(document.title)}"]
    parts += map(_escaped, [*document.first_words, *document.caveats, *document.cautions])
    parts += bullets("Warnings", document.warnings)
    parts += bullets("Failed fits", document.failures)
    parts += map(markdown_table, document.leading_tables)
    if document.verdicts:
        parts.append(markdown_table(with_evidence(document.verdicts)))
    parts += bullets("How to read this study", document.notes)
    parts += [
        markdown_table(t) for t in document.printed_tables if t not in document.leading_tables
    ]
    for picture in document.pictures:
        title = _escaped(picture.title)
        parts += [f"## {title}", f"![{title}]({picture.name}.png)"]
        parts += map(_escaped, picture.all_notes)
    parts += [
        "## Methods",
        *(f"**{one.heading}.** {_escaped(one.text)}" for one in document.methods),
    ]
    parts += bullets("References", [work.full for work in document.cited.values()])
    parts += bullets("Models", document.models)
    parts += bullets("Provenance", document.provenance)
    return "\n\n".join(parts) + "\n"


def inert(value: object) -> object:
    """With a leading apostrophe if a spreadsheet could run it as a formula."""
    if isinstance(value, dict):
        return json.dumps(value) if value else ""
    if not isinstance(value, str):
        return value
    text = inert_text(value)
    could_run = len(text) > 1 and text[0] in "=+-@\t\r" and not _SIGNED.fullmatch(text)
    return f"'{text}" if could_run else text


def csv_rows(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(inert, row) for row in rows)
    return out.getvalue()


def csv_records(records: Sequence[Mapping[str, object]]) -> str:
    if not records:
        return ""
    return csv_rows([records[0].keys(), *(record.values() for record in records)])


def flat_table(table: Table) -> tuple[list[str], list[list[str]]]:
    """Headings and rows, with any warning in a last column."""
    headings = table.full_headings()
    rows = [[cell.shown for cell in row] for row in table.all_rows]
    said = [(place, note.text) for note in table.caveats for place in table.rows_under(note)]
    said += [(table.rows_under(note)[0], note.text) for note in table.warnings]
    if table.leak:
        said[:0] = [(place, LEAK_LABEL) for place in table.rows_under(table.leak)]
    if said:
        headings = [*headings, "Warning"]
        for place, row in enumerate(rows):
            row.append(printable(" ".join(text for at, text in said if at == place)))
    return headings, rows


def csv_table(table: Table) -> str:
    headings, rows = flat_table(table)
    return csv_rows([headings, *rows])
