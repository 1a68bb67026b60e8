"""Timing helpers."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Any

Section = tuple[list[str], list[list[str]], list[str]]  # headings, rows, notes


def medians(*actions: Callable[[], object], repeats: int = 5) -> list[float]:
    """Median seconds of each action. They take turns, so that a busy spell hits them all."""
    times: list[list[float]] = [[] for _ in actions]
    for _ in range(repeats):
        for action, taken in zip(actions, times, strict=True):
            began = perf_counter()
            action()
            taken.append(perf_counter() - began)
    return [median(taken) for taken in times]


def in_new_process(module: str, *arguments: object, one_core: bool = False) -> Any:
    """What `python -m module arguments` prints, as JSON."""

    def pin() -> None:
        if one_core and sys.platform == "linux":
            os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    command = [sys.executable, "-m", module, *map(str, arguments)]
    return json.loads(subprocess.run(command, stdout=-1, check=True, preexec_fn=pin).stdout)


def target(what: str, met: bool) -> str:
    return f"{what}: {'met' if met else '**missed**'}."
