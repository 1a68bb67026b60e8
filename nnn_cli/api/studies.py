"""Reading a study and running it."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from nnn_cli.analysis.measures.registry import scorer
from nnn_cli.analysis.measures.training import OF_TRAINING_ROWS
from nnn_cli.api.archive.opening import Consent, is_an_archive, opened
from nnn_cli.api.guests import fitting_only_guests, with_guests
from nnn_cli.api.judging import as_keys, with_judging
from nnn_cli.api.printed import is_a_table, study_of_table, with_rerun
from nnn_cli.api.report import Report, render
from nnn_cli.api.score_file import read_scores
from nnn_cli.data import checks
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.load import Loader
from nnn_cli.data.remote.fetch import Fetcher
from nnn_cli.errors import InputError, listing, unknown
from nnn_cli.experiment import execute
from nnn_cli.experiment.database import ReadOnly
from nnn_cli.experiment.descriptions import Descriptions
from nnn_cli.experiment.execute import Execution
from nnn_cli.experiment.final import FinalFits, final_fits, with_equations
from nnn_cli.experiment.independence import IndependenceChecks
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.planner import InMemory, Planner
from nnn_cli.experiment.sources import DataSources
from nnn_cli.experiment.store import Store
from nnn_cli.experiment.workers.pool import Pool
from nnn_cli.experiment.workers.process import Process
from nnn_cli.files import built_in_studies, expanded, is_file, relative
from nnn_cli.learners.contract import Scorer
from nnn_cli.learners.spec import labelled_specs
from nnn_cli.observer import Observer
from nnn_cli.options import Judging, Metrics, Reading, Running, Splitting
from nnn_cli.report.layout import contents_of
from nnn_cli.report.parts import check_parts
from nnn_cli.report.validate import validate_report
from nnn_cli.schema import checked, listed
from nnn_cli.study.experiment import Experiment
from nnn_cli.study.file import PublishedFile, Unfetched, read_study
from nnn_cli.study.published import Figures
from nnn_cli.study.study import Study, claim_in_full

BUILT_IN = built_in_studies()


@dataclass(frozen=True)
class Environment:
    running: Running
    observer: Observer = field(default_factory=Observer)
    started: Process | None = None  # a worker that was started ahead of need

    def pool(self) -> Pool:
        return Pool(self.running.jobs, self.running.timeout, self.started)


def _read_published(file: PublishedFile, metric: str) -> tuple[Figures, list[str]]:
    try:
        path = Fetcher().locate(file) if file.sha256 or file.path is None else file.path
    except InputError as error:
        raise (Unfetched if file.url else InputError)(str(error)) from None
    read = read_scores(path, metric, long=file.long, without=file.without)
    return read.figures, read.notes + read.faults


def load_study(path: Path) -> Study:
    return read_study(path, _read_published, check_parts)


def find_study(name: str, results: Path) -> tuple[Study, Path | None]:
    """A built-in study, a file, a report's folder or a stored study; with the user's file."""
    if name.casefold() in BUILT_IN:
        return load_study(BUILT_IN[name.casefold()]), None
    if is_file(path := expanded(name) / "study.yaml"):
        return load_study(path), path
    if Path(name).suffix or is_file(name):
        return load_study(expanded(name)), expanded(name)
    with Store(results) as store:
        if name in (stored := [study.name for study in store.studies()]):
            if (plan := store.plan(name)).held:
                raise InputError(
                    f"The data of {name} was held in memory. Call `compare` again, with any "
                    "further model; its stored fits are reused."
                )
            return plan.study, None
    error = unknown("study", name, [*BUILT_IN, *stored])
    raise InputError(f"{error} A path to a YAML file or to a report's folder also works.")


def with_changes(study: Study, changes: Mapping[str, object]) -> Study:
    """These keys override those of every experiment. A new name spares the study's own report."""
    if not changes:
        return study
    schemes = ("folds", "holdout", "splits")  # of which a new one replaces the old
    keys = (dict.fromkeys(schemes) if changes.keys() & set(schemes) else {}) | dict(changes)
    experiments = {
        name: checked(Experiment, experiment.model_dump() | keys)
        for name, experiment in study.experiments.items()
    }
    return study.model_copy(update={"experiments": experiments}).as_changed(changes)


