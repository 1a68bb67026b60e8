"""The usual opponents, by their short names.

An argument of a tuned one goes to `tune`: `svm(C=[1, 10])` replaces a list, `svm(C=1)` fixes it.
"""

import math
from typing import Any

from nnn_cli.learners.contract import DECLARED, Estimator
from nnn_cli.learners.tuning.tuned import Tuned, tune

_SVM_SEARCH_ROWS = 3_000  # its time grows with the square of the rows, or faster


def _unless_fixed(tuned: Tuned) -> Estimator:
    """With every setting fixed, it is the model itself."""
    if tuned.grid:
        return tuned
    model = tuned.learner.build()
    vars(model).update({DECLARED + name: value for name, value in tuned.learner.declared.items()})
    return model


def forest(*, discretize: bool = False, **arguments: Any) -> Estimator:
    from sklearn.ensemble import RandomForestClassifier

    model = RandomForestClassifier(n_estimators=100).set_params(**arguments)
    model.nnn_description = f"a random forest of {model.n_estimators} trees"
    model.nnn_input = "bins" if discretize else "numbers"
    built: Estimator = model
    return built


def tuned_forest(**changes: Any) -> Estimator:
    settings: dict[str, Any] = {
        "n_estimators": 200,
        "max_features": ["sqrt", 0.33, 0.75],
        "min_samples_leaf": [1, 5, 20],
    }
    return _unless_fixed(tune("sklearn.ensemble.RandomForestClassifier", **(settings | changes)))


def majority() -> Estimator:
    from sklearn.dummy import DummyClassifier

    model = DummyClassifier(strategy="prior", random_state=0)
    model.nnn_description = "a baseline that always gives the commonest class of the training rows"
    model.nnn_input = "raw"
    model.nnn_input_description = "the labels alone"
    built: Estimator = model
    return built


def logistic(**changes: Any) -> Estimator:
    """Accuracy would be alike for every penalty where events are rare, so log loss chooses."""
    settings: dict[str, Any] = {"max_iter": 1000, "C": [0.01, 0.1, 1, 10, 100]}
    if changes.get("penalty", "") is None:  # scikit-learn now spells this as an infinite C
        del changes["penalty"]
        settings = {"max_iter": 10_000, "tol": 1e-8, "C": math.inf}
    settings = {"measure": "log_loss"} | settings | changes
    return _unless_fixed(tune("sklearn.linear_model.LogisticRegression", **settings))


def l1_logistic(**arguments: Any) -> Estimator:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(solver="saga", l1_ratio=1, max_iter=1000)
    if getattr(model, "penalty", "") == "l2":  # scikit-learn before 1.8
        model.set_params(penalty="elasticnet")
    model.refits_intercept = True
    built: Estimator = model.set_params(**arguments)
    return built


def lasso(**changes: Any) -> Estimator:
    settings: dict[str, Any] = {"measure": "log_loss", "C": [0.01, 0.03, 0.1, 0.3, 1, 3, 10]}
    return _unless_fixed(tune(f"{__name__}.l1_logistic", **(settings | changes)))


def svm(**changes: Any) -> Estimator:
    from nnn_cli.learners.builtin.svm import GaussianSVM

    settings: dict[str, Any] = {
        "search_rows": _SVM_SEARCH_ROWS,
        "C": [0.5, 2, 8, 32, 128],
        "gamma": [0.0625, 0.25, 1, 4],
    }
    tuned = tune(f"{GaussianSVM.__module__}.{GaussianSVM.__name__}", **(settings | changes))
    tuned.quick = {"calibrate": False}
    return _unless_fixed(tuned)


def knn(**changes: Any) -> Estimator:
    settings: dict[str, Any] = {
        "n_neighbors": [1, 3, 5, 9, 15, 25],
        "weights": ["uniform", "distance"],
    }
    return _unless_fixed(tune("sklearn.neighbors.KNeighborsClassifier", **(settings | changes)))


def boosting(**changes: Any) -> Estimator:
    settings: dict[str, Any] = {
        "early_stopping": False,  # its validation split fails on a class of one row
        "l2_regularization": 1.0,  # without it, a rare class's leaves can diverge
        "min_samples_leaf": 10,
        "learning_rate": [0.05, 0.15],
        "max_leaf_nodes": [4, 12, 31],
    }
    return _unless_fixed(
        tune("sklearn.ensemble.HistGradientBoostingClassifier", **(settings | changes))
    )
