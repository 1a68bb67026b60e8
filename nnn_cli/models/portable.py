"""Functions that give the same bits on every processor, in place of numpy's and scipy's.

Those take other routes on other processors, and training magnifies a last bit into another model.
Adding, multiplying, dividing, `sqrt` and numpy's `sum` are safe as they are. BLAS is not, and so
neither are `@` and `einsum`.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.elementary import LOG2_E, take_exps, take_logs


def log(x: ArrayLike) -> Array:
    found = np.array(x, np.float64, order="C")
    take_logs(found.reshape(-1))
    return found


def log2(x: ArrayLike) -> Array:
    return log(x) * LOG2_E


def exp(x: ArrayLike) -> Array:
    found = np.array(x, np.float64, order="C")
    take_exps(found.reshape(-1))
    return found


def softmax(scores: Array) -> Array:
    """Of each row."""
    powers = exp(scores - scores.max(axis=1, keepdims=True))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers


def log_softmax(scores: Array) -> Array:
    shifted = scores - scores.max(axis=1, keepdims=True)
    return np.asarray(shifted - log(exp(shifted).sum(axis=1, keepdims=True)))


def normals(random: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """Standard normal numbers, by Marsaglia's polar method."""
    wanted, found = math.prod(shape), np.empty(0)
    while len(found) < wanted:
        points = 2 * random.random((2, 2 * (wanted - len(found)) // 3 + 8)) - 1
        squares = points[0] * points[0] + points[1] * points[1]
        inside = np.flatnonzero((squares > 0) & (squares < 1))
        squares = squares[inside]
        found = np.append(found, points[:, inside] * np.sqrt(-2 * log(squares) / squares))
    return found[:wanted].reshape(shape)
