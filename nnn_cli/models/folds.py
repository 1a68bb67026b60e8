"""Inner folds, on which a model tries itself without seeing any test row."""

from typing import Any

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError

_BLOCKS_IN_TIME = 5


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


def blocks_in_time(times: Array, groups: Array | None, n_blocks: int) -> Array:
    """Each row's block of consecutive times, from 0. A group lies in the block of its first row."""
    if groups is not None:
        times = pd.Series(times).groupby(groups).transform("min").to_numpy()
    n_earlier = np.sort(times).searchsorted(times)
    return np.asarray(np.unique(n_earlier * n_blocks // len(times), return_inverse=True)[1])


def inner_groups(groups: Any, context: Any) -> Any:
    """What inner folds keep together. Under --time, each fold is then a stretch of time."""
    if context is None or context.times is None:
        return groups
    blocks = blocks_in_time(context.times, groups, _BLOCKS_IN_TIME)
    return blocks if blocks.any() else groups


def deal_folds(labels: Array, groups: Array, n_folds: int, random: np.random.Generator) -> Array:
    """Each row's fold. Groups are shuffled, sorted by the class of a row, and dealt in turn."""
    _, first_rows = np.unique(groups, return_index=True)
    shuffled = random.permutation(len(first_rows))
    by_class = shuffled[np.argsort(labels[first_rows[shuffled]], kind="stable")]
    folds = np.empty(len(first_rows), int)
    folds[by_class] = np.arange(len(first_rows)) % n_folds
    return np.asarray(folds[groups])
