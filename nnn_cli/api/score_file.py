"""Reading a table of scores, such as a paper prints."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nnn_cli.analysis.measures.on_request import ON_REQUEST
from nnn_cli.analysis.measures.registry import MEASURES, built_in_measure
from nnn_cli.arrays import Array
from nnn_cli.data.readers.frame import Source
from nnn_cli.data.scores import layouts
from nnn_cli.data.scores.forms import open_scores
from nnn_cli.errors import InputError, count, some
from nnn_cli.options import Reading
from nnn_cli.study.published import Figures

_MEASURE_IN_A_CAPTION = re.compile(
    r"accura|(?<!standard )\berrors?\b|\b(0-1|log|zero-one)[ -]?loss|"
    r"\b(rmse|mse|auc|auroc|f1|brier|kappa|bias|variance|(run)?times?|seconds|score:.*)\b",
    re.IGNORECASE,
)


class ScoreFile(NamedTuple):
    figures: Figures
    notes: list[str]  # how it was read, and what it lacks
    in_percent: bool
    metric: str
    faults: list[str]  # of the table itself


def _measure_named(column: str, path: object) -> str:
    """Only of our own measures is it known which way is better."""
    names = {name.replace("_", ""): name for name in [*MEASURES, *ON_REQUEST] if "_at" not in name}
    if found := names.get(re.sub(r"[ _%()]", "", column.casefold())):
        return found
    raise InputError(
        f"{path}: {column!r} is none of nnn's measures, so which way is better is not known. Pass "
        "--metric with the measure that it is, such as accuracy or error; or with `score` if "
        "higher is better, or `loss` if lower is."
    )


def _accuracy_unless_denied(caption: str, path: object) -> str:
    found = _MEASURE_IN_A_CAPTION.search(caption)
    if found and found[0].casefold() != "accura":
        raise InputError(
            f"{path}: its caption speaks of {found[0]!r}. Say what the figures are with --metric, "
            "such as error, auc or accuracy; or `score` if higher is better, or `loss` if lower is."
        )
    return "accuracy"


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


def read_scores(
    source: Source,
    metric: str | None,
    reading: Reading | None = None,
    long: Sequence[str] = (),
    without: Sequence[str] = (),
) -> ScoreFile:
    """A method is left out if its name holds a text of `without`.

    A rate with any figure above 1 is in percent, and becomes a fraction.
    """
    reading, notes, faults = reading or Reading(), list[str](), list[str]()
    table, caption = open_scores(source, reading, is_long=bool(long))
    table.leave_out(reading.drop)
    scores = layouts.long(table, long, notes) if long else layouts.wide(table, notes, faults)
    methods = [method for method in scores if not any(text in method for text in without)]
    path, names, values = table.path, list(scores.index), scores[methods].to_numpy(float)
    if np.isnan(values).all() or np.isinf(values).any():
        raise InputError(f"{path} must hold finite scores.")
    metric = metric or (
        _measure_named(long[-1], path) if long else _accuracy_unless_denied(caption, path)
    )
    measure = built_in_measure(metric)
    says_percent = "(%)" in caption or any(map(table.has_percent_signs, long[2:] or methods))
    in_percent = bool(measure and measure.is_rate and (np.nanmax(values) > 1 or says_percent))
    shape = f"{count(len(names), 'data set')} and {count(len(methods), 'method')}"
    notes.insert(0, f"{path.name} has {shape}: {some(methods, 12)}.")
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
    return ScoreFile(figures, notes, in_percent, metric, faults)
