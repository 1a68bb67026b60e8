"""What is kept of one fit, and its stored form: JSON facts and a zip of .npy arrays."""

import io
import json
import platform
import zipfile
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from importlib import metadata
from typing import Any

import numpy as np

from nnn_cli import __version__
from nnn_cli.arrays import Array


@dataclass(frozen=True)
class Fit:
    """`facts` has classes, train_accuracy, seconds, iterations, hit_limit and provenance.

    `arrays` has train and test (row indices), truth and predicted (places in classes), and
    where the model gives them probabilities (float32) and named diagnostics.
    """

    facts: dict[str, Any]
    arrays: dict[str, Array]

    def packed(self) -> tuple[str, bytes]:
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, array in self.arrays.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.save(member, array, allow_pickle=False)
        return json.dumps(self.facts), out.getvalue()

    @classmethod
    def unpacked(cls, facts: str, arrays: bytes, names: tuple[str, ...] | None = None) -> "Fit":
        with np.load(io.BytesIO(arrays), allow_pickle=False) as archive:
            wanted = [name for name in archive if names is None or name in names]
            return cls(json.loads(facts), {name: archive[name] for name in wanted})


@cache
def software() -> dict[str, str]:
    libraries = {name: metadata.version(name) for name in ("numpy", "numba", "scikit-learn")}
    machine = f"{platform.system()} {platform.machine()}"
    return {"nnn": __version__, "Python": platform.python_version(), **libraries, "on": machine}


def provenance() -> dict[str, Any]:
    return {"software": software(), "time": datetime.now(UTC).isoformat(timespec="seconds")}
