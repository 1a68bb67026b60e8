"""What a worker process can be asked to do, and what it keeps between calls."""

import logging
import os
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from time import perf_counter

import cloudpickle

from nnn_cli.data.dataset import Dataset
from nnn_cli.experiment.dependencies import DependencyRecorder
from nnn_cli.experiment.fit import Provenance
from nnn_cli.experiment.job import Description, Job
from nnn_cli.experiment.packing import pack
from nnn_cli.experiment.workers.fitting import context_of, fitted, run_job
from nnn_cli.experiment.workers.inspection import describe
from nnn_cli.experiment.workers.outcome import Finished
from nnn_cli.files import relative
from nnn_cli.learners.building import build, warm_ups
from nnn_cli.learners.contract import SHARED_PROCESS, Learner
from nnn_cli.learners.fitted import FittedModel
from nnn_cli.learners.inputs.rows import Rows, split_rows
from nnn_cli.models import mark_compiled
from nnn_cli.usercode.code import unload
from nnn_cli.usercode.imports import imports_package


class Session:
    def __init__(self) -> None:
        logging.getLogger("nnn_cli").disabled = True  # the command says when it compiles
        self._folder = Path.cwd()
        self._recorder: DependencyRecorder | None = None
        self._prepared: tuple[str, tuple[Rows, Rows]] | None = (
            None  # a split's jobs come one after another
        )

    def take_learner(self, learner: Learner) -> None:
        """The user's modules start afresh, so that they keep nothing of the model before."""
        if learner.process_key != SHARED_PROCESS:
            self._recorder = self._recorder or DependencyRecorder()
            unload()
        learner.check()
        if any(imports_package(source, "torch", "skorch") for source in learner.sources()):
            with suppress(ImportError):  # imported only inside `fit`, it could not be seeded
                import_module("torch")
        if self._recorder:
            self._recorder.dependencies(learner)  # the first look is slow, and is no part of a fit

    def build(self, learner: Learner) -> None:
        """The constructor alone, so that it can be timed. `describe` reports what it raises."""
        with suppress(Exception, SystemExit):
            learner.build()

    def take_dataset(self, dataset: Dataset) -> None:
        self._dataset, self._prepared = dataset, None

    def describe(self, learner: Learner) -> Description:
        return describe(learner)

    def warm_up(self, learner: Learner, kernels: str) -> None:
        with suppress(Exception), warnings.catch_warnings(action="ignore"):  # a real fit reports it
            warm_ups(*build(learner, seed=0))[kernels]()
        mark_compiled(kernels)

    def fit(self, job: Job, threads: int) -> Finished:
        split, began = job.split, perf_counter()
        if self._prepared is None or self._prepared[0] != split.digest:
            self._prepared = split.digest, split_rows(self._dataset, split.train, split.test)
        try:
            fit = run_job(job, self._dataset, *self._prepared[1], threads)
        finally:
            os.chdir(self._folder)
        if self._recorder is None:
            provenance = Provenance(code=job.description.code)
            return Finished(pack(replace(fit, provenance=provenance)), perf_counter() - began)
        loaded = self._recorder.dependencies(job.learner)
        files = {relative(path): digest for path, digest in loaded.files.items()}
        provenance = Provenance(
            packages=self._recorder.versions(loaded), code=job.description.code | files
        )
        return Finished(pack(replace(fit, provenance=provenance)), perf_counter() - began, loaded)

    def fit_for(
        self, job: Job, threads: int, use: Callable[[FittedModel, Rows, Dataset], object]
    ) -> bytes:
        """What `use` makes of the fitted model, pickled as it would be sent to a worker."""
        dataset = self._dataset
        train, _ = split_rows(dataset, job.split.train, job.split.test)
        try:
            with warnings.catch_warnings(action="ignore"):  # the report has given them
                model = fitted(job, train, context_of(job, dataset), threads)
                return bytes(cloudpickle.dumps(use(model, train, dataset)))
        finally:
            os.chdir(self._folder)
