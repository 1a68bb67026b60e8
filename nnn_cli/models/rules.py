"""What each estimator argument may be."""

import math
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
import psutil

from nnn_cli.errors import InputError


class Rule(NamedTuple):
    allows: Callable[[Any], bool]
    wanted: str

    def __or__(self, other: "Rule") -> "Rule":
        return Rule(
            lambda value: self.allows(value) or other.allows(value),
            f"{self.wanted} or {other.wanted}",
        )


def _number(value: Any, kind: type = Real) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool) and abs(value) < math.inf  # type: ignore[arg-type]


def whole(lowest: int, highest: int = 2**31 - 1) -> Rule:
    limits = f"from {lowest} " + ("up" if highest == 2**31 - 1 else f"to {highest:,}")
    return Rule(
        lambda value: _number(value, Integral) and lowest <= value <= highest,
        f"a whole number {limits}",
    )


def one_of(*choices: object) -> Rule:
    return Rule(
        lambda value: any(isinstance(value, type(c)) and value == c for c in choices),
        " or ".join(map(repr, choices)),
    )


POSITIVE = Rule(lambda value: _number(value) and value > 0, "a number above 0")
NOT_NEGATIVE = Rule(lambda value: _number(value) and value >= 0, "a number from 0 up")
FLAG = Rule(lambda value: isinstance(value, bool | np.bool_), "True or False")
JOBS = whole(1) | one_of(-1, None)
SEED = whole(0, 2**32 - 1) | Rule(
    lambda value: value is None or isinstance(value, np.random.RandomState), "None"
)
SOME_ITEMS = Rule(
    lambda value: isinstance(value, list | tuple) and len(value) > 0, "a list that is not empty"
)
CLASS_WEIGHT = one_of(None, "balanced") | Rule(
    lambda value: isinstance(value, Mapping) and all(map(POSITIVE.allows, value.values())),
    "a dict from classes to numbers above 0",
)


def check_memory(n_bytes: float, what: str) -> None:
    """Refuse before allocating what the machine cannot hold."""
    if n_bytes > 2**28 and n_bytes > (available := psutil.virtual_memory().available):
        raise InputError(
            f"{what} would need {n_bytes / 2**30:,.1f} GiB of memory, and "
            f"{available / 2**30:,.1f} GiB is free. Use a smaller model, or drop columns "
            "that have many distinct values."
        )
