"""The forms of input that a model can ask for, each a transformer of raw tables.

A raw table is a DataFrame whose nominal columns are categorical and whose others are numbers.
"""

from collections.abc import Sequence
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import in_seconds
from nnn_cli.learners.contract import Input
from nnn_cli.models import check_memory

InputTable: TypeAlias = pd.DataFrame | Array | sparse.csr_matrix
DESCRIPTIONS = {
    "numbers": "standardized numbers (missing ones as the median) and one-hot nominal values",
    "float32": "standardized numbers and one-hot nominal values, in single precision",
    "bins": "MDL bins of the numbers and the nominal values, all one-hot",
    "raw": "the raw table",
    "filled": "the raw table, with the median in place of missing numbers",
    "table": "the table as it is",
    "codes": "raw numbers, and nominal values as integer codes",
    "cut": "nominal values and MDL bins of the numbers",
}
# Sparse input is slower and can round differently, so it is kept for tables that need it.
_SPARSE_FROM_CELLS = 2_000_000
_SPARSE_BELOW_DENSITY = 0.02


def raw_table(X: Any) -> pd.DataFrame:
    """Booleans and times become numbers, and whatever else is no number becomes nominal."""
    table = pd.DataFrame(X.toarray() if hasattr(X, "toarray") else X).infer_objects()
    for name in table.select_dtypes(["datetime", "datetimetz", "timedelta"]):
        table = table.copy(deep=False)
        table[name] = in_seconds(table[name])
    changes: dict[object, object] = {}
    for name, kind in table.dtypes.items():
        if isinstance(kind, pd.CategoricalDtype):
            if kind.categories.dtype.kind == "b":
                changes[name] = float
        elif kind.kind not in "iuf":
            is_boolean = pd.api.types.infer_dtype(table[name]) == "boolean"
            changes[name] = float if is_boolean else "category"
    return (table.astype(changes) if changes else table).reset_index(drop=True)


def nominal_places(X: pd.DataFrame) -> list[int]:
    return [place for place, kind in enumerate(X.dtypes) if isinstance(kind, pd.CategoricalDtype)]


class Transformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """It learns from training rows in `fit`, and applies that to any rows in `transform`."""


class Cut(Transformer):
    """The table with each number replaced by its MDL bin, as a category."""

    def fit(self, X: pd.DataFrame, y: Array) -> Self:
        from nnn_cli.models import mdl_cuts  # numba is slow to import

        self.cuts_ = {
            name: mdl_cuts(column.to_numpy(float), y)
            for name, column in X.items()
            if not isinstance(column.dtype, pd.CategoricalDtype)
        }
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        from nnn_cli.models import bin_numbers

        columns = {name: column.array for name, column in X.items()}
        for name, cuts in self.cuts_.items():
            bins = bin_numbers(np.asarray(columns[name], float), cuts)
            columns[name] = pd.Categorical.from_codes(bins, pd.RangeIndex(len(cuts) + 1))
        return pd.DataFrame(columns)


class Filled(Transformer):
    """The table with each missing number replaced by its column's median."""

    def fit(self, X: pd.DataFrame, y: Array | None = None) -> Self:
        self.medians_ = X.select_dtypes("number").median().fillna(0).to_dict()
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        return X.astype(dict.fromkeys(self.medians_, float)).fillna(self.medians_)


class SinglePrecision(Transformer):
    def fit(self, X: Array, y: Array | None = None) -> Self:
        return self

    def transform(self, X: Array) -> Array:
        return X.astype(np.float32)


