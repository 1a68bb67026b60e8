"""Whether a model holds training rows, which a saved copy would give away."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.pipeline import Pipeline

from nnn_cli.arrays import Array
from nnn_cli.learners.built import Built
from nnn_cli.learners.estimators.nesting import all_parts
from nnn_cli.learners.inputs.forms import nominal_places
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.model import Model
from nnn_cli.learners.tuning.tuned import Tuned
from nnn_cli.models.stack.classifier import Stack

# Classes and their bases, by name, so that none has to be imported.
_HOLDERS = {
    "NeighborsBase",
    "BaseLibSVM",
    "GaussianProcessClassifier",
    "KNNImputer",
    "Nystroem",
    "KernelPCA",
    "GaussianSVM",
    "TabICLClassifier",
    "TabPFNClassifier",
}
_FEWEST_MATCHES = 3
_FEWEST_VALUES = 20  # of a column that tells rows apart
_NEARLY_ALL = 0.9


def _is_a_holder(thing: object) -> bool:
    if isinstance(thing, Stack):
        return thing.holds_rows
    return any(kind.__name__ in _HOLDERS for kind in type(thing).__mro__)


def will_hold_rows(estimator: object) -> bool:
    """As far as can be told before it is fitted."""
    if isinstance(estimator, Tuned):
        first = estimator.learner.with_arguments(estimator.space.first)
        return will_hold_rows(Built(first, seed=None).estimator)
    return any(map(_is_a_holder, all_parts(estimator)))


def contents(thing: object) -> Iterator[Any]:
    """It, and every object that its attributes and containers lead to."""
    waiting, seen = [thing], set()
    while waiting:
        one = waiting.pop()
        if id(one) in seen or isinstance(one, str | int | float | type | FunctionType | ModuleType):
            continue
        seen.add(id(one))
        yield one
        if isinstance(one, Mapping):
            waiting += one.values()
        elif isinstance(one, list | tuple | set):
            waiting += one
        elif isinstance(one, np.ndarray):
            waiting += list(one.ravel()) if one.dtype == object else []
        elif not isinstance(one, pd.DataFrame | pd.Series | pd.Index):
            waiting += getattr(one, "__dict__", {}).values()


def _as_table(thing: Any) -> Array | None:
    """As numbers in two dimensions, if it is such. A mapping may have rows as its keys."""
    if isinstance(thing, pd.DataFrame):
        thing = thing.select_dtypes("number")
    elif isinstance(thing, Mapping | set):
        thing = list(thing)
    if isinstance(thing, list | tuple) and not all(
        isinstance(row, list | tuple | np.ndarray) for row in thing
    ):
        return None
    if isinstance(thing, list | tuple | np.ndarray | pd.DataFrame):
        with suppress(ValueError, TypeError):
            table = np.asarray(thing, dtype=np.float32)
            return table if table.ndim == 2 else None
    return None


def _rows_of(table: Array) -> set[bytes]:
    return {row.tobytes() for row in np.nan_to_num(table)}


def _telling_columns(raw: pd.DataFrame) -> pd.DataFrame:
    """Those in which most rows have a value of their own."""
    return raw.loc[:, raw.nunique() >= max(_FEWEST_VALUES, len(raw) / 2)]


def _holds_a_column(thing: Any, telling: Array) -> bool:
    if not (isinstance(thing, np.ndarray | pd.Index) and thing.ndim == 1):
        return False
    if thing.dtype.kind not in "iuf" or len(thing) < _FEWEST_VALUES or not telling.size:
        return False
    is_held = np.isin(telling, thing) | np.isnan(telling)
    return bool(is_held.mean(axis=0).max() >= _NEARLY_ALL)


def holds_rows(model: Model, train: Rows) -> bool:
    """Whether it has rows equal to training rows, a table with a row for each, or a column."""
    telling = _telling_columns(train.raw)
    if nominal_places(telling):  # every kept model lists the values of its nominal columns
        return True
    numbers = telling.to_numpy(float)
    estimator, given = model.built_.estimator, model.input(train)
    forms = [train.raw, given]
    for _, step in estimator.steps[:-1] if isinstance(estimator, Pipeline) else ():
        forms += [step.transform(forms[-1])] if hasattr(step, "transform") else []
    tables = [table for table in map(_as_table, forms) if table is not None]
    widths = {np.shape(form)[1] for form in forms}
    known = set().union(*map(_rows_of, tables))
    for thing in contents(estimator):
        if _is_a_holder(thing) or _holds_a_column(thing, numbers):
            return True
        is_table = sparse.issparse(thing) or isinstance(thing, pd.DataFrame)
        if is_table and thing.shape[0] == len(train):
            return True
        if (table := _as_table(thing)) is not None:
            if len(table) == len(train) and len(train) not in widths:
                return True
            if len(known & _rows_of(table)) >= _FEWEST_MATCHES:
                return True
    return False
