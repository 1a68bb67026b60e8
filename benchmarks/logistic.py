"""`lr(l2=1)` against scikit-learn's LogisticRegression on the Big sets.

Ours is the whole `fit` from nominal columns, run until it reaches the objective value at which
scikit-learn stops. scikit-learn gets a ready sparse one-hot matrix, `tol=1e-5`, and the faster of
lbfgs and newton-cg, on one thread or all, whichever is faster.
"""

import warnings
from functools import cache
from statistics import geometric_mean
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import OneHotEncoder
from threadpoolctl import threadpool_limits

from benchmarks.measure import Section, medians
from nnn_cli import MDLDiscretizer, WanbiaCClassifier, load_dataset
from nnn_cli.data.catalogue import Catalogue


def compare_on(name: str) -> tuple[list[str], float]:
    data = load_dataset(name)
    X = pd.DataFrame(MDLDiscretizer().fit_transform(data.X, data.y)).astype(str).astype("category")
    one_hot = OneHotEncoder().fit_transform(X)
    C = 2.0 if len(data.classes) == 2 else 1.0

    @cache
    def peer(solver: str, threads: int | None) -> tuple[float, Any]:
        model = LogisticRegression(C=C, tol=1e-5, solver=solver, max_iter=10_000)
        with threadpool_limits(threads):
            return medians(lambda: model.fit(one_hot, data.labels), repeats=1)[0], model

    solver = min(("lbfgs", "newton-cg"), key=lambda name: peer(name, 1)[0])
    threads = min((1, None), key=lambda threads: peer(solver, threads)[0])
    seconds, theirs = peer(solver, threads)
    goal = log_loss(data.labels, theirs.predict_proba(one_hot), normalize=False)
    goal += (theirs.coef_**2).sum() / (2 * C)
    ours = WanbiaCClassifier(precondition=False, l2=1.0, tol=0.0, max_iter=3000).fit(X, data.y)
    ours.max_iter = int(np.flatnonzero(ours.loss_curve_ <= goal)[0]) + 1
    with threadpool_limits(threads):  # set outside the timing, which it would add to
        slow, fast = medians(
            lambda: theirs.fit(one_hot, data.labels),
            lambda: ours.fit(X, data.y),
            repeats=3 if seconds > 2 else 7,
        )
    cells = [name, solver, f"{slow:.3f}", f"{fast:.4f}", str(ours.max_iter), f"{slow / fast:.1f}"]
    return cells, slow / fast


def run() -> Section:
    with warnings.catch_warnings(action="ignore"):
        rows, ratios = zip(*map(compare_on, Catalogue().suite("big")), strict=True)
    mean, least = geometric_mean(ratios), min(ratios)
    return (
        ["Data set", "Solver", "scikit-learn, s", "nnn, s", "Iterations", "Times faster"],
        list(rows),
        [f"The geometric mean is {mean:.1f} times, and the least {least:.1f}."],
    )
