"""L-BFGS with one stopping rule for every model.

scipy's L-BFGS-B spends longer on its own bookkeeping than our kernels do on the objective,
takes no initial metric, and gives other bits with another BLAS thread count.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.kernels.vectors import dot, rewind, unwind

Objective = Callable[[Array], tuple[float, Array]]
Metric = Callable[[Array], Array]


@dataclass(frozen=True)
class Solution:
    weights: Array
    values: Array  # the objective after each iteration
    seconds: Array  # when each iteration ended
    evaluations: int
    hit_limit: bool


class _History:
    """The last steps and the changes of gradient over them: Nocedal's two-loop recursion."""

    def __init__(self, like: Array, memory: int) -> None:
        self.steps, self.changes = np.empty((2, memory, len(like)), like.dtype)
        self.rho, self.alpha = np.zeros((2, memory))
        self.n = 0

    def add(self, step: Array, change: Array) -> None:
        curvature = dot(step, change)
        if curvature > 1e-30:
            i = self.n % len(self.steps)
            self.steps[i], self.changes[i], self.rho[i] = step, change, 1 / curvature
            self.n += 1

    def direction(self, gradient: Array, metric: Metric | None) -> Array:
        q = -gradient
        unwind(q, self.steps, self.changes, self.rho, self.alpha, self.n)
        if metric:
            q = metric(q)
        if self.n:
            newest = (self.n - 1) % len(self.steps)
            change = self.changes[newest]
            length = dot(change, metric(change) if metric else change)
            q *= 1 / max(float(self.rho[newest]) * length, 1e-30)
        elif not metric:
            q *= 1 / max(math.sqrt(dot(q, q)), 1e-30)
        rewind(q, self.steps, self.changes, self.rho, self.alpha, self.n)
        return q


_Point = tuple[float, float, float]  # step length, value, slope


def _between(low: _Point, high: _Point) -> float:
    """The minimum of the cubic through two points, kept away from both ends."""
    (a, value_a, slope_a), (b, value_b, slope_b) = low, high
    d1 = slope_a + slope_b - 3 * (value_a - value_b) / (a - b)
    square = d1 * d1 - slope_a * slope_b
    share = 0.5
    if 0 <= square < math.inf:
        d2 = math.copysign(math.sqrt(square), b - a)
        if denominator := slope_b - slope_a + 2 * d2:
            share = 1 - (slope_b + d2 - d1) / denominator
    return a + min(max(share, 0.1), 0.9) * (b - a)


def _line_search(
    objective: Objective, x: Array, value: float, slope: float, direction: Array
) -> tuple[tuple[Array, float, Array] | None, int]:
    """A point that meets the strong Wolfe conditions, else the lowest found; and the trials."""
    low: _Point = (0.0, value, slope)
    high: _Point | None = None
    length, best = 1.0, None
    for trial in range(1, 26):
        moved = x + direction if length == 1 else x + length * direction
        new_value, gradient = objective(moved)
        point = (length, new_value, dot(gradient, direction))
        if not (new_value <= value + 1e-4 * length * slope and new_value < low[1]):
            high = point
        else:
            best = (moved, new_value, gradient)
            if abs(point[2]) <= -0.9 * slope:
                return best, trial
            if point[2] * (high[0] - low[0] if high else 1) >= 0:
                high = low
            low = point
        if high and abs((high[0] - low[0]) * slope) <= np.finfo(x.dtype).eps * abs(value):
            break
        if high and high[0] == low[0]:
            break
        length = _between(low, high) if high else 4 * length
    return best, trial


def minimize(
    objective: Objective,
    start: Array,
    *,
    max_iter: int,
    tol: float,
    memory: int = 10,
    metric_at: Callable[[Array], Metric] | None = None,
) -> Solution:
    """Stop once an iteration lowers the objective by at most ``tol * max(|objective|, 1)``.

    There is no gradient tolerance, because rescaling the weights would change its meaning.
    `metric_at` gives an approximate inverse Hessian; it is renewed at iterations 0, 1, 2, 4, ...
    """
    began = perf_counter()
    x, history, metric = start, _History(start, memory), None
    value, gradient = objective(x)
    values: list[float] = []
    seconds: list[float] = []
    evaluations, converged = 1, False
    while not converged and len(values) < max_iter:
        if metric_at and len(values).bit_count() <= 1:
            metric = metric_at(x)
        direction = history.direction(gradient, metric)
        slope, found = dot(gradient, direction), None
        if slope < 0:
            found, trials = _line_search(objective, x, value, slope, direction)
            evaluations += trials
        if found is None and history.n:
            history.n = 0  # try once more, straight downhill
            continue
        moved, new_value, new_gradient = found or (x, value, gradient)
        history.add(moved - x, new_gradient - gradient)
        converged = value - new_value <= tol * max(abs(value), abs(new_value), 1.0)
        x, value, gradient = moved, new_value, new_gradient
        values.append(value)
        seconds.append(perf_counter() - began)
    return Solution(x, np.array(values), np.array(seconds), evaluations, not converged)
