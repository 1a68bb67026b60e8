"""Checking a report by fitting it again, without the store."""

import json
import os
import random
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from nnn_cli.analysis.results import Results
from nnn_cli.api.differences import Difference, in_results, in_whole_report
from nnn_cli.api.report import render, results_in
from nnn_cli.api.studies import Environment, checked_plan, load_study, planner_for
from nnn_cli.errors import InputError
from nnn_cli.experiment.database import STORE_NAME
from nnn_cli.experiment.descriptions import Descriptions
from nnn_cli.experiment.execute import Execution
from nnn_cli.experiment.fit import PAST_TIME_LIMIT, Failure
from nnn_cli.experiment.plan import Plan, Series
from nnn_cli.experiment.planner import InMemory
from nnn_cli.experiment.store import Store
from nnn_cli.files import is_file
from nnn_cli.options import Running
from nnn_cli.report.result_rows import fitted_row
from nnn_cli.report.whole_record import TESTS_VERSION
from nnn_cli.schema import JsonObject
from nnn_cli.study.study import Study

_Place = tuple[str, str, str]  # of a cell: its experiment, model and data set
_PLACE = ("experiment", "model", "dataset")
_Chooser = Callable[[list[_Place]], set[_Place]]


@dataclass(frozen=True)
class Verification:
    """What `verify` found. A cell is one model on one data set.

    Attributes
    ----------
    study : str
        The study's name.
    fitted : int
        How many fits were made.
    cells, cells_checked : int
        How many cells the report has, and how many were fitted again.
    figures_checked : int
        How many numbers and verdicts were compared.
    differences : list of Difference
        Those that differ by more than a millionth of their size.
    failures : list of str
        A sentence for each cell that could not be fitted again.
    """

    study: str
    fitted: int
    cells: int
    cells_checked: int
    figures_checked: int
    differences: list[Difference]
    failures: list[str]


def _place(row: JsonObject) -> _Place:
    return row["experiment"], row["model"], row["dataset"]


@dataclass(frozen=True)
class _Reported:
    study: Study
    quick: bool
    record: JsonObject
    folder: Path | None = None  # of its files


