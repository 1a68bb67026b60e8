"""The two layouts of a table of scores: a column for each method, or a row for each result."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.named import NamedTable
from nnn_cli.data.table import find_all
from nnn_cli.errors import InputError, count, some

_NUMBER = re.compile(r"[-+]?[\d.,]+")
_SPREAD = re.compile(r"(?<=[\d%])\s*((±|\+/?-|\$?\\pm\$?)\s*[\d.,]+%?|\(\s*±?\s*[\d.,]+%?\s*\))$")
_SPREADS = r"std\.?([ _]?dev\.?)?|sd|sem?|stderr|standard[ _](deviation|error)"
_SUMMARY = re.compile(
    r"(#|no\.? of |number of |overall |geometric )? ?"
    rf"(mean|average|avg\.?|median|total|sum|ranks?|wins?|losses|ties|draws|best|worst|min|max|{_SPREADS}"
    r"|w(ins?)?[-/][tdl](\w*)[-/][tdl]\w*|p[- _]?values?)"
    r"([ _(]+(ranks?|accuracy|acc|error|score|loss|auc|f1|wins|%)\)?)*",
    re.IGNORECASE,
)
_SPREAD_IN_NAME = re.compile(rf"[\W_]+({_SPREADS})\)?$|^({_SPREADS})[\W_]+", re.IGNORECASE)
_MEAN_IN_NAME = re.compile(r"[\W_]+(mean|avg)\)?$|^(mean|avg)[\W_]+", re.IGNORECASE)
_MEASURE_COLUMNS = ("metric", "measure", "function")
_OF_OUR_FOLDS = ("choices", "hit_limit")  # columns of `Report.folds`
_FOLD = re.compile(
    r"(cv[ _]?)?(fold|split|run|repeat|repetition|seed|resample|bootstrap)s?[\W_]*(\d+|id|no\.?)?",
    re.I,
)
_OF_OTHER_COMMANDS = ", name it with --missing, or pass the column to --nominal"


def _means(table: NamedTable, columns: Sequence[str], notes: list[str]) -> Array:
    try:
        found = [table.numbers_without(name, _SPREAD) for name in columns]
    except InputError as error:
        raise InputError(
            str(error).replace(_OF_OTHER_COMMANDS, ", or name it with --missing")
        ) from None
    if any(has_spread for _, has_spread in found):
        notes.append("A cell such as 95.3 ± 1.2 or 95.3 (1.2) is read as its mean.")
    return np.column_stack([values for values, _ in found]).astype(float)


def _names(table: NamedTable, column: str, what: str) -> list[str]:
    names = table.texts(column)
    for name, line in zip(names, table.lines, strict=True):
        if name is None:
            raise InputError(
                f"{table.path}, line {line}: the cell of {column!r} must name a {what}."
            )
    return [str(name) for name in names]


def _datasets(table: NamedTable, column: str) -> list[str]:
    names = _names(table, column, "data set")
    if _FOLD.fullmatch(column) or (len(set(names)) > 1 and all(map(_FOLD.fullmatch, names))):
        raise InputError(
            f"{table.path}: the rows of {column!r} are folds, which share training rows and are "
            "not independent data sets. Give each data set's mean, or test on one data set with "
            "`nnn compare --model predictions:FILE`."
        )
    return names


def _methods(names: list[str], notes: list[str]) -> list[str]:
    """Without summaries, and without the spread of another method."""
    stems = {_MEAN_IN_NAME.sub("", name).casefold() for name in names}
    left_out = [
        name
        for name in names
        if _SUMMARY.fullmatch(name)
        or (_SPREAD_IN_NAME.search(name) and _SPREAD_IN_NAME.sub("", name).casefold() in stems)
    ]
    if left_out:
        notes.append(f"The column {some(map(repr, left_out))} is no method, and is left out.")
    return [name for name in names if name not in left_out]


def _without_summaries(
    table: NamedTable, names: list[str], notes: list[str]
) -> tuple[NamedTable, list[str]]:
    if summaries := dict.fromkeys(filter(_SUMMARY.fullmatch, names)):
        notes.append(f"The row {some(map(repr, summaries))} is no data set, and is left out.")
    kept = np.flatnonzero([name not in summaries for name in names])
    return table.only(kept), [names[row] for row in kept]


def wide(table: NamedTable, notes: list[str]) -> pd.DataFrame:
    """A row per data set, named in the first column, and a column per method."""
    first, *methods = table.names
    if remarks := [name for name in methods if table.is_words(name)]:
        notes.append(f"The column {some(map(repr, remarks))} holds no number, and is left out.")
    methods = _methods([name for name in methods if name not in remarks], notes)
    if not methods:
        raise InputError(f"{table.path} needs a column of data sets and then one for each method.")
    names = _datasets(table, first)
    if all(map(_NUMBER.fullmatch, names)) and not all(map(str.isdigit, names)):
        raise InputError(
            f"{table.path} has scores in its first column, which must name the data sets."
        )
    if repeated := [name for name, n in Counter(map(str.casefold, names)).items() if n > 1]:
        raise InputError(
            f"{table.path} has several rows for {some(map(repr, repeated))}. Give each data set "
            "one row or, if a row is one result, name its columns with --long DATASET,METHOD,SCORE."
        )
    table, names = _without_summaries(table, names, notes)
    return pd.DataFrame(_means(table, methods, notes), names, methods)


def _check_one_measure(table: NamedTable, keys: pd.DataFrame, used: Sequence[str]) -> None:
    """A data set and method's rows are averaged, so only a fold's name may tell them apart."""
    most_rows = keys.value_counts().max()
    for column in set(table.names) - {*find_all(used, table.names), *_OF_OUR_FOLDS}:
        if not table.is_words(column) or _FOLD.fullmatch(column):
            continue
        cells = keys.assign(cell=table.texts(column)).dropna()
        values = list(cells["cell"].unique())
        is_named = column.casefold() in _MEASURE_COLUMNS
        n_values = cells.groupby("set" if is_named else ["set", "method"])["cell"].nunique()
        is_crossed = is_named or len(values) <= most_rows  # unlike a time stamp or a run's name
        if is_crossed and n_values.max() > 1 and not all(map(_FOLD.fullmatch, values)):
            raise InputError(
                f"{table.path} mixes measures or settings, by {column!r} ({some(values, 3)}). Keep "
                f"the rows of one or, if they are to be averaged, pass --drop {column}"
            )


def long(table: NamedTable, columns: Sequence[str], notes: list[str]) -> pd.DataFrame:
    """A row per result. A pair that lacks a score in any of its rows has no figure."""
    if len(set(columns)) != 3 or len(columns) != 3:
        raise InputError("--long needs three columns, as in --long dataset,model,accuracy")
    dataset, method, score = columns
    names, spelling = _datasets(table, dataset), dict[str, str]()
    names = [spelling.setdefault(name.casefold(), name) for name in names]
    keys = pd.DataFrame({"set": names, "method": _names(table, method, "method")})
    _check_one_measure(table, keys, columns)
    table, names = _without_summaries(table, names, notes)
    keys = keys[keys["set"].isin(names)].assign(score=_means(table, [score], notes)[:, 0])
    pairs = keys.groupby(["set", "method"], sort=False)["score"]
    sizes, methods = pairs.size(), _methods(list(keys["method"].unique()), notes)
    if (most := int(sizes.max())) > 1:
        rows = count(most, "row") if sizes.min() == most else f"{sizes.min()} to {most} rows"
        notes.append(f"The {rows} of each data set and method are averaged, and count once.")
    means = pairs.mean().where(pairs.count() == sizes)
    return means.unstack().loc[list(dict.fromkeys(names)), methods]
