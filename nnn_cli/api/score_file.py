"""Reading a table of scores, such as a paper prints."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nnn_cli.analysis.measures.registry import MEASURES
from nnn_cli.arrays import Array
from nnn_cli.data.named import read_named
from nnn_cli.errors import InputError, count, some
from nnn_cli.options import Reading
from nnn_cli.study.published import Figures

_NUMBER = re.compile(r"[-+]?[\d.,]+")
_SUMMARY = re.compile(
    r"(overall |geometric )?(mean|average|avg\.?|median|total|ranks?)"
    r"([ _(]+(ranks?|accuracy|acc|error|score|loss|auc|f1|%)\)?)*",
    re.IGNORECASE,
)


class ScoreFile(NamedTuple):
    figures: Figures
    notes: list[str]  # how it was read, and what it lacks
    in_percent: bool


def _check_names(path: Path, names: list[str | None], lines: list[int]) -> list[str]:
    for name, line in zip(names, lines, strict=True):
        if name is None:
            raise InputError(f"{path}, line {line}: the first cell must name a data set.")
    written = [str(name) for name in names]
    if all(map(_NUMBER.fullmatch, written)) and not all(map(str.isdigit, written)):
        raise InputError(f"{path} has scores in its first column, which must name the data sets.")
    repeated = [name for name, n in Counter(map(str.casefold, written)).items() if n > 1]
    if repeated:
        raise InputError(
            f"{path} has several rows for {some(map(repr, repeated))}. Give each data set one "
            "row, with its name in the first column and its mean score for each method."
        )
    return written


def _empty_cell_note(methods: list[str], empty: Array) -> str:
    by_method = sorted(zip(empty.sum(axis=0), methods, strict=True), key=lambda pair: -pair[0])
    listed = some(f"{method} ({n})" for n, method in by_method if n)
    return (
        f"{count(int(empty.sum()), 'empty cell')}: {listed}. Two methods are compared on the "
        "data sets that both have."
    )


def _mixed_unit_note(methods: list[str], fractions: Array) -> list[str]:
    largest = np.fmax.reduce(fractions, axis=0)
    small = [method for method, top in zip(methods, largest, strict=True) if top <= 0.01]
    if not small:
        return []
    return [f"Check that {some(small)} is in percent too: none of its figures is above 1."]


def read_scores(path: Path, metric: str, reading: Reading | None = None) -> ScoreFile:
    """A row per data set, named in the first column, and a column per method.

    A rate with any figure above 1 is in percent, and becomes a fraction.
    """
    table = read_named(path, reading)
    first, *methods = table.names
    notes = []
    if summaries := [method for method in methods if _SUMMARY.fullmatch(method)]:
        methods = [method for method in methods if method not in summaries]
        notes.append(f"The column {some(map(repr, summaries))} is no method, and is left out.")
    if not methods:
        raise InputError(f"{path} needs a column of data sets and then a column for each method.")
    names = _check_names(path, list(table.texts(first)), list(table.lines))
    values = np.column_stack([table.numbers(method) for method in methods]).astype(float)
    if summaries := [name for name in names if _SUMMARY.fullmatch(name)]:
        values = values[[name not in summaries for name in names]]
        names = [name for name in names if name not in summaries]
        notes.append(f"The row {some(map(repr, summaries))} is no data set, and is left out.")
    if np.isnan(values).all() or np.isinf(values).any():
        raise InputError(f"{path} must hold finite scores.")
    measure = MEASURES.get(metric)
    in_percent = bool(measure and measure.is_rate and np.nanmax(values) > 1)
    if in_percent:
        values = np.round(values / 100, 12)
        notes.append(f"The figures of {path.name} are read as percentages.")
        notes += _mixed_unit_note(methods, values)
    if measure and ((values < measure.bounds[0]) | (values > measure.bounds[1])).any():
        raise InputError(
            f"{path} has figures that cannot be {metric}. Name its measure, or `score` or `loss` "
            "for any on which higher or lower is better."
        )
    if np.isnan(values).any():
        notes.append(_empty_cell_note(methods, np.isnan(values)))
    figures = {
        name: {m: None if np.isnan(v) else float(v) for m, v in zip(methods, row, strict=True)}
        for name, row in zip(names, values, strict=True)
    }
    return ScoreFile(figures, notes, in_percent)
