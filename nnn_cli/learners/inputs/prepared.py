"""One split's rows in the forms that models take. Each form is made once and shared."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.utils import _safe_indexing

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.learners.contract import Input
from nnn_cli.learners.inputs.forms import (
    Cut,
    InputTable,
    Transformer,
    nominal_places,
    transformed,
    transformers,
)


class TrainAndTest(NamedTuple):
    train: InputTable
    test: InputTable


@dataclass(frozen=True)
class Targets:
    """The classes of the training rows, and their groups and times."""

    labels: Array  # places in `classes`
    classes: list[str]
    groups: Array | None = None
    positive: str | None = None  # as the user named it
    times: Array | None = None

    @classmethod
    def of(cls, dataset: Dataset) -> "Targets":
        return cls(dataset.labels, dataset.classes, dataset.groups, times=dataset.times)

    def of_rows(self, rows: Array) -> "Targets":
        groups = None if self.groups is None else self.groups[rows]
        times = None if self.times is None else self.times[rows]
        return replace(self, labels=self.labels[rows], groups=groups, times=times)


class Prepared:
    def __init__(
        self,
        raw: TrainAndTest,
        targets: Targets,
        all_rows: Dataset | None = None,
        as_given: TrainAndTest | None = None,
    ) -> None:
        """`all_rows` is needed only for bins that leak."""
        self.raw, self.targets, self._all_rows = raw, targets, all_rows
        self.as_given = as_given
        self._forms: dict[tuple[Input, bool, bool], TrainAndTest] = {}
        self._steps: dict[tuple[Input, bool, bool], list[Transformer]] = {}

    def form(self, form: Input, *, allow_sparse: bool = False, leak: bool = False) -> TrainAndTest:
        """With `leak`, cut points are learned on all the data set's rows."""
        key = (form, allow_sparse, leak)
        if key not in self._forms:
            train, test = self.raw
            self._steps[key] = transformers(form, allow_sparse)
            for step in self._steps[key]:
                if leak and self._all_rows and isinstance(step, Cut):
                    step.fit(self._all_rows.X, self._all_rows.labels)
                else:
                    step.fit(train, self.targets.labels)
                train, test = step.transform(train), step.transform(test)
            self._forms[key] = TrainAndTest(train, test)
        return self._forms[key]

    def in_form(
        self, X: pd.DataFrame, form: Input, *, allow_sparse: bool, leak: bool
    ) -> InputTable:
        """Other raw rows, prepared as the test rows are."""
        self.form(form, allow_sparse=allow_sparse, leak=leak)
        return transformed(X, self._steps[form, allow_sparse, leak])


def prepare(dataset: Dataset, train: Array, test: Array) -> Prepared:
    targets = Targets.of(dataset).of_rows(train)
    as_given = None if dataset.as_given is None else rows_of(dataset.as_given, train, test)
    return Prepared(split_table(dataset, train, test), targets, dataset, as_given)


def rows_of(table: InputTable, train: Array, test: Array) -> TrainAndTest:
    return TrainAndTest(_safe_indexing(table, train), _safe_indexing(table, test))


def split_table(dataset: Dataset, train: Array, test: Array) -> TrainAndTest:
    """Raw tables in which a nominal value has the same code.

    Training learns nothing of a value that only test rows have, unless a header declared it. In
    the test table such values come after the others.
    """
    tables = TrainAndTest(*(dataset.X.take(rows).reset_index(drop=True) for rows in (train, test)))
    for name, values in _undeclared_nominals(dataset).items():
        trained = _occurring(values, train)
        if not trained.all():
            known = values.categories[trained]
            only_tested = values.categories[_occurring(values, test) & ~trained]
            tables.train[name] = values[train].set_categories(known)
            tables.test[name] = values[test].set_categories(known.append(only_tested))
    return tables


@lru_cache(maxsize=1)  # taking the columns out of a wide table costs more than a fit
def _undeclared_nominals(dataset: Dataset) -> dict[str, pd.Categorical]:
    names = dataset.X.columns[nominal_places(dataset.X)]
    return {name: dataset.X[name].array for name in names if name not in dataset.declared}


def _occurring(values: pd.Categorical, rows: Array) -> Array:
    """Whether each category occurs in these rows."""
    occurs = np.zeros(len(values.categories) + 1, bool)
    occurs[values.codes[rows]] = True  # missing is -1, the last
    return occurs[:-1]
