"""A table with its labels."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.original import Original

if TYPE_CHECKING:
    from nnn_cli.options import Reading


class Fold(NamedTuple):
    """One fold, as places in a data set counted from 0."""

    train: Array
    test: Array


GivenSplits = list[list[Fold]]  # runs of folds


class Notation(TypedDict):
    """How the numbers of a column were written."""

    percent: bool
    thousands: Literal[".", ","] | None
    limits: bool  # such as <0.5


def is_nominal(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.CategoricalDtype)


def cells_of(column: pd.Series) -> Array:
    """The numbers of a numeric column, or the codes of a nominal one (-1: missing)."""
    cells: Array = column.array.codes if is_nominal(column) else column.to_numpy()
    return cells


def in_seconds(times: pd.Series) -> pd.Series:
    """Of spans of time, or of dates since 1970."""
    if times.dtype.kind == "M":
        times = times - pd.Timestamp(0, unit="s", tz=times.dt.tz)
    return times.dt.total_seconds()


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
    assumptions : tuple of str
        What was inferred in reading.
    warnings : tuple of str
        What looked doubtful.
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
    decimal: Literal[".", ","] | None = field(default=None, repr=False)
    missing_marks: list[str] = field(default_factory=list, repr=False)
    notations: Mapping[str, Notation] = field(default_factory=dict, repr=False)  # by attribute
    source: "tuple[Path, Reading] | None" = field(default=None, repr=False)  # of a new cohort
    credit: str = field(default="", repr=False)
    reference: str = field(default="", repr=False)  # of its source, in a report's bibliography
    caveat: str = field(default="", repr=False)  # repeated by every report that uses the set
    curated: bool = field(default=False, repr=False)  # from the built-in catalogue
    groups: Array | None = field(default=None, repr=False)  # equal codes mark one group's rows
    group_column: str = field(default="", repr=False)
    splits: GivenSplits | None = field(default=None, repr=False)  # that come with the set
    n_unlabelled: int = field(default=0, repr=False)  # rows of the file that were dropped
    dated: frozenset[str] = field(default=frozenset(), repr=False)  # attributes that were dates
    is_public: bool = field(default=False, repr=False)  # built in, or one of OpenML's tasks
    is_listed: bool = field(default=False, repr=False)  # in a catalogue or on OpenML
    folds: int | None = field(default=None, repr=False)  # of its published protocol
    test_file: str = field(default="", repr=False)  # as the user named it
    tuning_splits: GivenSplits | None = field(default=None, repr=False)  # for `tuning: once`
    # The group and the dropped columns, for figures by subgroup and for signs of dependence.
    set_aside: Mapping[str, pd.Categorical] = field(default_factory=dict, repr=False)
    orders: Mapping[str, list[str]] = field(default_factory=dict, repr=False)  # of categoricals
    original: Original | None = field(default=None, repr=False)  # of a Python caller's table
    index: pd.Index | None = field(default=None, repr=False)  # of her DataFrame
    times: Array | None = field(default=None, repr=False)  # each row's rank in time
    time_column: str = field(default="", repr=False)

    @cached_property
    def as_given(self) -> pd.DataFrame | Array | None:
        """`X` with the types, names and index that a Python caller gave it."""
        return self.original.form_of(self.X) if self.original else None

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
