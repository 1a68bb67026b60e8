"""Telling rows that were copied, as by oversampling, from rows that repeat by nature.

A copy on both sides of a split flatters a model that memorizes. A natural repeat is evidence, since
new rows will repeat the training rows too. The stop before a study and the stack share this rule.
A column is its numbers, or the codes of its values.
"""

from enum import Enum, auto

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array

_LEAST_EXCESS = 0.2  # of a class's rows, that repeat beyond chance
_FEWEST_COPIES = 5
_FEWEST_ROWS = 10  # distinct ones, whose counts would hardly share a factor by chance
_MOST_DISAGREEING = 0.2  # of the repeated rows, that occur with several classes
_LEAST_SHORTFALL = 0.08  # of an oversampled class's distinct rows
_MANY_TIMES = 20
_SHUFFLES = 5


class Copies(Enum):
    NONE = auto()
    OVERSAMPLED = auto()  # of the rarer classes alone, so new rows will not be copies
    THROUGHOUT = auto()  # perhaps in the table's source, and then new rows may be copies too


def _hashed(column: Array, random: np.random.Generator) -> Array:
    codes, distinct = pd.factorize(column)
    hashes = random.integers(2**64, size=len(distinct) + 1, dtype=np.uint64)
    return np.asarray(hashes[codes])


def row_hashes(columns: list[Array]) -> Array:
    random = np.random.default_rng(0)
    return np.asarray(sum(_hashed(column, random) for column in columns))


def _n_distinct(rows: Array, labels: Array) -> Array:
    """In each class."""
    return np.bincount(labels, ~pd.Series(rows + labels.astype(np.uint64)).duplicated())


def _without_twins(columns: list[Array], n_distinct_rows: int) -> list[Array]:
    """A column that only recodes another, as metres do centimetres, makes no row less likely.

    Two columns whose values seldom recur would match each other without being twins.
    """
    kept: dict[bytes | int, Array] = {}
    for place, column in enumerate(columns):
        codes, values = pd.factorize(column)
        kept[codes.tobytes() if 2 * len(values) <= n_distinct_rows else place] = column
    return list(kept.values())


def _n_distinct_by_chance(columns: list[Array], labels: Array) -> Array:
    """With each column shuffled within each class."""
    random, rows = np.random.default_rng(0), np.zeros((_SHUFFLES, len(labels)), np.uint64)
    for column in columns:
        rows += _hashed(column, random)[np.argsort(labels + random.random(rows.shape))]
    return np.asarray(np.mean([_n_distinct(one, np.sort(labels)) for one in rows], axis=0))


def _seldom_disagree(rows: Array, labels: Array) -> bool:
    by_row = pd.Series(labels).groupby(rows)
    return bool((by_row.nunique()[by_row.size() > 1] > 1).mean() <= _MOST_DISAGREEING)


def copies_in(rows: Array, columns: list[Array], labels: Array, least: float = 0) -> Copies:
    """`rows` are the hashes of the rows. Copies count from the share `least` of a class."""
    sizes, distinct = np.bincount(labels), _n_distinct(rows, labels)
    if (sizes - distinct < _FEWEST_COPIES).all():
        return Copies.NONE
    times = pd.Series(rows).groupby([rows, labels]).size()
    if len(times) > _FEWEST_ROWS and np.gcd.reduce(times) > 1:  # the whole table was repeated
        return Copies.THROUGHOUT
    by_chance = _n_distinct_by_chance(_without_twins(columns, len(times)), labels)
    commonest = distinct.argmax()  # which an over-sampler leaves alone
    is_copied = by_chance - distinct >= np.maximum(
        max(_LEAST_EXCESS, least) * sizes, _FEWEST_COPIES
    )
    if is_copied[commonest] and _seldom_disagree(rows, labels):
        return Copies.THROUGHOUT
    # Columns that depend on each other make every class repeat, so the commonest sets the scale.
    expected = by_chance * min(distinct[commonest] / by_chance[commonest], 1)
    noise = np.sqrt(np.minimum(expected, sizes - expected))
    needed = np.maximum(
        max(_LEAST_SHORTFALL, least) * expected, np.maximum(2 * noise, _FEWEST_COPIES)
    )
    # So few distinct rows vary too little for shuffling to tell.
    is_one_pattern = (sizes >= _MANY_TIMES * distinct) & (sizes > sizes.max() / 2)
    is_one_pattern &= distinct[commonest] > 0.9 * sizes[commonest]
    is_oversampled = (expected - distinct >= needed) | is_one_pattern
    return Copies.OVERSAMPLED if is_oversampled.any() else Copies.NONE
