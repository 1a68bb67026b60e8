"""The commands that run a study."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nnn_cli.cli.console import Display, consent, exit_on
from nnn_cli.cli.options import (
    Catalogues,
    Claims,
    Common,
    Datasets,
    Details,
    Fitting,
    Positional,
    RunCode,
    Suites,
    grouped,
    option,
    request,
)
from nnn_cli.errors import InputError
from nnn_cli.files import built_in_studies, check_output
from nnn_cli.options import Judging, Reading, Splitting

if TYPE_CHECKING:
    from nnn_cli.api.report import Report
    from nnn_cli.learners.spec import Spec

_SPEC = "nnn-stack, nb, nnn, rf100, svm, xgboost, 'sklearn.svm.SVC(C=10)', my.py:Model, ..."


def conclude(
    report: "Report",
    common: Common,
    display: Display,
    *,
    full: bool,
    details: bool,
    folder: str | None = None,
) -> None:
    """Print the report and, if it has a `folder` under the results, write its files there."""
    from nnn_cli.api.studies import write_if_allowed
    from nnn_cli.cli.output import show_report

    if folder is None:
        further = "For tables and plots: nnn report --open"
    elif write_if_allowed(report, common.results / folder, display):
        further = f"Report and plots: {common.results / folder}/"
    else:
        further = ""
    show_report(report, common.format, display, full=full, details=details)
    display.note(f"Fitted {report.fitted:,}, reused {report.reused:,}. {further}".strip())
    exit_on(report.failures)


@grouped
def reproduce(
    *,
    study: Annotated[
        str,
        typer.Argument(
            help=f"{', '.join(built_in_studies())}, a study file, a table, a report or an archive."
        ),
    ] = "table1",
    quick: Annotated[bool, option("Run only the study's small part.", None, "--quick")] = False,
    models: Annotated[
        list[str] | None,
        option("Add your model to the study. For a table: COLUMN=MODEL.", "MODEL", "--model"),
    ] = None,
    claims: Claims = None,
    same: Annotated[
        list[str] | None, option("Say which data set, or file, a table's row is.", "ROW=DATASET")
    ] = None,
    drop: Annotated[list[str] | None, option("A table's column to leave out.", "COL")] = None,
    run_code: RunCode = False,
    details: Details = False,
    overridden: Annotated[Splitting, "folds", "holdout", "runs", "discretize", "seed"],
    judging: Judging,
    running: Fitting,
    display: Display,
) -> None:
    """Recompute a paper's results and judge its claims."""
    with running.environment(display) as environment:
        from nnn_cli.api.studies import run_study_file
        from nnn_cli.learners.labels import parse_labels

        guests = parse_labels(models or [])
        pairs = [item.partition("=") for item in same or []]
        if not all(row and dataset for row, _, dataset in pairs):
            raise InputError("Write --same ROW=DATASET, as in --same Glass=glass6.")
        rows = {row.strip(): dataset.strip() for row, _, dataset in pairs}
        report = run_study_file(
            study,
            environment,
            judging,
            quick,
            overridden.given,
            guests,
            claims or [],
            rows,
            drop or [],
            consent(run_code),
        )
    conclude(report, running, display, full=True, details=details, folder=report.name)
    if "rerun" in report.to_dict():
        display.note(f"To add claims or models, edit {running.results / report.name}/study.yaml.")


@grouped
def compare(
    *,
    files: Positional = None,
    datasets: Datasets = None,
    details: Details = False,
    suites: Suites = None,
    models: Annotated[
        list[str] | None,
        option(
            f"{_SPEC} or predictions:FILE, or a saved FILE.nnn. LABEL=MODEL names it.",
            "MODEL",
            "--model",
        ),
    ] = None,
    judging: Judging,
    catalogue: Catalogues = None,
    reading: Reading,
    splitting: Splitting,
    running: Fitting,
    display: Display,
) -> None:
    """Compare models on the same folds, with tests of significance.

    On a file of yours, the default models are majority, logistic, rf100, nnn and nnn-stack. With
    no data set, they are nb, nnn and both WANBIA-C models on Table 1's sets.
    """
    with running.environment(display) as environment:
        from nnn_cli.api.experiments import run_compare
        from nnn_cli.learners.labels import parse_labels

        asked = request([*(files or []), *(datasets or [])], suites, catalogue, reading, splitting)
        report = run_compare(asked, parse_labels(models or []), environment, judging)
    conclude(report, running, display, full=False, details=details)


