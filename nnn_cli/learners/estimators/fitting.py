"""Calling an estimator's `fit`, and reading what it then says of itself."""

import inspect
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.learners.context import ARGUMENT, Context
from nnn_cli.learners.contract import Traits
from nnn_cli.learners.estimators.adapters import library_of
from nnn_cli.learners.estimators.intercept import refit_intercept
from nnn_cli.learners.estimators.nesting import SEARCH, chain, fitted_searches
from nnn_cli.learners.estimators.weights import change_class_weights
from nnn_cli.learners.inputs.forms import InputTable
from nnn_cli.learners.inputs.labels import Labelling


def fit_estimator(
    estimator: Any, traits: Traits, X: InputTable, labelling: Labelling, context: Context
) -> None:
    change_class_weights(estimator, labelling.weights)
    if traits.uses_measure and context.scorer and (library := library_of(estimator)):
        library.suit_to(estimator, context.scorer)
    y = labelling.y(context.labels)
    estimator.fit(X, y, **_further_arguments(estimator, traits, context))
    if getattr(estimator, "refits_intercept", False):
        refit_intercept(estimator, X, y)
    for search in fitted_searches(estimator):
        _check_search(search)


def _takes_context(estimator: Any) -> bool:
    with suppress(ValueError):  # it is built in C
        return ARGUMENT in inspect.signature(estimator.fit).parameters
    return False


def _further_arguments(estimator: Any, traits: Traits, context: Context) -> dict[str, object]:
    """For the estimator itself or, through any pipelines, for the search or model at their end."""
    prefix, arguments = "", dict[str, object]()
    while isinstance(estimator, Pipeline) and not traits.groups:
        name, estimator = estimator.steps[-1]
        prefix += f"{name}__"
    takes_groups = isinstance(estimator, SEARCH) or getattr(estimator, "nnn_groups", False)
    if traits.groups or (takes_groups and context.groups is not None):
        arguments[f"{prefix}groups"] = context.groups
    if _takes_context(estimator):
        arguments[prefix + ARGUMENT] = context
    return arguments


def _check_search(search: Any) -> None:
    """scikit-learn only warns when no setting has a score, and then takes the first."""
    means = {name: v for name, v in search.cv_results_.items() if name.startswith("mean_test_")}
    deciding = means.get(f"mean_test_{search.refit}", next(iter(means.values()), [0]))
    if np.isnan(np.asarray(deciding, float)).all():
        raise InputError(
            f"{type(search).__name__} got no valid score for any setting. If labels are text "
            "and its scoring needs 0 and 1, as f1 does, set nnn_labels = 'codes' on the model."
        )


def iterations_of(estimator: Any) -> int | None:
    with suppress(AttributeError, TypeError, ValueError):
        return int(np.max(chain(estimator)[-1].n_iter_))
    return None


def choices_of(estimator: Any) -> dict[str, str]:
    """The settings that a search chose."""
    chosen: dict[str, object] = {}
    for link in chain(estimator):
        chosen |= getattr(link, "best_params_", {})
        if hasattr(link, "best_threshold_"):
            chosen["threshold"] = link.best_threshold_
    return {name: " ".join(str(value).split()) for name, value in chosen.items()}


def diagnostics_of(estimator: Any, traits: Traits, attributes: Sequence[str]) -> dict[str, Array]:
    *wrappers, innermost = chain(estimator)
    if not hasattr(innermost, "nnn_diagnostics"):
        return {}
    found = {name: np.asarray(array) for name, array in innermost.nnn_diagnostics().items()}
    if any(array.dtype.hasobject for array in found.values()):
        raise InputError("nnn_diagnostics must give arrays of numbers or of text.")
    columns_kept = traits.input not in ("numbers", "float32", "bins")
    if wrappers:  # a pipeline may have changed the columns
        columns_kept &= list(getattr(innermost, "feature_names_in_", ())) == list(attributes)
    if not columns_kept:
        found.pop("importances", None)
    return found
