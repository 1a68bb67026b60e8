"""Turn whatever table an estimator is given into numeric and nominal columns."""

import weakref
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, column_or_1d, validate_data

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.identifying import codes_identify, numbers_identify
from nnn_cli.models.rules import check_memory


class Nominal(NamedTuple):
    codes: Array  # -1 where missing
    values: list[str]


Column: TypeAlias = Array | Nominal  # an array is float64, NaN where missing

_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}
_TRUTHS = {"false": 0, "0": 0, "0.0": 0, "true": 1, "1": 1, "1.0": 1}
_WIDE = 200  # numeric columns above which one copy of them all is quicker than a view of each
_SMALL = 2**20  # cells below which that is so too
_category_names: dict[int, list[str]] = {}  # by the id of an index of categories, while it lives


def value_name(value: object) -> str:
    """Nominal values are matched as text, in which 1 and 1.0 are the same."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def truth_of(name: str) -> int | None:
    """0 or 1 if the text is a spelling of a boolean."""
    return _TRUTHS.get(name.casefold())


def _names_of(categories: pd.Index) -> list[str]:
    """Remembered, because pandas is slow to list them, and all parts of a table share them."""
    key = id(categories)
    if key not in _category_names:
        _category_names[key] = [value_name(value) for value in categories.tolist()]
        weakref.finalize(categories, _category_names.pop, key, None)
    return _category_names[key]


def as_nominal(values: Any) -> Nominal:
    if isinstance(values, Nominal):
        return values
    if isinstance(values, pd.Categorical):
        names = _names_of(values.categories)
        if len(set(names)) == len(names):
            return Nominal(values.codes, names)
    series = pd.Series(np.asarray(values, dtype=object), dtype=object)
    codes, distinct = pd.factorize(series.map(value_name, na_action="ignore"), sort=True)
    return Nominal(codes, distinct.tolist())


def as_numbers(column: Column) -> Array:
    """A column that was numeric in `fit`. It may now come as booleans, or as numbers in text."""
    if not isinstance(column, Nominal):
        return column
    truths = [truth_of(value) for value in column.values]
    try:
        numbers = [float(value) for value in column.values] if None in truths else truths
    except ValueError as error:
        raise InputError(f"A column that was numeric in fit now holds text ({error}).") from None
    return np.array([*numbers, np.nan]).take(column.codes)


def _infinity_error(name: object) -> InputError:
    return InputError(f"Column {name!r} holds infinity. Replace it by a number or by NaN.")


def _read_series(series: pd.Series) -> Column:
    values = series.array
    if isinstance(values, pd.Categorical):
        return as_nominal(values)
    kind = series.dtype.kind
    if kind == "c":
        raise InputError(f"Complex data not supported: column {series.name!r}. Give real numbers.")
    if kind == "m":
        series = series.dt.total_seconds()
    elif kind == "M":
        series = (series - pd.Timestamp(0, tz=series.dt.tz)).dt.total_seconds()
    elif kind not in "iuf" and pd.api.types.infer_dtype(series) not in _NUMBERS:
        return as_nominal(series)
    numbers: Array = series.to_numpy(dtype=np.float64, na_value=np.nan)
    if np.isinf(numbers).any():
        raise _infinity_error(series.name)
    return numbers


def _read_numeric_frame(frame: pd.DataFrame) -> list[Column]:
    by_column = np.ascontiguousarray(frame.to_numpy(dtype=np.float64, na_value=np.nan).T)
    infinite = np.isinf(by_column).any(axis=1)
    if infinite.any():
        raise _infinity_error(frame.columns[infinite].tolist()[0])
    return list(by_column)


def _read_frame(frame: pd.DataFrame) -> list[Column]:
    numeric = np.array([dtype.kind in "iuf" for dtype in frame.dtypes.tolist()])
    is_wide = numeric.sum() > _WIDE
    if numeric.all() and (is_wide or frame.size <= _SMALL):
        return _read_numeric_frame(frame)
    if not is_wide:
        return [_read_series(series) for _, series in frame.items()]
    numbers = iter(_read_numeric_frame(frame.loc[:, numeric]))
    others = (_read_series(series) for _, series in frame.loc[:, ~numeric].items())
    return [next(numbers) if is_numeric else next(others) for is_numeric in numeric]


def _as_frame(estimator: Any, X: Any) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame):
        if 0 in X.shape:
            raise InputError(f"The table has shape {X.shape}; it needs a row and a column.")
        return X
    if sparse.issparse(X):
        check_memory(16 * np.prod(X.shape, dtype=float), "This sparse table, written out,")
        X = X.toarray()
    checked = check_array(X, dtype=None, ensure_all_finite=False, estimator=estimator)
    return pd.DataFrame(checked, copy=False)


def _has_fitted_names(estimator: Any, X: Any) -> bool:
    """A quick test for the usual case, which scikit-learn's own is slow to pass on wide tables."""
    names = getattr(estimator, "feature_names_in_", None)
    if names is None or not isinstance(X, pd.DataFrame):
        return False
    return bool(X.columns.tolist() == names.tolist())


def read_columns(estimator: Any, X: Any, *, reset: bool) -> list[Column]:
    """Check X as scikit-learn does. Text, booleans and categoricals are nominal."""
    if isinstance(X, list | tuple):
        X = np.array(X, dtype=object)  # numpy would turn a mixed row into text
    frame = _as_frame(estimator, X)
    if reset or not _has_fitted_names(estimator, X):
        validate_data(estimator, X, reset=reset, skip_check_array=True)
    return _read_frame(frame)


def n_rows(columns: list[Column]) -> int:
    first = columns[0]
    return len(first.codes) if isinstance(first, Nominal) else len(first)


def identifies_rows(column: Column) -> bool:
    if isinstance(column, Nominal):
        return codes_identify(column.codes, len(column.values))
    return numbers_identify(column)


def select_rows(columns: list[Column], rows: Array | slice) -> list[Column]:
    return [
        Nominal(column.codes[rows], column.values) if isinstance(column, Nominal) else column[rows]
        for column in columns
    ]


def _check_label_kind(distinct: Array) -> None:
    if distinct.dtype.kind == "f":
        if np.isinf(distinct).any():
            raise InputError("Input y contains infinity. Give each row a class label.")
        if (distinct % 1 != 0).any():
            check_classification_targets(distinct)  # raises scikit-learn's usual error
    elif distinct.dtype.kind == "O" and not all(isinstance(label, str) for label in distinct):
        raise InputError("Unknown label type: y holds objects. Give integers or strings.")


def read_labels(y: Any, expected: int) -> tuple[Array, Array]:
    """The sorted classes that occur, and each row's place among them."""
    if y is None:
        raise InputError("This estimator requires y to be passed, but the target y is None.")
    if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
        categorical = pd.Categorical(y)
        codes, distinct = categorical.codes, np.asarray(categorical.categories)
    else:
        codes, distinct = pd.factorize(column_or_1d(y, warn=True))
        _check_label_kind(distinct)
    if len(codes) != expected:
        raise InputError(f"X has {expected} rows but y has {len(codes)}: inconsistent lengths.")
    if codes.min() < 0:
        raise InputError("Input y contains NaN or None. Drop the rows that have no class.")
    present = np.flatnonzero(np.bincount(codes, minlength=len(distinct)))
    present = present[np.argsort(distinct[present])]
    places = np.zeros(len(distinct), np.int32)
    places[present] = np.arange(len(present))
    return distinct[present], places.take(codes)
