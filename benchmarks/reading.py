"""`load_dataset` beside `pandas.read_csv` on the same generated CSV file.

The long files have 12 columns of decimals, 8 of whole numbers and 10 of words, the class among
them, with 2% of the attributes' cells empty. The wide file has decimals and a class. The time
of a further read leaves out all imports. A fresh process starts Python, imports and reads once, and
memory is its peak resident size.
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import Section, in_new_process, medians
from nnn_cli import load_dataset

_PIECE = 100_000
_WORDS = ["north", "south", "east", "west", "inner city", "overseas"]


def write_long(path: Path, n_rows: int) -> None:
    random = np.random.default_rng(0)
    size = min(n_rows, _PIECE)
    for piece in range(n_rows // size):
        columns: dict[str, object] = {}
        for place in range(12):
            columns[f"decimal{place}"] = random.normal(50, 20, size).round(3)
        for place in range(8):
            columns[f"whole{place}"] = pd.array(random.integers(0, 5000, size), "Int64")
        for place in range(9):
            columns[f"word{place}"] = random.choice(_WORDS, size)
        table = pd.DataFrame(columns).mask(random.random((size, len(columns))) < 0.02)
        table["class"] = random.choice(["yes", "no"], size)
        table.to_csv(path, mode="a", header=piece == 0, index=False)


def write_wide(path: Path, n_rows: int, n_columns: int) -> None:
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(n_rows, n_columns - 1)).round(4)).add_prefix("x")
    table.join(pd.Series(random.choice(["yes", "no"], n_rows), name="class")).to_csv(
        path, index=False
    )


def peak_megabytes(reader: str, path: Path) -> float:
    read = load_dataset if reader == "nnn" else pd.read_csv
    read(path)
    status = Path("/proc/self/status")
    if status.exists():  # on Linux, getrusage starts from the parent's peak
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def _in_fresh_process(importing: str, path: Path) -> None:
    subprocess.run([sys.executable, "-c", f"{importing}; read({str(path)!r})"], check=True)


def compared(path: Path) -> list[str]:
    load_dataset(path)
    ours, theirs = medians(lambda: load_dataset(path), lambda: pd.read_csv(path))
    fresh = medians(
        lambda: _in_fresh_process("from nnn_cli import load_dataset as read", path),
        lambda: _in_fresh_process("from pandas import read_csv as read", path),
    )
    our_peak, their_peak = (in_new_process(__name__, reader, path) for reader in ("nnn", "pandas"))
    return [
        f"{path.stat().st_size / 1e6:.0f}",
        f"{ours:.2f}",
        f"{theirs:.2f}",
        f"{ours / theirs:.2f}",
        *(f"{seconds:.2f}" for seconds in fresh),
        f"{our_peak:.0f}",
        f"{their_peak:.0f}",
        f"{our_peak / their_peak:.2f}",
    ]


def run() -> Section:
    rows = []
    for n_rows, n_columns in ((1_000, 30), (100_000, 30), (1_000_000, 30), (200, 10_000)):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "rows.csv")
            if n_rows > n_columns:
                write_long(path, n_rows)
            else:
                write_wide(path, n_rows, n_columns)
            rows.append([f"{n_rows:,} × {n_columns:,}", *compared(path)])
    headings = ["Rows × columns", "File, MB", "Further read: nnn, s", "pandas, s", "Ratio"]
    headings += ["Fresh process: nnn, s", "pandas, s"]
    return [*headings, "nnn, MB", "pandas, MB", "Ratio"], rows, []


if __name__ == "__main__":
    print(json.dumps(peak_megabytes(sys.argv[1], Path(sys.argv[2]))))
