"""The jobs that a plan's keys stand for."""

import hashlib
from dataclasses import dataclass, field, replace

import numpy as np

from nnn_cli.data.classes import positive_class
from nnn_cli.data.dataset import Dataset
from nnn_cli.experiment import key
from nnn_cli.experiment.fit import Fit
from nnn_cli.experiment.job import Description, Job, SearchOnce
from nnn_cli.experiment.plan import Series
from nnn_cli.learners.contract import Learner, Scorer
from nnn_cli.learners.outside import PredictionFile
from nnn_cli.resampling.contract import Split
from nnn_cli.resampling.resample import Resampled
from nnn_cli.study.experiment import Experiment

_EXPLAINED_SPLITS = 10  # in whole runs; each costs five predictions for every column


@dataclass
class Work:
    """What it takes to fill a plan, by key."""

    jobs: dict[str, Job] = field(default_factory=dict)
    names: dict[str, tuple[str, str]] = field(default_factory=dict)  # model and data set
    imported: dict[str, Fit] = field(default_factory=dict)
    datasets: dict[str, Dataset] = field(default_factory=dict)  # by `Job.data`
    positive: str | None = None
    explained_by: Scorer | None = None
    scores_training: bool = False

    def add_jobs(
        self,
        series: Series,
        learner: Learner,
        description: Description,
        scorer: Scorer | None,
        experiment: Experiment,
        dataset: Dataset,
        resampled: Resampled,
    ) -> list[list[str]]:
        traits, runs = description.traits, resampled.runs
        data = key.given_table_key(dataset) if traits.input == "table" else key.data_key(dataset)
        self.datasets[data] = dataset
        usual, asked = (positive_class(dataset.classes, one) for one in (None, self.positive))
        positive = self.positive if traits.uses_positive and asked != usual else None
        for used in (scorer, self.explained_by):
            if used and used.is_users:  # what her measure loads must be watched too
                learner = replace(learner, process_key=f"{learner.process_key} with {used.name}")
        most_rows = len(dataset.y) - min(len(split.test) for split in runs[0])
        if resampled.design.same_rows and not (
            traits.random and most_rows > traits.random_above_rows
        ):
            runs = runs[:1]  # the others would repeat it
        keys: list[list[str]] = []
        for run, splits in enumerate(runs):
            keys.append([])
            search_once = _search_once(experiment, dataset, run)
            is_new = run == 0 or not resampled.design.same_rows
            is_explained = is_new and run * len(splits) < _EXPLAINED_SPLITS
            for fold, split in enumerate(splits):
                job = Job(
                    data,
                    learner,
                    description,
                    split,
                    seed=key.model_seed(experiment.seed, run, fold),
                    leak=cuts_leak(description, dataset, experiment),
                    condition="condition" in experiment.diagnostics,
                    scorer=scorer,
                    time_limit=experiment.time_limit,
                    search_once=search_once,
                    positive=positive,
                    explained_by=self.explained_by if is_explained else None,
                    scores_training=self.scores_training,
                    cells=frozenset([f"{series.name} on {dataset.name}"]),
                )
                job_key = key.job_key(job)
                self.jobs[job_key] = _shared(job, self.jobs.get(job_key, job))
                self.names[job_key] = series.label, dataset.name
                keys[-1].append(job_key)
        return keys

    def add_predictions(
        self, file: PredictionFile, dataset: Dataset, resampled: Resampled
    ) -> list[list[str]]:
        runs = resampled.runs
        if resampled.design.same_rows:
            runs = runs[: max(1, file.n_runs(dataset))]
        keys: list[list[str]] = []
        for run, splits in enumerate(runs):
            keys.append([])
            for fold, split in enumerate(splits):
                found = file.predicted(dataset, split.test, run, fold if len(splits) > 1 else None)
                fit = Fit(
                    classes=dataset.classes,
                    train=split.train.astype(np.int32),
                    test=split.test.astype(np.int32),
                    truth=dataset.labels[split.test].astype(np.int16),
                    predicted=found.labels,
                    probabilities=found.probabilities,
                    groups=None if dataset.groups is None else dataset.groups[split.test],
                    times=None if dataset.times is None else dataset.times[split.test],
                )
                keys[-1].append(self.add_imported(fit, dataset, split))
        return keys

    def add_imported(self, fit: Fit, dataset: Dataset, split: Split) -> str:
        """Predictions that no job makes. Returns their key."""
        content = hashlib.sha256(fit.predicted.tobytes())
        for scores in (fit.probabilities, fit.decision_values):
            content.update(b"" if scores is None else scores.tobytes())
        fit_key = key.digest(key.data_key(dataset), split.digest, content.hexdigest())
        self.imported[fit_key] = fit
        return fit_key


def _shared(job: Job, other: Job) -> Job:
    """One fit for two experiments gets the longer of their times."""
    limit = job.time_limit and other.time_limit and max(job.time_limit, other.time_limit)
    return job if other is job else replace(job, time_limit=limit, cells=job.cells | other.cells)


def _search_once(experiment: Experiment, dataset: Dataset, run: int) -> SearchOnce | None:
    if experiment.tuning != "once":
        return None
    given = [rows for folds in dataset.tuning_splits or [] for rows in folds]
    splits = tuple(Split(len(dataset.y), rows.test, rows.train) for rows in given)
    return SearchOnce(key.model_seed(experiment.seed, run, 0), splits)


def cuts_leak(description: Description, dataset: Dataset, experiment: Experiment) -> bool:
    binned = description.traits.input in ("cut", "bins")
    return experiment.discretize == "once" and binned and dataset.n_numeric > 0