def verify(
    study: str | os.PathLike[str] | None = None,
    *,
    sample: int | None = None,
    seed: int = 0,
    results: str | os.PathLike[str] = "results",
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Verification:
    """Fit a reported study again, reusing nothing, and compare its figures, times aside.

    The store and the report are left as they are. A model that had failed on a data set is not
    tried there again. Tests, verdicts and the report's files are compared too, unless only a
    sample is fitted.

    Parameters
    ----------
    study : str or path, optional
        A stored study's name or number (as text), or a report's folder. By default, the latest
        stored study.
    sample : int, optional
        Check only this many cells, each of which is one model on one data set.
    seed : int
        Seeds the choice of that sample. The fits keep the study's own seed.
    results : path
        The folder of the store.
    jobs, scheduler, timeout
        The cores, the Dask scheduler and the seconds allowed for a fit, as in `compare`.

    Returns
    -------
    Verification
        Its `differences` and `failures` are empty if the report was reproduced.

    Raises
    ------
    InputError
        If the study is not found, is damaged or has no fitted figure; if its data, models or
        splits are gone or were held only in memory; or if `sample` is below 1.
    """
    environment = Environment(Running.among(locals()))
    return run_verify(None if study is None else os.fspath(study), environment, sample, seed)


def run_verify(
    name: str | None, environment: Environment, sample: int | None, seed: int
) -> Verification:
    if sample is not None and sample < 1:
        raise InputError(f"Cannot check a sample of {sample} cells. Give 1 or more.")

    def choose(fitted: list[_Place]) -> set[_Place]:
        return set(random.Random(seed).sample(fitted, min(sample or len(fitted), len(fitted))))

    reports = _find(name, environment.running.results, choose)
    first, rows = reports[0], [row for row in reports[0].record["results"] if "experiment" in row]
    _check_can_be_run(first.study)
    fitted = [_place(row) for row in rows if not row.get("failure")]
    if not fitted:
        raise InputError(f"{first.study.name} has no fitted figure to check. Run it first.")
    cells = choose(fitted)
    figures: list[Difference] = []
    with _refitted(first, cells, environment) as (plan, store, n_fitted):
        now = _rows_of(Results(plan, store.read), cells)
        for report in reports:
            figures += in_results([r for r in report.record["results"] if _place(r) in cells], now)
            if report.record.get("tests_version") != TESTS_VERSION:
                environment.observer.warn(
                    "An older nnn wrote this report by other tests, so only its scores are "
                    "checked. `nnn report` writes it anew."
                )
            elif len(cells) == len(fitted):  # a test is corrected for all the others
                as_reported = plan.model_copy(update={"study": report.study})
                figures += in_whole_report(report.record, report.folder, as_reported, store.read)
    failed = [row for row in now if row["failure"]]
    return Verification(
        study=first.study.name,
        fitted=n_fitted,
        cells=len(rows),
        cells_checked=len(cells),
        figures_checked=len(set(figures)),
        differences=[figure for figure in dict.fromkeys(figures) if not figure._agrees()],
        failures=[f"{row['model']} failed on {row['dataset']}. {row['failure']}" for row in failed],
    )


def _cells(plan: Plan) -> dict[_Place, Series]:
    """In the order of a report's rows."""
    return {
        (series.experiment, series.label, dataset): series
        for dataset in plan.datasets
        for series in plan.series
        if dataset in series.keys
    }


def _rows_of(results: Results, cells: set[_Place]) -> list[JsonObject]:
    return [
        fitted_row(results, one, place[2])
        for place, one in _cells(results.plan).items()
        if place in cells
    ]


def _stored_record(plan: Plan, store: Store, choose: _Chooser) -> JsonObject:
    """For a sample, only the chosen cells are read, and the others have no figures."""
    results = results_in(store, plan)
    failures = {place: results.failure(one, place[2]) for place, one in _cells(plan).items()}
    fitted = [place for place, failure in failures.items() if not failure]
    if len(chosen := choose(fitted)) == len(fitted):
        return render(plan, store).to_dict()
    read = {_place(row): row for row in _rows_of(results, chosen)}
    rows = [
        read.get(place)
        or dict(zip(_PLACE, place, strict=True), failure=failure and failure.message)
        for place, failure in failures.items()
    ]
    return {"results": rows, "tests_version": TESTS_VERSION}


def _find(name: str | None, results: Path, choose: _Chooser) -> list[_Reported]:
    """A report's folder; or a stored study, with its folder if that was written from its fits."""
    if name is not None:
        path = Path(name)
        for folder in (path, path.parent if is_file(path) else path):
            if is_file(folder / "report.json"):
                return [_from_folder(folder)]
        if is_file(path):
            name = load_study(path).name
        if not is_file(results / STORE_NAME) and is_file(results / name / "report.json"):
            return [_from_folder(results / name)]
    with Store(results, create=False) as store:
        plan = store.plan(name)
        reports = [_Reported(plan.study, plan.quick, _stored_record(plan, store, choose))]
    if is_file(results / plan.name / "report.json"):
        written = _from_folder(results / plan.name)
        reports += [written] if written.record.get("fits") == plan.digest else []
    return reports


def _from_folder(folder: Path) -> _Reported:
    try:
        record = json.loads((folder / "report.json").read_bytes())
        name, _ = record["study"], [row["model"] for row in record["results"]]
    except (OSError, ValueError, LookupError, TypeError):
        raise InputError(f"{folder}/report.json is damaged. Run `nnn report` again.") from None
    study = load_study(folder / record.get("study_file", "study.yaml"))
    return _Reported(study, name == f"{study.name}-quick", record, folder)


def _check_can_be_run(study: Study) -> None:
    for experiment in study.experiments.values():
        held = [
            text
            for text in (*experiment.models.values(), experiment.splits or "")
            if text.startswith("<")
        ]
        if held:
            raise InputError(
                f"{held[0]} was held in memory, so it cannot be fitted again here. "
                "Call `compare` with refit=True, or name it as --model would."
            )


@contextmanager
def _refitted(
    reported: _Reported, cells: set[_Place], environment: Environment
) -> Iterator[tuple[Plan, Store, int]]:
    """The plan, a new store with the fits of these cells, and how many were made."""
    running, observer = environment.running, environment.observer
    messages = {_place(row): row.get("failure") for row in reported.record["results"]}
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder), durable=False) as store:
        with environment.pool() as pool:
            describe = Descriptions(store, pool)
            planner = planner_for(reported.study, describe, environment, InMemory(), reported.quick)
            rows = reported.record["results"]
            planner.work.scores_training |= any(row.get("train_accuracy") for row in rows)
            plan, wanted = checked_plan(planner), set[str]()
            for series in plan.series:
                for dataset, runs in series.keys.items():
                    place = series.experiment, series.label, dataset
                    if place in cells:
                        wanted.update(key for run in runs for key in run)
                    elif message := messages.get(place):  # it fails as it did, untried
                        store.put({runs[0][0]: Failure(message, PAST_TIME_LIMIT in message)})
            store.put(planner.work.imported)
            jobs = {key: job for key, job in planner.work.jobs.items() if key in wanted}
            done: dict[str, str] = {}
            execution = Execution(replace(planner.work, jobs=jobs), store, pool, running, observer)
            n_fitted = execution.run(done)
        yield plan.with_keys(done), store, n_fitted
