"""A validated model's last fit, on all training rows. It is a job that is not stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from nnn_cli.data.dataset import Dataset
from nnn_cli.errors import InputError
from nnn_cli.experiment.fit import Failure, Fit
from nnn_cli.experiment.job import Job
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.store import Store
from nnn_cli.experiment.work import Work
from nnn_cli.experiment.workers.pool import Pool
from nnn_cli.learners.terms import Equation
from nnn_cli.resampling.contract import Split

if TYPE_CHECKING:
    from nnn_cli.learners.fitted import FittedModel
    from nnn_cli.learners.inputs.rows import Rows

T = TypeVar("T")
# What the worker makes of the fitted model, its training rows and their data set.
Use = Callable[["FittedModel", "Rows", Dataset], T]


@dataclass(frozen=True)
class FinalFit:
    job: Job
    dataset: Dataset

    @classmethod
    def after(cls, first_fold: Job, dataset: Dataset) -> "FinalFit":
        """With that fold's seed, on all rows or on the training rows of a fixed split."""
        rows = np.arange(dataset.n_train or len(dataset.y))
        split = Split(len(dataset.y), test=rows[:0], chosen_train=rows)
        data = f"{first_fold.data} as {dataset.name}"  # equal cells may have been written otherwise
        job = replace(first_fold, data=data, split=split, leak=False, search_once=None)
        return cls(job, dataset)

    def run(self, pool: Pool, use: Use[T]) -> T:
        found = pool.fit_for(use, self.job, self.dataset)
        if isinstance(found, Failure):
            raise InputError(f"The fit on all training rows failed: {found.message}")
        return found


FinalFits = Mapping[tuple[str, str], FinalFit]  # by series and data set


def final_fits(plan: Plan, work: Work, datasets: Mapping[str, Dataset]) -> FinalFits:
    """Of a plan that still has the keys of its jobs."""
    return {
        (series.name, name): FinalFit.after(job, datasets[name])
        for series in plan.series
        for name, runs in series.keys.items()
        if series.train_size is None and (job := work.jobs.get(runs[0][0]))
    }


def _equation(final: FinalFit, pool: Pool, positive: str | None) -> Equation:
    def equation(model: "FittedModel", train: "Rows", dataset: Dataset) -> Equation:
        from nnn_cli.learners.equation import equation_of
        from nnn_cli.learners.tuning.tuned import chosen_model

        return equation_of(chosen_model(model), train, positive, dataset)

    found = pool.fit_for(equation, final.job, final.dataset)
    if isinstance(found, Failure):
        return Equation(
            obstacle=f"the fit on all training rows failed: {found.message.rstrip('.')}"
        )
    return found


def with_equations(plan: Plan, finals: FinalFits, store: Store, pool: Pool) -> Plan:
    """Of those models that the workers found to be linear."""
    completed = []
    for series in plan.series:
        equations = {}
        for name, runs in series.keys.items():
            fit, final = store.read(runs[0][0]), finals.get((series.name, name))
            if final and isinstance(fit, Fit) and np.any(fit.diagnostics.get("is_linear", False)):
                equations[name] = _equation(final, pool, plan.study.positive)
        completed.append(series.model_copy(update={"equations": equations}))
    return plan.model_copy(update={"series": completed})
