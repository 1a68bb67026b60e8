"""Data sets from tables that a Python caller holds."""

from dataclasses import replace

import numpy as np
import pandas as pd

from nnn_cli.data.column_types import Converter
from nnn_cli.data.dataset import Dataset, is_nominal
from nnn_cli.data.labels import merged
from nnn_cli.data.numbers import spelt
from nnn_cli.data.original import Original
from nnn_cli.data.readers.formats import read_table
from nnn_cli.data.readers.frame import FrameFile
from nnn_cli.data.table import Texts, find_all
from nnn_cli.data.times import read_times
from nnn_cli.errors import InputError
from nnn_cli.options import Reading


def _nominal(column: pd.Series) -> pd.Series:
    return column.astype("category").cat.rename_categories(str)


def _attributes(frame: pd.DataFrame, reading: Reading) -> tuple[pd.DataFrame, frozenset[str]]:
    """Numbers stay numbers, and text is nominal. Other columns are typed as in any table.

    With the names of those that held dates.
    """
    if all(kind == np.float64 for kind in frame.dtypes) and not reading.group:
        return frame, frozenset()
    as_written = find_all([*reading.group, *reading.nominal], frame.columns)
    columns, dated = {}, set[str]()
    for name, column in frame.items():
        is_text = pd.api.types.infer_dtype(column) == "string"
        if (
            name in as_written or is_text or is_nominal(column)
        ):  # a float would blur long identifiers
            columns[name] = _nominal(column)
        elif column.dtype.kind in "iuf":
            columns[name] = column.astype(float)
        else:
            converter = Converter(read_table(FrameFile(column.to_frame())), Reading())
            columns[name] = converter.inferred(name)
            dated |= converter.dated
    return pd.DataFrame(columns), frozenset(dated)


def from_table(name: str, X: object, y: object, reading: Reading | None = None) -> Dataset:
    frame = pd.DataFrame(X).infer_objects().reset_index(drop=True).rename(columns=str)
    labels, reading = pd.Series(y).reset_index(drop=True), reading or Reading()
    if len(frame) != len(labels) or labels.isna().any() or frame.columns.has_duplicates:
        raise InputError(f"{name} needs one label for each row, and distinct column names.")
    typed, dated = _attributes(frame, reading)
    y = _nominal(labels).cat.remove_unused_categories()
    dataset = Dataset(
        name,
        typed,
        y,
        dated=dated,
        file_columns=tuple(typed.columns),
        original=Original.of(X, typed) if isinstance(X, pd.DataFrame | np.ndarray) else None,
        index=X.index if isinstance(X, pd.DataFrame) else None,
    )
    return with_roles(dataset, reading)


def as_it_now_is(dataset: Dataset, name: str) -> Dataset:
    """A loaded data set, whose `X` the user may have changed since."""
    X = dataset.X.rename(columns=str)
    if not X.index.equals(dataset.y.index) or not X.index.equals(
        pd.RangeIndex(len(dataset.numbers))
    ):
        raise InputError(
            f"The rows of {name} were removed or moved after it was loaded. Change them before "
            "load_dataset, or pass the pair (X, y)."
        )
    typed, dated = _attributes(X, Reading())
    return replace(
        dataset,
        name=name,
        X=typed,
        dated=dataset.dated | dated,
        declared=dataset.declared.intersection(typed),
    )


def with_roles(dataset: Dataset, reading: Reading) -> Dataset:
    """A loaded data set with `group`, `time`, `drop`, `nominal` and `merge_labels` applied.

    As with files, a name that the set never had is passed over; `check_columns` reports it.
    """
    _check_applicable(dataset, reading)
    dataset = _timed(_grouped(dataset, reading), reading)
    if reading.merge_labels:
        dataset = _with_merged_labels(dataset)
    names = dataset.X.columns
    dropped, nominal = find_all(reading.drop, names), find_all(reading.nominal, names)
    if "all" in reading.nominal and "all" not in names:
        nominal = list(names)
    if not (dropped or nominal):
        return dataset
    X = dataset.X.drop(columns=dropped)
    if X.columns.empty:
        raise InputError(f"{dataset.name} has no attribute left. Check what is dropped.")
    for name in nominal:
        if name in X and not is_nominal(X[name]):
            X[name] = X[name].astype("category").cat.rename_categories(spelt)
    return replace(
        _without(dataset, dropped),
        X=X,
        set_aside={
            **dataset.set_aside,
            **{name: dataset.X[name].astype("category").array for name in dropped},
        },
    )


