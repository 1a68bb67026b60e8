"""What the likelihood says of an unpenalized logistic regression's coefficients."""

from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax

from nnn_cli.arrays import Array

_MOST_STEPS = 25  # of Newton's method, which needs fewer unless some coefficient has no limit
_CONVERGED, _STILL_FALLING, _NEGLIGIBLE = 1e-8, 0.05, -25  # in log probability
_SINGULAR = 1e-10  # of an eigenvalue, for each row
_INVOLVED = 1e-6


class Maximum(NamedTuple):
    """The arrays are (classes beside the reference, columns of the design)."""

    log_likelihood: float
    coefficients: Array
    standard_errors: Array
    is_aliased: Array  # other columns repeat it
    is_separating: Array  # the likelihood grows without end as it does


def _log_probabilities(design: Array, coefficients: Array) -> Array:
    scores = np.column_stack([np.zeros(len(design)), design @ coefficients.T])
    return np.asarray(log_softmax(scores, axis=1))


def _information(design: Array, p: Array) -> Array:
    others = range(1, p.shape[1])
    return np.block(
        [[design.T * (p[:, a] * ((a == b) - p[:, b])) @ design for b in others] for a in others]
    )


def _covariance(information: Array, to_raw: Array, n_rows: int) -> tuple[Array, Array]:
    """Of the raw coefficients, with which of them the information does not determine."""
    sizes, directions = np.linalg.eigh(information)
    is_null, raw = sizes <= _SINGULAR * n_rows, to_raw @ directions
    known, squares = raw[:, ~is_null], raw**2
    is_open = squares[:, is_null].sum(axis=1) > _INVOLVED * squares.sum(axis=1)
    return known / sizes[~is_null] @ known.T, is_open


def maximize(design: Array, labels: Array, n_classes: int) -> Maximum:
    """The first column of the design is the intercept's, and class 0 is the reference."""
    centres, spreads = design.mean(axis=0), design.std(axis=0)
    centres[0], spreads[spreads == 0] = 0, 1
    to_raw = np.diag(1 / spreads)
    to_raw[0, 1:] = -centres[1:] / spreads[1:]
    to_raw, design = np.kron(np.eye(n_classes - 1), to_raw), (design - centres) / spreads
    shape, truth = (n_classes - 1, design.shape[1]), np.eye(n_classes)[labels]
    coefficients = np.zeros(shape)
    logs = before = _log_probabilities(design, coefficients)
    at_start = _information(design, np.exp(logs))
    for _ in range(_MOST_STEPS):
        p = np.exp(logs)
        gradient = ((truth - p)[:, 1:].T @ design).ravel()
        step = np.linalg.lstsq(_information(design, p), gradient, rcond=1e-14)[0].reshape(shape)
        while (_log_probabilities(design, coefficients + step) - logs)[truth > 0].sum() < -1e-9:
            step /= 2
        coefficients = coefficients + step
        before, logs = logs, _log_probabilities(design, coefficients)
        if np.abs(logs - before).max() < _CONVERGED:
            break
    # Probabilities that only ever fall are zero in the limit, where they carry no information.
    p = np.where((before - logs > _STILL_FALLING) | (logs < _NEGLIGIBLE), 0, np.exp(logs))
    p /= p.sum(axis=1, keepdims=True)
    is_aliased = _covariance(at_start, to_raw, len(design))[1].reshape(shape)
    covariance, is_open = _covariance(_information(design, p), to_raw, len(design))
    return Maximum(
        float(logs[truth > 0].sum()),
        (to_raw @ coefficients.ravel()).reshape(shape),
        np.sqrt(np.diag(covariance).clip(0)).reshape(shape),
        is_aliased,
        is_open.reshape(shape) & ~is_aliased,
    )
