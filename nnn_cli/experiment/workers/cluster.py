"""Running jobs on Dask distributed. Workers need this package, but no shared disk."""

import logging
import multiprocessing
import threading
import uuid
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import CancelledError
from importlib.util import find_spec

from distributed import (
    Client,
    KilledWorker,
    Scheduler,
    SchedulerPlugin,
    WorkerPlugin,
    as_completed,
    get_worker,
)

from nnn_cli.data.dataset import Dataset
from nnn_cli.errors import InputError, describe_error, some
from nnn_cli.experiment.fit import Failure
from nnn_cli.experiment.job import Job
from nnn_cli.experiment.key import installation
from nnn_cli.experiment.workers.outcome import JobResult
from nnn_cli.experiment.workers.worker import Worker


class _Workplace(WorkerPlugin):  # type: ignore[misc]
    """The data sets. Dask sends a plugin once to each worker, also to one that joins later."""

    def __init__(self, datasets: Mapping[str, Dataset]) -> None:
        self.datasets = datasets
        self.workers: dict[int, Worker] = {}

    def teardown(self, worker: object) -> None:
        for ours in self.workers.values():
            ours.close()


class _Janitor(SchedulerPlugin):  # type: ignore[misc]
    """Clears a command's workplace, and so ends its fits, even if the command is killed."""

    def __init__(self, study: str, client: str) -> None:
        self.name, self.client = study, client

    def remove_client(self, scheduler: Scheduler, client: str) -> None:
        if client == self.client:
            scheduler.loop.add_callback(self._clear, scheduler)

    async def _clear(self, scheduler: Scheduler) -> None:
        scheduler.remove_plugin(self.name)
        if self.name in scheduler.worker_plugins:
            await scheduler.unregister_worker_plugin(None, self.name)


def _fit(study: str, job: Job, expected: str, timeout: float | None) -> JobResult:
    if installation() != expected:
        return Failure(
            "The worker has another nnn, numpy, numba, scikit-learn, scipy or pandas. Match them."
        )
    multiprocessing.current_process().daemon = False  # or Dask's worker may have no children
    plugin = get_worker().plugins[study]
    # A child process for each thread: a timeout or a crash then spares the Dask worker.
    worker: Worker = plugin.workers.setdefault(threading.get_ident(), Worker())
    try:
        return worker.run(job, plugin.datasets[job.data], timeout)
    except Exception as error:
        return Failure(describe_error(error))


def _connect(address: str) -> Client:
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot reach a Dask scheduler at {address} ({str(error)[:100]}). "
            "Start one with `dask scheduler`, or leave out --scheduler."
        ) from None


def _lacks_nnn(who: str) -> InputError:
    return InputError(f"{who} cannot import nnn. Install it there, with the `cluster` extra.")


def _check_installed(client: Client) -> None:
    """Python's own function is sent, since one of ours could not even be unpickled."""
    if not client.run_on_scheduler(find_spec, "nnn_cli"):
        raise _lacks_nnn("The Dask scheduler")
    found = client.run(find_spec, "nnn_cli", on_error="return")
    if lacking := [address for address, spec in found.items() if not hasattr(spec, "origin")]:
        raise _lacks_nnn(f"The Dask worker {some(lacking, 3)}")


def run(
    jobs: Mapping[str, Job],
    datasets: Mapping[str, Dataset],
    address: str,
    timeout: float | None,
    note: Callable[[str], None],
) -> Generator[tuple[str, JobResult], None, None]:
    study, pending = f"nnn-{uuid.uuid4().hex}", {}
    with _connect(address) as client:
        try:
            if not client.nthreads():
                note(f"The scheduler at {address} has no workers yet; waiting for one.")
                client.wait_for_workers(1)
            _check_installed(client)
            client.register_plugin(_Janitor(study, client.id), name=study)
            client.register_plugin(_Workplace(datasets), name=study)
            by_process = sorted(jobs.items(), key=lambda item: item[1].learner.process_key)
            for place, (key, job) in enumerate(by_process):
                arguments = (study, job, installation(), timeout)
                future = client.submit(_fit, *arguments, key=f"{study}-{key}", priority=-place)
                pending[future] = key
            for future in as_completed(pending, loop=client.loop):
                try:
                    outcome = future.result()
                except KilledWorker:
                    outcome = Failure("The Dask workers that took it kept dying.")
                except ImportError:
                    raise _lacks_nnn("A Dask worker") from None
                except CancelledError:  # a fit's own errors come back as its outcome
                    raise ConnectionError from None
                yield pending.pop(future), outcome
                future.release()
        except OSError:
            raise InputError(
                f"Lost the Dask scheduler at {address}. Finished fits are kept; start it again, "
                "and the same command resumes."
            ) from None
