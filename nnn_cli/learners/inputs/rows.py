"""Some rows of a table. Each form that models take is made of them once, and shared."""

from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import Any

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
    raw_table,
    transformers,
)

Steps = tuple[Transformer, ...]


class Rows:
    def __init__(self, as_given: Any, raw: pd.DataFrame | None = None) -> None:
        self.as_given = as_given
        if raw is not None:
            self.raw = raw
        self._learned: dict[Hashable, Steps] = {}
        self._forms: dict[Steps, InputTable] = {}

    @classmethod
    def of_dataset(cls, dataset: Dataset) -> "Rows":
        return cls(dataset.X if dataset.as_given is None else dataset.as_given, dataset.X)

    @cached_property
    def raw(self) -> pd.DataFrame:
        return raw_table(self.as_given)

    def __len__(self) -> int:
        return int(np.shape(self.as_given)[0])

    def take(self, places: Array) -> "Rows":
        raw = self.raw.take(places).reset_index(drop=True)
        return Rows(
            raw if self.as_given is self.raw else _safe_indexing(self.as_given, places), raw
        )

    def steps_to(
        self, form: Input, allow_sparse: bool, labels: Array, cuts: Cut | None = None
    ) -> Steps:
        """Learned on these rows, except for any `cuts` that were learned on others."""
        key = form, allow_sparse, cuts is None
        if key not in self._learned:
            steps: Steps = ()
            for step in transformers(form, allow_sparse):
                if cuts is not None and isinstance(step, Cut):
                    steps += (cuts,)
                else:
                    steps += (step.fit(self.after(steps), labels),)
            self._learned[key] = steps
        return self._learned[key]

    def after(self, steps: Steps) -> InputTable:
        if not steps:
            return self.raw
        if steps not in self._forms:
            self._forms[steps] = steps[-1].transform(self.after(steps[:-1]))
        return self._forms[steps]


def split_rows(dataset: Dataset, train: Array, test: Array) -> tuple[Rows, Rows]:
    """Training and test rows, in which a nominal value has the same code.

    Training learns nothing of a value that only test rows have, unless a header declared it. In
    the test table such values come after the others.
    """
    whole = Rows.of_dataset(dataset)
    training, testing = whole.take(train), whole.take(test)
    for name, values in _undeclared_nominals(dataset).items():
        trained = _occurring(values, train)
        if not trained.all():
            known = values.categories[trained]
            only_tested = values.categories[_occurring(values, test) & ~trained]
            training.raw[name] = values[train].set_categories(known)
            testing.raw[name] = values[test].set_categories(known.append(only_tested))
    return training, testing


@lru_cache(maxsize=1)  # taking the columns out of a wide table costs more than a fit
def _undeclared_nominals(dataset: Dataset) -> dict[str, pd.Categorical]:
    names = dataset.X.columns[nominal_places(dataset.X)]
    return {name: dataset.X[name].array for name in names if name not in dataset.declared}


def _occurring(values: pd.Categorical, rows: Array) -> Array:
    """Whether each category occurs in these rows."""
    occurs = np.zeros(len(values.categories) + 1, bool)
    occurs[values.codes[rows]] = True  # missing is -1, the last
    return occurs[:-1]
