"""XGBoost, LightGBM and CatBoost, each with its defaults and its own way with categories."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin

from nnn_cli.arrays import Array
from nnn_cli.errors import unknown
from nnn_cli.learners.context import Context
from nnn_cli.learners.estimators.boosters import BOOSTERS, BoostingLibrary
from nnn_cli.learners.estimators.nesting import parameters
from nnn_cli.learners.inputs.forms import Codes


class Booster(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Hands a library the raw table under plain names, since they refuse many characters."""

    nnn_input = "raw"
    nnn_labels = "codes"
    nnn_shortcuts = ("input", "predict")
    nnn_input_description = "the raw table, and handles nominal columns and missing values itself"

    def __init__(self, model: Any, library: str) -> None:
        self.model = model
        self.library = library

    @property
    def _adapter(self) -> BoostingLibrary:
        return BOOSTERS[self.library]

    @property
    def nnn_description(self) -> str:
        return f"gradient boosting by {self._adapter.title}"

    def fit(self, X: pd.DataFrame, y: Array, nnn_context: Context | None = None) -> Self:
        self._codes = Codes().fit(X)
        self.classes_ = np.unique(y)
        self._place_constraints(list(X.columns))
        if len(self.classes_) > 1:  # the libraries refuse a single class
            self._fit(self._table(X), y, nnn_context)
        return self

    def predict_proba(self, X: pd.DataFrame) -> Array:
        if len(self.classes_) == 1:
            return np.ones((len(X), 1))
        return np.asarray(self.model.predict_proba(self._table(X)))

    def predict(self, X: pd.DataFrame) -> Array:
        return np.asarray(self.classes_[self.predict_proba(X).argmax(axis=1)])

    def _fit(self, table: pd.DataFrame, y: Array, context: Context | None) -> None:
        self._adapter.fit(self.model, table, y)

    def _place_constraints(self, names: list[str]) -> None:
        """The library never sees the user's names, so constraints by name go by place."""
        for setting in self._adapter.names_of("monotone_constraints"):
            if isinstance(by_name := parameters(self.model).get(setting), Mapping):
                for stranger in by_name.keys() - set(names):
                    raise unknown(f"column in {setting}:", str(stranger), names)
                by_place = self._adapter.for_each_column(by_name.get(name, 0) for name in names)
                self.model.set_params(**{setting: by_place})

    def _table(self, X: pd.DataFrame) -> pd.DataFrame:
        columns = {}
        for place, column in enumerate(self._codes.transform(X).T):
            values = self._codes.categories_.get(place)
            if values is not None:
                column = self._adapter.nominal_column(column, len(values))
            columns[f"x{place}"] = column
        return pd.DataFrame(columns)


def plain(library: str, **arguments: object) -> Booster:
    return Booster(BOOSTERS[library].build(arguments), library)
