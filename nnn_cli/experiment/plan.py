"""A study resolved: which stored fits make up each cell of its tables."""

import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from pydantic import model_validator

from nnn_cli.arrays import Array
from nnn_cli.data.subgroups import Subgroups
from nnn_cli.files import expanded
from nnn_cli.learners.account import Account
from nnn_cli.learners.spec import PREDICTIONS, SAVED
from nnn_cli.learners.terms import Equation
from nnn_cli.resampling.contract import Design
from nnn_cli.schema import Record
from nnn_cli.study.study import Study


class DataFacts(Record):
    """What a report needs of a data set, so that it can do without the file."""

    rows: int
    n_train: int | None
    attributes: list[str]
    classes: list[str]
    digest: str
    # Before format 4 a store did not keep these.
    target: str = ""
    class_rows: list[int] = []
    n_numeric: int | None = None
    n_missing: int | None = None  # cells
    unused_columns: list[str] = []
    time_column: str = ""

    credit: str = ""
    reference: str = ""  # its source's key in a report's bibliography
    caveat: str = ""
    warnings: list[str] = []
    group_column: str = ""
    subgroups: dict[str, Subgroups] = {}  # by column
    # The file's rows that were left out for having no class. Format 1 did not record them.
    unlabelled: list[int] | None = None

    @property
    def row_numbers(self) -> Array:
        """Each row's number among the file's rows of data, from 1."""
        left_out = self.unlabelled or []
        return np.setdiff1d(np.arange(1, self.rows + len(left_out) + 1), left_out)


class Series(Record):
    """One model, at one point of its grid and one training size, in one experiment."""

    experiment: str
    label: str
    spec: str
    base: str  # the label without the grid point and the training size
    point: dict[str, object] = {}
    train_size: float | None = None  # on a learning curve, the share of training rows used
    account: Account
    source: str = ""  # of one that was given as an object: a module that makes it again, if any can
    input: str = ""  # what it was given, in words that complete "It gets ..."
    calibrated: bool = True  # its outputs may be judged as probabilities
    objective: str = ""  # series with the same one have comparable loss curves
    leaks: bool = False  # something was learned from test labels
    keys: dict[str, list[list[str]]] = {}  # data set, run, fold
    designs: dict[str, Design] = {}  # by data set
    equations: dict[str, Equation] = {}  # by data set, if it is linear and was to be explained

    @model_validator(mode="before")
    @classmethod
    def _from_store_format_4(cls, keys: object) -> object:
        """There, one text told both what a model is and whether it was tuned."""
        if not isinstance(keys, dict) or "account" in keys:
            return keys
        keys = dict(keys)
        model = keys.pop("description", "") or keys["spec"]
        search = "; ".join(f"{name} from {v}" for name, v in keys.pop("search", {}).items())
        settings = keys.pop("settings", "") or keys["spec"].partition("(")[2].removesuffix(")")
        account = Account(
            model=model,
            settings=search or settings,
            references=["fayyad1993"] if "MDL" in model + keys.get("input", "") else [],
        )
        calibrated = not keys.pop("capped", False)
        return keys | {"account": account, "calibrated": calibrated}

    @property
    def name(self) -> str:
        return f"{self.experiment}/{self.label}"

    @property
    def kind(self) -> str:
        """Its spec without arguments."""
        return self.spec.partition("(")[0].strip().casefold()

    @property
    def is_majority(self) -> bool:
        return self.kind == "majority"

    @property
    def is_fitted_here(self) -> bool:
        return not (self.spec.startswith(PREDICTIONS) or self.spec.endswith(SAVED))

    def leaves_one_out(self, dataset: str) -> bool:
        """Whether each of its folds is one row, or one group."""
        has_folds = dataset in self.keys and len(self.keys[dataset][0]) > 1
        return has_folds and self.designs[dataset].leaves_one_out

    def all_keys(self) -> Iterator[str]:
        for runs in self.keys.values():
            for folds in runs:
                yield from folds

    def with_keys(self, renamed: Mapping[str, str]) -> "Series":
        keys = {
            dataset: [[renamed.get(key, key) for key in run] for run in runs]
            for dataset, runs in self.keys.items()
        }
        return self.model_copy(update={"keys": keys})


class Plan(Record):
    """Stored with the fits. Its JSON is part of the store's format."""

    study: Study
    datasets: dict[str, DataFacts]
    groups: dict[str, list[str]]
    series: list[Series]
    quick: bool = False
    skipped: dict[str, list[str]] = {}  # the data sets that `--quick` left out, by experiment
    code: dict[str, str] = {}  # the texts of the user's files, by the names of their copies
    held: list[str] = []  # the data sets that a Python caller had in memory

    @property
    def name(self) -> str:
        """Of its report."""
        return f"{self.study.name}-quick" if self.quick else self.study.name

    @property
    def digest(self) -> str:
        """Equal for two plans that rest on the same fits."""
        return hashlib.sha256(" ".join(self.all_keys()).encode()).hexdigest()[:16]

    def with_keys(self, renamed: Mapping[str, str]) -> "Plan":
        return self.model_copy(update={"series": [one.with_keys(renamed) for one in self.series]})

    def all_keys(self) -> Iterator[str]:
        for series in self.series:
            yield from series.all_keys()

    def input_paths(self) -> list[Path]:
        """Whatever the study names that may be a file, from its folder and from here."""
        study = self.study
        named = [
            *self.datasets,
            *study.names.values(),
            *study.catalogue,
            *study.published_from.values(),
        ]
        for experiment in study.experiments.values():
            named += [*experiment.datasets, experiment.test or "", experiment.splits or ""]
            named += [part for spec in experiment.models.values() for part in spec.split(":")]
        folders = {Path(study.folder), Path()}
        folders |= {Path(experiment.model_folder) for experiment in study.experiments.values()}
        return [folder / expanded(name) for folder in folders for name in named if name]