@grouped
def train(
    *,
    files: Positional = None,
    datasets: Datasets = None,
    details: Details = False,
    model: Annotated[str | None, option(f"{_SPEC} (nnn).", "MODEL")] = None,
    m: Annotated[int | None, option("Hidden neurons (nnn: 30).", "N", "--m")] = None,
    alpha: Annotated[float | None, option("Steepness of the softmax (2).", "X")] = None,
    save: Annotated[Path | None, option("Fit on all training rows and save.", "FILE")] = None,
    stream: Annotated[
        bool, option("Learn WANBIA-C from a file too big for memory.", None, "--stream")
    ] = False,
    judging: Judging,
    catalogue: Catalogues = None,
    reading: Reading,
    splitting: Splitting,
    running: Fitting,
    display: Display,
) -> None:
    """Evaluate one model, and save it if you wish."""
    from nnn_cli.learners.spec import Spec

    given = [*(files or []), *(datasets or [])]
    if len(given) != 1:
        raise InputError("Name one data set, as in: nnn train patients.csv")
    (dataset,), label = given, model or ("wanbia-c-cll" if stream else "nnn")
    flags = {name: value for name, value in {"m": m, "alpha": alpha}.items() if value is not None}
    spec = Spec.parse(label).with_arguments(flags)
    if save and splitting.train_sizes:
        raise InputError("A learning curve has no one model to save. Leave out --train-sizes.")
    if save:
        inputs = request([dataset], None, catalogue, reading, splitting).input_paths()
        check_output(save, [*inputs, spec.name.rpartition(":")[0]])
    if stream:
        used = {"test", "refit", *Common.model_fields, *(["with_rows"] if save else [])}
        unused = {*splitting.changed, *judging.given, *running.changed} - used
        if unused or reading.time or catalogue:
            raise InputError(
                "--stream makes one fit of one file, here. Leave out the options of splitting and "
                "judging, --catalogue, --time, --timeout and --scheduler."
            )
        keeping = (save, judging.with_rows)
        return _train_stream(
            dataset, splitting.test, label, spec, *keeping, reading, running, display
        )
    with running.environment(display) as environment:
        from nnn_cli.api.experiments import run_train
        from nnn_cli.api.report import save_final_model

        asked = request([dataset], None, catalogue, reading, splitting)
        report = run_train(asked, label, spec, environment, judging, to_save=bool(save))
    folder = report.name if judging.explain else None
    # The model is saved first, since printing ends the command if its reader has gone.
    try:
        if save and not report.failures:
            n_rows = save_final_model(report, label, save, with_rows=judging.with_rows)
            display.note(f"Saved {save}, fitted on {n_rows:,} rows.")
    except InputError:
        conclude(report, running, display, full=False, details=details, folder=folder)
        raise
    conclude(report, running, display, full=False, details=details, folder=folder)


def _train_stream(
    dataset: str,
    test_file: str | None,
    label: str,
    spec: "Spec",
    save: Path | None,
    with_rows: bool,
    reading: Reading,
    running: Fitting,
    display: Display,
) -> None:
    from nnn_cli.api.stream import HELD_OUT, train_stream
    from nnn_cli.cli.output import record_table, show
    from nnn_cli.saving.writing import save_model

    test = Path(test_file) if test_file else None
    is_private = bool(save) and not with_rows
    model, streamed = train_stream(
        Path(dataset), test, reading, spec, running.seed, display, is_private=is_private
    )
    if save:
        save_model(model, save, with_rows=with_rows)
        display.note(f"Saved {save}, fitted on {streamed.train_rows:,} rows.")
    row = {"dataset": dataset, "model": label, **asdict(streamed)}
    percent = None if streamed.accuracy is None else f"{100 * streamed.accuracy:.2f}"
    headings = {"model": "Model", "train_rows": "Training rows", "test_rows": "Test rows"}
    headings |= {"percent": "Test accuracy (%)", "iterations": "Passes"}
    table = record_table(dataset, [row | {"percent": percent}], headings)
    held_out = (
        f"one {'group' if reading.group else 'row'} in {HELD_OUT}, drawn at random and held out"
    )
    table.notes = [f"Tested on {test or held_out}."]
    show(running.format, {"results": [row], "pairs": [], "fitted": 1, "reused": 0}, [row], [table])


@grouped
def sweep(
    *,
    files: Positional = None,
    datasets: Datasets = None,
    details: Details = False,
    grid: Annotated[list[str], option("An argument and its values: m=10,30,50.", "NAME=VALUES")],
    model: Annotated[str, option(f"{_SPEC} (nnn).", "MODEL")] = "nnn",
    judging: Judging,
    catalogue: Catalogues = None,
    reading: Reading,
    splitting: Splitting,
    running: Fitting,
    display: Display,
) -> None:
    """Tabulate and plot accuracy over a grid of a model's arguments."""
    if not (files or datasets):
        raise InputError("Name a data set, as in: nnn sweep patients.csv --grid m=10,30")
    with running.environment(display) as environment:
        from nnn_cli.api.experiments import run_sweep
        from nnn_cli.learners.spec import parse_grid

        asked = request([*(files or []), *(datasets or [])], None, catalogue, reading, splitting)
        report = run_sweep(asked, model, parse_grid(grid), environment, judging)
    conclude(report, running, display, full=False, details=details, folder=report.name)