def loader_for(
    catalogues: list[str], folder: Path, observer: Observer, names: Mapping[str, str] | None = None
) -> Loader:
    paths = [folder / expanded(path) for path in catalogues]
    return Loader(paths, Fetcher(observer=observer), folder, names)


def describe_dataset(dataset: Dataset, warnings: list[str], observer: Observer) -> None:
    """Tell what was assumed about a user's data, and what looks wrong with it."""
    if not dataset.curated:
        observer.note(f"{dataset.name}: {checks.summary(dataset)}")
    for warning in warnings:
        observer.warn(warning)


def planner_for(
    study: Study, describe: Descriptions, environment: Environment, in_memory: InMemory, quick: bool
) -> Planner:
    observer = environment.observer
    folder = Path(relative(study.folder or "."))
    loader = loader_for(study.catalogue, folder, observer, study.names)
    sources = DataSources(loader, in_memory.datasets, study.quick.datasets if quick else [])

    @cache
    def scorer_of(name: str) -> Scorer:
        classes = [dataset.classes for dataset in sources.loaded.values()]
        return scorer(name or study.tuning_metric, study, folder, classes)

    planner = Planner(
        study, sources, describe, scorer_of, in_memory, quick, environment.running.trust
    )
    measures = {*study.metric, *contents_of(study).measures()}
    planner.work.scores_training = not measures.isdisjoint(OF_TRAINING_ROWS)
    return planner


def checked_plan(planner: Planner, source: Path | None = None) -> Plan:
    """All of a study's mistakes are listed before anything is fitted."""
    plan, mistakes = planner.plan(), planner.mistakes
    try:
        validate_report(plan, is_whole=not mistakes)
    except InputError as error:
        mistakes.append(str(error))
    if mistakes:
        raise listing(mistakes, source)
    return plan


def run_study(
    study: Study,
    environment: Environment,
    in_memory: InMemory | None = None,
    *,
    quick: bool = False,
    source: Path | None = None,
    only_guests: bool = False,
    check: Callable[[FinalFits], None] = lambda _: None,
) -> Report:
    """Plan, fit what the store lacks, and render from the store. `check` precedes any fit."""
    running, observer = environment.running, environment.observer
    with Store(running.results) as store:
        with environment.pool() as pool:
            descriptions = Descriptions(store, pool)
            planner = planner_for(study, descriptions, environment, in_memory or InMemory(), quick)
            planner.check_dependence = checks = IndependenceChecks(store)
            plan, work = checked_plan(planner, source), planner.work
            for name, dataset in planner.sources.loaded.items():
                describe_dataset(dataset, plan.datasets[name].warnings, observer)
            check(finals := final_fits(plan, work, planner.sources.loaded))
            if only_guests:
                plan = fitting_only_guests(plan, work, execute.reusable(work, store))
            if running.refit:
                execute.forget(work, store)
            done = execute.reusable(work, store)
            n_reused, started = len(done), plan.with_keys(done)
            if lacking := [key for key in work.imported if not store.is_intact(key)]:
                store.put({key: work.imported[key] for key in lacking})
            try:
                store.put_plan(plan.name, started)
                store.put_notes({**descriptions.to_keep, **checks.to_keep})
            except ReadOnly:
                if n_reused < len(work.jobs):  # otherwise a read-only store will do
                    raise
            try:
                n_fitted = Execution(work, store, pool, running, observer).run(done)
            finally:
                if (plan := plan.with_keys(done)) != started:
                    store.put_plan(plan.name, plan, replacing=started)
            explained = with_equations(plan, finals, store, pool) if study.explain else plan
        if explained != plan:
            with suppress(ReadOnly):
                store.put_plan(plan.name, explained, replacing=plan)
            plan = explained
        loaded = planner.sources.loaded.values()
        indexes = {one.name: one.index for one in loaded if one.index is not None}
        report = render(plan, store, n_fitted, n_reused)
        return replace(report, _indexes=indexes, _finals=finals, _running=running)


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
    asked: Judging,
    quick: bool = False,
    changes: Mapping[str, object] | None = None,
    models: object = None,
    claims: Sequence[str] = (),
    same: Mapping[str, str] | None = None,
    drop: Sequence[str] = (),
    consent: Consent = lambda _: False,
) -> Report:
    """Or a printed table, or an archive."""
    specs, held = labelled_specs(() if models is None else models)
    if name.casefold() not in BUILT_IN and not is_an_archive(name) and is_a_table(expanded(name)):
        if quick:
            raise InputError(
                "--quick is for a study that names a small part. Pass --runs 1 instead."
            )
        printed = study_of_table(expanded(name), asked, claims, Reading(drop=list(drop)))
        study = with_rerun(printed, specs, same or {}, changes or {})
        return run_study(study, environment, InMemory(models=held))
    if is_an_archive(name):
        with opened(expanded(name)) as archive:
            folder = environment.running.results / f"{archive.name}-project"
            study = archive.project(folder, consent).model_copy(update={"name": archive.name})
            source, quick = None, quick or archive.plan.quick
    else:
        study, source = find_study(name, environment.running.results)
    if same or drop:
        raise InputError("--same and --drop are about a printed table. In a study, edit the file.")
    if claims:
        check_parts({"claims": list(claims)})
        stated = [*study.claims, *map(claim_in_full, claims)]
        study = study.model_copy(update={"claims": stated}).as_changed({"claims": list(claims)})
    is_league = bool(specs and study.guests)
    if specs:
        study = with_guests(study, specs)
    study = with_judging(with_changes(study, changes or {}), asked).as_changed(as_keys(asked))
    in_memory = InMemory(models=held)
    return run_study(
        study, environment, in_memory, quick=quick, source=source, only_guests=is_league
    )


