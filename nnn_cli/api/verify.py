"""Checking a report by fitting it again, without the store."""

import json
import math
import os
import random
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nnn_cli.analysis.results import Results
from nnn_cli.api.report import render
from nnn_cli.api.studies import Environment, checked_plan, environment_for, planner_for
from nnn_cli.api.study_file import load_study
from nnn_cli.errors import InputError
from nnn_cli.experiment.database import STORE_NAME
from nnn_cli.experiment.descriptions import Descriptions
from nnn_cli.experiment.execute import Execution
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.planner import InMemory
from nnn_cli.experiment.store import Store
from nnn_cli.files import is_file
from nnn_cli.report.records import result_rows
from nnn_cli.study.study import Study

TOLERANCE = 1e-6  # relative; below it lie only the last bits of float32 probabilities
_TIMES = ("seconds", "cpu_seconds", "seconds_to_same")
_COMPARISONS = ("pairs", "tests", "friedman", "bayes", "intervals", "league")
Cell = tuple[str, str, str]  # experiment, model, data set
Row = Mapping[str, object]


@dataclass(frozen=True)
class Difference:
    """A figure that came out differently when it was fitted again.

    Attributes
    ----------
    experiment : str
        The experiment or, for a test or an interval, its key in the report's JSON.
    model : str
        The model's label or, for a test or an interval, the models and the measure.
    dataset : str
        The data set. It is empty for a test across data sets.
    figure : str
        The figure's name, such as "accuracy" or "p".
    reported, refitted : float or None
        Its old and its new value. None means that there is none.
    """

    experiment: str
    model: str  # or a pair of them
    dataset: str
    figure: str
    reported: float | None
    refitted: float | None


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
        How many numbers were compared.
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


@dataclass(frozen=True)
class _Figures:
    cells: dict[Cell, Row]
    comparisons: dict[Cell, Row]  # the tests of significance, and standings in leagues

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> "_Figures":
        """From a report's JSON."""
        cells = {(r["experiment"], r["model"], r["dataset"]): r for r in record["results"]}
        comparisons = {}
        for section in _COMPARISONS:
            for row in record.get(section, ()):
                if row.get("metric") not in _TIMES and not row.get("published"):
                    names = [row[key] for key in ("a", "b", "model") if key in row]
                    subject = (
                        f"{' against '.join(names) or 'all'} in {row.get('metric', 'accuracy')}"
                    )
                    where = ", ".join(row["sets"]) if section == "league" else row.get("dataset")
                    comparisons[section, subject, where or ""] = row
        return cls(cells, comparisons)


@dataclass(frozen=True)
class _Reported:
    study: Study
    quick: bool
    figures: _Figures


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
    tried there again. Tests of significance are compared only if every cell is fitted again.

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
    environment = environment_for(results, jobs, scheduler, timeout)
    return run_verify(None if study is None else os.fspath(study), environment, sample, seed)


def run_verify(
    name: str | None, environment: Environment, sample: int | None, seed: int
) -> Verification:
    if sample is not None and sample < 1:
        raise InputError(f"Cannot check a sample of {sample} cells. Give 1 or more.")
    reported = _find(name, environment.results)
    _check_can_be_run(reported.study)
    then = reported.figures
    cells = [cell for cell, row in then.cells.items() if not row.get("failure")]
    if not cells:
        raise InputError(f"{reported.study.name} has no fitted figure to check. Run it first.")
    if sample and sample < len(cells):
        cells = sorted(random.Random(seed).sample(cells, sample), key=cells.index)
    n_fitted, now = _refit(reported, set(cells), environment)
    figures = [
        figure
        for cell in cells
        for figure in _both(cell, then.cells[cell], now.cells.get(cell, {}))
    ]
    for pair, row in then.comparisons.items() if now.comparisons else ():
        figures += _both(pair, row, now.comparisons.get(pair, {}))
    failures = [
        f"{model} failed on {dataset}. {row['failure']}"
        for (_, model, dataset), row in now.cells.items()
        if row.get("failure")
    ]
    return Verification(
        study=reported.study.name,
        fitted=n_fitted,
        cells=len(then.cells),
        cells_checked=len(cells),
        figures_checked=len(figures),
        differences=[figure for figure in figures if not _agree(figure)],
        failures=failures,
    )


def _both(cell: Cell, then: Row, now: Row) -> list[Difference]:
    """Each figure that was reported, with its new value."""
    return [
        Difference(*cell, name, _number(value), _number(now.get(name)))
        for name, value in then.items()
        if _number(value) is not None and name not in _TIMES
    ]


def _agree(figure: Difference) -> bool:
    if figure.reported is None or figure.refitted is None:
        return False
    return math.isclose(figure.reported, figure.refitted, rel_tol=TOLERANCE, abs_tol=1e-9)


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
        return _Reported(plan.study, plan.quick, _all_figures(plan, store))


def _from_folder(folder: Path) -> _Reported:
    try:
        record = json.loads((folder / "report.json").read_bytes())
        name, figures = record["study"], _Figures.of(record)
    except (OSError, ValueError, LookupError, TypeError):
        raise InputError(f"{folder}/report.json is damaged. Run `nnn report` again.") from None
    study = load_study(folder / record.get("study_file", "study.yaml"))
    return _Reported(study, name == f"{study.name}-quick", figures)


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


def _refit(reported: _Reported, cells: set[Cell], environment: Environment) -> tuple[int, _Figures]:
    observer = environment.observer
    with (
        tempfile.TemporaryDirectory() as folder,
        Store(Path(folder)) as store,
        environment.pool() as pool,
    ):
        describe = Descriptions(store, pool)
        planner = planner_for(reported.study, describe, observer, InMemory(), reported.quick)
        whole = checked_plan(planner)
        plan = _only(cells, whole)
        keys = set(plan.all_keys())
        jobs = {key: job for key, job in planner.work.jobs.items() if key in keys}
        store.put(planner.work.imported)
        done: dict[str, str] = {}
        work = replace(planner.work, jobs=jobs)
        n_fitted = Execution(work, store, pool, environment.resources, observer).run(done)
        is_whole, plan = keys == set(whole.all_keys()), plan.with_keys(done)
        if is_whole:
            return n_fitted, _all_figures(plan, store)
        # A test of significance is corrected for all the others, so a sample cannot check it.
        return n_fitted, _Figures.of({"results": result_rows(Results(plan, store.read))})


def _only(cells: set[Cell], plan: Plan) -> Plan:
    series = []
    for one in plan.series:
        keys = {d: runs for d, runs in one.keys.items() if (one.experiment, one.label, d) in cells}
        series.append(one.model_copy(update={"keys": keys}))
    return plan.model_copy(update={"series": series})


def _all_figures(plan: Plan, store: Store) -> _Figures:
    return _Figures.of(render(plan, store, 0, 0, []).to_dict())


def _number(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else None
