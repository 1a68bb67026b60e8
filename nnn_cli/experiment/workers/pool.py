"""Running jobs on this machine's cores."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Mapping
from itertools import compress, count
from typing import Self, TypeVar, cast

import cloudpickle

from nnn_cli.data.dataset import Dataset
from nnn_cli.errors import describe_error
from nnn_cli.experiment.fit import Failure
from nnn_cli.experiment.job import Description, Job
from nnn_cli.experiment.workers.outcome import JobResult
from nnn_cli.experiment.workers.process import Process
from nnn_cli.experiment.workers.worker import Worker
from nnn_cli.learners.contract import Learner
from nnn_cli.models import is_compiled

T = TypeVar("T")
_WORTH_A_PROCESS = 1.0  # seconds; work that ends sooner would not wait for one to start


class Pool:
    """Workers start when they are first needed, and end with the pool."""

    def __init__(
        self, cores: int | None, timeout: float | None, started: Process | None = None
    ) -> None:
        """`cores` is None for all of them."""
        self._cores, self._timeout = cores, timeout
        self._workers = [Worker(started)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """It may be used again, and then starts new workers."""
        for worker in self._workers:
            worker.close()
        self._workers = []

    def describe(self, learner: Learner) -> Description:
        """In a worker that can go on to fit the model."""
        return self._worker_for(learner).describe(learner, self._timeout)

    def fit_for(self, use: Callable[..., T], job: Job, dataset: Dataset) -> T | Failure:
        """One fit that is not stored. See `Session.fit_for`."""
        worker = self._worker_for(job.learner)
        found = worker.call("fit_for", job, dataset, self._timeout, len(self._workers), use)
        return found if isinstance(found, Failure) else cast(T, cloudpickle.loads(found))

    def _worker_for(self, learner: Learner) -> Worker:
        self._add_workers()
        ready = [worker for worker in self._workers if worker.process_key == learner.process_key]
        unused = [worker for worker in self._workers if worker.process_key is None]
        return [*ready, *unused, self._workers[-1]][0]

    def run(
        self, jobs: Mapping[str, Job], datasets: Mapping[str, Dataset]
    ) -> Generator[tuple[str, JobResult], None, None]:
        """Start the jobs in order within each process key, and yield their keys as they end."""
        self._add_workers()
        waiting = _Waiting(jobs)
        finished: queue.SimpleQueue[tuple[str, JobResult]] = queue.SimpleQueue()
        workers = self._workers[: max(len(jobs), len(waiting.uncompiled))]
        threads = max(1, len(self._workers) // len(jobs))

        def feed(worker: Worker) -> None:
            while task := waiting.next_to_compile():
                kernels, job = task
                worker.move_to(job, self._timeout, [kernels])
                waiting.uncompiled.discard(kernels)
            if worker.process_key is None and worker is not workers[0]:
                waiting.wait_until_empty(_WORTH_A_PROCESS)
            while found := waiting.next_for(worker, self._timeout):
                key, job = found
                try:
                    outcome = waiting.hopeless(job) or worker.run(
                        job, datasets[job.data], self._timeout, threads
                    )
                except Exception as error:
                    outcome = Failure(describe_error(error))
                waiting.learn_from(job, outcome)
                finished.put((key, outcome))

        try:
            for worker in workers:
                threading.Thread(target=feed, args=[worker], daemon=True).start()
            for _ in jobs:
                yield finished.get()
        finally:
            waiting.clear()

    def _add_workers(self) -> None:
        from loky import cpu_count

        self._cores = self._cores or cpu_count()
        self._workers += [Worker() for _ in range(self._cores - len(self._workers))]


class _Waiting:
    """The jobs not yet started. A worker keeps to one process key, since a change is slow."""

    def __init__(self, jobs: Mapping[str, Job]) -> None:
        self._lock = threading.Lock()
        self._by_key: dict[str | None, deque[tuple[str, Job]]] = {}
        for key, job in jobs.items():
            self._by_key.setdefault(job.learner.process_key, deque()).append((key, job))
        self._emptied = threading.Event()
        self._too_slow: dict[str, Failure] = {}
        needed = {name: job for job in jobs.values() for name in job.description.kernels}
        tasks = [(name, job) for name, job in needed.items() if not is_compiled(name)]
        self._to_compile, self.uncompiled = deque(tasks), {name for name, _ in tasks}

    def next_to_compile(self) -> tuple[str, Job] | None:
        """Compiling comes first, so that no core is left waiting for it at the end."""
        with self._lock:
            return self._to_compile.popleft() if self._to_compile else None

    def _take(self, jobs: deque[tuple[str, Job]]) -> tuple[str, Job]:
        """The first that need not wait for a kernel, or else the first of all."""
        ready = (self.uncompiled.isdisjoint(job.description.kernels) for _, job in jobs)
        place = next(compress(count(), ready), 0)
        found = jobs[place]
        del jobs[place]
        return found

    def next_for(self, worker: Worker, timeout: float | None) -> tuple[str, Job] | None:
        while True:
            with self._lock:
                jobs = self._by_key.get(worker.process_key)
                if jobs:
                    return self._take(jobs)
                jobs = max(self._by_key.values(), key=len, default=None)
                if not jobs:
                    return None
                _, first = jobs[0]
            # It starts up before taking a job, which another worker may meanwhile have done.
            if not worker.move_to(first, timeout):
                with self._lock:
                    if jobs:
                        return jobs.popleft()  # which will report what is wrong

    def wait_until_empty(self, seconds: float) -> None:
        self._emptied.wait(seconds)

    def hopeless(self, job: Job) -> Failure | None:
        """A cell with a fit past the study's time limit has no figure, so the rest are spared."""
        if job.cells and job.cells <= self._too_slow.keys():
            return self._too_slow[min(job.cells)]
        return None

    def learn_from(self, job: Job, outcome: JobResult) -> None:
        if isinstance(outcome, Failure) and outcome.timed_out:
            self._too_slow |= dict.fromkeys(job.cells, outcome)

    def clear(self) -> None:
        with self._lock:
            self._to_compile.clear()
            for jobs in self._by_key.values():
                jobs.clear()
        self._emptied.set()
