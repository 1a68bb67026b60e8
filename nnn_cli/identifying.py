"""Whether a column's cells identify people, so that a fitted model would give them away.

A model lists the values of a nominal column, and its cut points lie midway between neighbouring
numbers, from which long whole numbers can be worked out again.
"""

import numpy as np

from nnn_cli.arrays import Array

_FEWEST_VALUES = 20
_FEWEST_IF_NONE_REPEATS = 5
_LONG = 100_000


def _are_mostly_distinct(counts: Array) -> bool:
    """From how often each value occurs. The commonest may be a stand-in for "none"."""
    n_values, n_filled = np.count_nonzero(counts), counts.sum()
    if n_values == n_filled:
        return bool(n_values >= _FEWEST_IF_NONE_REPEATS)
    return bool(n_values >= max(_FEWEST_VALUES, (n_filled - counts.max()) / 2))


def codes_identify(codes: Array, n_values: int) -> bool:
    """Of a nominal column, with -1 for missing."""
    if n_values < _FEWEST_IF_NONE_REPEATS:
        return False
    return _are_mostly_distinct(np.bincount(codes + 1, minlength=2)[1:])


def numbers_identify(numbers: Array) -> bool:
    """Phone and record numbers do. Amounts seldom are all long and whole, and yet not rounded."""
    if not (numbers >= _LONG).any():
        return False
    values, counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
    if (values % 1).any() or not _are_mostly_distinct(counts):
        return False
    return bool(np.mean(values >= _LONG) >= 0.9 and np.mean(values % 10 == 0) < 0.5)
