"""From a study to its plan."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from nnn_cli.data.checks import check_has_classes
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.dependence import sign_of_dependence
from nnn_cli.data.privacy import check_identifies_no_rows
from nnn_cli.data.subgroups import Subgroups, subgroups_of
from nnn_cli.data.table import find
from nnn_cli.errors import InputError, unknown
from nnn_cli.experiment import saved
from nnn_cli.experiment.job import Description
from nnn_cli.experiment.plan import DataFacts, Plan, Series
from nnn_cli.experiment.saved import SavedModel
from nnn_cli.experiment.sources import DataSources
from nnn_cli.experiment.variants import Variant, copies_of, count_variants, variants_of
from nnn_cli.experiment.work import Work, cuts_leak
from nnn_cli.files import relative
from nnn_cli.learners.contract import Learner, Scorer, Traits
from nnn_cli.learners.outside import PredictionFile
from nnn_cli.learners.spec import SAVED
from nnn_cli.resampling.learning_curve import with_share_of_training
from nnn_cli.resampling.resample import DependenceCheck, OwnSplits, Resampled, resample
from nnn_cli.study.experiment import Experiment
from nnn_cli.study.study import Study

MOST_FITS = 200_000


@dataclass(frozen=True)
class InMemory:
    """What a Python caller holds, by the names under which the study refers to it."""

    datasets: Mapping[str, Dataset] = field(default_factory=dict)
    models: Mapping[str, object] = field(default_factory=dict)
    splits: Mapping[str, OwnSplits] = field(default_factory=dict)


@dataclass
class Planner:
    study: Study
    sources: DataSources
    describe: Callable[[Learner], Description]
    scorer: Callable[[str], Scorer]  # of the named measure, or for "" the study's leading one
    in_memory: InMemory = field(default_factory=InMemory)
    quick: bool = False
    trust: Collection[str] = ()  # further types that saved models may hold
    check_dependence: DependenceCheck = sign_of_dependence
    work: Work = field(default_factory=Work, init=False)
    mistakes: list[str] = field(default_factory=list, init=False)

    _code: dict[str, str] = field(default_factory=dict, init=False)
    _warnings: dict[str, list[str]] = field(default_factory=dict, init=False)  # of saved models

    def plan(self) -> Plan:
        """It goes on past a mistake, so that all can be listed. Look at `mistakes` afterwards."""
        experiments, self.work.positive = self.study.experiments, self.study.positive
        _check_size(sum(map(_fewest_fits, experiments.values())))
        # Models first: a misspelt one should not wait for the data.
        variants = {name: self._variants(name, one) for name, one in experiments.items()}
        splits = {name: self._splits(one, variants[name]) for name, one in experiments.items()}
        with self._noting_mistakes():
            self._heed_saved_models([one for some in variants.values() for one in some])
        _check_size(sum(_most_fits(one, splits[name]) for name, one in experiments.items()))
        if self.study.explain and not self.study.with_rows:
            for dataset in self.sources.loaded.values():
                with self._noting_mistakes():
                    check_identifies_no_rows(dataset)
        if self.study.explain:
            with self._noting_mistakes():
                self.work.explained_by = self.scorer("").at(
                    self.study.threshold, self.study.positive
                )
        series: dict[str, Series] = {}
        for name, experiment in experiments.items():
            shares: list[float | None] = [*sorted(set(experiment.train_sizes))]
            for share in shares or [None]:
                shrunk = self._shrunk(splits[name], share, experiment)
                for variant in variants[name]:
                    with self._noting_mistakes():
                        one = self._series(variant, experiment, shrunk, share)
                        series[one.name] = one
        groups, skipped = {}, {}
        for name, experiment in experiments.items():
            with self._noting_mistakes():
                members = self.sources.members(experiment) if self.quick else []
                skipped[name] = [member for member in members if member not in self.sources.loaded]
        for name, group in self.study.groups.items():
            with self._noting_mistakes():
                groups[name] = self.sources.members(group)
        subgroups = {}
        with self._noting_mistakes():
            subgroups = self._subgroups(list(series.values()))
        return Plan(
            study=self.study,
            datasets={
                name: _facts(dataset, self._warnings_about(name), subgroups.get(name, {}))
                for name, dataset in self.sources.loaded.items()
            },
            groups=groups,
            series=list(series.values()),
            quick=self.quick,
            skipped=skipped,
            code=self._code,
            held=list(self.in_memory.datasets),
        )

    def _warnings_about(self, name: str) -> list[str]:
        of_models = dict.fromkeys(f"{name}: {text}" for text in self._warnings.get(name, []))
        return [*self.sources.warnings(name), *of_models]

    def _subgroups(self, series: list[Series]) -> dict[str, dict[str, Subgroups]]:
        """Of each data set: those that the study asks for, and groups that are left out in turn."""
        found, loaded = {}, self.sources.loaded
        for name, dataset in loaded.items():
            by_group = dataset.groups is not None and any(
                one.leaves_one_out(name) for one in series
            )
            columns = [*([dataset.group_column] if by_group else []), *self.study.by]
            found[name] = dict(filter(None, (subgroups_of(dataset, column) for column in columns)))
        for column in self.study.by:
            if loaded and not any(find(column, one) for one in found.values()):
                known = (name for dataset in loaded.values() for name in dataset.file_columns)
                raise InputError(f"--by: {unknown('column', column, known)}")
        return found

    @contextmanager
    def _noting_mistakes(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if str(error) not in self.mistakes:
                self.mistakes.append(str(error))

    def _variants(self, name: str, experiment: Experiment) -> list[Variant]:
        found = []
        folder = Path(relative(self.sources.loader.folder / experiment.model_folder))
        for label in experiment.models:
            with self._noting_mistakes():
                variants = variants_of(
                    name, label, experiment, folder, self.in_memory.models, self.trust
                )
                if isinstance(first := variants[0].model, Learner):
                    self.describe(first)
                    self._code |= copies_of(first, experiment, folder)
                found += variants
        return found

    def _heed_saved_models(self, variants: list[Variant]) -> None:
        if not (models := _saved_among(variants)):
            if self.trust and not self.mistakes:
                raise InputError("--trust is about a saved model, and none is given. Leave it out.")
            return
        if self.study.explain:
            raise InputError("--explain needs models that are fitted here. Pass it to `nnn train`.")
        positive = self.study.positive or saved.shared_positive(models)
        threshold = self.study.threshold or saved.shared_threshold(models, positive)
        self.study = self.study.model_copy(update={"positive": positive, "threshold": threshold})

    def _cohorts(self, experiment: Experiment, variants: list[Variant]) -> dict[Dataset, Resampled]:
        found, models = {}, _saved_among(variants)
        with self._noting_mistakes():
            fitted = [one.series.base for one in variants if isinstance(one.model, Learner)]
            saved.check_needs_no_fit(experiment, fitted)
            saved.check_reading(models, experiment.read)
            for loaded in self.sources.load(experiment, [model.reader for model in models]):
                dataset = saved.with_classes_of(
                    models, loaded, is_told=bool(experiment.read.target)
                )
                self.sources.loaded[dataset.name] = dataset
                found[dataset] = saved.all_rows(dataset)
        return found

    def _splits(self, experiment: Experiment, variants: list[Variant]) -> dict[Dataset, Resampled]:
        if _saved_among(variants):
            return self._cohorts(experiment, variants)
        if not variants and any(spec.endswith(SAVED) for spec in experiment.models.values()):
            return {}  # the model could not be opened, and only it knows how to read the data
        datasets, found = [], {}
        with self._noting_mistakes():
            datasets = self.sources.load(experiment)
        own = self.in_memory.splits.get(experiment.splits or "")
        most_runs = self.study.quick.runs if self.quick else None
        for dataset in datasets:
            with self._noting_mistakes():
                if len(dataset.classes) < 2:
                    raise InputError(f"{dataset.name} has fewer than two classes. Check --target.")
                check_has_classes(dataset, experiment.read.nominal)
                resampled = resample(
                    experiment,
                    dataset,
                    self.sources.loader.folder,
                    own,
                    most_runs,
                    self.check_dependence,
                )
                found[dataset] = resampled
        return found

    def _shrunk(
        self, splits: dict[Dataset, Resampled], share: float | None, experiment: Experiment
    ) -> dict[Dataset, Resampled]:
        if share is None:
            return splits
        return {
            dataset: Resampled(
                with_share_of_training(whole.runs, share, dataset, experiment.seed), whole.design
            )
            for dataset, whole in splits.items()
        }

    def _series(
        self,
        variant: Variant,
        experiment: Experiment,
        splits: dict[Dataset, Resampled],
        share: float | None,
    ) -> Series:
        series, model = variant.series, variant.model
        if share is not None:
            label = f"{series.label} on {100 * share:g}%"
            series = series.model_copy(update={"label": label, "train_size": share})
        keys = {}
        if isinstance(model, PredictionFile):
            if share is not None:
                raise InputError(f"{model.path} holds no learning curve. Leave out --train-sizes.")
            for dataset, resampled in splits.items():
                keys[dataset.name] = self.work.add_predictions(model, dataset, resampled)
            found: dict[str, object] = {"account": model.account}
        elif isinstance(model, SavedModel):
            for dataset, resampled in splits.items():
                fit, warnings = model.scored(dataset)
                if model.model.threshold and not self.study.threshold:
                    warnings.append(
                        f"{series.label} keeps its own threshold, {model.model.threshold:g}."
                    )
                self._warnings.setdefault(dataset.name, []).extend(warnings)
                keys[dataset.name] = [[self.work.add_imported(fit, dataset, resampled.runs[0][0])]]
            found = {"account": model.account, "calibrated": model.model.traits.calibrated}
        else:
            description = self.describe(model)
            traits, searches_once = description.traits, experiment.tuning == "once"
            tuning = description.tuning
            if searches_once and not (tuning or description.failure):
                raise InputError(
                    f"`tuning: once` needs models made by tune(...), and {series.label} is not "
                    "one. Move it to another experiment."
                )
            account = description.account or series.account
            scorer = None
            if tuning or traits.uses_measure:
                scorer = self.scorer(tuning.measure if tuning else "")
            if tuning and scorer:
                search = tuning.in_words(scorer, on_all_rows=searches_once)
                account = account.model_copy(update={"tuning": [search, *(account.tuning or ())]})
            for dataset, resampled in splits.items():
                _check_limits(series.label, traits, dataset, resampled)
                keys[dataset.name] = self.work.add_jobs(
                    series, model, description, scorer, experiment, dataset, resampled
                )
            found = {
                "account": account,
                "input": traits.input_description,
                "calibrated": traits.calibrated,
                "objective": traits.objective,
                "leaks": searches_once
                or any(cuts_leak(description, d, experiment) for d in splits),
            }
        designs = {d.name: one.of_first(len(keys[d.name])).design for d, one in splits.items()}
        return series.model_copy(update={**found, "keys": keys, "designs": designs})


def _saved_among(variants: list[Variant]) -> list[SavedModel]:
    return [one.model for one in variants if isinstance(one.model, SavedModel)]


def _check_limits(label: str, traits: Traits, dataset: Dataset, resampled: Resampled) -> None:
    n_rows = max(len(split.train) for run in resampled.runs for split in run)
    try:
        traits.check_size(n_rows, dataset.X.shape[1], len(dataset.classes))
    except InputError as error:
        raise InputError(f"{label} cannot run on {dataset.name}. {error}") from None


def _fewest_fits(experiment: Experiment) -> int:
    """Before any data is loaded."""
    folds = experiment.folds if isinstance(experiment.folds, int) else 0
    return count_variants(experiment) * max(1, folds * (experiment.runs or 1))


def _most_fits(experiment: Experiment, splits: dict[Dataset, Resampled]) -> int:
    n_splits = sum(len(run) for resampled in splits.values() for run in resampled.runs)
    return count_variants(experiment) * n_splits * max(1, len(experiment.train_sizes))


def _check_size(n_fits: int) -> None:
    if n_fits > MOST_FITS:
        raise InputError(
            f"This would take {n_fits:,} fits or more; the limit is {MOST_FITS:,}. Use a smaller "
            "grid or fewer runs, or search at random with tune(..., draws=50)."
        )


def _facts(dataset: Dataset, warnings: list[str], subgroups: dict[str, Subgroups]) -> DataFacts:
    numbers = dataset.numbers
    used = {*dataset.X.columns, dataset.y.name, dataset.group_column, dataset.time_column}
    if dataset.curated:  # its catalogue entry says what it is made of
        used |= set(dataset.file_columns)
    return DataFacts(
        rows=len(dataset.y),
        n_train=dataset.n_train,
        attributes=list(dataset.X.columns),
        classes=dataset.classes,
        digest=dataset.digest,
        target=str(dataset.y.name or ""),
        class_rows=np.bincount(dataset.labels, minlength=len(dataset.classes)).tolist(),
        n_numeric=dataset.n_numeric,
        n_missing=int(dataset.X.isna().to_numpy().sum()),
        unused_columns=[name for name in dataset.file_columns if name not in used],
        time_column=dataset.time_column,
        credit=dataset.credit,
        reference=dataset.reference,
        caveat=dataset.caveat,
        warnings=warnings,
        subgroups=subgroups,
        group_column=dataset.group_column,
        unlabelled=np.setdiff1d(np.arange(1, numbers[-1]), numbers, assume_unique=True).tolist(),
    )
