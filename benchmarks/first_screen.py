"""The whole command `nnn compare FILE`, with its five default models and an empty store.

The file has 1,000 rows of 20 numbers and two classes, and the kernels are already compiled. The
peer is a script that gives the same 25 splits to `cross_validate`, on all cores, for scikit-learn's
counterparts of three of the five: the commonest class, a tuned logistic regression and a forest.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from sklearn.datasets import make_classification

from benchmarks.measure import Section, medians

_SCRIPT = """
import sys, pandas as pd
from sklearn import dummy, ensemble, linear_model, model_selection as selection
X = pd.read_csv(sys.argv[1])
y, folds = X.pop("y"), selection.RepeatedStratifiedKFold(n_splits=5, n_repeats=5, random_state=0)
logistic, forest = linear_model.LogisticRegressionCV(), ensemble.RandomForestClassifier()
for model in (dummy.DummyClassifier(), logistic, forest):
    selection.cross_validate(model, X, y, cv=folds, n_jobs=-1)
"""


def _python(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, *arguments], capture_output=True, check=True)


def run() -> Section:
    X, y = make_classification(1000, 20, n_informative=8, random_state=0)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        pd.DataFrame(X).add_prefix("x").assign(y=y).to_csv(file, index=False)

        def command() -> None:
            _python("-m", "nnn_cli", "compare", file, "--results", tempfile.mkdtemp(dir=folder))

        ours, theirs = medians(command, lambda: _python("-c", _SCRIPT, file), repeats=1)
    rows = [["nnn, five models", f"{ours:.1f}"], ["The script, three models", f"{theirs:.1f}"]]
    return ["What", "Seconds"], rows, []
