"""Inner folds, on which a model tries itself without seeing any test row."""

from typing import Any

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError


def read_groups(groups: Any, n_rows: int) -> Array:
    """Each row's group as a number from 0. A row with no group is a group of its own."""
    if groups is None:
        return np.arange(n_rows)
    given = np.asarray(groups, dtype=object)
    if given.shape != (n_rows,):
        raise InputError(f"groups must have one value for each of the {n_rows} rows.")
    numbers, distinct = pd.factorize(given)
    missing = numbers < 0
    numbers[missing] = len(distinct) + np.arange(missing.sum())
    return np.asarray(numbers)


def deal_folds(labels: Array, groups: Array, n_folds: int, random: np.random.Generator) -> Array:
    """Each row's fold. Groups are shuffled, sorted by the class of a row, and dealt in turn."""
    _, first_rows = np.unique(groups, return_index=True)
    shuffled = random.permutation(len(first_rows))
    by_class = shuffled[np.argsort(labels[first_rows[shuffled]], kind="stable")]
    folds = np.empty(len(first_rows), int)
    folds[by_class] = np.arange(len(first_rows)) % n_folds
    return np.asarray(folds[groups])
