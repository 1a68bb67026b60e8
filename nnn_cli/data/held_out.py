"""Rows from a second file, to test or to predict: joining them, and how they differ."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data import numbers
from nnn_cli.data.classes import label_core
from nnn_cli.data.column_types import Converter, one_spelling
from nnn_cli.data.readers.formats import open_table, read_table
from nnn_cli.data.readers.frame import Source
from nnn_cli.data.roles import Roles, index_columns
from nnn_cli.data.table import Cells, Sheet, TableFile, Texts, as_texts, find_all, stacked
from nnn_cli.errors import InputError, count, some
from nnn_cli.options import Reading


def open_test(
    path: Source, training: TableFile, reading: Reading, *, bounded: bool = True
) -> TableFile:
    """Its columns are matched by name where both files have names, and else by place."""
    file = open_table(path, reading, training.names if training.headed else (), bounded=bounded)
    if not (training.headed and file.headed) and len(file.names) == len(training.names):
        file.names = list(training.names)
    return file


def _with_decimal_points(table: Sheet) -> Sheet:
    columns = dict(table.columns)
    for name, column in table.columns.items():
        if (
            isinstance(column, Texts)
            and not (parsed := numbers.parse(column.values, ",")).words.any()
        ):
            pairs = zip(column.values, parsed.numbers.tolist(), strict=True)
            columns[name] = column.mapped(
                [text if text.isdigit() or np.isnan(x) else repr(x) for text, x in pairs]
            )
    return replace(table, columns=columns)


def read_with_test(file: TableFile, test_path: Source, reading: Reading) -> Sheet:
    """The test rows below the training rows."""
    roles = Roles.of(file, reading)
    train = read_table(file, roles.as_text)
    test_file = open_test(test_path, file, reading)
    test = read_table(test_file, find_all(train.text_names, test_file.names))
    if wordy := set(find_all(test.text_names, file.names)) - train.text_names:
        train = read_table(file, roles.as_text | wordy)
    marks = (Converter(train, reading).decimal, Converter(test, reading).decimal)
    if marks == (",", "."):
        train, file.decimal = _with_decimal_points(train), "."
    elif marks == (".", ","):
        test = _with_decimal_points(test)
    if file.sparse and test_file.sparse:
        indices = {*file.names, *test_file.names} - {"class"}
        file.names = [*sorted(indices, key=lambda name: int(name[1:])), "class"]

    optional = {*roles.dropped, *index_columns(train)} - {roles.group, roles.time}
    blank = Texts([], np.full(len(test.lines), -1, np.int32))
    columns: dict[str, Cells] = {}
    for name in file.names:
        is_absent = name in optional and not find_all([name], test.columns)
        above, below = train.column(name), blank if is_absent else test.column(name)
        if isinstance(above, Texts) and above.declared and not as_texts(below).declared:
            below = as_texts(below)
            below = below.mapped(one_spelling(below.values, above.declared))
        columns[name] = stacked([above, below])
    file.index = index_columns(train)
    file.warnings += [warning for warning in test_file.warnings if warning not in file.warnings]
    lines = np.concatenate([train.lines, test.lines])
    return Sheet(file, columns, lines, test_start=len(train.lines), test_path=test_file.path)


def check_shared_labels(name: str, trained: Collection[str], tested: Collection[str]) -> None:
    if set(trained).isdisjoint(tested):
        cure = "Spell the classes alike in both files, and check --target."
        if not set(map(label_core, trained)).isdisjoint(map(label_core, tested)):
            cure = "They differ only by case or a final full stop, so pass --merge-labels."
        raise InputError(
            f"{name}: no test label occurs in training. Training has {some(map(repr, trained), 4)} "
            f"and the test has {some(map(repr, tested), 4)}. {cure}"
        )


def unseen_values(name: str, column: pd.Categorical, seen: Collection[str]) -> list[str]:
    """A warning, if the column holds values that training never saw."""
    counts = pd.Series(column).value_counts(sort=False)
    new = counts[(counts > 0) & ~counts.index.isin(list(seen))]
    if new.empty:
        return []
    warning = (
        f"Column {name!r}: training never saw {some(map(repr, new.index), 3)}, "
        f"in {new.sum():,} of {count(len(column), 'row')}."
    )
    by_core = {label_core(value): value for value in seen}
    for value in new.index:
        if twin := by_core.get(label_core(value)):
            return [f"{warning} {value!r} looks like its {twin!r}; if so, spell them alike."]
    return [f"{warning} Check their spelling."]


def outside_range(name: str, column: Array, low: float, high: float) -> list[str]:
    """A warning, if over a fifth of the numbers miss the range by a quarter of its width."""
    known, margin = column[~np.isnan(column)], (high - low) / 4
    n_far = np.count_nonzero((known < low - margin) | (known > high + margin))
    if n_far <= len(known) / 5:
        return []
    return [
        f"Column {name!r}: {n_far:,} of {count(len(known), 'value')} lie far outside the training "
        f"range ({known.min():g} to {known.max():g}, against {low:g} to {high:g}). Check the units."
    ]
