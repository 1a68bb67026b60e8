"""Fit what the store lacks."""

from contextlib import closing

import joblib
from pydantic import Field

from nnn_cli.data.dataset import Dataset
from nnn_cli.errors import InputError
from nnn_cli.experiment import local
from nnn_cli.experiment.job import Job
from nnn_cli.experiment.packing import pack
from nnn_cli.experiment.planner import Planner
from nnn_cli.experiment.store import Store
from nnn_cli.observer import Observer
from nnn_cli.schema import Record


class Resources(Record):
    jobs: int | None = Field(default=None, ge=1)
    scheduler: str | None = None
    timeout: float | None = Field(default=None, gt=0)


def _cost(dataset: Dataset) -> float:
    """A guess at a fit's relative time, for ordering and for the estimate of time left."""
    return float(50_000 + dataset.X.size * len(dataset.classes) ** 0.5)


def run(
    planner: Planner, store: Store, resources: Resources, observer: Observer
) -> tuple[int, int]:
    """Returns how many fits were made and how many were reused."""
    for key, fit in planner.imported.items():
        store.put(key, pack(fit))
    lacking = store.lacking(planner.jobs)
    reused = len(planner.jobs) - len(lacking)
    if not lacking:
        return 0, reused
    jobs = [job for key, job in planner.jobs.items() if key in lacking]
    needed = {job.data for job in jobs}
    datasets = {d.digest: d for d in planner.datasets.values() if d.digest in needed}
    costs = {digest: _cost(dataset) for digest, dataset in datasets.items()}

    def priority(job: Job) -> tuple[object, ...]:
        # Largest first; a split's jobs stay together, so that they share its preprocessing.
        return -costs[job.data], job.data, job.split, job.model.own

    jobs.sort(key=priority)
    if resources.scheduler:
        try:
            from nnn_cli.experiment import cluster
        except ImportError:
            raise InputError(
                "--scheduler needs the `cluster` extra: pip install 'dask[distributed]'"
            ) from None
        results = cluster.run(jobs, datasets, resources.scheduler, resources.timeout, observer.note)
    else:
        results = local.run(jobs, datasets, resources.jobs or joblib.cpu_count(), resources.timeout)
    fitted = 0
    observer.started(len(jobs), reused, sum(costs[job.data] for job in jobs))
    try:
        with closing(results):
            for job, outcome in results:
                store.put(job.key, outcome)
                failure = outcome if isinstance(outcome, str) else None
                fitted += failure is None
                observer.fitted(*planner.job_names[job.key], costs[job.data], failure)
    finally:
        observer.ended()
    return fitted, reused
