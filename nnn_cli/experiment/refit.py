"""A validated model, fitted once more on all training rows. It runs in the caller's process."""

import random
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from nnn_cli.data.dataset import Dataset
from nnn_cli.data.labels import positive_class
from nnn_cli.errors import InputError, describe_error
from nnn_cli.experiment.fit import Fit
from nnn_cli.experiment.job import Job
from nnn_cli.experiment.plan import Plan, Series
from nnn_cli.experiment.sources import DataSources
from nnn_cli.experiment.store import Store
from nnn_cli.experiment.work import Work
from nnn_cli.learners.terms import Equation
from nnn_cli.options import Reading

if TYPE_CHECKING:
    from nnn_cli.learners.inputs.rows import Rows
    from nnn_cli.learners.model import Model


@contextmanager
def _as_in_a_worker(seed: int) -> Iterator[None]:
    """Seeded and on one thread. The caller gets her own random states back."""
    from sklearn.exceptions import ConvergenceWarning
    from threadpoolctl import threadpool_limits

    from nnn_cli.learners.estimators.seeds import seed_global_generators

    of_python, of_numpy = random.getstate(), np.random.get_state()  # noqa: NPY002
    seed_global_generators(seed)
    try:
        with threadpool_limits(1), warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # the report has said so
            yield
    finally:
        random.setstate(of_python)
        np.random.set_state(of_numpy)  # noqa: NPY002


@dataclass(frozen=True)
class Refitted:
    model: "Model"  # with the chosen settings, and without the search for them
    classes: list[str]  # in the model's order
    choices: dict[str, str]
    train: "Rows"


@dataclass(frozen=True)
class Refit:
    job: Job  # of its first fold, whose seed it takes
    dataset: Dataset
    missing_marks: list[str]  # the texts that meant "missing" in its file

    def run(self) -> Refitted:
        """On all rows, or on the training rows of a fixed split."""
        from nnn_cli.learners.context import Context
        from nnn_cli.learners.estimators.fitting import choices_of
        from nnn_cli.learners.inputs.rows import split_rows
        from nnn_cli.learners.model import Model
        from nnn_cli.learners.tuning.tuned import chosen_model

        job, dataset = self.job, self.dataset
        rows = np.arange(dataset.n_train or len(dataset.y))
        train, _ = split_rows(dataset, rows, test=rows[:0])
        context = Context.of_dataset(dataset).of_rows(rows)
        try:
            with _as_in_a_worker(job.seed):
                model = Model(job.learner, job.seed).build()
                model.learn(train, replace(context, positive=job.positive, scorer=job.scorer))
        except Exception as error:
            cause = describe_error(error)
            raise InputError(f"The fit on all training rows failed: {cause}") from error
        chosen = chosen_model(model)
        classes = dataset.classes if chosen is model else list(map(str, chosen.classes_))
        return Refitted(chosen, classes, choices_of(model.built_.estimator), train)

    def equation(self, positive: str | None) -> Equation:
        from nnn_cli.learners.equation import equation_of

        try:
            found = self.run()
        except InputError as error:
            return Equation(obstacle=str(error).replace("The", "the", 1).rstrip("."))
        with warnings.catch_warnings(action="ignore"):
            place = positive_class(found.classes, positive)
            return equation_of(found.model, found.train, found.classes, place, self.dataset.dated)


Refits = Mapping[tuple[str, str], Refit]  # by series and data set


def refits_of(plan: Plan, work: Work, sources: DataSources) -> Refits:
    """Of a plan that still has the keys of its jobs."""

    def missing_marks(series: Series, name: str) -> list[str]:
        entry, asked = sources.loader.catalogue.get(name), plan.study.experiments[series.experiment]
        return (entry.read if entry else Reading()).overridden(asked.read).missing

    return {
        (series.name, name): Refit(job, sources.loaded[name], missing_marks(series, name))
        for series in plan.series
        for name, runs in series.keys.items()
        if series.train_size is None and (job := work.jobs.get(runs[0][0]))
    }


def with_equations(plan: Plan, refits: Refits, store: Store) -> Plan:
    """Of those models that the workers found to be linear."""
    completed = []
    for series in plan.series:
        equations = {}
        for name, runs in series.keys.items():
            fit, refit = store.read(runs[0][0]), refits.get((series.name, name))
            if refit and isinstance(fit, Fit) and np.any(fit.diagnostics.get("is_linear", False)):
                equations[name] = refit.equation(plan.study.positive)
        completed.append(series.model_copy(update={"equations": equations}))
    return plan.model_copy(update={"series": completed})
