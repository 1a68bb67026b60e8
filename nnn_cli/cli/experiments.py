"""The commands that run a study."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nnn_cli.cli.console import Display
from nnn_cli.cli.judging_options import Judging
from nnn_cli.cli.option import option
from nnn_cli.cli.options import (
    Common,
    Datasets,
    Design,
    Running,
    Suites,
    grouped,
    request,
)
from nnn_cli.cli.reading_options import Files
from nnn_cli.errors import InputError
from nnn_cli.files import built_in_studies, check_output

if TYPE_CHECKING:
    from nnn_cli.api.report import Report
    from nnn_cli.learners.spec import Spec

_SPEC = "nnn-stack, nb, nnn, rf100, svm, xgboost, 'sklearn.svm.SVC(C=10)', my.py:Model, ..."


def conclude(
    report: "Report", common: Common, display: Display, *, full: bool, folder: str | None = None
) -> None:
    """Print the report and, if it has a `folder` under the results, write its files there."""
    from nnn_cli.api.studies import write_if_allowed
    from nnn_cli.cli.output import show_report

    if folder is None:
        further = "`nnn report` writes all tables, plots and an HTML page."
    elif write_if_allowed(report, common.results / folder, display):
        further = f"Report and plots: {common.results / folder}/"
    else:
        further = ""
    show_report(report, common.format, full=full)
    display.note(f"Fitted {report.fitted:,}, reused {report.reused:,}. {further}".strip())
    if report.failures:
        raise typer.Exit(1)


@grouped
def reproduce(
    *,
    study: Annotated[
        str, typer.Argument(help=f"{', '.join(built_in_studies())}, or a study file.")
    ] = "table1",
    quick: Annotated[bool, option("Run only the study's small part.", None, "--quick")] = False,
    models: Annotated[
        list[str] | None,
        option("Add your model to the study's league, and fit only it.", "SPEC", "--model"),
    ] = None,
    runs: Annotated[int | None, option("Override every experiment's repeats.", "N", min=1)] = None,
    discretize: Annotated[
        str | None, option("Override where cuts are learned.", "fold|once")
    ] = None,
    judging: Judging,
    running: Running,
    display: Display,
) -> None:
    """Recompute a paper's results and judge its claims."""
    with running.environment(display) as environment:
        from nnn_cli.api.layouts import judgement
        from nnn_cli.api.studies import run_study_file
        from nnn_cli.learners.spec import parse_labels

        given = {"seed": running.seed, "runs": runs, "discretize": discretize}
        changes = {key: value for key, value in given.items() if value is not None}
        asked, guests = judgement(**vars(judging)), parse_labels(models or [])
        report = run_study_file(study, environment, asked, quick, changes, guests)
    conclude(report, running, display, full=True, folder=report.name)


@grouped
def compare(
    *,
    datasets: Datasets = None,
    suites: Suites = None,
    models: Annotated[
        list[str] | None,
        option(f"{_SPEC} or predictions:FILE. LABEL=SPEC names it.", "SPEC", "--model"),
    ] = None,
    judging: Judging,
    files: Files,
    design: Design,
    running: Running,
    display: Display,
) -> None:
    """Compare models on the same folds, with tests of significance.

    Repeat --dataset and --model. By default: nb, nnn and both WANBIA-C models on Table 1's sets.
    """
    with running.environment(display) as environment:
        from nnn_cli.api.experiments import run_compare
        from nnn_cli.api.layouts import judgement
        from nnn_cli.learners.spec import parse_labels

        asked = request(files, design, running, datasets, suites)
        report = run_compare(
            asked, parse_labels(models or []), environment, judgement(**vars(judging))
        )
    conclude(report, running, display, full=False)


