"""100,000 and 1,000,000 generated rows of 54 attributes (10 numeric) and 7 classes.

Each figure is the median of five processes, the two sizes taking turns. Memory is the peak
resident size during `fit` and `predict`, less the size with the table built and the kernels
loaded. `lr` runs 30 iterations.
"""

import json
import sys
import threading
import warnings
from time import perf_counter, sleep

import numpy as np
import pandas as pd
import psutil

from benchmarks.measure import Section, in_new_process, medians, target
from nnn_cli import NNNClassifier, WanbiaCClassifier

_ROWS = (100_000, 1_000_000)


def generated(
    n_rows: int, numeric: int, nominal: int, seed: int = 0
) -> tuple[pd.DataFrame, pd.Series]:
    random = np.random.default_rng(seed)
    y = random.integers(0, 7, n_rows, np.int8)
    columns = {f"x{i}": random.normal((y + i) % 7 * 0.2).round(3) for i in range(numeric)}
    for i in range(nominal):
        codes = np.where(
            random.random(n_rows) < 0.1, (y + i) % 5, random.integers(0, 5, n_rows, np.int8)
        )
        columns[f"c{i}"] = pd.Categorical.from_codes(codes, list("abcde"))
    return pd.DataFrame(columns, copy=False), pd.Series(
        pd.Categorical.from_codes(y, list("ABCDEFG"))
    )


def measure(name: str, n_rows: int) -> tuple[float, float, float]:
    """Seconds for the fit, seconds an iteration, and MB."""
    model = (
        NNNClassifier()
        if name == "nnn"
        else WanbiaCClassifier(precondition=False, max_iter=30, tol=0)
    )
    small = generated(500, 10, 44)
    model.fit(*small).predict(small[0])
    X, y = generated(n_rows, 10, 44)
    process = psutil.Process()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while True:
            sizes.append(process.memory_info().rss)
            sleep(0.005)

    threading.Thread(target=watch, daemon=True).start()
    began = perf_counter()
    model.fit(X, y)
    seconds = perf_counter() - began
    model.predict(X)
    megabytes = (max(sizes) - sizes[0]) / 1e6
    if isinstance(model, WanbiaCClassifier):
        return seconds, float(np.median(np.diff(model._seconds))), megabytes
    codes, labels, _ = model._encode_and_count(X, y)
    every_row = np.arange(n_rows)[None]
    (full_batch,) = medians(lambda: model._descend(codes, labels, iter([every_row])), repeats=3)
    return seconds, full_batch, megabytes


def run() -> Section:
    rows, notes = (
        [],
        ["An iteration of `nnn` is here one step on all rows; its fit is the default."],
    )
    for name in ("lr", "nnn"):
        turns = [[in_new_process(__name__, name, n) for n in _ROWS] for _ in range(5)]
        small, large = found = np.median(turns, axis=0)
        rows += [
            [name, f"{n:,}", f"{s:.2f}", f"{i:.4f}", f"{mb:.0f}"]
            for n, (s, i, mb) in zip(_ROWS, found, strict=True)
        ]
        _, time, memory = large / small
        met = max(time, memory) <= 12 and large[2] < 1000
        growth = f"`{name}`: an iteration grows {time:.1f} times, memory {memory:.1f} times"
        notes.append(target(f"{growth}; target 12 times, and under 1 GB", met))
    return ["Model", "Rows", "Fit, s", "Iteration, s", "Memory, MB"], rows, notes


if __name__ == "__main__":
    with warnings.catch_warnings(action="ignore"):
        print(json.dumps(measure(sys.argv[1], int(sys.argv[2]))))
