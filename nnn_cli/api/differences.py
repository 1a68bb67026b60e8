"""Setting what a report says beside what its refit says. Times are left out."""

import csv
import html
import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

from nnn_cli.analysis.inference.decision import Outcome, Verdict
from nnn_cli.analysis.results import Reader, Results
from nnn_cli.experiment.fit import Failure, Fit
from nnn_cli.experiment.plan import Plan
from nnn_cli.report.build import build
from nnn_cli.report.document import Cell, Document, Table
from nnn_cli.report.formats.folder import text_files
from nnn_cli.report.formats.text import csv_records
from nnn_cli.report.whole_record import records_of_parts, table_record
from nnn_cli.study.parts import JsonObject

TOLERANCE = 1e-6  # relative; below it lie only the rounding of probabilities in older stores
_TIMES = ("seconds", "cpu_seconds", "seconds_to_same")
_TIMED = "TIMED0CELL"  # stands for whatever depends on a time
_FIGURE = re.compile("|".join([r"\d+(?:[.,]\d+)*(?:e-?\d+)?", *Outcome]))
_Texts = Sequence[Sequence[str]]  # the rows of a table


@dataclass(frozen=True)
class Difference:
    """A figure that came out differently when it was fitted again.

    Attributes
    ----------
    experiment : str
        The experiment or else the key in the report's JSON, or the file, that holds it.
    model : str
        The model's label, or what else the figure is about.
    dataset : str
        The data set. It is empty for a test across data sets.
    figure : str
        The figure's name, such as "accuracy" or "p".
    reported, refitted : float, str or None
        Its old and its new value. None means that there is none.
    """

    experiment: str
    model: str
    dataset: str
    figure: str
    reported: float | str | None
    refitted: float | str | None

    def _agrees(self) -> bool:
        if isinstance(self.reported, float) and isinstance(self.refitted, float):
            return math.isclose(self.reported, self.refitted, rel_tol=TOLERANCE, abs_tol=1e-7)
        return self.reported == self.refitted


def _value(given: object) -> float | str | None:
    with suppress(TypeError, ValueError):
        if math.isfinite(number := float(str(given))):
            return number
    return None if given is None else str(given)


def _in_record(place: tuple[str, str, str], then: JsonObject, now: JsonObject) -> list[Difference]:
    return [
        Difference(*place, key, _value(value), _value(now.get(key)))
        for key, value in then.items()
        if key not in _TIMES and (type(value) in (int, float) or key == "finding")
    ]


def in_results(then: list[JsonObject], now: list[JsonObject]) -> Iterator[Difference]:
    refitted = {(row["experiment"], row["model"], row["dataset"]): row for row in now}
    for row in then:
        place = row["experiment"], row["model"], row["dataset"]
        yield from _in_record(place, row, refitted.get(place, {}))


def _by_subject(records: Iterable[JsonObject]) -> dict[tuple[str, str, int], JsonObject]:
    """Records of one subject are told apart by their order, as older reports need."""
    found, seen = {}, Counter[tuple[str, str]]()
    for record in records:
        if (metric := record.get("metric", "accuracy")) not in _TIMES:
            names = [record[key] for key in ("a", "b", "model", "column") if key in record]
            subject = f"{' against '.join(names) or 'all'} in {metric}", record.get("dataset") or ""
            seen[subject] += 1
            found[*subject, seen[subject]] = record
    return found


def _in_rows(where: str, then: _Texts, now: _Texts) -> Iterator[Difference]:
    yield Difference(where, "", "", "rows", float(len(then)), float(len(now)))
    for old, new in zip(then, now, strict=True) if len(then) == len(now) else ():
        for column, (was, is_now) in enumerate(zip_longest(old, new), 1):
            is_figure = was != is_now or _FIGURE.search(was)
            if is_figure and _TIMED not in (is_now or ""):
                yield Difference(where, new[0], "", f"column {column}", _value(was), _value(is_now))


def _rows_and_prose(name: str, text: str) -> tuple[_Texts, list[str]]:
    if name.endswith(".csv"):
        rows = list(csv.reader(io.StringIO(text)))
        width = -1 if rows and rows[0][-1:] in (["Warning"], ["warnings"]) else None
        return [row[:width] or [""] for row in rows], []
    row, border = {
        "md": (r"(?m)^\| (.*) \|$", r" \| "),
        "tex": (r"(?m)^(.* & .*) \\\\$", " & "),
        "html": (r"(?s)<tr>(.*?)</t[dh]>\s*</tr>", "</t[dh]>"),
    }[name.rpartition(".")[2]]

    def bare(cell: str) -> str:
        cell = re.sub(r"\\makebox\[.*?\]\[l\]|\{\}", "", cell)  # the room for a column's marks
        return " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", cell)).split())

    rows = [[bare(cell) for cell in re.split(border, found)] for found in re.findall(row, text)]
    prose = re.sub(r"(?s)<style>.*</style>", "", re.sub(row, "", text))
    return rows, [bare(line) for line in prose.splitlines()]


