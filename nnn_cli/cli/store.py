"""The commands about stored results: render them, check them, list and remove them."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from nnn_cli.cli.console import Display
from nnn_cli.cli.experiments import conclude
from nnn_cli.cli.help import Command, CommandGroup
from nnn_cli.cli.options import Common, Details, grouped, option
from nnn_cli.errors import InputError, count
from nnn_cli.files import is_file
from nnn_cli.options import Judging

app = typer.Typer(
    cls=CommandGroup, no_args_is_help=True, help="List, remove and prune stored results."
)


@grouped
def report(
    *,
    study: Annotated[
        str | None,
        typer.Argument(help="A stored study's name or number (the latest), or an archive."),
    ] = None,
    open_page: Annotated[bool, option("Open the page in a browser.", None, "--open")] = False,
    details: Details = False,
    judging: Judging,
    common: Common,
    display: Display,
) -> None:
    """Write a stored study as Markdown, CSV, JSON, LaTeX, plots and HTML, without refitting."""
    from nnn_cli.api.report import stored_report
    from nnn_cli.api.studies import load_study

    if study and is_file(study) and Path(study).suffix in (".yaml", ".yml"):
        study = load_study(Path(study)).name
    found = stored_report(study, common.results, judging)
    by_number = study and study.isdigit() and not found.name.startswith(study)
    folder = f"{found.name}-{study}" if by_number else found.name  # the latest keeps its folder
    try:
        conclude(found, common, display, full=True, details=details, folder=folder)
    finally:  # a report with a failed fit is worth seeing too
        if open_page and is_file(page := (common.results / folder / "report.html").resolve()):
            _open(page)


def _open(page: Path) -> None:
    import webbrowser

    if not webbrowser.open(page.as_uri()):
        raise InputError(
            f"Found no browser. Set BROWSER, or copy {page} to a machine that has one."
        )


@app.command("list", cls=Command)
@grouped
def list_studies(*, common: Common, display: Display) -> None:
    """List the stored studies, the latest first."""
    from nnn_cli.api import store
    from nnn_cli.cli.output import record_table, show

    studies = store.list_studies(common.results)
    records = [asdict(study) for study in studies]
    shown = [
        record | {"time": study.time[:16].replace("T", " "), "content": study.content}
        for study, record in zip(studies, records, strict=True)
    ]
    headings = {"number": "No.", "name": "Study", "time": "Run (UTC)", "content": "Content"}
    table = record_table("Stored studies", shown, headings | {"fits": "Fits"})
    flat = [{key: record[key] for key in (*headings, "fits")} for record in shown]
    show(common.format, records, flat, [table])
    display.note("`nnn report NUMBER` renders any of them.")


@app.command(cls=Command)
@grouped
def remove(
    *,
    studies: Annotated[list[str], typer.Argument(help="Numbers, or a name for all that have it.")],
    common: Common,
    display: Display,
) -> None:
    """Remove stored studies. Their fits stay until `nnn store prune`."""
    from nnn_cli.api import store

    removed = count(store.remove_studies(studies, common.results), "study", "studies")
    display.note(f"Removed {removed}. `nnn store prune` deletes the fits that no study uses.")


@app.command(cls=Command)
@grouped
def prune(*, common: Common, display: Display) -> None:
    """Delete the fits that no stored study uses, and shrink the file."""
    from nnn_cli.api import store

    n_fits, n_bytes = store.prune(common.results)
    display.note(f"Deleted {count(n_fits, 'fit')}, and freed {n_bytes / 1e6:,.1f} MB.")


@app.command(cls=Command)
@grouped
def merge(
    *,
    other: Annotated[Path, typer.Argument(help="Another results folder, which is only read.")],
    common: Common,
    display: Display,
) -> None:
    """Add another store's fits and studies to this one."""
    from nnn_cli.api import store

    n_fits, n_studies = store.merge(other, common.results)
    display.note(f"Added {count(n_fits, 'fit')} and {count(n_studies, 'study', 'studies')}.")
