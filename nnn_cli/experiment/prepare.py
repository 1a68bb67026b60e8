"""A split's rows in the form that a model takes. Each form is made once and shared."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset, is_nominal
from nnn_cli.models.encoding.discretize import bin_numbers, mdl_cuts
from nnn_cli.models.rules import check_memory


def training_table(dataset: Dataset, train: Array) -> pd.DataFrame:
    """Without the nominal values that only test rows have, unless a header declared them."""
    X = dataset.X.iloc[train].reset_index(drop=True)
    return pd.DataFrame(
        {
            name: column.cat.remove_unused_categories()
            if is_nominal(column) and name not in dataset.declared
            else column
            for name, column in X.items()
        }
    )


def _binned(X: pd.DataFrame, cuts: dict[str, Array]) -> pd.DataFrame:
    def bins(name: str) -> pd.Categorical:
        codes = bin_numbers(X[name].to_numpy(), cuts[name])
        return pd.Categorical.from_codes(codes, pd.RangeIndex(len(cuts[name]) + 1))

    return pd.DataFrame({name: bins(name) if name in cuts else X[name] for name in X})


def _as_numbers(train: pd.DataFrame, test: pd.DataFrame) -> tuple[Array, Array]:
    """Numbers are imputed by the median and standardized; nominal values, missing included,
    are one-hot coded, with a single column for two values."""
    nominal = np.array([is_nominal(column) for _, column in train.items()])
    width = sum(len(c.cat.categories) if is_nominal(c) else 1 for _, c in train.items())
    check_memory(20 * width * (len(train) + len(test)), f"{width:,} one-hot columns")

    def codes(name: str, column: pd.Series) -> Array:
        """As numbered in training, with -1 for other values and -2 for missing."""
        places = train[name].cat.categories.get_indexer(column.cat.categories)
        return np.append(places, -2)[np.asarray(column.cat.codes, np.intp)]

    def coded(X: pd.DataFrame) -> Array:
        return np.column_stack([codes(name, c) if is_nominal(c) else c for name, c in X.items()])

    scale = make_pipeline(
        SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()
    )
    one_hot = OneHotEncoder(drop="if_binary", handle_unknown="ignore", sparse_output=False)
    transformer = make_column_transformer((scale, ~nominal), (one_hot, nominal))
    return transformer.fit_transform(coded(train)), transformer.transform(coded(test))


class Prepared:
    def __init__(self, dataset: Dataset, train: Array, test: Array) -> None:
        self.dataset, self.train, self.test = dataset, train, test
        self._forms: dict[tuple[str, bool], tuple[Any, Any]] = {}

    def form(self, name: str, once: bool = False) -> tuple[Any, Any]:
        """Training and test input. With `once`, cut points are learned on all rows."""
        if (name, once) not in self._forms:
            self._forms[name, once] = self._make(name, once)
        return self._forms[name, once]

    def _make(self, name: str, once: bool) -> tuple[Any, Any]:
        X, labels = self.dataset.X, self.dataset.labels
        if name == "raw":
            return training_table(self.dataset, self.train), X.iloc[self.test].reset_index(
                drop=True
            )
        if name == "cut":
            rows = slice(None) if once else self.train
            cuts = {
                key: mdl_cuts(column.to_numpy()[rows], labels[rows])
                for key, column in X.items()
                if not is_nominal(column)
            }
            train, test = self.form("raw")
            return _binned(train, cuts), _binned(test, cuts)
        return _as_numbers(*(self.form("cut", once) if name == "bins" else self.form("raw")))
