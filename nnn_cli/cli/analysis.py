"""The commands that analyse stored or given figures, and fit nothing."""

from pathlib import Path
from typing import Annotated, Any

import typer

from nnn_cli import files
from nnn_cli.cli.console import Display, exit_on
from nnn_cli.cli.options import Claims, Common, Details, Format, Output, grouped, option
from nnn_cli.errors import InputError
from nnn_cli.options import Judging, Parsing, Reading

_METRIC = "What the figures are (accuracy). score and loss fit any measure."


@grouped
def stats(
    *,
    file: Annotated[
        Path,
        typer.Argument(help="A table with a row for each data set and a column for each method."),
    ],
    long: Annotated[
        str | None, option("A row is one result; these are its columns.", "DATASET,METHOD,SCORE")
    ] = None,
    metric: Annotated[str | None, option(_METRIC, "NAME", rich_help_panel=Judging.panel)] = None,
    claims: Claims = None,
    details: Details = False,
    judging: Annotated[Judging, "significance", "rope", "margin", "baseline", "empty"],
    reading: Annotated[Reading, *Parsing.model_fields, "missing", "drop"],
    common: Common,
    display: Display,
) -> None:
    """Test, rank and plot the methods of a table of scores, in fractions or percent."""
    from nnn_cli.api import stats as api
    from nnn_cli.cli.output import show_report

    given: dict[str, Any] = judging.given
    report = api.stats(
        file,
        long=long,
        metric=metric,
        claims=claims or [],
        results=common.results,
        reading=reading,
        **given,
    )
    report.write(common.results / report.name)
    show_report(report, common.format, display, full=common.format != Format.table, details=details)
    display.note(f"Report and plots: {common.results / report.name}/")


@grouped
def predictions(
    *,
    study: Annotated[
        str | None, typer.Argument(help="A stored study (the latest), or an archive.")
    ] = None,
    output: Output = None,
    common: Common,
    display: Display,
) -> None:
    """Write every stored test prediction of a study as CSV, with its row in your file."""
    from nnn_cli.api.report import stored_results
    from nnn_cli.cli.output import print_utf8
    from nnn_cli.report.about import failure_lines
    from nnn_cli.report.predictions import PredictionTable

    if common.format not in (Format.table, Format.csv, Format.json):
        raise InputError("Predictions are written as CSV or JSON. Leave out --format.")
    with stored_results(study, common.results) as results:
        table = PredictionTable(results)
        pieces = table.json_pieces() if common.format == Format.json else table.csv_pieces()
        if output is None:
            for piece in pieces:
                print_utf8(piece)
        else:
            inputs = [common.results / "store.sqlite", study, *results.plan.input_paths()]
            files.check_output(output, inputs)
            with files.replacing(output) as file:
                file.writelines(piece.encode() for piece in pieces)
        if any(facts.unlabelled is None for facts in results.plan.datasets.values()):
            display.warn("In this older store, `row` counts only the rows that have a class.")
        failures = failure_lines(results)
    exit_on(failures)
