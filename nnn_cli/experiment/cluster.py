"""Running jobs on Dask distributed. Workers need this package, but no shared disk."""

import logging
import threading
import uuid
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, as_completed, get_worker

from nnn_cli.data.dataset import Dataset
from nnn_cli.errors import InputError
from nnn_cli.experiment.job import Job, Outcome, warm_up
from nnn_cli.experiment.model import describe_error
from nnn_cli.experiment.source import own_digest
from nnn_cli.experiment.worker import Worker

_compiling = threading.Lock()


class _Study(WorkerPlugin):  # type: ignore[misc]
    """The data sets. Dask sends a plugin once to each worker, also to one that joins later."""

    def __init__(self, datasets: Mapping[str, Dataset]) -> None:
        self.datasets = datasets
        self.processes: dict[int, Worker] = {}

    def teardown(self, worker: Any) -> None:
        for process in self.processes.values():
            process.close()


def _installed(job: Job) -> str:
    """Stands for the code on this machine that the job would run."""
    ours = job.model.module.startswith("nnn_cli.")
    return replace(job).key + (own_digest(job.model.module) if ours else "")  # a copy has no cache


def _fit(study: str, job: Job, expected: str, timeout: float | None) -> Outcome:
    if _installed(job) != expected:
        return "The worker has another Python, nnn, numpy, numba or scikit-learn. Match them."
    plugin = get_worker().plugins[study]
    with _compiling:
        warm_up(job.model)
    # A child process for each thread: a timeout or a crash then spares the Dask worker.
    process: Worker = plugin.processes.setdefault(threading.get_ident(), Worker())
    return process.run(plugin.datasets[job.data], job, timeout)


def run(
    jobs: Sequence[Job],
    datasets: Mapping[str, Dataset],
    address: str,
    timeout: float | None,
    note: Callable[[str], None],
) -> Generator[tuple[Job, Outcome], None, None]:
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot reach a Dask scheduler at {address} ({str(error)[:100]}). "
            "Start one with `dask scheduler`, or leave out --scheduler."
        ) from None
    study = f"nnn-{uuid.uuid4().hex}"
    with client:
        try:
            if not client.nthreads():
                note(f"The scheduler at {address} has no workers yet; waiting for one.")
            client.register_plugin(_Study(datasets), name=study)
            pending = {
                client.submit(
                    _fit,
                    study,
                    job,
                    _installed(job),
                    timeout,
                    key=f"{study}-{job.key}",
                    priority=-place,
                ): job
                for place, job in enumerate(jobs)
            }
            for future in as_completed(pending, loop=client.loop):
                try:
                    outcome = future.result()
                except KilledWorker:
                    outcome = "The Dask workers that took it kept dying."
                except Exception as error:
                    outcome = describe_error(error)
                yield pending.pop(future), outcome
                future.release()
        finally:
            with suppress(Exception):
                client.unregister_worker_plugin(study)
