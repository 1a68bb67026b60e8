"""Naive Bayes."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.base import CountingClassifier
from nnn_cli.models.docstrings import documented
from nnn_cli.models.encoding.columns import Column
from nnn_cli.models.importances import attribute_shares
from nnn_cli.models.kernels.linear import add_scores
from nnn_cli.models.state import checked_array
from nnn_cli.models.traits import ALL_SHORTCUTS, trait


class LinearClassifier(CountingClassifier):
    """A model whose class scores are a sum of one table row per attribute."""

    _table: Array

    def _scores(self, columns: list[Column]) -> Array:
        codes = self._encoder.encode(columns)
        scores = np.zeros((codes.shape[1], len(self.classes_)))
        add_scores(self._table, codes, self._encoder.offsets, scores)
        return scores

    def _saved_arrays(self) -> dict[str, Array]:
        return {"table": self._table}

    def _restore_arrays(self, arrays: Mapping[str, Array]) -> None:
        self._table = checked_array(arrays, "table", self._table_shape())

    def _set_table(self, table: Array, counts: Array) -> None:
        self._table = np.ascontiguousarray(table)
        self.feature_importances_ = attribute_shares(self._encoder, counts, table)


class NaiveBayesClassifier(LinearClassifier):
    """Naive Bayes on nominal and discretized attributes (equation 1 of the NNN paper).

    A value that training neither saw nor declared as a category is left out of the product.

    Parameters
    ----------
    smoothing : {"m-estimate", "add-one", "floor"}
        How counts become probabilities. "m-estimate" spreads `prior_weight` imagined rows over
        an attribute's values; "add-one" is Weka's; "floor" is the relative frequency, but at
        least 1e-4.
    prior_weight : float
        The m of the m-estimate.
    missing : {"value", "skip"}
        Whether a missing cell is a value of its own, or counts nowhere.
    bins : "mdl" or int
        How numbers are cut: as `MDLDiscretizer` does, or into this many bins, from 2 to 1,000.
    binning : {"frequency", "width"}
        What is equal among the bins, when `bins` is a number.
    class_weight : dict, "balanced" or None
        Multiplies the weight of each row of a class. As with `sample_weight` in `fit`, a row of
        weight 2 counts as two rows. "balanced" gives all classes the same total.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels that training saw, sorted.
    feature_importances_ : ndarray of shape (n_features,)
        Each attribute's share in the spread of the class scores.
    """

    nnn_shortcuts = ALL_SHORTCUTS

    @trait
    def nnn_description(self) -> str:
        return f"naive Bayes with {self.smoothing} smoothing, on {self._binning()}"

    @documented()
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Cut the numbers into bins, and count each value's rows in each class."""
        _, counts = self._encode_and_count(self._read(X, y, sample_weight))
        self._set_table(self._smooth(counts), counts)
        return self
