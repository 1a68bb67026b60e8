"""A classifier needs only fit and predict. With predict_proba it gets an RMSE too."""

from typing import Any

import numpy as np


class MyModel:
    """The class whose mean is nearest."""

    def fit(self, X: Any, y: Any) -> "MyModel":
        self.classes_ = np.unique(y)
        self.means_ = np.array([X[y == label].mean(axis=0) for label in self.classes_])
        return self

    def predict(self, X: Any) -> Any:
        distances = np.linalg.norm(X[:, None] - self.means_, axis=2)
        return self.classes_[distances.argmin(axis=1)]