class Codes(Transformer):
    """A float array. A nominal column's n values are 0 to n - 1, and any other is n."""

    def fit(self, X: pd.DataFrame, y: Array | None = None) -> Self:
        kinds = list(X.dtypes)
        self.categories_ = {place: kinds[place].categories for place in nominal_places(X)}
        self.numeric_ = np.setdiff1d(np.arange(len(kinds)), list(self.categories_))
        return self

    def __getstate__(self) -> dict[str, Any]:
        """As lists, since a saved model cannot hold an index of pandas."""
        known = getattr(self, "categories_", {}).items()
        return vars(self) | {"categories_": [[place, list(values)] for place, values in known]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        known = {place: pd.Index(values) for place, values in state["categories_"]}
        self.__dict__.update(state, categories_=known)

    def transform(self, X: pd.DataFrame) -> Array:
        if not self.categories_:
            return np.array(X, dtype=float)
        out = np.empty(X.shape)
        for place, (_, column) in enumerate(X.items()):
            known = self.categories_.get(place)
            out[:, place] = column.to_numpy(float) if known is None else _codes(column, known)
        return out


def _codes(column: pd.Series, known: pd.Index) -> Array:
    values = column.array if isinstance(column.array, pd.Categorical) else pd.Categorical(column)
    if values.categories is known:
        places = np.arange(len(known))
    else:
        places = known.get_indexer(values.categories)
    recoded = np.append(np.where(places < 0, len(known), places), np.nan)  # missing is -1, the last
    return np.asarray(recoded[values.codes])


class Numbers(Transformer):
    """Numbers imputed by their median and standardized, then nominal values one-hot.

    Missing is a nominal value of its own, a column of two values gets a single indicator, and a
    value that training lacked gets none. scikit-learn's transformers give the same, but take
    longer to set up than a small model takes to fit.
    """

    def __init__(self, allow_sparse: bool = False) -> None:
        self.allow_sparse = allow_sparse

    def fit(self, X: pd.DataFrame, y: Array | None = None) -> Self:
        self._coder = Codes().fit(X)
        numbers, codes = self._split(X)
        self._medians = np.zeros(numbers.shape[1])
        for place in np.flatnonzero(~np.isnan(numbers).all(axis=0)):
            column = numbers[:, place]
            self._medians[place] = np.median(column[~np.isnan(column)])
        numbers = self._imputed(numbers)
        self._means = numbers.mean(axis=0)
        self._scales = np.where(np.ptp(numbers, axis=0) > 0, numbers.std(axis=0), 1)
        seen = [np.unique(column) for column in codes.T]
        self._indicated = [values[1:] if len(values) == 2 else values for values in seen]
        self._width = numbers.shape[1] + sum(map(len, self._indicated))
        self._sparse = (
            self.allow_sparse
            and len(X) * self._width > _SPARSE_FROM_CELLS
            and X.shape[1] < _SPARSE_BELOW_DENSITY * self._width
        )
        return self

    def transform(self, X: pd.DataFrame) -> Array | sparse.csr_matrix:
        numbers, codes = self._split(X)
        scaled = (self._imputed(numbers) - self._means) / self._scales
        rows, columns = self._ones(codes, first_column=scaled.shape[1])
        if self._sparse:
            n_indicators = self._width - scaled.shape[1]
            places = (rows, columns - scaled.shape[1])
            ones = sparse.csr_matrix((np.ones(len(rows)), places), (len(X), n_indicators))
            return sparse.hstack([sparse.csr_matrix(scaled), ones], format="csr")
        # The model gets a copy, and may well make another.
        check_memory(24 * len(X) * self._width, f"{self._width:,} one-hot columns")
        out = np.zeros((len(X), self._width))
        out[:, : scaled.shape[1]] = scaled
        out[rows, columns] = 1
        return out

    def sources(self) -> Array:
        """For each column that it gives, the place of the raw column that it is made of."""
        nominal = np.repeat(list(self._coder.categories_), list(map(len, self._indicated)))
        return np.concatenate([self._coder.numeric_, nominal]).astype(int)

    def _split(self, X: pd.DataFrame) -> tuple[Array, Array]:
        """The numbers, and the nominal codes with -1 for missing."""
        coded = self._coder.transform(X)
        nominal = coded[:, list(self._coder.categories_)]
        return coded[:, self._coder.numeric_], np.where(np.isnan(nominal), -1, nominal).astype(int)

    def _imputed(self, numbers: Array) -> Array:
        return np.where(np.isnan(numbers), self._medians, numbers)

    def _ones(self, codes: Array, first_column: int) -> tuple[Array, Array]:
        """The rows and columns of the indicators that are 1."""
        rows, columns = [np.empty(0, int)], [np.empty(0, int)]
        for column, values in zip(codes.T, self._indicated, strict=True):
            places = np.minimum(np.searchsorted(values, column), len(values) - 1)
            indicated = np.flatnonzero(values[places] == column)
            rows.append(indicated)
            columns.append(first_column + places[indicated])
            first_column += len(values)
        return np.concatenate(rows), np.concatenate(columns)


def fills_numbers(steps: Sequence[Transformer]) -> bool:
    """Whether a missing number gets its column's median."""
    return bool(steps) and isinstance(steps[0], Numbers | Filled)


def transformers(form: Input, allow_sparse: bool) -> list[Transformer]:
    """The unfitted steps that lead from a raw table to this form."""
    steps: list[Transformer] = []
    if form in ("cut", "bins"):
        steps.append(Cut())
    if form in ("numbers", "float32", "bins"):
        steps.append(Numbers(allow_sparse))
    if form == "float32":
        steps.append(SinglePrecision())
    if form == "filled":
        steps.append(Filled())
    if form == "codes":
        steps.append(Codes())
    return steps