@grouped
def train(
    *,
    dataset: Annotated[str, option("A catalogue name, a file or openml:ID.", "D")],
    model: Annotated[str | None, option(f"{_SPEC} (nnn).", "SPEC")] = None,
    m: Annotated[int | None, option("Hidden neurons (nnn: 30).", "N", "--m")] = None,
    alpha: Annotated[float | None, option("Steepness of the softmax (2).", "X")] = None,
    save: Annotated[Path | None, option("Fit on all training rows and save.", "FILE")] = None,
    explain: Annotated[
        bool, option("Show attribute weights; plot them and convergence.", None, "--explain")
    ] = False,
    stream: Annotated[
        bool, option("Learn WANBIA-C from a file too big for memory.", None, "--stream")
    ] = False,
    judging: Judging,
    files: Files,
    design: Design,
    running: Running,
    display: Display,
) -> None:
    """Train one model, beside naive Bayes and any published figure."""
    from nnn_cli.learners.spec import Spec

    label = model or ("wanbia-c-cll" if stream else "nnn")
    flags = {name: value for name, value in {"m": m, "alpha": alpha}.items() if value is not None}
    spec = Spec.parse(label).with_arguments(flags)
    if save:
        inputs = request(files, design, running, [dataset]).input_paths()
        check_output(save, [*inputs, spec.name.rpartition(":")[0]])
    if stream:
        if (
            design != Design()
            or judging != Judging()
            or explain
            or running.scheduler
            or running.timeout
        ):
            raise InputError(
                "--stream makes one fit, here. Leave out the options of protocol and judging, "
                "--explain, --timeout and --scheduler."
            )
        return _train_stream(dataset, label, spec, save, files, running, display)
    with running.environment(display) as environment:
        from nnn_cli.api.experiments import run_train
        from nnn_cli.api.layouts import judgement

        asked = request(files, design, running, [dataset])
        if save:  # a model that cannot be saved is refused before any fitting
            from nnn_cli.api import deploy, saved

            keeper = deploy.own_estimator(spec, running.seed or 0, running.jobs)
        report = run_train(asked, label, spec, environment, judgement(**vars(judging)), explain)
    conclude(report, running, display, full=False, folder=report.name if explain else None)
    if save:
        n_rows = deploy.fit_on_training_rows(keeper, asked, display)
        saved.save_model(keeper, save)
        display.note(f"Saved {save}, fitted on {n_rows:,} rows.")


def _train_stream(
    dataset: str,
    label: str,
    spec: "Spec",
    save: Path | None,
    files: Files,
    running: Running,
    display: Display,
) -> None:
    from nnn_cli.api.saved import save_model
    from nnn_cli.api.stream import HELD_OUT, train_stream
    from nnn_cli.cli.output import record_table, show

    test, reading = Path(files.test) if files.test else None, files.checked_reading()
    model, streamed = train_stream(Path(dataset), test, reading, spec, running.seed or 0, display)
    if save:
        save_model(model, save)
        display.note(f"Saved {save}, fitted on {streamed.train_rows:,} rows.")
    row = {"dataset": dataset, "model": label, **asdict(streamed)}
    percent = None if streamed.accuracy is None else f"{100 * streamed.accuracy:.2f}"
    headings = {"model": "Model", "train_rows": "Training rows", "test_rows": "Test rows"}
    headings |= {"percent": "Test accuracy (%)", "iterations": "Passes"}
    table = record_table(dataset, [row | {"percent": percent}], headings)
    held_out = (
        f"one {'group' if files.group else 'row'} in {HELD_OUT}, drawn at random and held out"
    )
    table.notes = [f"Tested on {test or held_out}."]
    show(running.format, {"results": [row], "pairs": [], "fitted": 1, "reused": 0}, [row], [table])


@grouped
def sweep(
    *,
    datasets: Datasets,
    grid: Annotated[list[str], option("An argument and its values: m=10,30,50.", "NAME=VALUES")],
    model: Annotated[str, option(f"{_SPEC} (nnn).", "SPEC")] = "nnn",
    judging: Judging,
    files: Files,
    design: Design,
    running: Running,
    display: Display,
) -> None:
    """Tabulate and plot accuracy over a grid of a model's arguments."""
    with running.environment(display) as environment:
        from nnn_cli.api.experiments import run_sweep
        from nnn_cli.api.layouts import judgement
        from nnn_cli.learners.spec import parse_grid

        asked = request(files, design, running, datasets)
        report = run_sweep(asked, model, parse_grid(grid), environment, judgement(**vars(judging)))
    conclude(report, running, display, full=False, folder=report.name)
