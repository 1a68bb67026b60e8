"""Evidence that rows depend on each other, so that shuffling them would leak.

Each sign is a reason to stop and ask. With less evidence than these limits, nothing is said.
"""

import math
import re
import shlex
from collections.abc import Iterator

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data import identifiers, time_formats
from nnn_cli.data.dataset import Dataset, cells_of, is_nominal
from nnn_cli.data.numbers import looks_numeric
from nnn_cli.data.table import from_series

_FEWEST_UNITS = 10
_SIZEABLE_SHARE = 0.1  # of the rows
_TIMES_CHANCE = 10  # how much commoner copies are than repeats by chance
_LEAST_AGREEMENT = 0.25  # beyond chance, as Cohen's kappa
_LEAST_Z = 5
_MOST_PANELS = 30  # columns within whose values time is looked at too
_FEWEST_DATES = 10
_NAME_OF_A_DATE = re.compile(r"(?i:(^|[\W_])(date|datetime|timestamp)($|[\W_]))|[a-z]Date$")
_NAME_OF_A_PERIOD = re.compile(r"time|day|week|month|year", re.IGNORECASE)
_NAME_OF_A_BIRTH = re.compile(r"birth|born|(^|[\W_])dob($|[\W_])", re.IGNORECASE)  # it is an age
_ODD_MIXER = np.uint64(0x9E3779B97F4A7C15)


def _columns(dataset: Dataset) -> Iterator[tuple[str, pd.Series]]:
    """Dropping a column does not make its rows independent."""
    yield from dataset.X.items()
    for name, values in dataset.set_aside.items():
        yield name, pd.Series(values)


def _units(dataset: Dataset) -> Iterator[str]:
    for name, column in _columns(dataset):
        if identifiers.is_named_as_a_unit(name):
            n_rows, n_units = column.count(), column.nunique()
            repeats = n_rows - n_units >= _SIZEABLE_SHARE * n_rows
            if repeats and max(_FEWEST_UNITS, n_rows / identifiers.MOST_ROWS_OF_A_UNIT) <= n_units:
                yield (
                    f"The column {name!r} seems to name {n_units:,} units that have several rows, "
                    f"and a model could recognize them. Pass --group {shlex.quote(name)} to keep "
                    "each on one side of every split."
                )


def _moments(dataset: Dataset, name: str, column: pd.Series) -> Iterator[Array]:
    """Each row's time, under each reading of a column of dates."""
    numbers = column
    if is_nominal(column):
        texts, codes = [str(text) for text in column.cat.categories], cells_of(column)
        if len(texts) < _FEWEST_DATES:
            return
        is_numbers = all(map(looks_numeric, texts[:50]))
        if not is_numbers or _NAME_OF_A_DATE.search(name):
            for moments in time_formats.readings(texts).values():
                yield np.append(moments, np.nan)[codes]
        if not is_numbers:
            return
        numbers = pd.to_numeric(column.astype(object), errors="coerce")
    is_timed = name in dataset.dated or bool(_NAME_OF_A_DATE.search(name))
    if _NAME_OF_A_PERIOD.fullmatch(name):  # it may be a duration, unless the rows follow it
        is_timed |= numbers.is_monotonic_increasing or numbers.is_monotonic_decreasing
    if is_timed and numbers.nunique() >= _FEWEST_DATES:
        yield numbers.to_numpy(float)


def _agreement(labels: Array, moments: Array, panels: Array) -> tuple[float, float] | None:
    """How often neighbours in time share a class, and would by chance, if that is far less."""
    known = ~np.isnan(moments)
    labels, moments, panels = labels[known], moments[known], panels[known]
    ties = np.random.default_rng(0).random(len(labels))  # so the file's order plays no part
    order = np.lexsort((ties, moments, panels))
    is_pair = np.diff(panels[order]) == 0
    if not (n_pairs := int(is_pair.sum())):
        return None
    found = float((np.diff(labels[order]) == 0)[is_pair].mean())
    sizes = pd.Series(labels).groupby([panels, labels]).size()
    by_panel = (sizes * (sizes - 1)).groupby(level=0).sum() / sizes.groupby(level=0).sum()
    chance = float(by_panel.sum() / n_pairs)
    noise = math.sqrt(max(chance * (1 - chance), 0) / n_pairs)
    is_far = found - chance > max(_LEAST_AGREEMENT * (1 - chance), _LEAST_Z * noise, 1e-9)
    return (found, chance) if is_far else None


