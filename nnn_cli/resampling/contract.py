"""What the engine asks of a resampling."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, runtime_checkable

import numpy as np
from pydantic import model_validator

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.schema import Record


@dataclass(frozen=True, eq=False)
class Split:
    """The rows of one fit, as places in a data set."""

    n_rows: int
    test: Array
    # None stands for all other rows, which keeps leave-one-out's n splits small.
    chosen_train: Array | None = None

    @property
    def train(self) -> Array:
        if self.chosen_train is not None:
            return self.chosen_train
        untested = np.ones(self.n_rows, bool)
        untested[self.test] = False
        return np.flatnonzero(untested)

    @cached_property
    def digest(self) -> str:
        return digest_of_rows([self.train, self.test])


Runs = list[list[Split]]  # the folds of each run


def digest_of_rows(row_lists: list[Array]) -> str:
    digest = hashlib.sha256()
    for rows in row_lists:
        digest.update(np.asarray(rows, "<i4").tobytes() + b"end.")
    return digest.hexdigest()[:16]


class Design(Record):
    """What reports and tests of significance need to know of a resampling on one data set."""

    description: str  # completes "5 runs ...", as in "of stratified 10-fold CV"
    leaves_one_out: bool = False  # each fold is one row, or one group
    in_time: bool = False  # the test rows follow each other in time
    same_rows: bool = False  # every run has the same splits, so runs differ only by their seeds
    grouped: bool = False  # the rows of a group are not independent
    rows_digests: list[str] = []  # of each run's test rows, fold by fold

    @model_validator(mode="before")
    @classmethod
    def _from_store_format_3(cls, keys: object) -> object:
        """Its designs named a test. That was McNemar's for leave-one-out and for a single split."""
        if not (isinstance(keys, dict) and "test" in keys):
            return keys
        words = keys["description"]
        return {key: value for key, value in keys.items() if key != "test"} | {
            "leaves_one_out": keys["test"] == "mcnemar",
            "in_time": words.startswith("on the latest") or "forward in time" in words,
        }


@runtime_checkable
class Resampling(Protocol):
    def runs(self, dataset: Dataset, n_runs: int | None, seed: int) -> Runs:
        """The splits; `n_runs` is None unless the user chose it.

        They may depend on the labels and groups, but not on the attributes or on how labels are
        spelt, so that all models and all spellings of a file get the same rows.
        """

    def design(self, dataset: Dataset, runs: Runs) -> Design:
        """The engine fills in `grouped` and `rows_digests`."""
