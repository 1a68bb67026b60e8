"""`nnn compare examples/patients.csv` with nothing compiled, and afterwards, in seconds.

The store is empty each time. The later figure is the median of three runs.
"""

import os
import subprocess
import sys
import tempfile

from benchmarks.measure import ROOT, Section, medians


def run() -> Section:
    words = [sys.executable, "-P", "-m", "nnn_cli", "compare", str(ROOT / "examples/patients.csv")]
    subprocess.run([sys.executable, "-m", "compileall", "-q", ROOT / "nnn_cli"], check=True)
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {"NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=scratch)}

        def compare() -> object:
            store = ["--results", tempfile.mkdtemp(dir=scratch)]
            return subprocess.run(
                [*words, *store], env=environment, capture_output=True, check=True
            )

        (first,), (later,) = medians(compare, repeats=1), medians(compare, repeats=3)
    row = ["`nnn compare`", f"{first:.1f}", f"{later:.1f}", f"{first / later:.1f}"]
    return ["Command", "First", "Later", "Ratio"], [row], []
