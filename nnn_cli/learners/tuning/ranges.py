"""Ranges to draw a setting from, as a spec writes them: real(a, b), log(a, b), integer(a, b)."""

import math
from dataclasses import dataclass

import numpy as np

from nnn_cli.errors import InputError

KINDS = ("real", "log", "integer")


@dataclass(frozen=True, repr=False)
class Range:
    """Both ends are included. It draws as scipy's distributions do."""

    kind: str
    low: float
    high: float

    def __repr__(self) -> str:
        return f"{self.kind}({self.low!r}, {self.high!r})"

    def in_words(self) -> str:
        ends = f"{self.low:g} to {self.high:g}"
        return f"{ends} on a log scale" if self.kind == "log" else ends

    def check(self) -> None:
        ends, allowed = (self.low, self.high), (int,) if self.kind == "integer" else (int, float)
        if not all(type(end) in allowed and abs(end) < 2.0**63 for end in ends):
            wanted = "whole numbers" if self.kind == "integer" else "numbers"
            raise InputError(f"{self} needs two {wanted}.")
        if self.low >= self.high:
            raise InputError(f"The ends of {self} are reversed or equal. Put the lower one first.")
        if self.kind == "log" and self.low <= 0:
            raise InputError(f"{self} must start above 0. Use real(a, b) otherwise.")

    def rvs(self, random_state: np.random.RandomState) -> float:
        if self.kind == "integer":
            return int(random_state.randint(int(self.low), int(self.high) + 1, dtype=np.int64))
        if self.kind == "log":
            return math.exp(random_state.uniform(math.log(self.low), math.log(self.high)))
        return random_state.uniform(self.low, self.high)
