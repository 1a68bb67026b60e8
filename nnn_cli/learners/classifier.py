"""Any learner as a scikit-learn classifier of raw tables, for models that hold other models."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin

from nnn_cli.arrays import Array
from nnn_cli.learners.contract import Learner
from nnn_cli.learners.inputs import Table, transformed, transformers
from nnn_cli.learners.model import Model, is_ours
from nnn_cli.learners.prepared import Targets


def raw_table(X: Any) -> pd.DataFrame:
    """Whatever is not a number becomes nominal."""
    table = pd.DataFrame(X.toarray() if hasattr(X, "toarray") else X).infer_objects()
    nominal = [
        name
        for name, kind in table.dtypes.items()
        if kind.kind not in "iuf" and not isinstance(kind, pd.CategoricalDtype)
    ]
    return table.astype(dict.fromkeys(nominal, "category")).reset_index(drop=True)


def read_targets(y: Any, groups: Any = None) -> tuple[Array, Targets]:
    """The sorted classes as they were given, and the targets."""
    classes, labels = np.unique(np.asarray(y), return_inverse=True)
    codes = None if groups is None else pd.factorize(np.asarray(groups))[0]
    return classes, Targets(labels.astype(np.int32), [str(label) for label in classes], codes)


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """It prepares its input from the rows that it is fitted on, so it leaks in no inner fold."""

    nnn_input = "raw"
    nnn_groups = True

    def __init__(self, learner: Learner, random_state: int | None = None) -> None:
        self.learner = learner
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        self.classes_, targets = read_targets(y, groups)
        self.model_ = model = Model(self.learner, self.random_state)
        bins_itself = model.traits.input == "cut" and is_ours(model.estimator)
        self._steps = [] if bins_itself else transformers(model.traits.input, model.traits.sparse)
        table = raw_table(X)
        for step in self._steps:
            table = step.fit(table, targets.labels).transform(table)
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

    def _input(self, X: Any) -> Table:
        return self.model_.own_copy(transformed(raw_table(X), self._steps))
