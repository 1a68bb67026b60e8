"""The commands about data: fetch it, describe it, export its folds, predict its classes."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from nnn_cli import files as writing
from nnn_cli.cli.console import Display, exit_on
from nnn_cli.cli.options import (
    Catalogues,
    Common,
    Datasets,
    Format,
    Output,
    Positional,
    ReadingOfCells,
    Suites,
    grouped,
    option,
    request,
)
from nnn_cli.errors import InputError
from nnn_cli.options import Reading, Splitting


@contextmanager
def _printing_to(path: Path | None, inputs: list[Any]) -> Iterator[None]:
    if path is None:
        yield
        return
    writing.check_output(path, inputs)
    with writing.replacing(path) as file:
        text = io.TextIOWrapper(file, "utf-8", newline="")
        try:
            with redirect_stdout(text):
                yield
        finally:
            text.detach()


def _headings(*keys: str) -> dict[str, str]:
    return {key: key.capitalize() for key in keys}


@grouped
def fetch(
    *,
    names: Annotated[list[str] | None, typer.Argument(help="Data sets (Table 1's five).")] = None,
    suites: Suites = None,
    mirror: Annotated[str | None, option("Try this folder or URL first.", "DIR|URL")] = None,
    catalogue: Catalogues = None,
    common: Common,
    display: Display,
) -> None:
    """Download data sets into the cache, and say where each file came from."""
    from nnn_cli.api.datasets import fetch_all
    from nnn_cli.cli.output import record_table, show
    from nnn_cli.data.remote.fetch import cache_folder

    fetched, failures = fetch_all(names or [], suites or [], mirror, catalogue or [], display)
    found = [asdict(file) for file in fetched]
    display.ended()
    table = record_table("Fetched", found, {"file": "File", "source": "From"})
    table.notes = [f"Cache: {cache_folder()}"]
    show(common.format, found, found, [table] if found else [])
    exit_on(failures)


@grouped
def datasets(
    *,
    name: Annotated[str | None, typer.Argument(help="A name, a file or openml:ID.")] = None,
    suites: Suites = None,
    splitting: Annotated[Splitting, "folds", "test"],
    catalogue: Catalogues = None,
    reading: Reading,
    common: Common,
    display: Display,
) -> None:
    """List the catalogue, or show how one data set is read."""
    from nnn_cli.api.datasets import describe, listing
    from nnn_cli.cli.output import record_table, show

    if suites if name else reading.changed or splitting.changed:
        raise InputError("Give a data set's name with the options of reading, or --suite alone.")
    if name is None:
        found = [asdict(entry) for entry in listing(suites or [], catalogue or [])]
        headings = _headings("name", "rows", "attributes", "classes", "suites", "available")
        table = record_table("Data sets", found, headings)
        table.notes = ["`nnn datasets NAME` shows one in full, with its credit."]
        return show(common.format, found, found, [table])
    facts = describe(request([name], None, catalogue, reading, splitting), display)
    columns = [asdict(column) for column in facts.columns]
    classes = [{"class": label, "rows": n} for label, n in facts.classes.items()]
    tables = [
        record_table("Attributes", columns, _headings(*columns[0])),
        record_table(f"Target: {facts.target}", classes, _headings("class", "rows")),
    ]
    notes = [f"{facts.name}: {facts.summary}", *facts.notes]
    show(common.format, asdict(facts), columns, tables, notes)
    for warning in facts.warnings:
        display.warn(warning)


@grouped
def folds(
    *,
    files: Positional = None,
    datasets: Datasets = None,
    suites: Suites = None,
    output: Output = None,
    catalogue: Catalogues = None,
    reading: Reading,
    splitting: Splitting,
    common: Common,
    display: Display,
) -> None:
    """Export the folds as CSV, for a classifier that runs in R or Weka.

    Bring its predictions back with `nnn compare --model predictions:FILE`.
    """
    from nnn_cli.api.folds import fold_tables
    from nnn_cli.report.formats.text import inert

    if common.format not in (Format.table, Format.csv):
        raise InputError("Folds are written as CSV. Leave out --format.")
    asked = request([*(files or []), *(datasets or [])], suites, catalogue, reading, splitting)
    with _printing_to(output, asked.input_paths()):
        for place, table in enumerate(fold_tables(asked, display)):
            table["dataset"] = inert(table["dataset"].iloc[0])
            table.to_csv(sys.stdout, header=not place, index=False, lineterminator="\n")


@grouped
def predict(
    *,
    model: Annotated[Path, typer.Argument(help="A file from `nnn train --save`.")],
    file: Annotated[Path, typer.Argument(help="Rows to label; columns are matched by name.")],
    threshold: Annotated[
        float | None, option("Call a row positive from this probability (as saved).", "P")
    ] = None,
    keep: Annotated[
        list[str] | None,
        option("Copy this column, such as an id, into the output.", "COL", "--keep"),
    ] = None,
    trust: Annotated[
        list[str] | None, option("Allow the file to hold this type.", "TYPE", "--trust")
    ] = None,
    output: Output = None,
    reading: ReadingOfCells,
    common: Common,
    display: Display,
) -> None:
    """Write a saved model's labels and probabilities for a file's rows.

    The output is CSV unless it goes to a terminal or --format says otherwise.
    """
    from nnn_cli.api.predict import predict_file
    from nnn_cli.cli.output import record_table, show

    table = predict_file(model, file, reading, display, threshold, trust or (), keep or ())
    records, form = table.to_dict("records"), common.format
    if form == Format.table and (output or not sys.stdout.isatty()):
        form = Format.csv
    tables = []
    if form not in (Format.csv, Format.json):
        tables.append(record_table(str(file), records, {name: name for name in table}))
    with _printing_to(output, [model, file]):
        show(form, records, records, tables)
