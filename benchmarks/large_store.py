"""The commands that read a store, on a comparison of five models on ten sets by 100 runs of 10-fold
cross-validation. That is 50,000 fits and a million predictions.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np
import pandas as pd
import psutil

from benchmarks.measure import Section

_COMMANDS = (["predictions", "--output", "out.csv"], ["report"], ["verify", "--sample", "1"])


def _nnn(folder: Path, *arguments: str) -> tuple[float, float]:
    """Seconds, and the most megabytes that the command's own process held."""
    command, began, peak = [sys.executable, "-m", "nnn_cli", *arguments], perf_counter(), 0
    process = psutil.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while (status := process.poll()) is None:
        try:
            peak = max(peak, process.memory_info().rss)
            process.wait(0.05)
        except psutil.Error:  # it is still running, or has just ended
            continue
    if status:
        raise subprocess.CalledProcessError(status, command)
    return perf_counter() - began, peak / 1e6


def fill(folder: Path, n_sets: int, n_rows: int, n_runs: int) -> None:
    random, options = np.random.default_rng(0), ["compare", "--runs", str(n_runs)]
    for number in range(n_sets):
        y = np.arange(n_rows) % 2
        table = pd.DataFrame(random.normal(size=(n_rows, 3)) + y[:, None] / 2).add_prefix("x")
        table.assign(y=y).to_csv(folder / f"set{number}.csv", index=False)
        options += ["--dataset", f"set{number}.csv"]
    for power in range(5):
        options += ["--model", f"m{power}=sklearn.naive_bayes.GaussianNB(var_smoothing=1e-{power})"]
    _nnn(folder, *options)


def run() -> Section:
    with tempfile.TemporaryDirectory() as many, tempfile.TemporaryDirectory() as long:
        fill(Path(many), n_sets=10, n_rows=200, n_runs=100)
        found = [_nnn(Path(many), *command) for command in _COMMANDS]
        fill(Path(long), n_sets=1, n_rows=50_000, n_runs=20)
        _, megabytes = _nnn(Path(long), *_COMMANDS[0])
    rows = [
        [f"`nnn {' '.join(command)}`", f"{seconds:.1f}", f"{peak:.0f}"]
        for command, (seconds, peak) in zip(_COMMANDS, found, strict=True)
    ]
    note = f"Exporting five million predictions, of 1,000 fits, takes {megabytes:.0f} MB."
    return ["Command", "Seconds", "Peak MB"], rows, [note]
