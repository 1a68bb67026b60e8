"""`nnn compare examples/patients.csv` with nothing compiled, and afterwards, in seconds.

The store is empty each time. Version 0.2.0 is measured in the same run, and each later figure is
the median of three turns.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.measure import ROOT, Section, medians, source_at
from benchmarks.released import RELEASE


def _command(source: Path, scratch: str) -> Callable[[], object]:
    """Its kernels go into a new folder."""
    environment = os.environ | {"NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=scratch)}
    environment |= {"PYTHONPATH": str(source)}
    words = [sys.executable, "-P", "-m", "nnn_cli", "compare", str(ROOT / "examples/patients.csv")]
    subprocess.run([sys.executable, "-m", "compileall", "-q", source / "nnn_cli"], check=True)

    def run() -> object:
        store = ["--results", tempfile.mkdtemp(dir=scratch)]
        return subprocess.run([*words, *store], env=environment, capture_output=True, check=True)

    return run


def run() -> Section:
    with source_at(RELEASE) as release, tempfile.TemporaryDirectory() as scratch:
        commands = [_command(source, scratch) for source in (release, ROOT)]
        firsts, laters = medians(*commands, repeats=1), medians(*commands, repeats=3)
    rows = [
        [version, f"{first:.1f}", f"{later:.1f}", f"{first / later:.1f}"]
        for version, first, later in zip(("0.2.0", "Now"), firsts, laters, strict=True)
    ]
    return ["Version", "First", "Later", "Ratio"], rows, []
