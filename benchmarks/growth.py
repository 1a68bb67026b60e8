"""100,000 and 1,000,000 generated rows of 54 attributes (10 numeric) and 7 classes.

Each figure is the median of five processes, the two sizes taking turns. Memory is the peak
resident size during `fit` and `predict`, less the size with the table built and the kernels
loaded. `lr` runs 30 iterations.
"""

import json
import sys
import warnings
from time import perf_counter

import numpy as np
import pandas as pd

from benchmarks.measure import Section, in_new_process, medians, peak_megabytes
from nnn_cli import NNNClassifier, WanbiaCClassifier

_ROWS = (100_000, 1_000_000)


def generated(
    n_rows: int, numeric: int, nominal: int, seed: int = 0, n_classes: int = 7
) -> tuple[pd.DataFrame, pd.Series]:
    random = np.random.default_rng(seed)
    y = random.integers(0, n_classes, n_rows, np.int8)
    columns = {
        f"x{i}": random.normal((y + np.int16(i)) % n_classes * 0.2).round(3) for i in range(numeric)
    }
    for i in range(nominal):
        codes = np.where(
            random.random(n_rows) < 0.1, (y + i % 5) % 5, random.integers(0, 5, n_rows, np.int8)
        )
        columns[f"c{i}"] = pd.Categorical.from_codes(codes, list("abcde"))
    return pd.DataFrame(columns, copy=False), pd.Series(
        pd.Categorical.from_codes(y, [f"class {n:02}" for n in range(n_classes)])
    )


def _model(name: str) -> NNNClassifier | WanbiaCClassifier:
    if name == "nnn":
        return NNNClassifier()
    return WanbiaCClassifier(precondition=False, max_iter=30, tol=0)


def _iteration_seconds(
    model: NNNClassifier | WanbiaCClassifier, X: pd.DataFrame, y: pd.Series
) -> float:
    if isinstance(model, WanbiaCClassifier):
        return float(np.median(np.diff(model.nnn_diagnostics()["curve_seconds"])))
    one_step, four_steps = medians(
        lambda: NNNClassifier(batch_size=None, max_iter=1).fit(X, y),
        lambda: NNNClassifier(batch_size=None, max_iter=4).fit(X, y),
        repeats=1,
    )
    return (four_steps - one_step) / 3


def measure(name: str, n_rows: int) -> tuple[float, float, float]:
    """Seconds for the fit, seconds an iteration, and MB."""
    model = _model(name)
    model.nnn_warm_up()
    X, y = generated(n_rows, 10, 44)
    with peak_megabytes() as megabytes:
        began = perf_counter()
        model.fit(X, y)
        seconds = perf_counter() - began
        model.predict(X)
    return seconds, _iteration_seconds(model, X, y), megabytes()


def run() -> Section:
    rows = []
    notes = ["An iteration of `nnn` is here one step on all rows; its fit is the default."]
    for name in ("lr", "nnn"):
        turns = [[in_new_process(__name__, name, n_rows) for n_rows in _ROWS] for _ in range(5)]
        found = np.median(turns, axis=0)
        for n_rows, (fit, iteration, megabytes) in zip(_ROWS, found, strict=True):
            rows.append([name, f"{n_rows:,}", f"{fit:.2f}", f"{iteration:.4f}", f"{megabytes:.0f}"])
        _, time, memory = found[1] / found[0]
        notes.append(f"`{name}`: an iteration grows {time:.1f} times, and memory {memory:.1f}.")
    return ["Model", "Rows", "Fit, s", "Iteration, s", "Memory, MB"], rows, notes


if __name__ == "__main__":
    with warnings.catch_warnings(action="ignore"):
        print(json.dumps(measure(sys.argv[1], int(sys.argv[2]))))
