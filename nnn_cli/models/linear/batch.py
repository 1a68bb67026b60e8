"""Fitting the linear family on all rows at once, by L-BFGS."""

from dataclasses import dataclass

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models import lbfgs
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.kernels.vectors import dot
from nnn_cli.models.linear.objective import TableLoss, ridge_metric


@dataclass(frozen=True)
class Problem:
    """Minimize `loss` of the coefficients β = scale × w, plus a penalty of strength `l2`."""

    encoder: Encoder
    table_loss: TableLoss
    loss: str
    scale: Array
    l2: float
    max_iter: int
    tol: float


def solve_per_value(
    problem: Problem, *, rescaled: bool, toward_bayes: bool
) -> tuple[Array, lbfgs.Solution]:
    """β and the solver's record, with a weight per slot and class."""
    scale, l2 = problem.scale, problem.l2
    # The penalty is l2/2 |reach × w - centre|².
    if toward_bayes:
        reach = centre = np.repeat(problem.encoder.live, scale.shape[1], axis=1)
    else:
        reach, centre = scale.copy(), np.zeros(scale.shape)
        reach[0] = 0  # the intercepts are free

    def objective(flat: Array) -> tuple[float, Array]:
        w = flat.reshape(scale.shape)
        value, gradient = problem.table_loss(problem.loss, w * scale)
        gradient *= scale
        if l2:
            distance = reach * w - centre
            value += l2 / 2 * dot(distance.ravel(), distance.ravel())
            gradient += l2 * reach * distance
        return value, gradient.ravel()

    def metric_at(flat: Array) -> lbfgs.Metric:
        curvature = problem.table_loss.curvature(flat.reshape(scale.shape))
        return ridge_metric(problem.encoder, curvature, l2)

    # Ridge logistic regression has one minimum, so a shorter path changes only the time.
    is_ridge = l2 >= 1e-6 and problem.loss == "cll" and not rescaled
    solution = lbfgs.minimize(
        objective,
        np.zeros(scale.size),
        max_iter=problem.max_iter,
        tol=problem.tol,
        metric_at=metric_at if is_ridge else None,
    )
    return solution.weights.reshape(scale.shape) * scale, solution


def solve_per_attribute(problem: Problem) -> tuple[Array, lbfgs.Solution]:
    """β and the solver's record, with one weight an attribute (the NNN paper's equation 2)."""
    scale, l2 = problem.scale, problem.l2
    owners, firsts = problem.encoder.owners, problem.encoder.offsets[:-1]

    def objective(w: Array) -> tuple[float, Array]:
        value, by_slot = problem.table_loss(problem.loss, w[owners, None] * scale)
        gradient = np.add.reduceat((by_slot * scale).sum(axis=1), firsts)
        return value + l2 / 2 * dot(w - 1, w - 1), gradient + l2 * (w - 1)

    start = np.zeros(len(firsts))
    solution = lbfgs.minimize(objective, start, max_iter=problem.max_iter, tol=problem.tol)
    return solution.weights[owners, None] * scale, solution
