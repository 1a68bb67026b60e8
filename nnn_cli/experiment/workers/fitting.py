"""One model on one split. Runs in a worker."""

import warnings
from dataclasses import replace
from time import perf_counter, process_time

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from nnn_cli.data.dataset import Dataset
from nnn_cli.experiment.fit import Fit, FitWarning
from nnn_cli.experiment.job import Job
from nnn_cli.experiment.workers.importance import falls
from nnn_cli.learners.estimators.seeds import seed_global_generators
from nnn_cli.learners.inputs.prepared import Prepared, Targets
from nnn_cli.learners.model import Model
from nnn_cli.learners.tuning.search import Search

_MOST_WARNINGS_OF_A_CATEGORY = 5
_LONGEST_WARNING = 300


def run_job(job: Job, dataset: Dataset, prepared: Prepared, threads: int) -> Fit:
    seed_global_generators(job.seed)
    with warnings.catch_warnings(record=True, action="always") as caught:
        warnings.simplefilter("ignore", ResourceWarning)  # may be of any earlier fit's object
        model = Model(job.learner, job.seed, threads, job.scorer)
        if once := job.search_once:
            all_rows = replace(Targets.of(dataset), positive=job.positive)
            search = Search(dataset.X, all_rows, once.seed, once.splits, dataset.as_given)
            model.estimator.nnn_search = search
        train, test = model.tables(prepared, leak=job.leak)
        given = model.own_copy(train)
        seed_global_generators(job.seed)  # again, whatever its constructor drew
        began, began_cpu = perf_counter(), process_time()
        model.fit(given, replace(prepared.targets, positive=job.positive))
        seconds, cpu_seconds = perf_counter() - began, process_time() - began_cpu
        answers = model.answers(test)
        on_training = model.predict(model.own_copy(train))
    diagnostics = model.diagnostics(dataset.X.columns)
    if job.explained_by:
        with warnings.catch_warnings(action="ignore"):  # the test rows have given theirs
            diagnostics["falls"] = falls(job, model, prepared, dataset.labels[job.split.test])
    if job.condition and hasattr(model.estimator, "nnn_condition"):
        condition = model.estimator.nnn_condition(train, prepared.targets.labels)
        diagnostics["condition"] = np.array([condition])
    return Fit(
        classes=dataset.classes,
        train=job.split.train.astype(np.int32),
        test=job.split.test.astype(np.int32),
        truth=dataset.labels[job.split.test].astype(np.int16),
        predicted=answers.labels,
        probabilities=answers.probabilities,
        decision_values=answers.decision_values,
        groups=None if dataset.groups is None else dataset.groups[job.split.test],
        train_accuracy=float(np.mean(on_training == prepared.targets.labels)),
        seconds=seconds,
        cpu_seconds=cpu_seconds,
        iterations=model.iterations(),
        hit_limit=any(issubclass(one.category, ConvergenceWarning) for one in caught),
        warnings=_distinct(caught),
        choices=model.choices(),
        diagnostics=diagnostics,
    )


def _distinct(caught: list[warnings.WarningMessage]) -> tuple[FitWarning, ...]:
    by_category: dict[str, list[str]] = {}
    for one in caught:
        messages = by_category.setdefault(one.category.__name__, [])
        message = " ".join(str(one.message).split())[:_LONGEST_WARNING]
        if message not in messages and len(messages) < _MOST_WARNINGS_OF_A_CATEGORY:
            messages.append(message)
    return tuple(
        FitWarning(category, message)
        for category, messages in by_category.items()
        for message in messages
    )
