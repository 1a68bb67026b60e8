"""Data sets from tables that a Python caller holds."""

from dataclasses import replace

import numpy as np
import pandas as pd

from nnn_cli.data.dataset import Dataset, Reading, is_nominal
from nnn_cli.data.sheet import find
from nnn_cli.errors import InputError


def _nominal(column: pd.Series) -> pd.Series:
    return column.astype("category").cat.rename_categories(str)


def _code_text(number: float) -> str:
    return str(int(number)) if number.is_integer() else repr(number)


def from_table(name: str, X: object, y: object, reading: Reading | None = None) -> Dataset:
    """A data set from memory. Numeric columns stay numeric; all others are nominal."""
    frame = pd.DataFrame(X).infer_objects().reset_index(drop=True).rename(columns=str)
    labels = pd.Series(y).reset_index(drop=True)
    if len(frame) != len(labels) or labels.isna().any() or frame.columns.has_duplicates:
        raise InputError(f"{name} needs one label for each row, and distinct column names.")
    reading = reading or Reading()
    group = _first_named(reading.group, list(frame.columns))
    columns = {}
    for key, column in frame.items():
        # A float could not tell long identifiers apart.
        is_numeric = column.dtype.kind in "iuf" and key != group
        columns[key] = column.astype(float) if is_numeric else _nominal(column)
    y = _nominal(labels).cat.remove_unused_categories()
    return with_roles(Dataset(name, pd.DataFrame(columns), y, file_columns=tuple(columns)), reading)


def _first_named(wanted: list[str], names: list[str]) -> str | None:
    for name in wanted:
        if (place := find(name, names)) is not None:
            return names[place]
    return None


def with_roles(dataset: Dataset, reading: Reading) -> Dataset:
    """A loaded data set with `group`, `drop` and `nominal` applied.

    As with files, a name that the set never had is passed over; `check_columns` reports it.
    """
    if not (reading.group or reading.drop or reading.nominal):
        return dataset
    dataset = _grouped(dataset, reading)
    names = list(dataset.X.columns)
    dropped = {_first_named([name], names) for name in reading.drop}
    nominal = {_first_named([name], names) for name in reading.nominal}
    if reading.nominal == ["all"] and "all" not in names:
        nominal = set(names)
    columns = {}
    for name, column in dataset.X.items():
        if name in nominal and not is_nominal(column):
            column = column.astype("category").cat.rename_categories(_code_text)
        if name not in dropped:
            columns[name] = column
    if not columns:
        raise InputError(f"{dataset.name} has no attribute left. Check what is dropped.")
    return replace(dataset, X=pd.DataFrame(columns), declared=dataset.declared & columns.keys())


def _grouped(dataset: Dataset, reading: Reading) -> Dataset:
    name = _first_named(reading.group, [*dict.fromkeys([*dataset.X, *dataset.file_columns])])
    if name is None or name == dataset.group_column:
        return dataset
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
    return replace(dataset, X=dataset.X.drop(columns=name), groups=groups, group_column=name)
