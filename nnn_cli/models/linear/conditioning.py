"""The condition number of the CLL's Hessian under a model's rescaling."""

import numpy as np
from scipy import linalg, sparse

from nnn_cli.arrays import Array

MOST_COEFFICIENTS = 2000  # the Hessian is dense


def _hessian(design: Array, p: Array) -> Array:
    """Σ x xᵀ ⊗ (diag(p) - p pᵀ) over the rows, indexed by (slot, class)."""
    k = p.shape[1]
    spread = (design[:, :, None] * p[:, None, :]).reshape(len(p), -1)
    hessian: Array = -spread.T @ spread
    for label in range(k):
        hessian[label::k, label::k] += design.T @ spread[:, label::k]
    return hessian


def is_measurable(counts: Array) -> bool:
    n_seen, n_classes = counts.any(axis=1).sum(), counts.shape[1]
    return bool(n_classes >= 2 and n_seen * n_classes <= MOST_COEFFICIENTS)


def hessian_condition(slots: Array, scale: Array, counts: Array, probabilities: Array) -> float:
    """Largest over smallest eigenvalue, null directions left out; NaN if rounding hides it.

    `slots` is (row, attribute), and `probabilities` are the predictions at the point in question.
    """
    seen, k = counts.any(axis=1), counts.shape[1]
    starts = np.arange(0, slots.size + 1, slots.shape[1])
    one_hot = sparse.csr_array(
        (np.ones(slots.size), slots.ravel(), starts), (len(slots), len(counts))
    )
    design = one_hot[:, seen].toarray()
    factors = scale[seen].ravel()
    hessian = _hessian(design, probabilities) * np.outer(factors, factors)
    # One-hot coding and the softmax leave exactly this many directions that change a prediction.
    rank = np.linalg.matrix_rank(design.T @ design, hermitian=True) * (k - 1)
    eigenvalues = linalg.eigvalsh(hessian)
    resolved = eigenvalues[-rank] > 1e-14 * eigenvalues[-1]
    return float(eigenvalues[-1] / eigenvalues[-rank]) if resolved else np.nan
