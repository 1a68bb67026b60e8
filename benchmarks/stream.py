"""`nnn train --stream` on generated CSV files of 10 attributes (5 numeric) and 7 classes.

Memory is the peak resident size of the whole command.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from benchmarks.growth import generated
from benchmarks.measure import Section, in_new_process

_PIECE = 500_000


def write(path: Path, n_rows: int) -> None:
    with path.open("w") as file:
        for piece in range(n_rows // _PIECE):
            X, y = generated(_PIECE, 5, 5, seed=piece)
            X.assign(label=y).to_csv(file, header=not piece, index=False)


def train(path: Path) -> tuple[float, float, float]:
    """Seconds, MB and accuracy."""
    command = [sys.executable, "-m", "nnn_cli", "train", "--stream", "--format", "json"]
    began = perf_counter()
    process = subprocess.Popen(
        [*command, "--dataset", path], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    assert process.stdout
    accuracy = json.load(process.stdout)["results"][0]["accuracy"]
    _, _, usage = os.wait4(process.pid, 0)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return perf_counter() - began, peak / 1e6, accuracy


def run() -> Section:
    rows, peaks = [], []
    for n_rows in (1_000_000, 10_000_000):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "rows.csv")
            write(path, n_rows)
            # From a small process, because a child's peak starts at its parent's size.
            seconds, peak, accuracy = in_new_process(__name__, path)
            size = path.stat().st_size / 1e6
        peaks.append(peak)
        rows.append(
            [f"{n_rows:,}", f"{size:.0f}", f"{seconds:.0f}", f"{peak:.0f}", f"{accuracy:.2%}"]
        )
    notes = [f"Memory grows {peaks[1] / peaks[0]:.2f} times for ten times the rows."]
    return ["Rows", "File, MB", "Seconds", "Memory, MB", "Accuracy"], rows, notes


if __name__ == "__main__":
    print(json.dumps(train(Path(sys.argv[1]))))
