"""How large a lead some data could show, and how much data a lead of a given size would need.

Both rest on the standard error alone. Power computed from the observed lead would only restate p.
"""

import math
from typing import NamedTuple

from scipy import special

POWER = 0.8


class Reach(NamedTuple):
    detectable: float | None  # None if no lead at all could be shown
    n_needed: int | None  # rows or data sets, for a lead of the margin


def _errors_needed(dof: float, level: float) -> float:
    return float(special.stdtrit(dof, 1 - level / 2) + special.stdtrit(dof, POWER))


def _rounded_up(n: float) -> int:
    """To two digits, since it is a rough figure."""
    unit = 10 ** max(int(math.log10(max(n, 1))) - 1, 0)
    return int(math.ceil(n / unit) * unit)


def on_one_set(error: float, dof: float, n_rows: int, level: float, margin: float | None) -> Reach:
    detectable = _errors_needed(dof, level) * error
    return Reach(detectable, _rounded_up(n_rows * (detectable / margin) ** 2) if margin else None)


def across_sets(deviation: float, n_sets: int, level: float, margin: float | None) -> Reach:
    """`deviation` is that of the differences, raised by what the test loses against Student's."""
    fewest = math.ceil(math.log2(2 / level))  # below it, even winning everywhere shows nothing

    def detectable(n: int) -> float:
        return _errors_needed(n - 1, level) * deviation / math.sqrt(n)

    n_needed = fewest
    while margin and detectable(n_needed) > margin:
        n_needed = _rounded_up(n_needed + 1)
    return Reach(detectable(n_sets) if n_sets >= fewest else None, n_needed if margin else None)
