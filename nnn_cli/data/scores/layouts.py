"""The two layouts of a table of scores: a column for each method, or a row for each result."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.named import NamedTable
from nnn_cli.data.scores import cells
from nnn_cli.data.scores.grid import two_rows_of_headings
from nnn_cli.data.table import find_all
from nnn_cli.errors import InputError, count, some

_NUMBER = re.compile(r"[-+]?[\d.,]+")
_SPREAD_IN_NAME = re.compile(
    rf"[\W_]+({cells.SPREADS})\)?$|^({cells.SPREADS})[\W_]+", re.IGNORECASE
)
_MEAN_IN_NAME = re.compile(r"[\W_]+(mean|avg)\)?$|^(mean|avg)[\W_]+", re.IGNORECASE)
_MEASURE_COLUMNS = ("metric", "measure", "function")
_OF_OUR_FOLDS = ("choices", "hit_limit", "train_rows", "test_rows")  # columns of `Report.folds`
_FOLD = re.compile(
    r"((cv|key)[ _]?)?(fold|split|run|repeat|repetition|seed|resample|bootstrap)s?"
    r"[\W_]*(\d+|id|no\.?)?",
    re.I,
)
_OF_OTHER_COMMANDS = ", name it with --missing, or pass the column to --nominal"


def _means(table: NamedTable, columns: Sequence[str], notes: list[str]) -> Array:
    try:
        found = [table.numbers_without(name, cells.DECORATIONS) for name in columns]
    except InputError as error:
        raise InputError(
            str(error).replace(_OF_OTHER_COMMANDS, ", or name it with --missing")
        ) from None
    if any(has_spread for _, has_spread in found):
        notes.append("Of a cell such as 95.3 ± 1.2, 95.3 (2) or 95.3*, the first number is read.")
    return np.column_stack([values for values, _ in found]).astype(float)


def _names(table: NamedTable, column: str, what: str, names: Array) -> list[str]:
    for name, line in zip(names, table.lines, strict=True):
        if name is None:
            raise InputError(
                f"{table.path}, line {line}: the cell of {column!r} must name a {what}."
            )
    return [str(name) for name in names]


def _datasets(table: NamedTable, column: str, written: Array) -> list[str]:
    names = _names(table, column, "data set", written)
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
        if cells.SUMMARY.fullmatch(name)
        or cells.NO_METHOD.fullmatch(name)
        or (_SPREAD_IN_NAME.search(name) and _SPREAD_IN_NAME.sub("", name).casefold() in stems)
    ]
    if left_out:
        notes.append(f"The column {some(map(repr, left_out))} is no method, and is left out.")
    return [name for name in names if name not in left_out]


def _without_summaries(
    table: NamedTable, names: list[str], notes: list[str]
) -> tuple[NamedTable, list[str]]:
    if summaries := dict.fromkeys(filter(cells.SUMMARY.fullmatch, names)):
        notes.append(f"The row {some(map(repr, summaries))} is no data set, and is left out.")
    kept = np.flatnonzero([name not in summaries for name in names])
    return table.only(kept), [names[row] for row in kept]


def _decimals(values: Array) -> int:
    known = values[~np.isnan(values)]
    return next(
        (n for n in range(12) if np.allclose(known, known.round(n), rtol=1e-12, atol=0)), 12
    )


def _wrong_means(scores: pd.DataFrame, printed: Array) -> list[str]:
    """Both the cells and the printed mean may have been rounded."""
    n_decimals = _decimals(printed)
    slack = (10.0**-n_decimals + 10.0 ** -_decimals(scores.to_numpy())) / 2 + 1e-12
    return [
        f"The printed mean of {method} is {theirs:.{n_decimals}f}, but its column gives "
        f"{ours:.{n_decimals}f}."
        for (method, ours), theirs in zip(scores.mean().items(), printed, strict=True)
        if abs(ours - theirs) > slack
    ]


def _check_headings(table: NamedTable) -> None:
    first, *others = table.names
    if cells.OF_METHODS.fullmatch(first):
        raise InputError(
            f"{table.path}: its first heading is {first!r}, so its rows seem to be methods. Give "
            "each data set a row or, if they have one, change that heading to Data set."
        )
    top, rest = table.only(np.arange(1)), table.only(np.arange(1, len(table.lines)))
    if any(top.is_words(name) for name in others) and len(rest.lines):
        figures = [name for name in others if not rest.is_words(name)]
        if figures and all(map(top.is_words, figures)):
            raise InputError(f"{table.path}: {two_rows_of_headings(table.lines[0])}")


def wide(table: NamedTable, notes: list[str], faults: list[str]) -> pd.DataFrame:
    """A row per data set, named in the first column, and a column per method."""
    _check_headings(table)
    first, *methods = table.names
    if remarks := [name for name in methods if table.is_words(name)]:
        notes.append(f"The column {some(map(repr, remarks))} holds no number, and is left out.")
    methods = _methods([name for name in methods if name not in remarks], notes)
    if not methods:
        raise InputError(f"{table.path} needs a column of data sets and then one for each method.")
    written, whole = table.texts(first), table
    if written[-1] is None and len(written) > 2:
        notes.append("The last row has no name, and is taken for the means.")
        written[-1] = "Mean"
    of_means = [place for place, name in enumerate(written) if cells.MEAN.fullmatch(name or "")]
    names = _datasets(table, first, written)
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
    scores = pd.DataFrame(_means(table, methods, notes), names, methods)
    if len(of_means) == 1:
        faults += _wrong_means(scores, _means(whole.only(np.array(of_means)), methods, [])[0])
    return scores


def _is_a_setting(rows: pd.DataFrame) -> bool:
    """Whether some method has several values of the cell, each as often on every data set."""
    for _, of_method in rows.groupby("method"):
        if 1 < of_method["cell"].nunique() <= of_method.groupby("set").size().min():
            counts = pd.crosstab(of_method["set"], of_method["cell"]).to_numpy()
            if len(counts) > 1 and counts.all() and (counts == counts[:, :1]).all():
                return True
    return False


def _check_one_measure(table: NamedTable, keys: pd.DataFrame, used: Sequence[str]) -> None:
    """A data set and method's rows are averaged, so only a fold's name may tell them apart."""
    most_rows = keys.value_counts().max()
    for column in table.names if most_rows > 1 else ():
        if column in (*find_all(used, table.names), *_OF_OUR_FOLDS) or _FOLD.fullmatch(column):
            continue
        is_words = table.is_words(column)
        rows = keys.assign(cell=table.texts(column)).dropna()
        values = list(rows["cell"].unique())
        is_named = column.casefold() in _MEASURE_COLUMNS
        n_values = rows.groupby("set" if is_named else ["set", "method"])["cell"].nunique()
        is_crossed = is_named or len(values) <= most_rows  # unlike a time stamp or a run's name
        is_mixed = (is_words and is_crossed and n_values.max() > 1) or _is_a_setting(rows)
        if is_mixed and not all(map(_FOLD.fullmatch, values)):
            raise InputError(
                f"{table.path} mixes measures or settings, by {column!r} ({some(values, 3)}). Keep "
                f"the rows of one or, if they are to be averaged, pass --drop {column}"
            )


def long(table: NamedTable, columns: Sequence[str], notes: list[str]) -> pd.DataFrame:
    """A row per result. A pair that lacks a score in any of its rows has no figure."""
    if len(set(columns)) != 3 or len(columns) != 3:
        raise InputError("--long needs three columns, as in --long dataset,model,accuracy")
    dataset, method, score = columns
    names, spelling = _datasets(table, dataset, table.texts(dataset)), dict[str, str]()
    names = [spelling.setdefault(name.casefold(), name) for name in names]
    keys = pd.DataFrame(
        {"set": names, "method": _names(table, method, "method", table.texts(method))}
    )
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
