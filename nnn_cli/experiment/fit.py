"""One model on one split."""

import random
import warnings
from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.experiment.prepare import Prepared
from nnn_cli.experiment.record import Fit


@dataclass(frozen=True)
class Settings:
    input: str
    once: bool
    seed: int
    own: bool


def _places(labels: Any, classes: list[str], what: str) -> Array:
    texts = np.asarray(labels).astype(str).ravel()
    places: Array = pd.Index(classes).get_indexer(texts)
    if (places < 0).any():
        raise InputError(
            f"{what} holds {str(texts[places.argmin()])!r}, which is not a class of y."
        )
    return places.astype(np.int16)


def _predictions(estimator: Any, X: Any, classes: list[str]) -> Array:
    predicted = _places(estimator.predict(X), classes, "What predict returned")
    if len(predicted) != len(X):
        raise InputError(f"predict returned {len(predicted)} labels for {len(X)} rows.")
    return predicted


def _probabilities(estimator: Any, X: Any, y: Any, classes: list[str]) -> Array:
    """In the data set's class order; a class that training lacked gets 0."""
    known = estimator.classes_ if hasattr(estimator, "classes_") else np.unique(y)
    given = np.asarray(estimator.predict_proba(X), dtype=float)
    if given.shape != (len(X), len(known)) or not np.allclose(given.sum(axis=1), 1, atol=1e-3):
        raise InputError("predict_proba must give each row one probability a class, summing to 1.")
    probabilities = np.zeros((len(X), len(classes)), np.float32)
    probabilities[:, _places(known, classes, "classes_")] = given
    return probabilities


def _iterations(estimator: Any) -> int | None:
    with suppress(AttributeError, TypeError, ValueError):
        return int(np.max(estimator.n_iter_))
    return None


def fit(estimator: Any, prepared: Prepared, settings: Settings) -> Fit:
    dataset, classes = prepared.dataset, prepared.dataset.classes
    train_labels = dataset.labels[prepared.train]
    with warnings.catch_warnings(action="ignore"):
        X, X_test = prepared.form(settings.input, settings.once)
    if settings.own:
        y = pd.Categorical.from_codes(train_labels, classes)
    else:  # a user's model may change its input, or draw from the global generators
        y, X_test = np.array(classes)[train_labels], X_test.copy()
        random.seed(settings.seed)
        np.random.seed(settings.seed)  # noqa: NPY002
    with warnings.catch_warnings(record=True, action="always") as caught:
        given = X if settings.own else X.copy()
        began = perf_counter()
        estimator.fit(given, y)
        seconds = perf_counter() - began
        arrays: dict[str, Array] = {
            "train": prepared.train.astype(np.int32),
            "test": prepared.test.astype(np.int32),
            "truth": dataset.labels[prepared.test].astype(np.int16),
            "predicted": _predictions(estimator, X_test.copy(), classes),
        }
        if hasattr(estimator, "predict_proba"):
            arrays["probabilities"] = _probabilities(estimator, X_test, y, classes)
        on_training = _predictions(estimator, X if settings.own else X.copy(), classes)
    kept = {
        "loss_curve": "loss_curve_",
        "curve_seconds": "_seconds",
        "importances": "feature_importances_",
    }
    diagnostics = {
        k: getattr(estimator, a) for k, a in kept.items() if settings.own and hasattr(estimator, a)
    }
    return Fit(
        classes=classes,
        **arrays,  # type: ignore[arg-type]
        train_accuracy=float(np.mean(on_training == train_labels)),
        seconds=seconds,
        iterations=_iterations(estimator),
        diagnostics=diagnostics,
        hit_limit=any(issubclass(w.category, ConvergenceWarning) for w in caught or ()),
    )
