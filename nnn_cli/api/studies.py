"""Reading a study and running it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from nnn_cli.analysis.measures.registry import scorer
from nnn_cli.api.guests import fitting_only_guests, with_guests
from nnn_cli.api.layouts import Judgement, Metrics, judgement
from nnn_cli.api.models import labelled_specs
from nnn_cli.api.report import Report, render
from nnn_cli.api.study_file import load_study
from nnn_cli.data import checks
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.load import Loader
from nnn_cli.data.remote.fetch import Fetcher
from nnn_cli.errors import InputError, some, unknown
from nnn_cli.experiment import execute
from nnn_cli.experiment.database import ReadOnly
from nnn_cli.experiment.descriptions import Descriptions
from nnn_cli.experiment.execute import Execution, Resources
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.planner import InMemory, Planner
from nnn_cli.experiment.sources import DataSources
from nnn_cli.experiment.store import Store
from nnn_cli.experiment.workers.pool import Pool
from nnn_cli.experiment.workers.process import Process
from nnn_cli.files import built_in_studies, expanded, is_file
from nnn_cli.observer import Observer
from nnn_cli.report.build import report_name
from nnn_cli.report.contents import contents
from nnn_cli.report.validate import validate_report
from nnn_cli.schema import checked
from nnn_cli.study.experiment import Experiment
from nnn_cli.study.study import Study

BUILT_IN = built_in_studies()


@dataclass(frozen=True)
class Environment:
    """Where and with what a study runs. None of it changes a result."""

    results: Path = Path("results")
    resources: Resources = field(default_factory=Resources)
    observer: Observer = field(default_factory=Observer)
    refit: bool = False
    started: Process | None = None  # a worker that was started ahead of need

    def pool(self) -> Pool:
        return Pool(self.resources.jobs, self.resources.timeout, self.started)


def environment_for(
    results: str | os.PathLike[str],
    jobs: int | None,
    scheduler: str | None,
    timeout: float | None,
    refit: bool = False,
) -> Environment:
    resources = checked(Resources, {"jobs": jobs, "scheduler": scheduler, "timeout": timeout})
    return Environment(Path(results), resources, refit=refit)


def find_study(name: str) -> Path:
    if name.casefold() in BUILT_IN:
        return BUILT_IN[name.casefold()]
    if Path(name).suffix or is_file(name):
        return expanded(name)
    raise InputError(f"{unknown('study', name, BUILT_IN)} A path to a YAML file also works.")


def with_changes(study: Study, changes: Mapping[str, object]) -> Study:
    """These keys override those of every experiment. A new name spares the study's own report."""
    if not changes:
        return study
    experiments = {
        name: checked(Experiment, experiment.model_dump() | dict(changes))
        for name, experiment in study.experiments.items()
    }
    listed = ", ".join(f"{key} = {value}" for key, value in changes.items())
    return study.model_copy(update={"experiments": experiments}).changed(listed)


def loader_for(catalogues: list[str], folder: Path, observer: Observer) -> Loader:
    paths = [folder / expanded(path) for path in catalogues]
    return Loader(paths, Fetcher(observer=observer), folder)


def describe_dataset(dataset: Dataset, folds: int | None, observer: Observer) -> list[str]:
    """Tell what was assumed about a user's data, and return the warnings about it."""
    if dataset.curated:
        return []
    observer.note(f"{dataset.name}: {checks.summary(dataset)}")
    warnings = [f"{dataset.name}: {concern}" for concern in checks.concerns(dataset, folds)]
    for warning in warnings:
        observer.warn(warning)
    return warnings


def planner_for(
    study: Study, describe: Descriptions, observer: Observer, in_memory: InMemory, quick: bool
) -> Planner:
    folder = Path(os.path.relpath(study.folder or "."))
    loader = loader_for(study.catalogue, folder, observer)
    sources = DataSources(loader, in_memory.datasets, study.quick.datasets if quick else [])
    scorer_of = cache(lambda name: scorer(name or study.metric, study, folder))
    return Planner(study, sources, describe, scorer_of, in_memory, quick)


def checked_plan(planner: Planner, source: Path | None = None) -> Plan:
    """All of a study's mistakes are listed before anything is fitted."""
    plan, mistakes = planner.plan(), planner.mistakes
    try:
        if mistakes:  # the plan is incomplete, so only the report's own keys can be checked
            contents(plan.study)
        else:
            validate_report(plan)
    except InputError as error:
        mistakes = [*mistakes, *str(error).splitlines()]
    if mistakes:
        where = f"{source}: " if source else ""
        raise InputError("\n".join(where + mistake for mistake in mistakes))
    return plan


