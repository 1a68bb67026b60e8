"""Checks of scikit-learn's objects, once they are loaded and before any is used."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy import sparse

from nnn_cli.saving.bounds.indices import MALFORMED, require, require_a_tree, require_below
from nnn_cli.saving.contents import held_by

# The attributes that name a method, which is then called on the new rows.
_NAMING_A_METHOD = ("response_method", "_response_method", "stack_method_")
_PREDICTING = {"auto", "predict", "predict_proba", "predict_log_proba", "decision_function"}
_NEIGHBOURS = ("KNeighborsClassifier", "_tree")
# These check nothing of their input, so only an owner that does may hold them.
_OWNERS = {
    "Tree": ("BaseDecisionTree", "tree_"),
    "TreePredictor": ("HistGradientBoostingClassifier", "_predictors"),
    "KDTree": _NEIGHBOURS,
    "BallTree": _NEIGHBOURS,
}


def _kinds(thing: object) -> list[str]:
    return [kind.__name__ for kind in type(thing).__mro__]


def _tree(model: Any) -> None:
    if (tree := vars(model).get("tree_")) is None:
        return
    require(type(tree).__name__ == "Tree" and 0 < tree.node_count <= tree.capacity)
    inner = tree.children_left != -1
    require_a_tree([tree.children_left[inner], tree.children_right[inner]], tree.node_count)
    require_below(tree.feature[inner], _width(model))
    require(tree.value.size >= tree.node_count)


def _width(model: Any) -> int:
    """scikit-learn checks new rows against it."""
    require(type(model.n_features_in_) is int)
    return int(model.n_features_in_)


def _forest(model: Any) -> None:
    """It checks the rows once, and tells its trees not to."""
    for member in np.ravel(np.array(vars(model).get("estimators_", []), object)):
        require("BaseDecisionTree" in _kinds(member) and member.tree_ is not None)
        require(_width(member) == _width(model))


def _gradient_boosting(model: Any) -> None:
    """Each tree of a stage adds to one column of what the first guess gave."""
    if "estimators_" not in vars(model):
        return
    _forest(model)
    n_columns, first = model.estimators_.shape[1], model.init_
    require(n_columns == model.n_trees_per_iteration_ and type(first).__name__ == "DummyClassifier")
    require(first._strategy == "prior" and first.n_outputs_ == 1)
    require(np.shape(first.class_prior_) == (max(2, n_columns),))
    links = ["MultinomialLogit"] if n_columns > 1 else ["LogitLink", "HalfLogitLink"]
    require(type(model._loss.link).__name__ in links)
    require(model._loss.is_multiclass is (n_columns > 1))


def _histogram_boosting(model: Any) -> None:
    if "_predictors" not in vars(model):
        return
    require(model._preprocessor is None and "_in_fit" not in vars(model))
    for predictor in (one for stage in model._predictors for one in stage):
        nodes = predictor.nodes
        inner = nodes[nodes["is_leaf"] == 0]
        require_a_tree([inner["left"], inner["right"]], len(nodes))
        require_below(inner["feature_idx"], _width(model))
        require(not inner["is_categorical"].any())


def _support_vectors(model: Any) -> None:
    if "support_" not in vars(model):
        return
    n_classes, n_vectors = len(model._n_support), len(model.support_)
    n_pairs = n_classes * (n_classes - 1) // 2
    require(n_classes >= 2 and model.kernel in ("linear", "poly", "rbf", "sigmoid"))
    require("_impl" not in vars(model) and model._sparse is sparse.issparse(model.support_vectors_))
    require_below(model._n_support, n_vectors + 1)
    require(model._n_support.sum() == n_vectors)
    require(model.support_vectors_.shape == (n_vectors, _width(model)))
    require(model._dual_coef_.shape == (n_classes - 1, n_vectors))
    require(not model._sparse or model._dual_coef_.nnz == (n_classes - 1) * n_vectors)
    require(model._intercept_.shape == (n_pairs,))
    require(model._probA.shape == model._probB.shape in [(0,), (n_pairs,)])


def _neighbours(model: Any) -> None:
    """Its search tree is built again from its rows, which is simpler than checking it."""
    if "_fit_X" not in vars(model):
        return
    n_rows, metric, settings = (
        model.n_samples_fit_,
        model.effective_metric_,
        model.effective_metric_params_,
    )
    require(model._fit_X.shape == (n_rows, _width(model)) and model._y.shape == (n_rows,))
    require(model.classes_.ndim == 1 and model.outputs_2d_ is False)
    require_below(model._y, len(model.classes_))
    require(metric in ("euclidean", "manhattan", "chebyshev", "minkowski", "cosine"))
    require(isinstance(model.metric, str) and settings.keys() <= {"p", "w"})
    require(settings.get("w") is None)
    if model._tree is not None:
        require(type(model._tree).__name__ in _OWNERS)
        model._tree = type(model._tree)(model._fit_X, model.leaf_size, metric=metric, **settings)


def _polynomial(model: Any) -> None:
    """On sparse rows, compiled code expands them by these."""
    if "_max_degree" in vars(model):
        require(0 <= model._min_degree <= model._max_degree and _width(model))


_CHECKS: dict[str, Callable[[Any], None]] = {
    "BaseDecisionTree": _tree,
    "BaseForest": _forest,
    "BaseGradientBoosting": _gradient_boosting,
    "HistGradientBoostingClassifier": _histogram_boosting,
    "BaseLibSVM": _support_vectors,
    "KNeighborsClassifier": _neighbours,
    "PolynomialFeatures": _polynomial,
    "_cs_matrix": lambda matrix: matrix.check_format(full_check=True),
}


def _check(thing: Any, owner: object, attribute: str) -> None:
    if isinstance(thing, np.ndarray):
        return
    kinds = _kinds(thing)
    require("DistanceMetric" not in kinds)  # one belongs inside a search tree
    if allowed := _OWNERS.get(kinds[0]):
        require(allowed[0] in _kinds(owner) and allowed[1] == attribute)
    for name, value in getattr(thing, "__dict__", {}).items():
        require(not callable(getattr(type(thing), name, None)))  # it would stand in for a method
        if name in _NAMING_A_METHOD:
            require(_PREDICTING.issuperset([value] if isinstance(value, str) else value))
    for kind in kinds:
        if check := _CHECKS.get(kind):
            check(thing)


def unsound_types(loaded: object) -> Iterator[str]:
    """The full names of those objects that fail their check."""
    for thing, owner, attribute in held_by(loaded):
        try:
            _check(thing, owner, attribute)
        except MALFORMED:
            yield f"{type(thing).__module__}.{type(thing).__name__}"
