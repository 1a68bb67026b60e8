"""A table with its labels, and how to read one."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

import numpy as np
import pandas as pd
from pydantic import AfterValidator, Field

from nnn_cli.arrays import Array
from nnn_cli.schema import Names, Record

FileFormat = Literal["delimited", "arff", "libsvm", "xlsx", "parquet"]


def _known_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise ValueError(f"{name!r} is no encoding. Give one such as utf-8 or cp1250") from None
    return name


class Indicators(Record):
    """Runs of 0/1 columns that each code one nominal value; all zeros is the last value."""

    values: list[str] = Field(min_length=2)
    first: int = Field(ge=1)
    last: int = Field(ge=1)


class Reading(Record):
    """What a catalogue entry or the command line says about a file. The rest is inferred."""

    format: FileFormat | None = None
    header: bool | None = None
    separator: str | None = Field(default=None, min_length=1, max_length=1)
    encoding: Annotated[str, AfterValidator(_known_encoding)] | None = None
    skip: int = Field(default=0, ge=0)  # lines at the top
    comment: str | None = Field(default=None, min_length=1, max_length=1)
    decimal: Literal[".", ","] | None = None
    columns: Names = Field(default_factory=list)
    target: Names = Field(default_factory=list)  # the first that the file has
    group: Names = Field(
        default_factory=list
    )  # likewise; its values mark rows that belong together
    drop: Names = Field(default_factory=list)
    nominal: Names = Field(default_factory=list)  # "all" for every column
    numeric: Names = Field(default_factory=list)
    missing: Names = Field(default_factory=list)
    merge_labels: bool = False
    merge_classes: dict[str, Names] = Field(default_factory=dict)
    indicators: Indicators | None = None

    def overridden(self, other: "Reading") -> "Reading":
        """These rules with the user's on top."""
        changes = {}
        for name in other.model_dump(exclude_defaults=True):
            value = getattr(other, name)
            changes[name] = value + getattr(self, name) if isinstance(value, list) else value
        return self.model_copy(update=changes)


class Rows(NamedTuple):
    """One fold, as places in a data set counted from 0."""

    train: Array
    test: Array


GivenSplits = list[list[Rows]]  # runs of folds


def is_nominal(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype)


def cells_of(column: pd.Series) -> Array:
    """The numbers of a numeric column, or the codes of a nominal one (-1: missing)."""
    cells: Array = column.array.codes if is_nominal(column) else column.to_numpy()
    return cells


@dataclass(frozen=True, eq=False)
class Dataset:
    """`X` has categorical nominal columns and float numeric ones; `y` is categorical.

    With a fixed split, the first `n_train` rows are for training and the rest for testing.

    Attributes
    ----------
    name : str
    X : DataFrame of shape (n_rows, n_attributes)
    y : Series of shape (n_rows,)
    n_train : int or None
        None without a fixed split.
    classes : list of str
        The names of the classes.
    labels : ndarray of shape (n_rows,)
        Each row's place in `classes`.
    numbers : ndarray of shape (n_rows,)
        Each row's number in its file, from 1.
    groups : ndarray of shape (n_rows,) or None
        Equal codes mark one group's rows.
    n_numeric : int
        How many attributes are numeric.
    assumptions, warnings : tuple of str
        What was inferred in reading, and what looked doubtful.
    """

    name: str
    X: pd.DataFrame = field(repr=False)
    y: pd.Series = field(repr=False)
    n_train: int | None = None
    row_numbers: Array | None = field(default=None, repr=False)  # in the file, from 1
    declared: frozenset[str] = field(default=frozenset(), repr=False)  # values listed by a header
    assumptions: tuple[str, ...] = field(default=(), repr=False)
    warnings: tuple[str, ...] = field(default=(), repr=False)
    file_columns: tuple[str, ...] = field(default=(), repr=False)
    decimal: str | None = field(default=None, repr=False)
    credit: str = field(default="", repr=False)
    caveat: str = field(default="", repr=False)  # repeated by every report that uses the set
    curated: bool = field(default=False, repr=False)  # from the built-in catalogue
    groups: Array | None = field(default=None, repr=False)  # equal codes mark one group's rows
    group_column: str = field(default="", repr=False)
    splits: GivenSplits | None = field(default=None, repr=False)  # that come with the set
    n_unlabelled: int = field(default=0, repr=False)  # rows of the file that were dropped
    dropped_identifiers: tuple[str, ...] = field(default=(), repr=False)  # whose values repeat
    tuning_splits: GivenSplits | None = field(default=None, repr=False)  # for `tuning: once`

    @cached_property
    def labels(self) -> Array:
        return np.asarray(self.y.cat.codes, np.int32)

    @cached_property
    def classes(self) -> list[str]:
        return [str(label) for label in self.y.cat.categories]

    @property
    def numbers(self) -> Array:
        return np.arange(1, len(self.y) + 1) if self.row_numbers is None else self.row_numbers

    @cached_property
    def n_numeric(self) -> int:
        return sum(not isinstance(dtype, pd.CategoricalDtype) for dtype in self.X.dtypes)

    @cached_property
    def digest(self) -> str:
        """Of everything that a model can see, whatever file it came from."""
        digest = hashlib.sha256(json.dumps([self.classes, sorted(self.declared)]).encode())
        digest.update(self.labels.tobytes())
        for name, column in self.X.items():
            values = column.cat.categories.tolist() if is_nominal(column) else None
            digest.update(json.dumps([name, values]).encode())
            digest.update(cells_of(column).tobytes())
        return digest.hexdigest()
