"""A study as it was reported, which `verify` sets out to check."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from nnn_cli.analysis.results import Results
from nnn_cli.api.archive.contents import PROJECT
from nnn_cli.api.archive.opening import Consent, is_an_archive, opened
from nnn_cli.api.records import RECORD, record_in, report_folder
from nnn_cli.api.report import render, results_in
from nnn_cli.api.studies import load_study
from nnn_cli.experiment.database import STORE_NAME
from nnn_cli.experiment.plan import Plan, Series
from nnn_cli.experiment.store import Store
from nnn_cli.files import expanded, is_file
from nnn_cli.report.provenance import provenance_of
from nnn_cli.report.result_rows import fitted_row
from nnn_cli.report.whole_record import TESTS_VERSION
from nnn_cli.schema import JsonObject
from nnn_cli.study.study import Study

Cell = tuple[str, str, str]  # an experiment, a model and a data set
_CELL = ("experiment", "model", "dataset")
Chooser = Callable[[list[Cell]], set[Cell]]


def cell_of(row: JsonObject) -> Cell:
    return row["experiment"], row["model"], row["dataset"]


@dataclass(frozen=True)
class Reported:
    study: Study
    quick: bool
    record: JsonObject
    folder: Path | None = None  # of its files


def _cells(plan: Plan) -> dict[Cell, Series]:
    """In the order of a report's rows."""
    return {
        (series.experiment, series.label, dataset): series
        for dataset in plan.datasets
        for series in plan.series
        if dataset in series.keys
    }


def rows_of(results: Results, cells: set[Cell]) -> list[JsonObject]:
    return [
        fitted_row(results, one, place[2])
        for place, one in _cells(results.plan).items()
        if place in cells
    ]


def _stored_record(plan: Plan, store: Store, choose: Chooser) -> JsonObject:
    """For a sample, only the chosen cells are read, and the others have no figures."""
    results = results_in(store, plan)
    failures = {place: results.failure(one, place[2]) for place, one in _cells(plan).items()}
    fitted = [place for place, failure in failures.items() if not failure]
    if len(chosen := choose(fitted)) == len(fitted):
        return render(plan, store).to_dict()
    read = {cell_of(row): row for row in rows_of(results, chosen)}
    rows = [
        read.get(place) or dict(zip(_CELL, place, strict=True), failure=failure and failure.message)
        for place, failure in failures.items()
    ]
    return {"results": rows, "tests_version": TESTS_VERSION, "provenance": provenance_of(results)}


def _from_folder(folder: Path) -> Reported:
    record = record_in(folder)
    study = load_study(folder / Path(record.get("study_file", "study.yaml")).name)
    return Reported(study, record["study"] == f"{study.name}-quick", record, folder)


def _in_results(name: str | None, results: Path, choose: Chooser) -> list[Reported]:
    """A report's folder; or a stored study, with its folder if that was written from its fits."""
    if name is not None:
        if folder := report_folder(name):
            return [_from_folder(folder)]
        if is_file(name):
            name = load_study(Path(name)).name
        if not is_file(results / STORE_NAME) and is_file(results / name / RECORD):
            return [_from_folder(results / name)]
    with Store(results, create=False) as store:
        plan = store.plan(name)
        reports = [Reported(plan.study, plan.quick, _stored_record(plan, store, choose))]
    if is_file(results / plan.name / RECORD):
        written = _from_folder(results / plan.name)
        reports += [written] if written.record.get("fits") == plan.digest else []
    return reports


@contextmanager
def reported(
    name: str | None, results: Path, choose: Chooser, consent: Consent
) -> Iterator[list[Reported]]:
    """Each account of one study."""
    if not is_an_archive(name):
        yield _in_results(name, results, choose)
        return
    with opened(expanded(str(name))) as archive:
        record = record_in(archive.report, name)
        study = archive.project(archive.report.with_name(PROJECT), consent)
        yield [Reported(study, archive.plan.quick, record, archive.report)]
