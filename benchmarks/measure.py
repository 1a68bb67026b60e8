"""Measuring time and memory."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import psutil

ROOT = Path(__file__).parent.parent
Section = tuple[list[str], list[list[str]], list[str]]  # headings, rows, notes


def medians(
    *actions: Callable[[], object], repeats: int = 5, clock: Callable[[], float] = perf_counter
) -> list[float]:
    """Median seconds of each action. They take turns, so that a busy spell hits them all."""
    times: list[list[float]] = [[] for _ in actions]
    for _ in range(repeats):
        for action, taken in zip(actions, times, strict=True):
            began = clock()
            action()
            taken.append(clock() - began)
    return [median(taken) for taken in times]


def in_new_process(
    module: str, *arguments: object, one_core: bool = False, folder: Path | None = None
) -> Any:
    """What `python -m module arguments` prints, as JSON."""

    def pin() -> None:
        if one_core and sys.platform == "linux":
            os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    command = [sys.executable, "-m", module, *map(str, arguments)]
    return json.loads(
        subprocess.run(
            command, stdout=subprocess.PIPE, check=True, preexec_fn=pin, cwd=folder
        ).stdout
    )


@contextmanager
def peak_megabytes() -> Iterator[Callable[[], float]]:
    """Yields a function that tells how far the resident size rose inside the block."""
    process, done = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.005):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch).start()
    try:
        yield lambda: (max(sizes) - sizes[0]) / 1e6
    finally:
        done.set()
