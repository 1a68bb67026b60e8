"""XGBoost, LightGBM and CatBoost, each with its defaults and its own way with categories."""

import inspect
from importlib import import_module
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError, unknown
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
    def nnn_description(self) -> str:
        return f"Gradient boosting by {self.library}"

    def fit(self, X: pd.DataFrame, y: Array, groups: Array | None = None) -> Self:
        self._codes = Codes().fit(X)
        self.classes_ = np.unique(y)
        if len(self.classes_) > 1:  # the libraries refuse a single class
            self._fit(self._table(X), y, groups)
        return self

    def predict_proba(self, X: pd.DataFrame) -> Array:
        if len(self.classes_) == 1:
            return np.ones((len(X), 1))
        return np.asarray(self.model.predict_proba(self._table(X)))

    def predict(self, X: pd.DataFrame) -> Array:
        return np.asarray(self.classes_[self.predict_proba(X).argmax(axis=1)])

    def _fit(self, table: pd.DataFrame, y: Array, groups: Array | None) -> None:
        self.model.fit(table, y, **self._extras())

    def _extras(self) -> dict[str, object]:
        return {"cat_features": list(self._codes.categories_)} if self.library == "CatBoost" else {}

    def _nominal_column(self, codes: Array, n_values: int) -> Any:
        if self.library == "CatBoost":  # it takes integers, with missing as one of them
            return np.nan_to_num(codes, nan=-1).astype(int)
        known = np.where(codes < n_values, codes, -1).astype(int)
        return pd.Categorical.from_codes(known, range(max(n_values, 1)))

    def _table(self, X: pd.DataFrame) -> pd.DataFrame:
        columns = {}
        for place, column in enumerate(self._codes.transform(X).T):
            values = self._codes.categories_.get(place)
            if values is not None:
                column = self._nominal_column(column, len(values))
            columns[f"x{place}"] = column
        return pd.DataFrame(columns)


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ModuleNotFoundError:
        raise InputError(f"The model {name} needs the `peers` extra: pip install {name}") from None


def xgboost(**arguments: object) -> Booster:
    arguments.setdefault("enable_categorical", True)
    return Booster(_library("xgboost").XGBClassifier(**arguments), "XGBoost")


def lightgbm(**arguments: object) -> Booster:
    return Booster(_library("lightgbm").LGBMClassifier(**arguments), "LightGBM")


def catboost(**arguments: object) -> Booster:
    kind = _library("catboost").CatBoostClassifier
    known = inspect.signature(kind).parameters
    for name in arguments.keys() - known.keys():
        raise unknown("argument", name, known)
    return Booster(kind(**arguments), "CatBoost")