def _without(dataset: Dataset, names: list[str]) -> Dataset:
    declared = dataset.declared.difference(names)
    return replace(dataset, X=dataset.X.drop(columns=names), declared=declared)


def _check_applicable(dataset: Dataset, reading: Reading) -> None:
    """Refuse what could only have been done as the table was read."""
    names = dataset.X.columns
    if targets := find_all(reading.target, names):
        raise InputError(
            f"{dataset.name} already has its classes, so {targets[0]!r} cannot become the target. "
            "Pass target= to load_dataset, or give that column as y."
        )
    for name, column in dataset.X.items() if reading.missing else ():
        values = (
            column.cat.categories if is_nominal(column) else map(spelt, column.dropna().unique())
        )
        for mark in set(reading.missing).intersection(values):
            raise InputError(
                f"{dataset.name} already holds {mark!r} as a value of {name!r}. Pass missing= to "
                "load_dataset, or replace it by NaN."
            )
    for name in find_all(reading.numeric, names):
        if is_nominal(dataset.X[name]) and not find_all(reading.time, [name]):
            raise InputError(
                f"{dataset.name} already holds {name!r} as nominal. Pass numeric= to "
                "load_dataset, or convert the column."
            )


def _with_merged_labels(dataset: Dataset) -> Dataset:
    notes: list[str] = []
    labels = merged(Texts(dataset.classes, dataset.labels), Reading(merge_labels=True), notes)
    y = pd.Series(pd.Categorical.from_codes(labels.codes, labels.values), name=dataset.y.name)
    return replace(dataset, y=y, assumptions=(*dataset.assumptions, *notes))


def _grouped(dataset: Dataset, reading: Reading) -> Dataset:
    found = find_all(reading.group, {*dataset.X.columns, *dataset.file_columns})
    if not found or found[0] == dataset.group_column:
        return dataset
    name = found[0]
    if name not in dataset.X:
        raise InputError(
            f"{dataset.name} was loaded without the attribute {name!r}. "
            f"Pass group={name!r} to load_dataset."
        )
    groups = pd.factorize(dataset.X[name], sort=True)[0].astype(np.int32)
    if (groups < 0).any():
        raise InputError(
            f"{dataset.name}, row {dataset.numbers[groups.argmin()]}, column {name!r}: the group "
            "is missing. Fill it in, or delete the row."
        )
    return replace(
        _without(dataset, [name]),
        groups=groups,
        group_column=name,
        set_aside={**dataset.set_aside, name: dataset.X[name].astype("category").array},
    )


def _timed(dataset: Dataset, reading: Reading) -> Dataset:
    found = find_all(reading.time, {*dataset.X.columns, *dataset.file_columns})
    if not found or (name := found[0]) == dataset.time_column:
        return dataset
    if name not in dataset.X:
        raise InputError(
            f"{dataset.name} was loaded without the attribute {name!r}. "
            f"Pass time={name!r} to load_dataset."
        )
    given = dataset.as_given if isinstance(dataset.as_given, pd.DataFrame) else dataset.X
    table = read_table(FrameFile(given.iloc[:, [dataset.X.columns.get_loc(name)]]))
    is_numeric = bool(find_all(reading.numeric, [name]))
    return replace(
        _without(dataset, [name]),
        times=read_times(Converter(table, reading), name, is_numeric=is_numeric),
        time_column=name,
    )
