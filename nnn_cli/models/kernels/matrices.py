"""Products of small float32 matrices, on one thread. Their sides are multiples of LANES."""

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.jit import inner_kernel, kernel
from nnn_cli.models.kernels.simd import broadcast, fused, load, store, zeros

LANES = 16


@kernel
def multiply(a: Array, transposed: bool, b: Array, out: Array) -> None:
    """a b or, if `transposed`, aᵀ b. Four rows at a time keep their sums in registers."""
    zero, (depth, width) = zeros(b, LANES), b.shape
    down, along = (1, a.shape[1]) if transposed else (a.shape[1], 1)
    panel = np.empty(
        (depth, LANES), np.float32
    )  # b's columns would evict each other from the cache
    for column in range(0, width, LANES):
        for step in range(depth):
            store(panel, step * LANES, load(b, step * width + column, zero))
        for row in range(0, len(out), 4):
            first = second = third = fourth = zero
            for step in range(depth):
                vector, at = load(panel, step * LANES, zero), row * down + step * along
                first = fused(broadcast(a, at, zero), vector, first)
                second = fused(broadcast(a, at + down, zero), vector, second)
                third = fused(broadcast(a, at + 2 * down, zero), vector, third)
                fourth = fused(broadcast(a, at + 3 * down, zero), vector, fourth)
            at = row * width + column
            store(out, at, first)
            store(out, at + width, second)
            store(out, at + 2 * width, third)
            store(out, at + 3 * width, fourth)


@inner_kernel
def transpose(a: Array, out: Array) -> None:
    for first in range(0, len(a), LANES):
        for column in range(a.shape[1]):
            for step in range(LANES):
                out[column, first + step] = a[first + step, column]
