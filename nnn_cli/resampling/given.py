"""Splits that someone else made: from a file, a catalogue entry, an OpenML task or a splitter."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.splits import Fold, GivenSplits
from nnn_cli.errors import InputError, count
from nnn_cli.resampling.contract import Design, Runs, Split

RowPairs = Iterable[tuple[ArrayLike, ArrayLike]]  # training and test rows, counted from 0


@runtime_checkable
class Splitter(Protocol):
    """As in scikit-learn."""

    def split(self, X: pd.DataFrame, y: pd.Series, groups: Array | None) -> RowPairs: ...

    def get_n_splits(self) -> int: ...


@dataclass(frozen=True)
class GivenRows:
    splits: GivenSplits
    origin: str  # completes "the 4 splits ..."

    def first(self, n_splits: int) -> "GivenRows":
        """Counted through the runs."""
        n_folds = len(self.splits[0])
        kept = self.splits[: n_splits // n_folds] or [self.splits[0][:n_splits]]
        if sum(map(len, kept)) != n_splits:
            raise InputError(
                f"`first_splits` must be whole runs of the {n_folds} folds {self.origin}, or a "
                "part of the first run."
            )
        return GivenRows(kept, f"{self.origin}, counted from the first")

    def runs(self, dataset: Dataset, n_runs: int | None, seed: int) -> Runs:
        n_rows = len(dataset.y)
        runs = [[Split(n_rows, rows.test, rows.train) for rows in run] for run in self.splits]
        if len(runs) == 1:  # further runs change only the models' seeds
            return runs * (n_runs or 1)
        if n_runs and n_runs > len(runs):
            raise InputError(
                f"The splits {self.origin} have {len(runs)} runs for {dataset.name}, "
                f"not {n_runs}. Leave out --runs."
            )
        return runs[:n_runs]

    def design(self, dataset: Dataset, runs: Runs) -> Design:
        same_rows = len(self.splits) == 1 or len(runs) == 1
        one_row_each = same_rows and all(len(split.test) == 1 for split in runs[0])
        return Design(
            description=f"on the {count(len(runs[0]), 'split')} {self.origin}",
            leaves_one_out=one_row_each,
            same_rows=same_rows,
        )


def from_splitter(splitter: Splitter, dataset: Dataset, seed: int) -> GivenRows:
    """A splitter that would shuffle differently each time is seeded."""
    name, splitter = type(splitter).__name__, copy.deepcopy(splitter)
    if getattr(splitter, "random_state", 0) is None:
        vars(splitter)["random_state"] = seed
    try:
        pairs = list(splitter.split(dataset.X, dataset.y, dataset.groups))
    except ValueError as error:
        raise InputError(f"{name} cannot split {dataset.name}: {error}") from None
    return from_pairs(pairs, dataset, f"made by {name}")


def from_pairs(pairs: RowPairs, dataset: Dataset, origin: str) -> GivenRows:
    """Rounds of cross-validation are runs. Of other overlapping splits, each is a run."""
    splits = [Fold(np.asarray(train), np.sort(np.asarray(test))) for train, test in pairs]
    if not splits:
        raise InputError(f"There are no splits among those {origin}. Give at least one.")
    runs: GivenSplits = []
    tested = np.ones(len(dataset.y), bool)
    all_complete = True
    for number, rows in enumerate(splits, 1):
        _check(rows, len(dataset.y), f"Split {number} of those {origin}")
        if tested[rows.test].any():
            all_complete &= bool(tested.all())
            runs.append([])
            tested[:] = False
        runs[-1].append(rows)
        tested[rows.test] = True
    if len(runs) > 1 and not (all_complete and tested.all()):
        runs = [[rows] for rows in splits]
    return GivenRows(runs, origin)


def _check(rows: Fold, n_rows: int, where: str) -> None:
    for side in rows:
        if side.ndim != 1 or not len(side) or side.dtype.kind not in "iu":
            raise InputError(f"{where} needs two lists of row numbers, neither of them empty.")
        if side.min() < 0 or side.max() >= n_rows:
            raise InputError(f"{where} has a row out of range. Count from 0 to {n_rows - 1}.")
    if len(both := np.intersect1d(rows.train, rows.test)):
        raise InputError(f"{where} has row {both[0]} on both sides. Take it out of one.")
    if len(np.unique(rows.test)) < len(rows.test):
        raise InputError(f"{where} tests a row twice. List each test row once.")