def _in_file(name: str, then: str, now: str) -> Iterator[Difference]:
    """A sentence is compared with one that differs only in its figures: wording may change."""
    (old_rows, old_prose), (rows, prose) = _rows_and_prose(name, then), _rows_and_prose(name, now)
    yield from _in_rows(name, old_rows, rows)
    alike: dict[str, list[str]] = {}
    for line in old_prose:
        alike.setdefault(_FIGURE.sub("", line), []).append(line)
    uses = Counter(_FIGURE.sub("", line) for line in prose)
    for line in prose:
        if len(olds := alike.get(wording := _FIGURE.sub("", line), [])) == uses[wording]:
            uses[wording] -= 1
            for was, is_now in zip(
                _FIGURE.findall(olds.pop(0)), _FIGURE.findall(line), strict=False
            ):
                yield Difference(name, wording[:40], "", "text", _value(was), _value(is_now))


def _untimed(fit: Fit | Failure) -> Fit | Failure:
    if isinstance(fit, Failure):
        return fit
    diagnostics = {name: v for name, v in fit.diagnostics.items() if name != "curve_seconds"}
    return replace(fit, seconds=None, cpu_seconds=None, diagnostics=diagnostics)


def _with_times_masked(document: Document, untimed: Document) -> Document:
    """Whatever is otherwise in the report of the same fits without their times depends on them."""
    others = {table.name: table for table in untimed.tables}

    def cells(table: Table) -> list[list[tuple[object, ...]]]:
        headings = table.full_headings()
        return [
            [(*row[: table.n_keys], *pair) for pair in zip(headings, row, strict=True)]
            for row in table.all_rows
        ]

    def masked(table: Table) -> Table:
        other = others.get(table.name) or replace(table, rows=[], footer=[], notes=[])
        same = {cell for row in cells(other) for cell in row}
        rows = [
            [cell if key in same else Cell(_TIMED) for cell, key in zip(row, keys, strict=True)]
            for row, keys in zip(table.all_rows, cells(table), strict=True)
        ]
        notes = [note if note in other.notes else _TIMED for note in table.notes]
        n_rows = len(table.rows)
        return replace(table, rows=rows[:n_rows], footer=rows[n_rows:], notes=notes)

    verdicts = [
        one if one in untimed.verdicts else Verdict(_TIMED, _TIMED, _TIMED)  # type: ignore[arg-type]
        for one in document.verdicts
    ]
    tables = list(map(masked, document.tables))
    pictures = [one for one in document.pictures if one.name in {p.name for p in untimed.pictures}]
    return replace(
        document, tables=tables, verdicts=verdicts, pictures=pictures, provenance=[], audit=[]
    )


def in_whole_report(
    record: JsonObject, folder: Path | None, plan: Plan, read: Reader
) -> Iterator[Difference]:
    """In the records of its parts, its verdicts and tables, and its files if it has a `folder`."""
    results = Results(plan, read)
    for key, records in records_of_parts(results).items():
        now = _by_subject(records)
        for subject, then in _by_subject(record.get(key, ())).items():
            yield from _in_record((key, *subject[:2]), then, now.get(subject, {}))
    untimed = build(Results(plan, lambda key: _untimed(read(key))))
    document = _with_times_masked(build(results), untimed)
    if "verdicts" in record:
        verdicts = [[one.claim, one.outcome, one.evidence] for one in document.verdicts]
        yield from _in_rows("verdicts", [[*one.values()] for one in record["verdicts"]], verdicts)
    tables = {table.name: table_record(table) for table in document.filed_tables}
    for then in record.get("tables", ()):
        rows = [
            [*one.get("rows", ()), *one.get("footer", ())]
            for one in (then, tables.get(then["name"], {}))
        ]
        yield from _in_rows(f"tables.{then['name']}", *rows)
    pictures = {picture.name: b"" for picture in document.pictures}
    files = text_files(document, pictures) | {"results.csv": csv_records(record["results"])}
    for name, text in files.items():
        if folder and (folder / name).is_file():
            yield from _in_file(name, (folder / name).read_text("utf-8", "replace"), text)
