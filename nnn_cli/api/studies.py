"""Reading a study and carrying it out."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nnn_cli.api.report import Report, render
from nnn_cli.data import checks
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.load import Loader
from nnn_cli.data.remote.fetch import Fetcher
from nnn_cli.errors import InputError, unknown
from nnn_cli.experiment import runner
from nnn_cli.experiment.planner import Planner
from nnn_cli.experiment.runner import Resources
from nnn_cli.experiment.store import Store
from nnn_cli.experiment.study import LONGEST_NAME, Study
from nnn_cli.files import expanded, is_file
from nnn_cli.observer import Observer
from nnn_cli.report.build import contents, rehearse, report_name
from nnn_cli.schema import checked, read_yaml

BUILT_IN = {path.stem: path for path in sorted(Path(__file__).parents[1].glob("studies/*.yaml"))}
_CHANGED = "-changed"


@dataclass(frozen=True)
class Setting:
    """Where and with what a study runs. None of it changes a result."""

    results: Path = Path("results")
    resources: Resources = field(default_factory=Resources)
    observer: Observer = field(default_factory=Observer)


def find_study(name: str) -> Path:
    if name.casefold() in BUILT_IN:
        return BUILT_IN[name.casefold()]
    if Path(name).suffix or is_file(name):
        return expanded(name)
    raise InputError(f"{unknown('study', name, BUILT_IN)} A path to a YAML file also works.")


def read_study(path: Path, changes: Mapping[str, Any] | None = None) -> Study:
    """`changes` override those keys of every experiment. A new name spares the old report."""
    stem = re.sub(r"[^\w.-]+", "-", path.stem).strip(".-")[:LONGEST_NAME]
    study = checked(Study, {"name": stem} | read_yaml(path), path)
    contents(study, path)
    if not changes:
        return study
    experiments = {
        name: checked(type(how), how.model_dump() | dict(changes))
        for name, how in study.experiments.items()
    }
    note = "Changed from the study file: " + ", ".join(f"{k} = {v}" for k, v in changes.items())
    renamed = study.name[: LONGEST_NAME - len(_CHANGED)] + _CHANGED
    return study.model_copy(
        update={"name": renamed, "experiments": experiments, "notes": [*study.notes, f"{note}."]}
    )


def new_planner(study: Study, observer: Observer, folder: Path = Path(), **more: Any) -> Planner:
    catalogues = [folder / expanded(path) for path in study.catalogue]
    return Planner(
        study, Loader(catalogues, Fetcher(progress=observer.transferred), folder), **more
    )


def introduce(dataset: Dataset, folds: int | None, observer: Observer) -> list[str]:
    """Tell what was assumed about a user's data, and what to worry about."""
    if dataset.curated:
        return []
    observer.note(f"{dataset.name}: {checks.summary(dataset)}")
    warnings = [f"{dataset.name}: {concern}" for concern in checks.concerns(dataset, folds)]
    for warning in warnings:
        observer.warn(warning)
    return warnings


def carry_out(planner: Planner, setting: Setting, source: Path | None = None) -> Report:
    try:
        plan = planner.plan()
        rehearse(plan)
    except InputError as error:
        raise InputError(f"{source}: {error}" if source else str(error)) from None
    warnings = []
    for dataset in planner.datasets.values():
        folds = max(how.n_folds(dataset.n_train) for how in plan.study.experiments.values())
        warnings += introduce(dataset, folds, setting.observer)
    with Store(setting.results) as store:
        store.put_plan(report_name(plan), plan.model_dump_json())
        fitted, reused = runner.run(planner, store, setting.resources, setting.observer)
        return render(plan, store, fitted, reused, warnings)


def run_study(
    name: str, setting: Setting, quick: bool = False, changes: Mapping[str, Any] | None = None
) -> Report:
    path = find_study(name)
    planner = new_planner(read_study(path, changes), setting.observer, path.parent, quick=quick)
    report = carry_out(planner, setting, None if path in BUILT_IN.values() else path)
    report.write(setting.results / report._document.name)
    return report


def reproduce(
    study: str | os.PathLike[str] = "table1",
    *,
    quick: bool = False,
    results: str | os.PathLike[str] = "results",
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
) -> Report:
    """Run a built-in study or a study file, and write its report under `results`."""
    resources = checked(Resources, {"jobs": jobs, "scheduler": scheduler, "timeout": timeout})
    return run_study(os.fspath(study), Setting(Path(results), resources), quick)
