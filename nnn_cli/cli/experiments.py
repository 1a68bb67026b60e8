"""The commands that run or render a study."""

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
from nnn_cli.files import check_output, is_file

if TYPE_CHECKING:
    from nnn_cli.api.report import Report
    from nnn_cli.experiment.spec import Spec

_SPEC = "nb, nnn, nnn-c, wanbia-c-cll, lr, rf100, 'sklearn.svm.SVC(C=10)', my.py:Model, ..."


def _conclude(
    report: "Report", common: Common, display: Display, *, full: bool, written: bool
) -> None:
    from nnn_cli.cli.output import show_report

    show_report(report, common.format, full=full)
    counts = f"Fitted {report.fitted:,}, reused {report.reused:,}."
    if written:
        display.note(f"{counts} Report and plots: {common.results / report._document.name}/")
    else:
        display.note(f"{counts} `nnn report` writes all tables, plots and an HTML page.")
    if report.failures:
        raise typer.Exit(1)


@grouped
def reproduce(
    *,
    study: Annotated[
        str, typer.Argument(help="table1, preconditioning, beyond, or a study file.")
    ] = "table1",
    quick: Annotated[bool, option("Run only the study's small part.", None, "--quick")] = False,
    runs: Annotated[int | None, option("Override every experiment's repeats.", "N", min=1)] = None,
    discretize: Annotated[
        str | None, option("Override where cuts are learned.", "fold|once")
    ] = None,
    running: Running,
    display: Display,
) -> None:
    """Recompute a paper's results and judge its claims."""
    from nnn_cli.api.studies import run_study

    given = {"seed": running.seed, "runs": runs, "discretize": discretize}
    changes = {key: value for key, value in given.items() if value is not None}
    found = run_study(study, running.setting(display), quick, changes)
    _conclude(found, running, display, full=True, written=True)


@grouped
def compare(
    *,
    datasets: Datasets = None,
    suites: Suites = None,
    models: Annotated[
        list[str] | None, option(f"{_SPEC} or predictions:FILE.", "SPEC", "--model")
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
    from nnn_cli.api.experiments import run_compare
    from nnn_cli.api.layouts import judgement

    asked = request(files, design, running, datasets=datasets, suite=suites, models=models)
    found = run_compare(asked, running.setting(display), judgement(**vars(judging)))
    _conclude(found, running, display, full=False, written=False)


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
    files: Files,
    design: Design,
    running: Running,
    display: Display,
) -> None:
    """Train one model, beside naive Bayes and any published figure."""
    from nnn_cli.api import deploy
    from nnn_cli.api.experiments import run_train
    from nnn_cli.api.saved import save_model
    from nnn_cli.experiment.spec import Spec

    label = model or ("wanbia-c-cll" if stream else "nnn")
    flags = {name: value for name, value in {"m": m, "alpha": alpha}.items() if value is not None}
    spec, setting = Spec.parse(label).but(flags), running.setting(display)
    asked = request(files, design, running, datasets=[dataset])
    if save:
        check_output(save, [*asked.input_paths(), spec.name.rpartition(":")[0]])
    if stream:
        if design != Design() or explain or running.scheduler or running.timeout:
            raise InputError(
                "--stream makes one fit, here. Leave out the protocol options, --explain, "
                "--timeout and --scheduler."
            )
        return _train_stream(dataset, label, spec, save, files, running, display)
    keeper = deploy.own_estimator(spec, running.seed or 0, running.jobs) if save else None
    found = run_train(asked, setting, label, spec, explain)
    if explain:
        found.write(running.results / "train")
    _conclude(found, running, display, full=False, written=explain)
    if save and keeper is not None:
        n_rows = deploy.fit_on_training_rows(keeper, asked, setting)
        save_model(keeper, save)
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
    from nnn_cli.data.dataset import Reading
    from nnn_cli.schema import checked

    test, reading = Path(files.test) if files.test else None, checked(Reading, files.reading())
    setting = running.setting(display)
    model, facts = train_stream(Path(dataset), test, reading, spec, running.seed or 0, setting)
    if save:
        save_model(model, save)
        display.note(f"Saved {save}, fitted on {facts['train_rows']:,} rows.")
    row = {"dataset": dataset, "model": label, **facts}
    percent = f"{100 * row['accuracy']:.2f}" if row["test_rows"] else None
    headings = {"model": "Model", "train_rows": "Training rows", "test_rows": "Test rows"}
    headings |= {"percent": "Test accuracy (%)", "iterations": "Passes"}
    table = record_table(dataset, [row | {"percent": percent}], headings)
    table.notes = [f"Tested on {test or f'one row in {HELD_OUT}, drawn at random and held out'}."]
    show(running.format, {"results": [row], "pairs": [], "fitted": 1, "reused": 0}, [row], [table])


@grouped
def sweep(
    *,
    datasets: Datasets,
    grid: Annotated[list[str], option("An argument and its values: m=10,30,50.", "NAME=VALUES")],
    model: Annotated[str, option(f"{_SPEC} (nnn).", "SPEC")] = "nnn",
    files: Files,
    design: Design,
    running: Running,
    display: Display,
) -> None:
    """Tabulate and plot accuracy over a grid of a model's arguments."""
    from nnn_cli.api.experiments import run_sweep
    from nnn_cli.experiment.spec import parse_grid

    asked = request(files, design, running, datasets=datasets, models=model, grid=parse_grid(grid))
    found = run_sweep(asked, running.setting(display))
    found.write(running.results / "sweep")
    _conclude(found, running, display, full=False, written=True)


@grouped
def report(
    *,
    study: Annotated[str | None, typer.Argument(help="A stored study's name (the latest).")] = None,
    common: Common,
    display: Display,
) -> None:
    """Write a stored study as Markdown, CSV, JSON, LaTeX, plots and HTML, without refitting."""
    from nnn_cli.api.report import stored_report
    from nnn_cli.api.studies import read_study

    if study and is_file(study) and Path(study).suffix in (".yaml", ".yml"):
        study = read_study(Path(study)).name
    found = stored_report(study, common.results)
    found.write(common.results / found._document.name)
    _conclude(found, common, display, full=True, written=True)
