"""`nnn-stack` on 10,000 and 100,000 generated rows of 10 attributes (5 numeric) and 7 classes.

Each size is fitted once, in a process of its own on one core. Memory is the peak resident size
during `fit`, less the size with the table built and the kernels loaded.
"""

import json
import sys
from time import process_time

from benchmarks.growth import generated
from benchmarks.measure import Section, in_new_process, peak_megabytes
from nnn_cli import NNNStackClassifier

_ROWS = (10_000, 100_000)


def measure(n_rows: int) -> tuple[float, float]:
    """CPU seconds and MB."""
    model = NNNStackClassifier(n_jobs=1, random_state=0)
    model.nnn_warm_up()
    X, y = generated(n_rows, 5, 5)
    with peak_megabytes() as megabytes:
        began = process_time()
        model.fit(X, y)
        seconds = process_time() - began
    return seconds, megabytes()


def run() -> Section:
    small, large = found = [in_new_process(__name__, n, one_core=True) for n in _ROWS]
    rows = [
        [f"{n_rows:,}", f"{seconds:.1f}", f"{megabytes:.0f}"]
        for n_rows, (seconds, megabytes) in zip(_ROWS, found, strict=True)
    ]
    note = f"Time grows {large[0] / small[0]:.1f} times, and memory {large[1] / small[1]:.1f}."
    return ["Rows", "Fit, CPU s", "Memory, MB"], rows, [note]


if __name__ == "__main__":
    print(json.dumps(measure(int(sys.argv[1]))))
