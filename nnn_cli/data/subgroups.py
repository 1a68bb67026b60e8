"""The values by which a column parts the rows, for figures on each part."""

import pandas as pd

from nnn_cli.data import limits
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.numbers import spelt
from nnn_cli.data.table import find
from nnn_cli.errors import InputError
from nnn_cli.schema import Record

MISSING = "(missing)"


class Subgroups(Record):
    values: list[str]
    codes: list[int]  # each row's place among them


def _in_order(value: str) -> tuple[bool, float, str]:
    number = pd.to_numeric(value, errors="coerce")
    return value == MISSING, 0 if pd.isna(number) else number, value


def subgroups_of(dataset: Dataset, asked: str) -> tuple[str, Subgroups] | None:
    """With the column's own name. None if the data set has no such column."""
    if (name := find(asked, {*dataset.file_columns, *dataset.X.columns})) is None:
        return None
    column = (
        dataset.X[name].astype("category").array
        if name in dataset.X
        else dataset.set_aside.get(name)
    )
    if column is None or (
        name != dataset.group_column and len(column.categories) > limits.SUBGROUPS
    ):
        raise InputError(
            f"--by: {name!r} of {dataset.name} must be an attribute, the group or a dropped "
            f"column, with at most {limits.SUBGROUPS} values. Add a column of bands, and --drop it."
        )
    texts = pd.Series([*map(spelt, column.categories), MISSING]).take(column.codes)
    values = sorted(texts.unique(), key=_in_order)
    return name, Subgroups(values=values, codes=pd.Index(values).get_indexer(texts).tolist())
