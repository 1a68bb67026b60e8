"""Any scikit-learn classifier of raw tables as a component, by cross-validation."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.columns import Column, as_numbers, select_rows
from nnn_cli.models.folds import deal_folds
from nnn_cli.models.stack.component import Component, Training

_FOLDS = 5


class Outside(Component):
    """It is fitted without each fold, and then on all rows. It sees the user's names and labels."""

    def __init__(self, estimator: Any, classes: Array, column_names: list[str]) -> None:
        self._template = estimator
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
                estimator = self._fitted(training, kept, seed)
                columns = select_rows(training.columns, left_out)
                out_of_fold[left_out] = self._probabilities(estimator, columns)
        self._estimator = self._fitted(training, slice(None), seed)
        return out_of_fold

    def predict(self, columns: list[Column]) -> Array:
        return self._probabilities(self._estimator, columns)

    def _fitted(self, training: Training, rows: Array | slice, seed: int) -> Any:
        estimator = clone(self._template)
        if estimator.get_params().get("random_state", 0) is None:
            estimator.set_params(random_state=seed)
        X = self._table(select_rows(training.columns, rows))
        y = self._classes[training.labels[rows]]
        is_grouped = training.n_groups < len(training.labels)
        more: dict[str, object] = {}
        if is_grouped and getattr(estimator, "nnn_groups", False):
            more["groups"] = training.groups[rows]
        if training.context and has_fit_parameter(estimator, "nnn_context"):
            more["nnn_context"] = training.context.of_rows(rows)
        estimator.fit(X, y, **more)
        return estimator

    def _probabilities(self, estimator: Any, columns: list[Column]) -> Array:
        """With 0 for a class that the estimator's training rows lacked."""
        given = estimator.predict_proba(self._table(columns))
        probabilities = np.zeros((len(given), len(self._classes)))
        probabilities[:, np.searchsorted(self._classes, estimator.classes_)] = given
        return probabilities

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