def reproduce(
    study: str | os.PathLike[str] = "table1",
    *,
    quick: bool = False,
    models: object = None,
    claims: str | Sequence[str] = (),
    same: Mapping[str, str | os.PathLike[str]] | None = None,
    drop: str | Sequence[str] = (),
    folds: int | str | None = None,
    holdout: float | None = None,
    runs: int | None = None,
    seed: int | None = None,
    discretize: str | None = None,
    results: str | os.PathLike[str] = "results",
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    refit: bool = False,
    metric: Metrics = None,
    positive: object = None,
    significance: str | None = None,
    rope: float | None = None,
    margin: float | None = None,
    baseline: str | None = None,
    empty: str | None = None,
    threshold: float | None = None,
    by: str | Sequence[str] | None = None,
    explain: bool | None = None,
    with_rows: bool | None = None,
    trust: Sequence[str] = (),
    run_code: bool = False,
) -> Report:
    """Run a study, or rerun a paper's table, and write its report under `results`.

    If an argument overrides the study, the report goes to ``NAME-changed``.

    Parameters
    ----------
    study
        A built-in study's name, a study file, a report's folder or name, an archive, or a file that
        holds a table of scores as `stats` reads it.
    quick
        Run only the part that the study's `quick` key names.
    models
        Models to add, given as in `compare`. In a league only they are fitted. The report
        goes to ``NAME-with-LABEL``. For a table, the model that reruns each column, by its name.
    claims : str or list of str
        Claims to judge: ``"A > B"``, ``"A > B on SET"``, ``"A > all"`` or, with a `margin`,
        ``"A >= B"``.
    same : mapping, optional
        For a table: the data set, or the file, that a row is.
    drop : str or list of str
        For a table: columns to leave out.
    results, jobs, scheduler, timeout, refit
        As in `compare`.
    folds, holdout, runs, seed, discretize, metric, positive, significance, rope, margin
        As in `compare`. If it is given, it overrides the study's own.
    baseline
        As in `compare`. If it is given, it overrides the study's own.
    empty
        As in `stats`. If it is given, it overrides the study's own.
    threshold
        Call a row positive if its probability is at least this. Nothing is fitted again.
    by
        Columns for each of whose values the figures are given too.
    explain
        Whether to find each column's permutation importance on the test rows.
    with_rows
        Explain models even though a column identifies rows, whose values the report may then show.
    trust
        As in `load_model`. It applies to any saved models of the study.
    run_code
        Whether the Python in an archive may run.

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
    given = locals()
    environment, asked = Environment(Running.among(given)), Judging.among(given)
    changes = Splitting.among(given).given
    rows = {row: os.fspath(dataset) for row, dataset in (same or {}).items()}
    stated, dropped = (list(map(str, listed(one))) for one in (claims, drop))
    report = run_study_file(
        os.fspath(study),
        environment,
        asked,
        quick,
        changes,
        models,
        stated,
        rows,
        dropped,
        lambda _: run_code,
    )
    write_if_allowed(report, Path(results, report.name), environment.observer)
    return report
