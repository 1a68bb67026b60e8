"""A process that fits. It can be timed out, and its crash takes nothing else with it."""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, Any

from nnn_cli.data.dataset import Dataset
from nnn_cli.experiment.job import Job, Outcome, warm_up
from nnn_cli.experiment.model import describe_error
from nnn_cli.experiment.packing import pack
from nnn_cli.experiment.prepare import Prepared

# One thread each, so that `--jobs N` is N cores and no result depends on N.
_THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMBA_NUM_THREADS",
    "LOKY_MAX_CPU_COUNT",
)
_START = (
    "import sys; sys.path[:] = sys.argv[1:]; from nnn_cli.experiment.worker import serve; serve()"
)


def _send(pipe: IO[bytes] | None, message: Any) -> None:
    assert pipe
    pickle.dump(message, pipe, protocol=5)
    pipe.flush()


class Worker:
    def __init__(self, threads: int = 1) -> None:
        self._threads = threads
        self._process: subprocess.Popen[bytes] | None = None
        self._data = ""
        self._closed = False
        self._lock = threading.Lock()

    def start(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._closed:
                raise EOFError
            if self._process is None:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _START, *sys.path],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | dict.fromkeys(_THREAD_LIMITS, "1"),
                    start_new_session=True,  # Ctrl-C goes to the command alone
                )
                self._data = ""
            return self._process

    def run(self, dataset: Dataset, job: Job, timeout: float | None) -> Outcome:
        status = None
        for _ in range(2):
            expired = threading.Event()
            try:
                return self._attempt(dataset, job, timeout, expired)
            except (EOFError, OSError, ValueError, pickle.UnpicklingError):
                status = self._stop()
            if expired.is_set():
                return f"Timed out after {timeout:g} s. Raise --timeout to give it longer."
        return f"Its worker crashed twice (exit status {status}). It may have run out of memory."

    def _attempt(
        self, dataset: Dataset, job: Job, timeout: float | None, expired: threading.Event
    ) -> Outcome:
        process = self.start()
        assert process.stdout
        _send(process.stdin, (None if self._data == job.data else dataset, job, self._threads))
        self._data = job.data
        pickle.load(process.stdout)  # imports and compiling are over; the clock starts

        def expire() -> None:
            expired.set()
            _kill(process)

        timer = threading.Timer(min(timeout or 0, threading.TIMEOUT_MAX), expire)
        timer.daemon = True
        if timeout:
            timer.start()
        try:
            outcome: Outcome = pickle.load(process.stdout)
        finally:
            timer.cancel()
        return outcome

    def _stop(self) -> int | None:
        with self._lock:
            process, self._process = self._process, None
        if process is None:
            return None
        _kill(process)
        for pipe in filter(None, (process.stdin, process.stdout)):
            with suppress(OSError):
                pipe.close()
        return process.wait()

    def close(self) -> None:
        self._closed = True
        self._stop()


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """With any processes that the user's model started."""
    with suppress(OSError):
        if sys.platform != "win32" and process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()


def serve() -> None:
    """The worker's side."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a model prints must reach neither the pipe nor the command's results
    sys.stdout = sys.stderr
    inbox: queue.SimpleQueue[tuple[Dataset | None, Job, int]] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                inbox.put(pickle.load(requests))
        finally:
            os._exit(0)  # the command has gone, perhaps in the middle of a fit

    threading.Thread(target=listen, daemon=True).start()
    dataset, split, prepared = None, None, None
    while True:
        fresh, job, threads = inbox.get()
        dataset = fresh or dataset
        assert dataset
        if fresh or job.split != split or prepared is None:
            split, prepared = job.split, Prepared(dataset, *job.split.rows(dataset.labels))
        with suppress(Exception, SystemExit):  # the fit reports it
            job.model.build()
            warm_up(job.model)
        _send(replies, "ready")
        outcome: Outcome
        try:
            outcome = pack(job.run(prepared, threads))
        except (Exception, SystemExit) as error:
            outcome = describe_error(error)
        _send(replies, outcome)
