"""The condition number of the CLL's Hessian under a model's rescaling."""

from typing import Any

import numpy as np
from scipy import linalg, sparse
from sklearn.base import clone

from nnn_cli.arrays import Array
from nnn_cli.models.linear.wanbia import WanbiaCClassifier

MOST_COEFFICIENTS = 2000  # the Hessian is dense


def _hessian(design: Array, p: Array) -> Array:
    """Σ x xᵀ ⊗ (diag(p) - p pᵀ) over the rows, indexed by (slot, class)."""
    k = p.shape[1]
    spread = (design[:, :, None] * p[:, None, :]).reshape(len(p), -1)
    hessian: Array = -spread.T @ spread
    for label in range(k):
        hessian[label::k, label::k] += design.T @ spread[:, label::k]
    return hessian


def condition_number(model: WanbiaCClassifier, X: Any, y: Any) -> float:
    """Largest over smallest eigenvalue, null directions left out; NaN if there are too many.

    The point is the optimum of logistic regression with l2 = 1, which exists for separable
    data too and is the same for every rescaling. The Hessian has no penalty in it.
    """
    ridge = clone(model).set_params(
        loss="cll", precondition=False, l2=1.0, weights="value", solver="lbfgs", max_iter=1000
    )
    codes, _, counts = ridge._encode_and_count(X, y)
    seen, k = counts.any(axis=1), counts.shape[1]
    if k < 2 or seen.sum() * k > MOST_COEFFICIENTS:
        return np.nan
    slots = (codes.T + ridge._encoder.offsets[:-1]).ravel()
    starts = np.arange(0, len(slots) + 1, len(codes))
    one_hot = sparse.csr_array((np.ones(len(slots)), slots, starts), (codes.shape[1], len(seen)))
    design = one_hot[:, seen].toarray()
    scale = model._scale(counts)[seen].ravel()
    hessian = _hessian(design, ridge.fit(X, y).predict_proba(X)) * np.outer(scale, scale)
    # One-hot coding and the softmax leave exactly this many directions that change a prediction.
    rank = np.linalg.matrix_rank(design.T @ design, hermitian=True) * (k - 1)
    eigenvalues = linalg.eigvalsh(hessian)
    resolved = eigenvalues[-rank] > 1e-14 * eigenvalues[-1]
    return float(eigenvalues[-1] / eigenvalues[-rank]) if resolved else np.nan
