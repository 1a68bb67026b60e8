"""Any learner as a scikit-learn classifier of raw tables, for models that hold other models."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError, some
from nnn_cli.learners.contract import Learner
from nnn_cli.learners.inputs.forms import InputTable, fitted_steps, raw_table, transformed
from nnn_cli.learners.inputs.prepared import Targets
from nnn_cli.learners.model import Model


def read_targets(
    y: Any, groups: Any = None, positive: str | None = None, times: Array | None = None
) -> tuple[Array, Targets]:
    """The sorted classes as they were given, and the targets."""
    classes, labels = np.unique(np.asarray(y), return_inverse=True)
    codes = None if groups is None else pd.factorize(np.asarray(groups))[0]
    return classes, Targets(
        labels.astype(np.int32), [str(label) for label in classes], codes, positive, times
    )


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """It prepares its input from the rows that it is fitted on, so it leaks in no inner fold."""

    nnn_input = "raw"
    nnn_groups = True

    def __init__(
        self, learner: Learner, random_state: int | None = None, positive: str | None = None
    ) -> None:
        self.learner = learner
        self.random_state = random_state
        self.positive = positive

    def fit(self, X: Any, y: Any, groups: Any = None, times: Array | None = None) -> Self:
        self.classes_, targets = read_targets(y, groups, self.positive, times)
        self.model_ = model = Model(self.learner, self.random_state)
        self._columns = X.columns if isinstance(X, pd.DataFrame) else None
        table = X
        if model.traits.input != "table":
            form = "raw" if model.bins_itself else model.traits.input
            self._steps, table = fitted_steps(
                form, model.traits.sparse, raw_table(X), targets.labels
            )
        model.fit(model.own_copy(table), targets)
        return self

    def predict(self, X: Any) -> Array:
        return np.asarray(self.classes_[self.model_.predict(self._input(X))])

    def predict_proba(self, X: Any) -> Array:
        """A model without probabilities gives 1 to the class that it predicts."""
        probabilities = self.model_.probabilities(self._input(X))
        if probabilities is None:
            return np.asarray(np.eye(len(self.classes_))[self.model_.predict(self._input(X))])
        return probabilities

    def decision_function(self, X: Any) -> Array:
        values = self.model_.decision_values(self._input(X))
        if values is None:
            values = self.predict_proba(X)
        return values[:, 1] if len(self.classes_) == 2 else values

    def _input(self, X: Any) -> InputTable:
        if self.model_.traits.input == "table":
            return self.model_.own_copy(X)
        table = raw_table(X)
        if self._columns is not None and not table.columns.equals(self._columns):
            if not isinstance(X, pd.DataFrame):
                table.columns = self._columns
            elif lacking := [name for name in self._columns if name not in table]:
                raise InputError(f"The table lacks the columns {some(lacking)}, which fit had.")
            table = table[self._columns]
        return self.model_.own_copy(transformed(table, self._steps))
