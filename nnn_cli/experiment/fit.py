"""What is kept of one fit, or of its failure."""

import os
import platform
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache
from importlib import metadata
from pathlib import Path

from nnn_cli.arrays import Array
from nnn_cli.version import __version__

OF_TEST_ROWS = ("test", "truth", "predicted", "probabilities", "decision_values", "groups", "times")
LIBRARIES = ("numpy", "numba", "scikit-learn", "scipy", "pandas")  # every fit depends on these


@cache
def software() -> dict[str, str]:
    libraries = {name: metadata.version(name) for name in LIBRARIES}
    machine = f"{platform.system()} {platform.machine()}"
    return {"nnn": __version__, "Python": platform.python_version(), **libraries, "on": machine}


@cache
def processor() -> str:
    with suppress(OSError):  # on Linux, `platform` does not know
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor()


@cache
def instructions() -> str:
    """Those that numpy, BLAS and numba use here, which settings can change on one processor."""
    import numpy as np
    from threadpoolctl import threadpool_info

    of_numpy = np.show_config("dicts")["SIMD Extensions"].get("found", [])
    of_blas = {pool["architecture"] for pool in threadpool_info() if pool.get("architecture")}
    return " ".join(
        [*of_numpy[-1:], *sorted(of_blas), os.environ.get("NUMBA_CPU_NAME", "")]
    ).strip()


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Provenance:
    software: dict[str, str] = field(default_factory=software)
    time: str = field(default_factory=_now)
    processor: str = field(default_factory=processor)  # empty before format 4
    instructions: str = field(default_factory=instructions)  # empty before format 5
    packages: dict[str, str] = field(default_factory=dict)  # versions of others that the fit used
    code: dict[str, str] = field(default_factory=dict)  # digests of our code and the user's files


@dataclass(frozen=True)
class FitWarning:
    category: str  # the name of the warning's class
    message: str


@dataclass(frozen=True, kw_only=True)
class Fit:
    """One model's predictions on one split. Labels are places in `classes`."""

    classes: list[str]
    train: Array  # places of rows in the data set
    test: Array
    truth: Array
    predicted: Array
    probabilities: Array | None = None  # (test rows, classes); formats 1 and 2 kept 32 bits
    decision_values: Array | None = None  # likewise laid out, where rows are ranked by them
    groups: Array | None = None  # of the test rows
    times: Array | None = None  # their ranks in time, under --time
    # Predictions made outside have none of what follows but the provenance.
    train_accuracy: float | None = None
    seconds: float | None = None
    cpu_seconds: float | None = None  # of training and of prediction
    predict_seconds: float | None = None  # for the labels of the test rows
    iterations: int | None = None
    hit_limit: bool = False
    warnings: tuple[FitWarning, ...] = ()
    choices: dict[str, str] = field(default_factory=dict)  # the value that tuning gave a setting
    diagnostics: Mapping[str, Array] = field(default_factory=dict)  # loss_curve, importances, ...
    provenance: Provenance = field(default_factory=Provenance)

    def only(self, tested: Array) -> "Fit":
        """With some of its test rows."""
        arrays = {name: getattr(self, name) for name in OF_TEST_ROWS}
        return replace(self, **{name: a[tested] for name, a in arrays.items() if a is not None})


PAST_TIME_LIMIT = "A fit passed the study's time limit"


@dataclass(frozen=True)
class Failure:
    message: str
    timed_out: bool = False
