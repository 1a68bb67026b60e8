"""The logarithm and the exponential, to within a unit in the last place.

Those of numpy and of the C library differ in that place from one processor to the next.
"""

import math

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import inner_kernel, kernel

# ln 2 in two parts. The first ends in zeros, so its product with an exponent is exact.
_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
LOG2_E = 1.4426950408889634
_ROOT_HALF_BITS = int(np.float64(math.sqrt(0.5)).view(np.int64))
_OF_ATANH = tuple(2 / n for n in range(23, 1, -2))
_OF_EXP = tuple(1 / math.factorial(n) for n in range(13, 1, -1))
_SMALLEST_NORMAL, _LIFT = 2.0**-1022, 54


@inner_kernel
def log_of(x: float) -> float:
    """x = 2ⁿ (1 + f) with 1 + f near 1, and log(1 + f) = 2 atanh(s) for s = f / (2 + f)."""
    lift = _LIFT if x < _SMALLEST_NORMAL else 0
    bits = np.float64(x * (1 << lift)).view(np.int64)
    n = (bits - _ROOT_HALF_BITS) >> 52
    f = np.int64(bits - (n << 52)).view(np.float64) - 1
    s, series = f / (2 + f), 0.0
    for coefficient in _OF_ATANH:
        series = (series + coefficient) * (s * s)
    found = (n - lift) * _LN2_HIGH + (f - (s * (f - series) - (n - lift) * _LN2_LOW))
    if 0 < x < math.inf:
        return float(found)
    return -math.inf if x == 0 else math.nan if x < 0 else x


@inner_kernel
def exp_of(x: float) -> float:
    """x = n ln 2 + r with r small. 2ⁿ is applied in halves, so that the result may be denormal."""
    within = -746.0 if x < -746 else 710.0 if x > 710 else x
    n = np.rint(within * LOG2_E)
    r, series = (within - n * _LN2_HIGH) - n * _LN2_LOW, 0.0
    for coefficient in _OF_EXP:
        series = (series + coefficient) * r
    whole = np.int64(n if n == n else 0.0)
    first = np.int64((1023 + (whole >> 1)) << 52).view(np.float64)
    second = np.int64((1023 + whole - (whole >> 1)) << 52).view(np.float64)
    return float((1 + (r + r * series)) * first * second)


@kernel
def take_logs(numbers: Array) -> None:
    for at in range(len(numbers)):
        numbers[at] = log_of(numbers[at])


@kernel
def take_exps(numbers: Array) -> None:
    for at in range(len(numbers)):
        numbers[at] = exp_of(numbers[at])
