"""Telling rows that were copied, as by oversampling, from rows that repeat by nature.

A copy on both sides of an inner split flatters the components that memorize. A natural repeat is
evidence, since new rows will repeat the training rows too.
"""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column, Nominal

_LEAST_EXCESS = 0.2  # of a class's rows, that repeat beyond chance
_FEWEST_COPIES = 5
_FEWEST_ROWS = 10  # distinct ones, whose counts would hardly share a factor by chance
_MOST_DISAGREEING = 0.2  # of the repeated rows, that occur with several classes


def _hashed(column: Column, random: np.random.Generator) -> Array:
    codes, distinct = pd.factorize(column.codes if isinstance(column, Nominal) else column)
    hashes = random.integers(2**64, size=len(distinct) + 1, dtype=np.uint64)
    return np.asarray(hashes[codes])


def _repeats(rows: Array, labels: Array) -> Array:
    """For each class, how many of its rows repeat an earlier one."""
    return np.bincount(labels, pd.Series(rows + labels.astype(np.uint64)).duplicated())


def _repeats_by_chance(columns: list[Column], labels: Array, random: np.random.Generator) -> Array:
    """With each column shuffled within each class."""
    rows = np.zeros(len(labels), np.uint64)
    for column in columns:
        rows += _hashed(column, random)[np.argsort(labels + random.random(len(labels)))]
    return _repeats(rows, np.sort(labels))


def _are_copies(rows: Array, columns: list[Column], labels: Array) -> bool:
    repeats, fewest = _repeats(rows, labels), _LEAST_EXCESS * np.bincount(labels)
    fewest = np.maximum(fewest, _FEWEST_COPIES)
    if (repeats < fewest).all():
        return False
    by_row, times = pd.Series(labels).groupby(rows), pd.Series(rows).groupby([rows, labels]).size()
    if len(times) > _FEWEST_ROWS and np.gcd.reduce(times) > 1:  # the whole table was repeated
        return True
    if (by_row.nunique()[by_row.size() > 1] > 1).mean() > _MOST_DISAGREEING:
        return False
    by_chance = _repeats_by_chance(columns, labels, np.random.default_rng(0))
    return bool((repeats - by_chance >= fewest).any())


def with_copies_joined(groups: Array, columns: list[Column], labels: Array) -> Array:
    """The groups, joined wherever they hold copies of one row."""
    random, rows = np.random.default_rng(0), np.zeros(len(labels), np.uint64)
    for column in columns:
        rows += _hashed(column, random)
    if not _are_copies(rows, columns, labels):
        return groups
    _, firsts, places = np.unique(rows, return_index=True, return_inverse=True)
    links = np.ones(len(rows)), (groups, groups[firsts[places]])
    graph = sparse.coo_array(links, shape=(groups.max() + 1,) * 2)
    n_joined, joined = connected_components(graph, directed=False)
    return np.asarray(joined[groups]) if n_joined > 1 else groups
