"""One model on one split. Runs in a worker."""

import warnings
from dataclasses import replace

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from nnn_cli.data.dataset import Dataset
from nnn_cli.experiment.fit import Fit, FitWarning
from nnn_cli.experiment.job import Job
from nnn_cli.experiment.workers.importance import permutation_importance
from nnn_cli.learners.building import build
from nnn_cli.learners.context import AllRows, Context
from nnn_cli.learners.equation import has_equation
from nnn_cli.learners.estimators.columns_used import columns_used
from nnn_cli.learners.estimators.fitting import choices_of, diagnostics_of, iterations_of
from nnn_cli.learners.estimators.seeds import seed_global_generators
from nnn_cli.learners.fitted import FittedModel, fit_model
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.tuning.tuned import chosen_model

_MOST_WARNINGS_OF_A_CATEGORY = 5
_LONGEST_WARNING = 300


def context_of(job: Job, dataset: Dataset) -> Context:
    whole = replace(Context.of_dataset(dataset), positive=job.positive)
    all_rows, once = AllRows(Rows.of_dataset(dataset), whole), job.search_once
    return replace(
        whole.of_rows(job.split.train),
        scorer=job.scorer,
        cut_on=all_rows if job.leak else None,
        search_on=replace(all_rows, seed=once.seed, splits=once.splits) if once else None,
    )


def fitted(job: Job, train: Rows, context: Context, threads: int) -> FittedModel:
    seed_global_generators(job.seed)
    estimator, traits = build(job.learner, job.seed, threads)
    seed_global_generators(job.seed)  # again, whatever its constructor drew
    return fit_model(estimator, traits, train, context)


def run_job(job: Job, dataset: Dataset, train: Rows, test: Rows, threads: int) -> Fit:
    context, train_accuracy = context_of(job, dataset), None
    with warnings.catch_warnings(record=True, action="always") as caught:
        warnings.simplefilter("ignore", ResourceWarning)  # may be of any earlier fit's object
        model = fitted(job, train, context, threads)
        answers = model.answers(test)
        if job.scores_training:
            train_accuracy = float(np.mean(model.labels(train) == context.labels))
    estimator = model.estimator_
    diagnostics = diagnostics_of(estimator, model.traits, dataset.X.columns)
    if job.explained_by:
        chosen = chosen_model(model)
        diagnostics["used"] = used = np.flatnonzero(columns_used(chosen, dataset.X.shape[1]))
        diagnostics["is_linear"] = np.array([has_equation(chosen)])
        with warnings.catch_warnings(action="ignore"):  # the test rows have given theirs
            diagnostics["falls"] = permutation_importance(job, model, dataset, used.tolist())
    if job.condition and hasattr(estimator, "nnn_condition"):
        condition = estimator.nnn_condition(model.input(train), context.labels)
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
        times=None if dataset.times is None else dataset.times[job.split.test],
        train_accuracy=train_accuracy,
        seconds=model.seconds,
        cpu_seconds=model.cpu_seconds + answers.cpu_seconds,
        predict_seconds=answers.seconds,
        iterations=iterations_of(estimator),
        hit_limit=any(issubclass(one.category, ConvergenceWarning) for one in caught),
        warnings=_distinct(caught),
        choices=choices_of(estimator),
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
