"""Rows that share a class because they are close in time."""

import math
import re
import shlex
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data import time_formats
from nnn_cli.data.dataset import cells_of, is_nominal
from nnn_cli.data.dependence.excerpt import Excerpt
from nnn_cli.data.numbers import looks_numeric

_MOST_TRIES, _MOST_ROWS_SORTED = 150, 1_000_000  # which bound the time
_MOST_RESTARTS = 0.15  # of the steps from one row's time to the next
_LEAST_AGREEMENT = 0.25  # beyond chance, as Cohen's kappa
_LEAST_Z = 5
_MOST_PANELS = 30  # columns within whose values time is looked at too
_FEWEST_DATES = 10
_NAME_OF_A_DATE = re.compile(r"(?i:(^|[\W_])(date|datetime|timestamp)($|[\W_]))|[a-z]Date$")
_NAME_OF_A_PERIOD = re.compile(r"time|day|week|month|year", re.IGNORECASE)
_NAME_OF_A_BIRTH = re.compile(r"birth|born|(^|[\W_])dob($|[\W_])", re.IGNORECASE)  # it is an age


def _moments(excerpt: Excerpt, name: str, column: pd.Series) -> Iterator[Array]:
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
    is_timed = name in excerpt.dated or bool(_NAME_OF_A_DATE.search(name))
    if _NAME_OF_A_PERIOD.fullmatch(name):  # it may be a duration, unless the rows follow it
        steps = np.sign(np.diff(numbers.to_numpy(float)))
        # In a table of several series, time starts again with each.
        is_timed |= min((steps > 0).sum(), (steps < 0).sum()) <= _MOST_RESTARTS * np.count_nonzero(
            steps
        )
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


def _panels(excerpt: Excerpt) -> Iterator[Array]:
    """All rows as one series; then a series for each value of a column, such as a shop."""
    n_rows, n_found = len(excerpt.labels), 0
    yield np.zeros(n_rows, int)
    for _, column in excerpt.columns.items():
        codes, values = pd.factorize(column)
        if 1 < len(values) <= n_rows / _FEWEST_DATES:
            yield codes
            if (n_found := n_found + 1) == _MOST_PANELS:
                return


def signs_of_time(excerpt: Excerpt) -> Iterator[str]:
    readings = (
        (name, moments)
        for name, column in excerpt.columns.items()
        if not _NAME_OF_A_BIRTH.search(name)
        for moments in _moments(excerpt, name, column)
    )
    tried = ((name, one, panel) for name, one in readings for panel in _panels(excerpt))
    for name, moments, panel in islice(
        tried, min(_MOST_TRIES, _MOST_ROWS_SORTED // len(excerpt.labels))
    ):
        if found := _agreement(excerpt.labels, moments, panel):
            yield (
                f"Rows that are close in {name!r} have the same class {found[0]:.0%} of the time, "
                f"where chance gives {found[1]:.0%}. Pass --time {shlex.quote(name)} to train on "
                "earlier rows and test on later ones."
            )
