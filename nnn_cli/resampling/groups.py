"""Keeping a group's rows together. A unit is a group or, without groups, a row."""

import warnings

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.errors import InputError
from nnn_cli.resampling.contract import Runs


def unit_name(dataset: Dataset) -> str:
    return "row" if dataset.groups is None else "group"


def count_units(dataset: Dataset) -> int:
    return len(dataset.y) if dataset.groups is None else len(np.unique(dataset.groups))


def unit_of_each_row(n_rows: int, groups: Array | None) -> Array:
    """Units are numbered from 0, without gaps."""
    return np.arange(n_rows) if groups is None else np.unique(groups, return_inverse=True)[1]


def grouped_folds(
    labels: Array, groups: Array, n_folds: int, random: np.random.Generator, stratify: bool
) -> list[Array]:
    """The test rows of each fold."""
    from sklearn.model_selection import GroupKFold, StratifiedGroupKFold

    # Renumbering the groups at random shuffles them for either splitter.
    units = unit_of_each_row(len(labels), groups)
    shuffled = random.permutation(units.max() + 1)[units]
    if stratify and np.bincount(labels).max() >= n_folds:
        with warnings.catch_warnings(action="ignore"):  # of rare classes, which we warn of too
            splits = StratifiedGroupKFold(n_folds).split(labels, labels, shuffled)
            tests = [test for _, test in splits]
        if all(len(test) for test in tests):  # with few groups, stratifying can leave a fold empty
            return tests
    splitter = GroupKFold(n_folds, shuffle=True, random_state=0)
    return [test for _, test in splitter.split(labels, labels, shuffled)]


def check_groups_are_whole(dataset: Dataset, runs: Runs) -> None:
    if dataset.groups is None:
        return
    for split in dict.fromkeys(split for run in runs for split in run):
        trained_on = np.isin(dataset.groups[split.test], dataset.groups[split.train])
        if trained_on.any():
            row = dataset.numbers[split.test[trained_on.argmax()]]
            raise InputError(
                f"{dataset.name}: the splits test row {row} and train on other rows with the same "
                f"{dataset.group_column!r}. Mend the splits, or pass --folds to make new ones."
            )
