"""What the engine adds to the fitting, with the kernels already compiled.

The command is `nnn train --dataset dna_small --m 30 --alpha 2`, beside
`python -c "import pandas, sklearn.ensemble"`. The nearest neighbours make 5 runs of 10 folds on
20,000 rows of 10 numbers, with one job and an empty store. `cross_validate` scores accuracy and log
loss. A further fit costs the difference between a long and a short `compare` with one job, divided
by the difference in fits. The dummy model runs on 1,000 rows of 10 numbers. Naive Bayes runs on 100
rows of 10,000 numbers, beside its own `fit` on a fold's 90 rows.
"""

import compileall
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import RepeatedStratifiedKFold, cross_validate
from sklearn.neighbors import KNeighborsClassifier

import nnn_cli
from benchmarks.measure import Section, medians
from nnn_cli import NaiveBayesClassifier, compare

_TRAIN = ["-m", "nnn_cli", "train", "--dataset", "dna_small", "--m", "30", "--alpha", "2"]
_FOLDS = 10
_SCORING = ["accuracy", "neg_log_loss"]


def _python(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, *arguments], capture_output=True, check=True)


def _row(what: str, ours: float, peer: str, theirs: float) -> list[str]:
    return [what, f"{ours:.3g}", peer, f"{theirs:.3g}", f"{ours / theirs:.2f}"]


def _commands() -> list[list[str]]:
    def from_nothing() -> None:
        with tempfile.TemporaryDirectory() as empty:
            _python(*_TRAIN, "--results", empty)

    compileall.compile_dir(Path(nnn_cli.__file__).parent, quiet=1)  # as pip does on installing
    with tempfile.TemporaryDirectory() as full:
        _python(*_TRAIN, "--results", full)
        imports, stored, empty = medians(
            lambda: _python("-c", "import pandas, sklearn.ensemble"),
            lambda: _python(*_TRAIN, "--results", full),
            from_nothing,
        )
    return [
        _row("The command, with every fit stored", stored, "The imports", imports),
        _row("The command, with an empty store", empty, "The imports", imports),
    ]


def _table(n_rows: int, n_columns: int) -> tuple[pd.DataFrame, pd.Series]:
    values = np.random.default_rng(0).normal(size=(n_rows, n_columns))
    return pd.DataFrame(values).add_prefix("x"), pd.Series(np.arange(n_rows) % 2)


def _comparing(table: object, model: object, runs: int) -> Callable[[], None]:
    def run() -> None:
        with tempfile.TemporaryDirectory() as empty:
            compare({"table": table}, model, folds=_FOLDS, runs=runs, jobs=1, results=empty)

    return run


def _dummy() -> list[str]:
    (X, y), runs = _table(1000, 10), 100

    def peer() -> None:
        folds = RepeatedStratifiedKFold(n_splits=_FOLDS, n_repeats=runs, random_state=0)
        cross_validate(DummyClassifier(), X, y, cv=folds, scoring=_SCORING)

    long, short, theirs = medians(
        _comparing((X, y), DummyClassifier(), 1 + runs),
        _comparing((X, y), DummyClassifier(), 1),
        peer,
        repeats=3,
    )
    n_fits = runs * _FOLDS
    return _row("A further dummy fit", (long - short) / n_fits, "`cross_validate`", theirs / n_fits)


def _wide() -> list[str]:
    (X, y), runs = _table(100, 10_000), 2
    long, short, direct = medians(
        _comparing((X, y), "nb", 1 + runs),
        _comparing((X, y), "nb", 1),
        lambda: NaiveBayesClassifier().fit(X[:90], y[:90]),
        repeats=3,
    )
    return _row("A further wide fold", (long - short) / (runs * _FOLDS), "A direct fit", direct)


def _neighbours() -> list[str]:
    X, y = make_classification(20_000, 10, random_state=0)
    folds = RepeatedStratifiedKFold(n_splits=_FOLDS, n_repeats=5, random_state=0)
    ours, theirs = medians(
        _comparing((X, y), KNeighborsClassifier(), 5),
        lambda: cross_validate(KNeighborsClassifier(), X, y, cv=folds, scoring=_SCORING),
        repeats=3,
    )
    return _row("A study of nearest neighbours", ours, "`cross_validate`", theirs)


def run() -> Section:
    headings = ["What", "Seconds", "Beside", "Seconds", "Ratio"]
    return headings, [*_commands(), _neighbours(), _dummy(), _wide()], []
