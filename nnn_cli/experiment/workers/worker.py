"""One core's worker. A model can time out or crash in it, and takes nothing else with it."""

from collections.abc import Sequence
from typing import cast

from nnn_cli.data.dataset import Dataset
from nnn_cli.errors import InputError
from nnn_cli.experiment import key
from nnn_cli.experiment.fit import PAST_TIME_LIMIT, Failure
from nnn_cli.experiment.job import Description, Job
from nnn_cli.experiment.workers.outcome import JobResult
from nnn_cli.experiment.workers.process import Crashed, Process, Raised, TimedOut
from nnn_cli.learners.contract import Learner

_IMPORT_SECONDS = 120  # allowed beyond the timeout, which is not meant for importing a library
_LEAKED_BYTES = 300_000_000


class Worker:
    """It takes a new process whenever a model with another process key arrives."""

    def __init__(self, started: Process | None = None) -> None:
        self._process = started
        self._closed = False
        self._forget()

    def _forget(self) -> None:
        self.process_key: str | None = None
        self._learner = ""
        self._data = ""
        self._first_size = 0  # of the process, after its first fit on that data
        self._warm: set[str] = set()

    def describe(self, learner: Learner, timeout: float | None) -> Description:
        try:
            process = self._take(learner, timeout)
            process.call("build", learner, timeout=timeout)
            return cast(Description, process.call("describe", learner, timeout=_generous(timeout)))
        except TimedOut:
            failure = _timed_out(timeout, None).message
        except Crashed as crash:
            failure = f"Its worker crashed ({crash}) while the model was built."
        except Raised as error:
            failure = str(error)
        self._stop()
        return Description(fingerprint=key.digest(learner), failure=failure)

    def move_to(self, job: Job, timeout: float | None, kernels: Sequence[str] = ()) -> bool:
        """Get ready for jobs like this one, and compile these kernels. Returns whether it could."""
        try:
            process = self._take(job.learner, timeout)
            for name in kernels:
                process.call("warm_up", job.learner, name)
        except (InputError, Raised, TimedOut, Crashed, OSError):
            self._stop()
            return False
        return True

    def _get_ready(self, job: Job, timeout: float | None) -> Process:
        """Do all that comes before a fit and is not timed."""
        process = self._take(job.learner, timeout)
        if job.description.fingerprint not in self._warm:
            for name in job.description.kernels:
                process.call("warm_up", job.learner, name)
            self._warm.add(job.description.fingerprint)
        return process

    def run(self, job: Job, dataset: Dataset, timeout: float | None, threads: int = 1) -> JobResult:
        return cast(JobResult, self.call("fit", job, dataset, timeout, threads))

    def call(
        self, method: str, job: Job, dataset: Dataset, timeout: float | None, *more: object
    ) -> object:
        """A method of the session that fits the job's model. Returns its result or a `Failure`."""
        limit = min(filter(None, [timeout, job.time_limit]), default=None)
        for _ in range(2):
            try:
                process = self._get_ready(job, timeout)
                if self._data != job.data:
                    process.call("take_dataset", dataset)
                    self._data, self._first_size = job.data, 0
                finished = process.call(method, job, *more, timeout=limit)
                self._stop_if_leaking(process)
                return finished
            except (InputError, Raised) as error:
                return Failure(str(error))
            except TimedOut:
                self._stop()
                return _timed_out(limit, job.time_limit)
            except Crashed as crash:
                self._stop()
                how = str(crash)
        return Failure(f"Its worker crashed twice ({how}). It may have run out of memory.")

    def _stop_if_leaking(self, process: Process) -> None:
        size = process.resident_bytes()
        self._first_size = self._first_size or size
        if size > self._first_size + _LEAKED_BYTES:
            self._stop()

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _take(self, learner: Learner, timeout: float | None) -> Process:
        if self.process_key not in (None, learner.process_key):
            self._stop()
        process = self._process
        if process is None and not self._closed:
            process = self._process = Process()
        if process is None or self._closed:  # by another thread, perhaps while the process started
            self._stop()
            raise Raised("Stopped.")
        self.process_key = learner.process_key
        if self._learner != (wanted := repr(learner)):
            self._learner = ""
            process.call("take_learner", learner, timeout=_generous(timeout))
            self._learner = wanted
        return process

    def _stop(self) -> None:
        process, self._process = self._process, None
        self._forget()
        if process:
            process.kill()


def _generous(timeout: float | None) -> float | None:
    return timeout and timeout + _IMPORT_SECONDS


def _timed_out(seconds: float | None, study_limit: float | None) -> Failure:
    if seconds == study_limit:
        return Failure(f"{PAST_TIME_LIMIT} of {seconds:g} s.", timed_out=True)
    return Failure(f"Timed out after {seconds:g} s. Raise --timeout to give it longer.")
