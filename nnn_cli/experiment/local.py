"""Running jobs on this machine's cores."""

import queue
import threading
from collections import deque
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress

from nnn_cli.data.dataset import Dataset
from nnn_cli.experiment.job import Job, Outcome, warm_up
from nnn_cli.experiment.model import describe_error
from nnn_cli.experiment.worker import Worker


def run(
    jobs: Sequence[Job], datasets: Mapping[str, Dataset], cores: int, timeout: float | None
) -> Generator[tuple[Job, Outcome], None, None]:
    """Start the jobs in order, and yield them as they end. Closing it stops the workers."""
    n_workers = min(cores, len(jobs))
    workers = [Worker(threads=cores // n_workers) for _ in range(n_workers)]
    waiting = deque(jobs)
    finished: queue.SimpleQueue[tuple[Job, Outcome]] = queue.SimpleQueue()

    def feed(worker: Worker) -> None:
        with suppress(IndexError):
            while job := waiting.popleft():
                try:
                    finished.put((job, worker.run(datasets[job.data], job, timeout)))
                except Exception as error:
                    finished.put((job, describe_error(error)))

    try:
        for worker in workers:
            worker.start()  # they only import until they are fed
        for job in jobs:
            warm_up(job.model)  # compiled here once; the workers find it on disk
        for worker in workers:
            threading.Thread(target=feed, args=[worker], daemon=True).start()
        for _ in jobs:
            yield finished.get()
    finally:
        waiting.clear()
        for worker in workers:
            worker.close()
