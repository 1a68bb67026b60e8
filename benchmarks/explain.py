"""What `--explain` adds to two folds of a table of 100 rows and 1,000 columns, on one core.

The peer is scikit-learn's `permutation_importance`, with five shuffles, on the same two folds.
"""

import tempfile
from typing import Any

from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.feature_selection import SelectKBest
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.measure import Section, medians
from nnn_cli import compare

_MODELS = {
    "Ten selected columns": make_pipeline(StandardScaler(), SelectKBest(), LogisticRegression()),
    "All columns": make_pipeline(StandardScaler(), LogisticRegression()),
}


def _row(name: str, model: Any) -> list[str]:
    X, y = make_classification(100, 1000, random_state=0)

    def ours(explain: bool) -> None:
        with tempfile.TemporaryDirectory() as empty:
            compare((X, y), model, folds=2, runs=1, jobs=1, explain=explain, results=empty)

    def peer() -> None:
        for train, test in StratifiedKFold(2).split(X, y):
            permutation_importance(clone(model).fit(X[train], y[train]), X[test], y[test])

    plain, explained, theirs = medians(lambda: ours(False), lambda: ours(True), peer, repeats=1)
    return [name, f"{plain:.2f}", f"{explained:.2f}", f"{theirs:.2f}"]


def run() -> Section:
    headings = ["Logistic regression on", "Seconds without", "With `--explain`", "The peer"]
    return headings, [_row(name, model) for name, model in _MODELS.items()], []
