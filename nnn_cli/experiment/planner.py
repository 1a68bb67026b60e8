"""A study resolved: which stored fits make up each cell of its tables."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from nnn_cli.data.dataset import Dataset, Reading
from nnn_cli.data.load import Loader, check_columns
from nnn_cli.errors import InputError
from nnn_cli.experiment import format1
from nnn_cli.experiment import model as models
from nnn_cli.experiment.job import Job
from nnn_cli.experiment.outside import Predictions
from nnn_cli.experiment.plan import DataFacts, Plan, Series
from nnn_cli.experiment.record import Fit
from nnn_cli.experiment.spec import PREDICTIONS, Spec
from nnn_cli.experiment.study import Experiment, Selection, Study
from nnn_cli.files import expanded


@dataclass
class Planner:
    """Loads a study's data and models, and lists its jobs."""

    study: Study
    loader: Loader
    quick: bool = False
    # What a Python caller holds in memory, by name.
    given_data: Mapping[str, Dataset] = field(default_factory=dict)
    given_models: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.datasets: dict[str, Dataset] = {}
        self.jobs: dict[str, Job] = {}
        self.job_names: dict[str, tuple[str, str]] = {}  # model and data set, for messages
        self.imported: dict[str, Fit] = {}
        self._readings: dict[str, tuple[Reading, str | None]] = {}

    def names(self, selection: Selection) -> list[str]:
        loader = self.loader
        names = [name for suite in selection.suite for name in loader.suite(suite)]
        names[:0] = [n if n in self.given_data else loader.canonical(n) for n in selection.datasets]
        if self.quick and self.study.quick.datasets:
            kept = {loader.canonical(name) for name in self.study.quick.datasets}
            names = [name for name in names if name in kept]
        return list(dict.fromkeys(names))

    def load(self, experiment: Experiment) -> list[Dataset]:
        names, loader = self.names(experiment), self.loader
        files = [n for n in names if n not in loader.catalogue and n not in self.given_data]
        if experiment.test and (len(names) != 1 or not files):
            raise InputError("--test needs a single data set, given as a file.")
        for name in names:
            rules = (experiment.read, experiment.test) if name in files else (Reading(), None)
            if name in self.datasets and rules not in (self._readings[name], (Reading(), None)):
                raise InputError(f"{name} is read in two ways. Give each a name in a catalogue.")
            if name not in self.datasets:
                test = loader.folder / expanded(rules[1]) if rules[1] else None
                dataset = self.given_data.get(name) or loader.load(name, rules[0], test)
                self.datasets[name], self._readings[name] = dataset, rules
        check_columns(experiment.read, [self.datasets[name] for name in files])
        return [self.datasets[name] for name in self._small_enough(names, experiment)]

    def _small_enough(self, names: list[str], selection: Selection) -> list[str]:
        limit, loaded = selection.max_rows, self.datasets
        return [n for n in names if n in loaded and (not limit or len(loaded[n].y) <= limit)]

    def _variants(self, name: str, experiment: Experiment) -> Iterator[tuple[Series, Any]]:
        for label, text in experiment.models.items():
            if text in self.given_models:
                model = models.from_instance(label, self.given_models[text])
                yield Series(experiment=name, label=label, spec=text, base=label), model
                continue
            for values in product(*experiment.grid.values()):
                point = dict(zip(experiment.grid, values, strict=True))
                spec = Spec.parse(text).but(point)
                shown = str(spec if label == text else Spec(label, point)) if point else label
                series = Series(
                    experiment=name, label=shown, spec=str(spec), base=label, point=point
                )
                if text.startswith(PREDICTIONS):
                    yield series, Predictions(self.loader.folder / text[len(PREDICTIONS) :])
                else:
                    yield series, models.from_spec(spec, self.loader.folder)

    def _keys(
        self, series: Series, model: Any, dataset: Dataset, how: Experiment
    ) -> list[list[str]]:
        runs = how.splits(dataset.name, len(dataset.y), dataset.n_train)
        runs = runs[: self.study.quick.runs] if self.quick else runs
        fixed = not how.n_folds(dataset.n_train)
        if isinstance(model, Predictions):
            runs = runs[: max(1, model.n_runs(dataset))] if fixed else runs
            fits = [[model.fit(dataset, s, run) for s in splits] for run, splits in enumerate(runs)]
            self.imported |= dict(pair for run in fits for pair in run)
            return [[key for key, _ in run] for run in fits]
        keys: list[list[str]] = []
        for run, splits in enumerate(runs[:1] if fixed and not model.random else runs):
            keys.append([])
            for split in splits:
                seed = how.model_seed(run, split.fold) if model.random or not model.own else 0
                once = _leaks(model, dataset, how)
                job = Job(dataset.digest, model, split, once, seed, "condition" in how.diagnostics)
                self.jobs[job.key], self.job_names[job.key] = job, (series.label, dataset.name)
                keys[-1].append(job.key)
        return keys

    def plan(self) -> Plan:
        experiments = self.study.experiments
        # Models first: a misspelt one should not wait for the data.
        variants = {name: list(self._variants(name, how)) for name, how in experiments.items()}
        planned: dict[str, Series] = {}
        for name, how in experiments.items():
            datasets = self.load(how)
            for dataset in (dataset for dataset in datasets if len(dataset.classes) < 2):
                raise InputError(f"{dataset.name} has fewer than two classes. Check --target.")
            for series, model in variants[name]:
                learned = {
                    "keys": {d.name: self._keys(series, model, d, how) for d in datasets},
                    "leaks": any(_leaks(model, dataset, how) for dataset in datasets),
                    **_traits(model),
                }
                planned[series.name] = series.model_copy(update=learned)
        groups = {
            name: self._small_enough(
                self.names(group) if group.datasets or group.suite else list(self.datasets), group
            )
            for name, group in self.study.groups.items()
        }
        facts = {name: _facts(dataset) for name, dataset in self.datasets.items()}
        series_list = list(planned.values())
        plan = Plan(
            study=self.study, datasets=facts, groups=groups, series=series_list, quick=self.quick
        )
        return format1.read_plan(plan.model_dump_json())


def _leaks(model: Any, dataset: Dataset, how: Experiment) -> bool:
    binned = isinstance(model, models.Model) and model.input in ("cut", "bins")
    return how.discretize == "once" and binned and dataset.n_numeric > 0


def _traits(model: Any) -> dict[str, Any]:
    if not (isinstance(model, models.Model) and model.own):
        return {}
    given = model.build().get_params()
    penalty = ""
    if given.get("l2"):
        toward = "naive Bayes" if given["precondition"] is True else "zero"
        penalty = f" with l2 = {given['l2']} toward {toward}"
    return {
        "capped": given.get("targets") == "soft" or given.get("loss") == "hinge",
        "objective": given["loss"] + penalty if given.get("solver") == "lbfgs" else "",
    }


def _facts(dataset: Dataset) -> DataFacts:
    return DataFacts(
        rows=len(dataset.y),
        n_train=dataset.n_train,
        attributes=list(dataset.X.columns),
        classes=dataset.classes,
        digest=dataset.digest,
        credit=dataset.credit,
        caveat=dataset.caveat,
    )
