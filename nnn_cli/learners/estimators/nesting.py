"""Looking inside an estimator that holds others: a pipeline, a search or an ensemble."""

from collections.abc import Iterator, Mapping
from typing import Any

from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline

(SEARCH,) = GridSearchCV.__bases__  # of all its searches, which scikit-learn keeps private
_MOST_DEPTH = 8
_SLOW_TO_PREDICT = {
    ("sklearn", "KNeighborsClassifier"),
    ("sklearn", "RandomForestClassifier"),
    ("sklearn", "ExtraTreesClassifier"),
    ("tabicl", "TabICLClassifier"),
    ("tabpfn", "TabPFNClassifier"),
}
_KNOWN_LIBRARIES = ("sklearn", "imblearn", "xgboost", "lightgbm", "catboost", "numpy", "scipy")


def package_of(part: object) -> str:
    """Of an object's class, or of a function."""
    return str(getattr(part, "__module__", type(part).__module__)).partition(".")[0]


def is_from_known_library(part: object) -> bool:
    return package_of(part) in _KNOWN_LIBRARIES and not isinstance(part, type)


def parameters(thing: Any) -> dict[str, Any]:
    """Its own, without those of its parts."""
    return dict(thing.get_params(deep=False)) if hasattr(thing, "get_params") else {}


def all_parts(estimator: object) -> list[Any]:
    """The estimator, and the estimators, splitters and functions among its parameters."""
    return [estimator, *_within(parameters(estimator), _MOST_DEPTH)]


def _within(value: object, depth: int) -> Iterator[Any]:
    if not depth:
        return
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _within(item, depth - 1)
    elif hasattr(value, "fit") or hasattr(value, "get_n_splits") or callable(value):
        yield value
        if not isinstance(value, type):
            yield from _within(parameters(value), depth - 1)


def chain(estimator: Any) -> list[Any]:
    """From the outermost pipeline or search to the estimator that predicts in the end."""
    if isinstance(estimator, Pipeline):
        return [estimator, *chain(estimator.steps[-1][1])]
    if isinstance(estimator, SEARCH):
        return [estimator, *chain(getattr(estimator, "best_estimator_", estimator.estimator))]
    return [estimator]


def predicts_the_likeliest(estimator: Any) -> bool:
    """Whether `predict` would only repeat the slow work of `predict_proba`."""
    *wrappers, last = chain(estimator)
    is_plain = all(type(link) is Pipeline for link in wrappers)
    return is_plain and (package_of(last), type(last).__name__) in _SLOW_TO_PREDICT


def fitted_searches(estimator: object, depth: int = 5) -> Iterator[Any]:
    """The searches that a fitted estimator is or has among its attributes."""
    if isinstance(estimator, SEARCH):
        if hasattr(estimator, "cv_results_"):
            yield estimator
    elif depth and isinstance(estimator, list | tuple):
        for item in estimator[:20]:  # a forest's further trees are like its first
            yield from fitted_searches(item, depth - 1)
    elif depth and hasattr(estimator, "fit"):
        for value in getattr(estimator, "__dict__", {}).values():
            yield from fitted_searches(value, depth - 1)
