"""The vector arithmetic of L-BFGS, in the precision of its arguments."""

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import inner_kernel, kernel
from nnn_cli.models.kernels.simd import fused, load, total, zeros

_LANES = 32


@kernel
def dot(a: Array, b: Array) -> float:
    lanes, whole = zeros(a, _LANES), len(a) - len(a) % _LANES
    for at in range(0, whole, _LANES):
        lanes = fused(load(a, at, lanes), load(b, at, lanes), lanes)
    summed = total(lanes)
    for at in range(whole, len(a)):
        summed = fused(a[at], b[at], summed)
    return float(summed)


@inner_kernel
def _add_multiple(target: Array, factor: float, source: Array) -> None:
    narrow = target.dtype.type(factor)
    for i in range(len(target)):
        target[i] = fused(narrow, source[i], target[i])


@kernel
def unwind(q: Array, steps: Array, changes: Array, rho: Array, alpha: Array, n: int) -> None:
    """The first loop of the recursion, from the newest of `n` steps to the oldest kept."""
    for age in range(min(n, len(steps))):
        i = (n - 1 - age) % len(steps)
        alpha[i] = rho[i] * dot(steps[i], q)
        _add_multiple(q, -alpha[i], changes[i])


@kernel
def rewind(q: Array, steps: Array, changes: Array, rho: Array, alpha: Array, n: int) -> None:
    """The second loop, from the oldest step to the newest."""
    for age in range(min(n, len(steps)) - 1, -1, -1):
        i = (n - 1 - age) % len(steps)
        _add_multiple(q, alpha[i] - rho[i] * dot(changes[i], q), steps[i])
