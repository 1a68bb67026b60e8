"""The unpenalized intercept of a sparse logistic regression.

scikit-learn's solver stops when the coefficients stop moving. If the penalty holds them all at
zero, that is after one pass, with the intercept wherever it happens to be.
"""

from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.utils.class_weight import compute_sample_weight

_MOST_STEPS, _TOLERANCE = 200, 1e-9


def refit_intercept(model: Any, X: Any, y: Any) -> None:
    """Until each class's mean probability is its share of the rows."""
    weights, scores = compute_sample_weight(model.class_weight, y), model.decision_function(X)
    if scores.ndim == 1:
        scores = np.column_stack([np.zeros(len(scores)), scores])
    observed = weights @ (np.asarray(y)[:, None] == model.classes_)
    shifts = np.zeros(len(observed))
    for _ in range(_MOST_STEPS if model.fit_intercept and observed.all() else 0):
        step = np.log(observed / (weights @ softmax(scores + shifts, axis=1)))
        shifts += step
        if np.abs(step).max() < _TOLERANCE:
            break
    model.intercept_ = model.intercept_ + (np.diff(shifts) if len(shifts) == 2 else shifts)
