"""The tutorial's new classifier."""

import numpy as np
from scipy.special import softmax


class ShrunkenMeans:
    """The class whose mean is nearest, after shrinking the means toward the overall mean."""

    nnn_description = "Nearest shrunken class mean"

    def __init__(self, shrink=0.0):
        self.shrink = shrink

    def fit(self, X, y):
        self.classes_, sizes = np.unique(y, return_counts=True)
        offsets = np.array([X[y == label].mean(axis=0) for label in self.classes_]) - X.mean(axis=0)
        shrunk = np.sign(offsets) * np.maximum(np.abs(offsets) - self.shrink, 0)
        self.means_, self.log_prior_ = X.mean(axis=0) + shrunk, np.log(sizes / len(y))
        return self

    def predict_proba(self, X):
        squared_distances = ((X[:, None] - self.means_) ** 2).sum(axis=2)
        return softmax(self.log_prior_ - squared_distances / 2, axis=1)

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
