"""Fit what the store lacks."""

from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import dataclass

from nnn_cli.data.dataset import Dataset
from nnn_cli.errors import InputError
from nnn_cli.experiment.dependencies import Dependencies
from nnn_cli.experiment.fit import Failure
from nnn_cli.experiment.job import Job
from nnn_cli.experiment.key import fit_key, parts_of
from nnn_cli.experiment.store import Store
from nnn_cli.experiment.time_left import TimeLeft
from nnn_cli.experiment.work import Work
from nnn_cli.experiment.workers.outcome import JobResult
from nnn_cli.experiment.workers.pool import Pool
from nnn_cli.models import COMPILING, is_compiled
from nnn_cli.observer import Observer
from nnn_cli.options import Running


def reusable(work: Work, store: Store) -> dict[str, str]:
    """For each job that has a stored fit which is intact and not stale, that fit's key."""
    found: dict[str, str] = {}
    still_true: dict[tuple[str, str], bool] = {}
    for key in sorted(store.fit_keys()):
        job_key, digest = parts_of(key)
        job = work.jobs.get(job_key)
        if job is None or job_key in found:
            continue
        if digest:
            question = digest, job.learner.process_key
            if question not in still_true:
                noted = store.note(Dependencies, digest)
                still_true[question] = bool(noted and noted.is_still_true(job.learner))
            if not still_true[question]:
                continue
        if store.is_intact(key) and not (job.scores_training and _lacks_training(store, key)):
            found[job_key] = key
    return found


def _lacks_training(store: Store, key: str) -> bool:
    fit = store.read(key)
    return isinstance(fit, Failure) or fit.train_accuracy is None


def forget(work: Work, store: Store) -> None:
    """Every stored fit of these jobs, so that none is served if a refit is interrupted."""
    store.forget(key for key in store.fit_keys() if parts_of(key)[0] in work.jobs)


@dataclass
class Execution:
    work: Work
    store: Store
    pool: Pool
    running: Running
    observer: Observer

    def run(self, done: dict[str, str]) -> int:
        """Fit the jobs that are not `done`, adding them as they end. Returns how many succeeded."""
        jobs = self._in_order({key: job for key, job in self.work.jobs.items() if key not in done})
        if not jobs:
            return 0
        if not all(
            map(is_compiled, {name for job in jobs.values() for name in job.description.kernels})
        ):
            self.observer.note(COMPILING)
        n_reused, noted = len(done), set[str]()
        self.observer.started(len(jobs), n_reused)
        time_left = TimeLeft(self.work.names[key] for key in jobs)
        try:
            with closing(self._outcomes(jobs)) as outcomes:
                for key, outcome in outcomes:
                    if isinstance(outcome, Failure):
                        self.store.put({key: outcome})
                        failure, seconds = outcome.message, 0.0
                    else:
                        digest = outcome.dependencies.digest if outcome.dependencies else ""
                        if outcome.dependencies and digest not in noted:
                            self.store.put_notes({digest: outcome.dependencies})
                            noted.add(digest)
                        self.store.put({fit_key(key, digest): outcome.fit})
                        done[key], failure, seconds = fit_key(key, digest), None, outcome.seconds
                    cell = self.work.names[key]
                    self.observer.fitted(*cell, failure, time_left.after_fit(cell, seconds))
        finally:
            self.observer.ended()
        return len(done) - n_reused

    def _in_order(self, jobs: Mapping[str, Job]) -> dict[str, Job]:
        """Largest first. A split's jobs stay together, so that they share its preparation.

        But one fit of each model on each data set goes ahead, to tell how long the rest will take.
        """
        costs = {data: _cost(dataset) for data, dataset in self.work.datasets.items()}
        ahead = set({self.work.names[key]: key for key in reversed(list(jobs))}.values())

        def priority(key: str) -> tuple[bool, float, str, str]:
            job = jobs[key]
            return key not in ahead, -costs[job.data], job.data, job.split.digest

        return {key: jobs[key] for key in sorted(jobs, key=priority)}

    def _outcomes(self, jobs: Mapping[str, Job]) -> Generator[tuple[str, JobResult], None, None]:
        runnable = {}
        for key, job in jobs.items():
            if job.description.failure:
                yield key, Failure(job.description.failure)
            else:
                runnable[key] = job
        datasets = {job.data: self.work.datasets[job.data] for job in runnable.values()}
        if runnable and self.running.scheduler:
            yield from self._on_cluster(runnable, datasets, self.running.scheduler)
        elif runnable:
            yield from self.pool.run(runnable, datasets)

    def _on_cluster(
        self, jobs: Mapping[str, Job], datasets: Mapping[str, Dataset], address: str
    ) -> Generator[tuple[str, JobResult], None, None]:
        try:
            from nnn_cli.experiment.workers import cluster
        except ImportError:
            raise InputError(
                "--scheduler needs the `cluster` extra: pip install 'dask[distributed]'"
            ) from None
        self.pool.close()
        return cluster.run(jobs, datasets, address, self.running.timeout, self.observer.note)


def _cost(dataset: Dataset) -> float:
    """A guess at a fit's relative time, by which jobs are ordered."""
    return float(50_000 + dataset.X.size * len(dataset.classes) ** 0.5)
