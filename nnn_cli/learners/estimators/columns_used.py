"""Which columns can affect a fitted model's answers. Where in doubt, a column counts as used."""

from typing import Any

import numpy as np
from sklearn import preprocessing
from sklearn.compose import ColumnTransformer
from sklearn.feature_selection import SelectorMixin
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline

from nnn_cli.arrays import Array
from nnn_cli.learners.estimators.nesting import SEARCH, chain, package_of
from nnn_cli.learners.fitted import FittedModel
from nnn_cli.learners.inputs.forms import Numbers

(_LINEAR,) = (base for base in LogisticRegression.__mro__ if base.__name__.startswith("LinearC"))
# Each gives one column for each that it gets, made of that column alone.
_COLUMN_BY_COLUMN = (
    preprocessing.StandardScaler,
    preprocessing.MinMaxScaler,
    preprocessing.MaxAbsScaler,
    preprocessing.RobustScaler,
    preprocessing.PowerTransformer,
    preprocessing.QuantileTransformer,
)


def is_linear(estimator: Any) -> bool:
    """Whether it ends in one of scikit-learn's linear classifiers."""
    last = chain(estimator)[-1]
    return isinstance(last, _LINEAR) and package_of(last) == "sklearn"


def columns_used(model: FittedModel, n_columns: int) -> Array:
    """Whether each column of the raw table is used."""
    used = _used_by(model.estimator_)
    for step in reversed(model.steps):
        if isinstance(step, Numbers) and used is not None:
            used = np.isin(np.arange(n_columns), step.sources()[used])
    return np.ones(n_columns, bool) if used is None else used


def _used_by(estimator: Any) -> Array | None:
    """Of the estimator's own input. None stands for all of it."""
    if type(estimator) is Pipeline:
        return _through(estimator.steps[:-1], _used_by(estimator.steps[-1][1]))
    if isinstance(estimator, SEARCH):
        return _used_by(getattr(estimator, "best_estimator_", None))
    if is_linear(estimator) and not isinstance(estimator, Pipeline):
        return np.asarray(abs(np.atleast_2d(estimator.coef_)).sum(axis=0)).ravel() > 0
    return None


def _through(steps: list[tuple[str, Any]], used: Array | None) -> Array | None:
    for _, step in reversed(steps):
        used = _before(step, used)
    return used


def _before(step: Any, used: Array | None) -> Array | None:
    """What a transformer needs of its input, to give the outputs that are `used`."""
    if step is None or isinstance(step, str) or type(step) in _COLUMN_BY_COLUMN:
        return used
    if type(step) is Pipeline:
        return _through(step.steps, used)
    if type(step) is SimpleImputer and not step.add_indicator:
        return used if used is not None and len(used) == step.n_features_in_ else None
    if isinstance(step, SelectorMixin) and package_of(step) == "sklearn":
        selected = np.array(step.get_support())
        selected[selected] = True if used is None else used
        return selected
    if type(step) is ColumnTransformer:
        return _before_columns(step, used)
    return None


def _before_columns(step: Any, used: Array | None) -> Array:
    needed = np.zeros(step.n_features_in_, bool)
    for name, part, _ in step.transformers_:
        outputs = step.output_indices_[name]
        if outputs.stop > outputs.start and (used is None or used[outputs].any()):
            inputs = np.array(step._transformer_to_input_indices[name], int)
            found = _before(part, None if used is None else used[outputs])
            needed[inputs if found is None else inputs[found]] = True
    return needed
