"""Turn whatever table an estimator is given into numeric and nominal columns."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, column_or_1d, validate_data

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError


class Nominal(NamedTuple):
    codes: Array  # -1 where missing
    values: list[str]


Column: TypeAlias = Array | Nominal  # an array is float64, NaN where missing
_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}


def value_name(value: object) -> str:
    """Nominal values are matched as text, in which 1 and 1.0 are the same."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def as_nominal(values: Any) -> Nominal:
    if isinstance(values, Nominal):
        return values
    if isinstance(values, pd.Categorical):
        names = [value_name(value) for value in values.categories.tolist()]
        if len(set(names)) == len(names):
            return Nominal(values.codes, names)
    series = pd.Series(np.asarray(values, dtype=object), dtype=object)
    codes, distinct = pd.factorize(series.map(value_name, na_action="ignore"), sort=True)
    return Nominal(codes, distinct.tolist())


def _column(series: pd.Series, name: object) -> Column:
    kind = series.dtype.kind
    if isinstance(series.dtype, pd.CategoricalDtype):
        return as_nominal(series.array)
    if kind == "c":
        raise InputError(f"Complex data not supported: column {name!r}. Give real numbers.")
    if kind in "mM":
        origin = series.dropna().iloc[:1]
        zero = pd.Timedelta(0) if kind == "m" else pd.Timestamp(0, tz=origin.dt.tz)
        series = (series - zero).dt.total_seconds()
    elif kind not in "iuf" and pd.api.types.infer_dtype(series) not in _NUMBERS:
        return as_nominal(series)
    numbers: Array = series.to_numpy(dtype=np.float64, na_value=np.nan)
    if np.isinf(numbers).any():
        raise InputError(f"Column {name!r} holds infinity. Replace it by a number or by NaN.")
    return numbers


def read_columns(estimator: Any, X: Any, *, reset: bool) -> list[Column]:
    """Check X as scikit-learn does. Text, booleans and categoricals are nominal."""
    if not isinstance(X, pd.DataFrame):
        if isinstance(X, list | tuple):
            X = np.array(X, dtype=object)  # numpy would turn a mixed row into text
        checked = check_array(X, dtype=None, ensure_all_finite=False, estimator=estimator)
        validate_data(estimator, X, reset=reset, skip_check_array=True)
        X = pd.DataFrame(checked, copy=False)
    elif 0 in X.shape:
        raise InputError(f"The table has shape {X.shape}; it needs a row and a column.")
    else:
        validate_data(estimator, X, reset=reset, skip_check_array=True)
    return [_column(series, name) for name, series in X.items()]


def n_rows(columns: list[Column]) -> int:
    return len(columns[0].codes if isinstance(columns[0], Nominal) else columns[0])


def read_labels(y: Any, expected: int) -> tuple[Array, Array]:
    """The sorted classes that occur, and each row's place among them."""
    if y is None:
        raise InputError("This estimator requires y to be passed, but the target y is None.")
    if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
        categorical = pd.Categorical(y)
        codes, distinct = categorical.codes, np.asarray(categorical.categories)
    else:
        codes, distinct = pd.factorize(column_or_1d(y, warn=True))
        if distinct.dtype.kind == "f":
            if np.isinf(distinct).any():
                raise InputError("Input y contains infinity. Give each row a class label.")
            check_classification_targets(distinct[:20] if (distinct % 1 == 0).all() else distinct)
        elif distinct.dtype.kind == "O" and not all(isinstance(label, str) for label in distinct):
            raise InputError("Unknown label type: y holds objects. Give integers or strings.")
    if len(codes) != expected:
        raise InputError(f"X has {expected} rows but y has {len(codes)}: inconsistent lengths.")
    if codes.min() < 0:
        raise InputError("Input y contains NaN or None. Drop the rows that have no class.")
    present = np.flatnonzero(np.bincount(codes, minlength=len(distinct)))
    present = present[np.argsort(distinct[present])]
    places = np.zeros(len(distinct), np.int32)
    places[present] = np.arange(len(present))
    return distinct[present], places.take(codes)
