"""L-BFGS with one stopping rule for every model.

scipy's L-BFGS-B spends longer on its own bookkeeping than our kernels do on the objective,
takes no initial metric, and gives other bits with another BLAS thread count.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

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


class _Point(NamedTuple):
    """The objective along the line of a search."""

    length: float
    value: float
    slope: float


class _Iterate(NamedTuple):
    x: Array
    value: float
    gradient: Array


def _between(low: _Point, high: _Point) -> float:
    """The minimum of the cubic through two points, kept away from both ends."""
    d1 = low.slope + high.slope - 3 * (low.value - high.value) / (low.length - high.length)
    square = d1 * d1 - low.slope * high.slope
    share = 0.5
    if 0 <= square < math.inf:
        d2 = math.copysign(math.sqrt(square), high.length - low.length)
        denominator = high.slope - low.slope + 2 * d2
        if denominator:
            share = 1 - (high.slope + d2 - d1) / denominator
    return low.length + min(max(share, 0.1), 0.9) * (high.length - low.length)


def _line_search(
    objective: Objective, x: Array, value: float, slope: float, direction: Array
) -> tuple[_Iterate | None, int]:
    """A point that meets the strong Wolfe conditions, else the lowest found; and the trials."""
    low = _Point(0.0, value, slope)  # the lowest so far
    high: _Point | None = None  # on the other side of a minimum, once one is known
    length, best = 1.0, None
    for trial in range(1, 26):
        moved = x + direction if length == 1 else x + length * direction
        new_value, gradient = objective(moved)
        point = _Point(length, new_value, dot(gradient, direction))
        falls_enough = new_value <= value + 1e-4 * length * slope and new_value < low.value
        if falls_enough:
            best = _Iterate(moved, new_value, gradient)
            if abs(point.slope) <= -0.9 * slope:
                return best, trial
            toward_high = high.length - low.length if high else 1
            if point.slope * toward_high >= 0:
                high = low
            low = point
        else:
            high = point
        if high is None:
            length *= 4
            continue
        possible_fall = abs((high.length - low.length) * slope)
        if possible_fall <= np.finfo(x.dtype).eps * abs(value) or high.length == low.length:
            break
        length = _between(low, high)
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
        is_power_of_two = len(values).bit_count() <= 1
        if metric_at and is_power_of_two:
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
