"""A study resolved: which stored fits make up each cell of its tables."""

from collections.abc import Iterator, Mapping

import numpy as np
from pydantic import Field

from nnn_cli.arrays import Array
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
    credit: str = ""
    caveat: str = ""
    group_column: str = ""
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
    point: dict[str, object] = Field(default_factory=dict)
    train_size: float | None = None  # on a learning curve, the share of training rows used
    description: str = ""  # what the model is
    input: str = ""  # what it was given, in words that complete "It gets ..."
    capped: bool = False  # its outputs are not calibrated probabilities
    objective: str = ""  # series with the same one have comparable loss curves
    leaks: bool = False  # something was learned from test labels
    keys: dict[str, list[list[str]]] = Field(default_factory=dict)  # data set, run, fold
    designs: dict[str, Design] = Field(default_factory=dict)  # by data set

    @property
    def name(self) -> str:
        return f"{self.experiment}/{self.label}"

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

    def with_keys(self, renamed: Mapping[str, str]) -> "Plan":
        return self.model_copy(update={"series": [one.with_keys(renamed) for one in self.series]})

    def all_keys(self) -> Iterator[str]:
        for series in self.series:
            yield from series.all_keys()
