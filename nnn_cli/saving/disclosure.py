"""Whether a model would give training rows away, if it were saved or explained."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.pipeline import Pipeline

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.privacy import HOLDS_ROWS, identified_by, identifying_columns
from nnn_cli.learners.building import build
from nnn_cli.learners.estimators.nesting import all_parts, package_of
from nnn_cli.learners.fitted import FittedModel
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.tuning.tuned import Tuned
from nnn_cli.saving.contents import contents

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
    if package_of(thing) == "nnn_cli" and getattr(thing, "holds_rows", False) is True:
        return True
    return any(kind.__name__ in _HOLDERS for kind in type(thing).__mro__)


def will_hold_rows(estimator: object) -> bool:
    """As far as can be told before it is fitted."""
    if isinstance(estimator, Tuned):
        first = estimator.learner.with_arguments(estimator.space.first)
        return will_hold_rows(build(first)[0])
    return any(map(_is_a_holder, all_parts(estimator)))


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


def _holds_rows(model: FittedModel, train: Rows) -> bool:
    """Whether it has rows equal to training rows, a table with a row for each, or a column."""
    numbers = _telling_columns(train.raw).select_dtypes("number").to_numpy(float)
    estimator, given = model.estimator_, model.input(train)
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


def disclosure_of(model: FittedModel, train: Rows, dataset: Dataset) -> str:
    """The cause, as the start of a sentence, or "" if it gives no row away."""
    if names := identifying_columns(dataset):
        return identified_by(names)
    return HOLDS_ROWS if _holds_rows(model, train) else ""


def disclosure_of_own(estimator: Any) -> str:
    """Of one of our classifiers that the user has fitted herself."""
    if names := estimator.identifying_columns():
        return identified_by(names)
    return HOLDS_ROWS if _is_a_holder(estimator) else ""
