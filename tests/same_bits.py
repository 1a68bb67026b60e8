"""Digests of what our models predict. As a script, it prints those of the named models."""

import hashlib
import json
import sys
import warnings

import numpy as np
import pandas as pd

import nnn_cli

MODELS = {
    "nb": lambda: nnn_cli.NaiveBayesClassifier(),
    "nnn": lambda: nnn_cli.NNNClassifier(max_iter=200, random_state=0),
    "lr": lambda: nnn_cli.WanbiaCClassifier(loss="cll", precondition=False),
    "ridge": lambda: nnn_cli.WanbiaCClassifier(loss="cll", precondition=False, l2=1),
    "wanbia-c-cll": lambda: nnn_cli.WanbiaCClassifier(loss="cll", class_weight="balanced"),
    "wanbia-c-mse": lambda: nnn_cli.WanbiaCClassifier(loss="mse"),
    "wanbia-cll": lambda: nnn_cli.WanbiaCClassifier(weights="attribute"),
    "hinge": lambda: nnn_cli.WanbiaCClassifier(loss="hinge"),
    "sgd": lambda: nnn_cli.WanbiaCClassifier(solver="sgd", random_state=0),
    "nnn-c": lambda: nnn_cli.NNNCClassifier(class_weight="balanced", random_state=0),
    "nnn-stack": lambda: nnn_cli.NNNStackClassifier(random_state=0),
}


def table(n_classes):
    """Made of whole numbers alone, so that it is itself the same everywhere."""
    draws = np.random.default_rng(n_classes).integers(0, 1000, (300, 7))
    y = draws[:, 0] % n_classes
    X = pd.DataFrame({f"x{i}": (draws[:, i] + 900 * (y % (i + 1))) / 7 for i in (1, 2, 3)})
    X.loc[::11, "x2"] = np.nan
    for i in (4, 5, 6):
        X[f"x{i}"] = pd.Categorical(np.where(draws[:, i] < 300, y, draws[:, i] % (4 * i)))
    return X, y


def digest(name):
    found = hashlib.sha256()
    for X, y in map(table, (2, 5)):
        with warnings.catch_warnings(action="ignore"):
            model = MODELS[name]().fit(X[:200], y[:200])
        found.update(model.predict_proba(X[200:]).astype("<f8").tobytes())
        found.update(str(getattr(model, "n_iter_", "")).encode())
    return found.hexdigest()[:16]


if __name__ == "__main__":
    print(json.dumps({name: digest(name) for name in sys.argv[1:] or MODELS}, indent=4))