def run_study(
    study: Study,
    environment: Environment,
    in_memory: InMemory | None = None,
    *,
    quick: bool = False,
    source: Path | None = None,
    only_guests: bool = False,
) -> Report:
    """Plan, fit what the store lacks, and render from the store."""
    observer = environment.observer
    with Store(environment.results) as store:
        with environment.pool() as pool:
            descriptions = Descriptions(store, pool)
            planner = planner_for(study, descriptions, observer, in_memory or InMemory(), quick)
            plan, work = checked_plan(planner, source), planner.work
            warnings = _describe_datasets(planner, observer)
            if only_guests:
                plan = fitting_only_guests(plan, work, execute.reusable(work, store))
            if environment.refit:
                execute.forget(work, store)
            done = execute.reusable(work, store)
            n_reused, started = len(done), plan.with_keys(done)
            if lacking := [key for key in work.imported if not store.is_intact(key)]:
                store.put({key: work.imported[key] for key in lacking})
            try:
                store.put_plan(report_name(plan), started)
                store.put_notes(descriptions.to_keep)
            except ReadOnly:
                if n_reused < len(work.jobs):  # otherwise a read-only store will do
                    raise
            try:
                n_fitted = Execution(work, store, pool, environment.resources, observer).run(done)
            finally:
                if (plan := plan.with_keys(done)) != started:
                    store.put_plan(report_name(plan), plan, replacing=started)
        return render(plan, store, n_fitted, n_reused, warnings)


def _describe_datasets(planner: Planner, observer: Observer) -> list[str]:
    experiments, sources, warnings = planner.study.experiments.values(), planner.sources, []
    for dataset in sources.loaded.values():
        folds = max(experiment.n_folds(dataset) or 0 for experiment in experiments)
        warnings += describe_dataset(dataset, folds, observer)
    for experiment in experiments:
        names = sources.members(experiment) if experiment.read.group else []
        if ungrouped := [name for name in names if sources.loaded[name].groups is None]:
            warnings.append(
                f"No column to group by in {some(ungrouped)}, so rows are split singly."
            )
            observer.warn(warnings[-1])
    return warnings


def write_if_allowed(report: Report, folder: Path, observer: Observer) -> bool:
    """Someone else's results can be printed, though their folder is read-only."""
    existing = folder if folder.exists() else folder.parent
    if existing.exists() and not os.access(existing, os.W_OK):
        observer.warn(f"{existing} is read-only, so the report's files were not written.")
        return False
    report.write(folder)
    return True


def run_study_file(
    name: str,
    environment: Environment,
    asked: Judgement,
    quick: bool = False,
    changes: Mapping[str, object] | None = None,
    models: object = None,
) -> Report:
    path, (specs, held) = find_study(name), labelled_specs(() if models is None else models)
    study = with_guests(load_study(path), specs) if specs else load_study(path)
    study = asked.applied_to(with_changes(study, changes or {}))
    source = None if path in BUILT_IN.values() else path
    in_memory = InMemory(models=held)
    return run_study(
        study, environment, in_memory, quick=quick, source=source, only_guests=bool(specs)
    )


def reproduce(
    study: str | os.PathLike[str] = "table1",
    *,
    quick: bool = False,
    models: object = None,
    results: str | os.PathLike[str] = "results",
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    refit: bool = False,
    metric: Metrics = None,
    positive: object = None,
    significance: str | None = None,
    rope: float | None = None,
    baseline: str | None = None,
) -> Report:
    """Run a built-in study or a study file, and write its report under `results`.

    Parameters
    ----------
    study
        A built-in study's name, or the path of a study file.
    quick
        Run only the part that the study's `quick` key names.
    models
        Your own models, given as in `compare`, for a study that takes guests. Only they are
        fitted, and the report goes to ``NAME-with-LABEL``.
    results, jobs, scheduler, timeout, refit
        As in `compare`.
    metric, positive, significance, rope, baseline
        As in `compare`. They override the study's own, and the report goes to ``NAME-changed``.

    Returns
    -------
    Report
        The verdicts, tables and results.

    Raises
    ------
    InputError
        Before any fitting, with a line for each mistake in the study. Later, if the store or the
        report cannot be written.
    """
    asked = judgement(metric, positive, significance, rope, baseline)
    environment = environment_for(results, jobs, scheduler, timeout, refit)
    report = run_study_file(os.fspath(study), environment, asked, quick, models=models)
    write_if_allowed(report, environment.results / report.name, environment.observer)
    return report
