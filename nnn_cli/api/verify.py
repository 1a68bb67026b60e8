"""Checking a report by fitting it again, without the store."""

import json
import math
import os
import random
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from nnn_cli.analysis.results import Results
from nnn_cli.api.studies import Environment, checked_plan, environment_for, planner_for
from nnn_cli.api.study_file import load_study
from nnn_cli.errors import InputError
from nnn_cli.experiment.database import STORE_NAME
from nnn_cli.experiment.descriptions import Descriptions
from nnn_cli.experiment.execute import Execution
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.planner import InMemory
from nnn_cli.experiment.store import Store
from nnn_cli.experiment.study import Study
from nnn_cli.files import is_file
from nnn_cli.report.records import result_rows

TOLERANCE = 1e-6  # relative; below it lie only the last bits of float32 probabilities
_TIMES = ("seconds", "cpu_seconds")
Cell = tuple[str, str, str]  # experiment, model, data set
Row = Mapping[str, object]


@dataclass(frozen=True)
class Difference:
    experiment: str
    model: str
    dataset: str
    figure: str
    reported: float | None
    refitted: float | None


@dataclass(frozen=True)
class Verification:
    """A cell is one model on one data set."""

    study: str
    fitted: int
    cells: int
    cells_checked: int
    figures_checked: int
    differences: list[Difference]
    failures: list[str]


@dataclass(frozen=True)
class _Reported:
    study: Study
    quick: bool
    rows: dict[Cell, Row]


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
    """Fit a reported study again, ignoring the store, and compare every figure but the times.

    Parameters
    ----------
    study
        A stored study's name or number, or a report's folder. By default, the latest stored.
    sample, seed
        Check only this many cells, each one model on one data set, drawn with this seed.
    results, jobs, scheduler, timeout
        As in `compare`.

    Returns
    -------
    Verification
        Its `differences` are empty if the report was reproduced.

    Raises
    ------
    InputError
        If the study is not found, or its data or models are gone or were held only in memory.
    """
    environment = environment_for(results, jobs, scheduler, timeout)
    return run_verify(None if study is None else os.fspath(study), environment, sample, seed)


def run_verify(
    name: str | None, environment: Environment, sample: int | None, seed: int
) -> Verification:
    if sample is not None and sample < 1:
        raise InputError(f"Cannot check a sample of {sample} cells. Give 1 or more.")
    reported = _find(name, environment.results)
    _check_can_be_run(reported.study)
    cells = list(reported.rows)
    if sample and sample < len(cells):
        cells = sorted(random.Random(seed).sample(cells, sample), key=cells.index)
    n_fitted, refitted = _refit(reported, set(cells), environment)
    differences, failures, n_figures = [], [], 0
    for cell in cells:
        then, now = reported.rows[cell], refitted.get(cell, {})
        if now.get("failure") and not then.get("failure"):
            failures.append(f"{cell[1]} failed on {cell[2]}. {now['failure']}")
        for figure in then:
            before, after = _number(then[figure]), _number(now.get(figure))
            if before is None or figure in _TIMES:
                continue
            n_figures += 1
            if after is None or not math.isclose(before, after, rel_tol=TOLERANCE, abs_tol=1e-9):
                differences.append(Difference(*cell, figure, before, after))
    return Verification(
        study=reported.study.name,
        fitted=n_fitted,
        cells=len(reported.rows),
        cells_checked=len(cells),
        figures_checked=n_figures,
        differences=differences,
        failures=failures,
    )


def _find(name: str | None, results: Path) -> _Reported:
    if name is not None:
        path = Path(name)
        for folder in (path, path.parent if is_file(path) else path):
            if is_file(folder / "report.json"):
                return _from_folder(folder)
        if is_file(path):
            name = load_study(path).name
        if not is_file(results / STORE_NAME) and is_file(results / name / "report.json"):
            return _from_folder(results / name)
    with Store(results, create=False) as store:
        plan = store.plan(name)
        return _Reported(plan.study, plan.quick, _rows(plan, store))


def _from_folder(folder: Path) -> _Reported:
    study = load_study(folder / "study.yaml")
    try:
        record = json.loads((folder / "report.json").read_bytes())
        rows = {_cell(row): row for row in record["results"]}
        return _Reported(study, record["study"] == f"{study.name}-quick", rows)
    except (OSError, ValueError, LookupError, TypeError):
        raise InputError(f"{folder}/report.json is damaged. Run `nnn report` again.") from None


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
                "Call `compare` with refit=True, or name it by a spec."
            )


def _refit(
    reported: _Reported, cells: set[Cell], environment: Environment
) -> tuple[int, dict[Cell, Row]]:
    observer = environment.observer
    with (
        tempfile.TemporaryDirectory() as folder,
        Store(Path(folder)) as store,
        environment.pool() as pool,
    ):
        describe = Descriptions(store, pool)
        planner = planner_for(reported.study, describe, observer, InMemory(), reported.quick)
        plan = _only(cells, checked_plan(planner))
        keys = set(plan.all_keys())
        jobs = {key: job for key, job in planner.work.jobs.items() if key in keys}
        store.put(planner.work.imported)
        done: dict[str, str] = {}
        work = replace(planner.work, jobs=jobs)
        n_fitted = Execution(work, store, pool, environment.resources, observer).run(done)
        return n_fitted, _rows(plan.with_keys(done), store)


def _only(cells: set[Cell], plan: Plan) -> Plan:
    series = []
    for one in plan.series:
        keys = {d: runs for d, runs in one.keys.items() if (one.experiment, one.label, d) in cells}
        series.append(one.model_copy(update={"keys": keys}))
    return plan.model_copy(update={"series": series})


def _rows(plan: Plan, store: Store) -> dict[Cell, Row]:
    return {_cell(row): row for row in result_rows(Results(plan, store.read))}


def _cell(row: Row) -> Cell:
    return str(row["experiment"]), str(row["model"]), str(row["dataset"])


def _number(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else None
