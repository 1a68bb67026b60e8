"""The commands that pack a study, check it, and set it beside another."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from nnn_cli.cli.console import Display, consent, exit_on
from nnn_cli.cli.options import Common, Details, Fitting, Format, RunCode, grouped, option
from nnn_cli.errors import count, some
from nnn_cli.schema import JsonObject

_MOST_LISTED = 12  # differences, unless the details are asked for
_STUDY = "A stored study's number or name, a report's folder, or an archive."


def _rounded(records: list[JsonObject]) -> list[JsonObject]:
    return [
        {key: f"{value:.7g}" if isinstance(value, float) else value for key, value in one.items()}
        for one in records
    ]


@grouped
def pack(
    *,
    study: Annotated[
        str | None, typer.Argument(help="A stored study's name or number (the latest).")
    ] = None,
    output: Annotated[Path, option("The archive to write.", "FILE.zip")],
    with_data: Annotated[bool, option("Include your data files.", None, "--with-data")] = False,
    common: Annotated[Common, "results"],
    display: Display,
) -> None:
    """Write a study as one zip file, which a reader can check."""
    from nnn_cli.api.archive.writing import pack

    packed = pack(study, output=output, with_data=with_data, results=common.results)
    display.note(
        f"Packed {packed.study} into {packed.path}. Its stored fits hold each row's class."
    )
    if packed.withheld:
        display.note(f"It does not hold {some(packed.withheld)}. --with-data would add that.")


@grouped
def verify(
    *,
    study: Annotated[str | None, typer.Argument(help=f"{_STUDY} By default, the latest.")] = None,
    sample: Annotated[
        int | None, option("Check only this many pairs of a model and a data set.", "N", min=1)
    ] = None,
    run_code: RunCode = False,
    details: Details = False,
    running: Fitting,
    display: Display,
) -> None:
    """Fit a study again, and say whether its report is identical, agrees or differs."""
    with running.environment(display) as environment:
        from nnn_cli.api.verify import run_verify
        from nnn_cli.cli.output import record_table, show

        found = run_verify(study, environment, sample, running.seed, consent(run_code))
    records = [asdict(difference) for difference in found.differences]
    is_listed = details or (found.answer == "differs" and found.cells_checked)
    listed = records[: None if details else _MOST_LISTED] if is_listed else []
    headings = {"experiment": "In", "dataset": "Data set", "model": "Of", "figure": "Figure"}
    headings |= {"reported": "Reported", "refitted": "Refitted"}
    tables = [record_table("Figures that differ", _rounded(listed), headings)] if listed else []
    show(running.format, asdict(found), records, tables, [found.summary])
    if running.format != Format.table:
        display.note(found.summary)
    elif found.cells_checked and len(listed) < len(records):
        display.note(f"--details lists all {count(len(records), 'difference')}.")
    exit_on(found.failures)
    if found.answer == "differs":
        raise typer.Exit(1)


@grouped
def diff(
    *,
    old: Annotated[str, typer.Argument(help=_STUDY)],
    new: Annotated[str, typer.Argument(help="Likewise.")],
    details: Details = False,
    common: Annotated[Common, "results", "format"],
    display: Display,
) -> None:
    """Say what changed from one study to another, and why."""
    from nnn_cli.api.diff import diff
    from nnn_cli.cli.output import record_table, show

    found = diff(old, new, results=common.results)
    headings = {"kind": "Change", "subject": "Of", "dataset": "Data set", "figure": "Figure"}
    headings |= {"old": "Old", "new": "New"}
    is_listed = details and found.changes
    tables = [record_table("Changes", _rounded(found.changes), headings)] if is_listed else []
    show(common.format, asdict(found), found.changes, tables, [found.summary])
    if found.changes and not details and common.format == Format.table:
        display.note(f"--details lists all {count(len(found.changes), 'change')}.")
