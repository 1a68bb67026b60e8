"""Fitting a reported study again, in a store of its own."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from nnn_cli.api.reported import Cell, Reported, cell_of
from nnn_cli.api.studies import Environment, checked_plan, planner_for
from nnn_cli.errors import InputError
from nnn_cli.experiment.descriptions import Descriptions
from nnn_cli.experiment.execute import Execution
from nnn_cli.experiment.final import final_fits, with_equations
from nnn_cli.experiment.fit import Failure
from nnn_cli.experiment.plan import Plan
from nnn_cli.experiment.planner import InMemory, Planner
from nnn_cli.experiment.store import Store
from nnn_cli.experiment.workers.pool import Pool
from nnn_cli.study.study import Study


def _check_can_be_run(study: Study) -> None:
    for experiment in study.experiments.values():
        held = [
            text
            for text in (*experiment.models.values(), experiment.splits or "")
            if text.startswith("<")
        ]
        if held:
            raise InputError(
                f"{held[0]} was held in memory, so it cannot be fitted again here. "
                "Call `compare` with refit=True, or name it as --model would."
            )


@dataclass(frozen=True)
class Refit:
    """It is planned, with its data loaded, but nothing is fitted until `run`."""

    plan: Plan
    store: Store
    _reported: Reported
    _planner: Planner
    _pool: Pool
    _environment: Environment

    def run(self, cells: set[Cell]) -> tuple[Plan, int]:
        """The plan with the keys of its new fits, and how many were made."""
        plan, store, work, wanted = self.plan, self.store, self._planner.work, set[str]()
        failures = {
            cell_of(row): Failure(row["failure"], row.get("timed_out", False))
            for row in self._reported.record["results"]
            if row.get("failure")
        }
        for series in plan.series:
            for dataset, runs in series.keys.items():
                cell = series.experiment, series.label, dataset
                if cell in cells:
                    wanted.update(key for run in runs for key in run)
                elif failure := failures.get(cell):  # it fails as it did, untried
                    store.put({runs[0][0]: failure})
        store.put(work.imported)
        finals = final_fits(plan, work, self._planner.sources.loaded)
        jobs, done = {key: job for key, job in work.jobs.items() if key in wanted}, dict[str, str]()
        running, observer = self._environment.running, self._environment.observer
        n_fitted = Execution(replace(work, jobs=jobs), store, self._pool, running, observer).run(
            done
        )
        plan = plan.with_keys(done)
        return with_equations(
            plan, finals, store, self._pool
        ) if plan.study.explain else plan, n_fitted


@contextmanager
def planned_again(reported: Reported, environment: Environment) -> Iterator[Refit]:
    _check_can_be_run(reported.study)
    with (
        tempfile.TemporaryDirectory() as folder,
        Store(Path(folder), durable=False) as store,
        environment.pool() as pool,
    ):
        describe, rows = Descriptions(store, pool), reported.record["results"]
        planner = planner_for(reported.study, describe, environment, InMemory(), reported.quick)
        planner.work.scores_training |= any(row.get("train_accuracy") for row in rows)
        yield Refit(checked_plan(planner), store, reported, planner, pool, environment)
