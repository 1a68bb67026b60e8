"""The vector arithmetic of L-BFGS, in the precision of its arguments."""

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import kernel


@kernel
def dot(a: Array, b: Array) -> float:
    summed = a.dtype.type(0)
    for i in range(len(a)):
        summed += a[i] * b[i]
    return float(summed)


@kernel
def _add_multiple(target: Array, factor: float, source: Array) -> None:
    narrow = target.dtype.type(factor)
    for i in range(len(target)):
        target[i] += narrow * source[i]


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
