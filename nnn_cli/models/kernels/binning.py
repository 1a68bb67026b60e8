"""Turning many columns of numbers into codes at once."""

import math

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import kernel


@kernel
def bin_columns(numbers: Array, cuts: Array, starts: Array, places: Array, codes: Array) -> None:
    """Write into codes[places[i]] how many of cuts[starts[i]:starts[i + 1]] lie below numbers[i].

    A missing number gets the code after the last bin's.
    """
    for column in range(len(numbers)):
        first, n_cuts = starts[column], starts[column + 1] - starts[column]
        for row in range(numbers.shape[1]):
            value = numbers[column, row]
            # A binary search with no branch to mispredict.
            low, length = first, n_cuts
            while length > 1:
                half = length >> 1
                low += half * (cuts[low + half - 1] < value)
                length -= half
            if n_cuts:
                low += cuts[low] < value
            codes[places[column], row] = n_cuts + 1 if math.isnan(value) else low - first
