"""Shares of trials, with their sampling errors."""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import threadpool_limits

Given = TypeVar("Given")
Found = TypeVar("Found")


class Rate(NamedTuple):
    percent: float
    error: float
    n: int

    @classmethod
    def of(cls, outcomes: ArrayLike) -> "Rate":
        """Of each trial's share, such as 1 or 0. NaN is no trial."""
        known = np.asarray(outcomes, float)
        if not len(known := known[~np.isnan(known)]):
            return cls(math.nan, math.nan, 0)
        error = known.std() / math.sqrt(len(known))
        return cls(100 * float(known.mean()), 100 * float(error), len(known))

    def __str__(self) -> str:
        return f"{self.percent:.1f} ± {self.error:.1f}" if self.n else ""


def on_all_cores(work: Callable[[Given], Found], cases: Iterable[Given]) -> list[Found]:
    with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as pool:
        return list(pool.map(work, cases))