def _panels(dataset: Dataset) -> Iterator[Array]:
    """All rows as one series; then a series for each value of a column, such as a shop."""
    n_rows, n_found = len(dataset.y), 0
    yield np.zeros(n_rows, int)
    for _, column in _columns(dataset):
        codes, values = pd.factorize(column)
        if 1 < len(values) <= n_rows / _FEWEST_DATES:
            yield codes
            if (n_found := n_found + 1) == _MOST_PANELS:
                return


def _times(dataset: Dataset) -> Iterator[str]:
    for name, column in _columns(dataset):
        readings = () if _NAME_OF_A_BIRTH.search(name) else _moments(dataset, name, column)
        tried = (
            _agreement(dataset.labels, one, panel) for one in readings for panel in _panels(dataset)
        )
        if found := next(filter(None, tried), None):
            yield (
                f"Rows that are close in {name!r} have the same class {found[0]:.0%} of the time, "
                f"where chance gives {found[1]:.0%}. Pass --time {shlex.quote(name)} to train on "
                "earlier rows and test on later ones."
            )


def _scrambled(cells: Array, place: int) -> Array:
    """A row's hash is the sum of these over its columns, so one column is quickly taken out."""
    bits = cells.astype(np.float64).view(np.uint64) + np.uint64(place + 1)
    for _ in range(2):
        bits = (bits ^ bits >> 29) * _ODD_MIXER
    return np.asarray(bits ^ bits >> 32)


def _n_repeats(hashes: Array) -> int:
    return len(hashes) - len(pd.unique(hashes))


def _repeat_by_chance(rows: Array, columns: list[Array], labels: Array) -> bool:
    """So they do if they still repeat once each column is shuffled by itself within the classes,
    or if the table is so crowded that they more often have a near miss than rows have a repeat."""
    random, by_class = np.random.default_rng(0), np.sort(labels)
    shuffled = _scrambled(by_class, -1)
    for cells in columns:
        shuffled += cells[np.lexsort((random.random(len(rows)), labels))]
    if _TIMES_CHANCE * _n_repeats(shuffled) > _n_repeats(rows):
        return True
    distinct, firsts, sizes = np.unique(rows, return_index=True, return_counts=True)
    is_crowded = np.zeros(len(distinct), bool)
    for cells in columns:
        is_crowded |= pd.Series(distinct - cells[firsts]).duplicated(keep=False).to_numpy()
    is_repeated = sizes > 1
    return bool(is_crowded[is_repeated].mean() > is_repeated.mean())


def copied_rows(dataset: Dataset) -> Array | None:
    """A hash of each row, if many repeat in columns that could hardly do so by chance."""
    columns = [
        _scrambled(cells_of(column), place)
        for place, (name, column) in enumerate(dataset.X.items())
        if not identifiers.identifies_rows(name, from_series(column))
    ]
    rows: Array = sum(columns, _scrambled(dataset.labels, -1))
    is_sizeable = _n_repeats(rows) >= max(_SIZEABLE_SHARE * len(rows), identifiers.ENOUGH_ROWS)
    return rows if is_sizeable and not _repeat_by_chance(rows, columns, dataset.labels) else None


def _copies(dataset: Dataset) -> Iterator[str]:
    if (rows := copied_rows(dataset)) is not None:
        yield (
            f"{_n_repeats(rows):,} of its {len(rows):,} rows are copies of others, "
            "and a model could look them up. Remove the copies; over-sample only inside a model."
        )


def sign_of_dependence(dataset: Dataset) -> str | None:
    """The evidence and its cure, as sentences."""
    signs = (sign for look in (_units, _copies, _times) for sign in look(dataset))
    return next(signs, None)
