"""Both efforts of the stack on generated tables, half of whose attributes are numeric.

Each is fitted once, in a process of its own on one core. Memory is the peak resident size during
`fit`, less the size with the table built and the kernels loaded.
"""

import json
import sys
from time import process_time

from benchmarks.growth import generated
from benchmarks.measure import Section, in_new_process, peak_megabytes
from nnn_cli import NNNStackClassifier

# Rows, attributes and classes.
_SHAPES = [(2000, 10, 7), (10_000, 10, 7), (500, 1000, 2), (2000, 10, 100)]


def measure(effort: str, n_rows: int, n_columns: int, n_classes: int) -> tuple[float, float]:
    """CPU seconds and MB."""
    model = NNNStackClassifier(effort=effort, n_jobs=1, random_state=0)
    model.nnn_warm_up()
    X, y = generated(n_rows, n_columns // 2, n_columns // 2, n_classes=n_classes)
    with peak_megabytes() as megabytes:
        began = process_time()
        model.fit(X, y)
        seconds = process_time() - began
    return seconds, megabytes()


def run() -> Section:
    rows = []
    for shape in _SHAPES:
        rows.append([f"{n:,}" for n in shape])
        for effort in ("normal", "high"):
            seconds, megabytes = in_new_process(__name__, effort, *shape, one_core=True)
            rows[-1] += [f"{seconds:.1f}", f"{megabytes:.0f}"]
    return ["Rows", "Attributes", "Classes", "Normal, CPU s", "MB", "High, CPU s", "MB"], rows, []


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], *map(int, sys.argv[2:]))))
