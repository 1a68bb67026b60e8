"""Any classifier of raw tables as a component, by cross-validation."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column, as_numbers, select_rows
from nnn_cli.models.folds import deal_folds
from nnn_cli.models.stack.component import Component, Training

_FOLDS = 5


class Fitter(Protocol):
    def __call__(
        self, X: pd.DataFrame, y: Array, seed: int, groups: Array | None, context: Any
    ) -> Callable[[pd.DataFrame], Array]:
        """Fit a model. Returns what gives its probabilities of the sorted classes in `y`."""


class Outside(Component):
    """It is fitted without each fold, and then on all rows. It sees the user's names and labels."""

    def __init__(self, fitter: Fitter, classes: Array, column_names: list[str]) -> None:
        self._fitter = fitter
        self._classes = classes
        self._column_names = column_names

    def fit(self, training: Training, random: np.random.Generator) -> Array:
        self._attributes = training.encoder.attributes
        seed = int(random.integers(2**31))
        n_folds = min(_FOLDS, training.n_groups)
        folds = deal_folds(training.labels, training.groups, n_folds, random)
        out_of_fold = np.zeros((len(folds), training.n_classes))
        for fold in range(n_folds):
            kept, left_out = folds != fold, folds == fold
            classes_kept = np.unique(training.labels[kept])
            if len(classes_kept) == 1:  # which many classifiers refuse
                out_of_fold[left_out, classes_kept[0]] = 1
            else:
                predict = self._fitted(training, kept, seed)
                table = self._table(select_rows(training.columns, left_out))
                out_of_fold[np.ix_(left_out, classes_kept)] = predict(table)
        self._predict = self._fitted(training, slice(None), seed)
        return out_of_fold

    def predict(self, columns: list[Column]) -> Array:
        return self._predict(self._table(columns))

    def _fitted(
        self, training: Training, rows: Array | slice, seed: int
    ) -> Callable[[pd.DataFrame], Array]:
        X = self._table(select_rows(training.columns, rows))
        y = self._classes[training.labels[rows]]
        is_grouped = training.n_groups < len(training.labels)
        groups = training.groups[rows] if is_grouped else None
        context = training.context and training.context.of_rows(rows)
        return self._fitter(X, y, seed, groups, context)

    def _table(self, columns: list[Column]) -> pd.DataFrame:
        """Nominal columns have the categories of training, and any other value is missing."""
        table: dict[str, object] = {}
        for name, attribute, column in zip(
            self._column_names, self._attributes, columns, strict=True
        ):
            if attribute.is_numeric:
                table[name] = as_numbers(column)
            else:
                codes = attribute.recode(column)
                known = np.where(codes < attribute.n_known, codes, -1)
                table[name] = pd.Categorical.from_codes(known, attribute.values)
        return pd.DataFrame(table)
