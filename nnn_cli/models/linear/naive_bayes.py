"""Naive Bayes."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.base import TableClassifier
from nnn_cli.models.encoding.columns import Column
from nnn_cli.models.importances import attribute_shares
from nnn_cli.models.kernels.linear import add_scores
from nnn_cli.models.state import checked_array
from nnn_cli.models.traits import ALL_SHORTCUTS, trait
from nnn_cli.models.weights import ClassWeight


class LinearClassifier(TableClassifier):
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

    def __init__(
        self,
        *,
        smoothing: str = "m-estimate",
        prior_weight: float = 1.0,
        missing: str = "value",
        bins: str | int = "mdl",
        binning: str = "frequency",
        class_weight: ClassWeight = None,
    ) -> None:
        self.smoothing = smoothing
        self.prior_weight = prior_weight
        self.missing = missing
        self.bins = bins
        self.binning = binning
        self.class_weight = class_weight

    @trait
    def nnn_description(self) -> str:
        return f"Naive Bayes with {self.smoothing} smoothing, on {self._binning()}"

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Cut the numbers into bins, and count each value's rows in each class.

        Parameters
        ----------
        X : DataFrame, array or sparse matrix of shape (n_samples, n_features)
            Text, booleans and categoricals are nominal. Cells may be missing.
        y : array-like of shape (n_samples,)
            The class of each row.
        sample_weight : array-like of shape (n_samples,), optional
            A row of weight 2 counts as two rows, and one of weight 0 is dropped.

        Returns
        -------
        self

        Raises
        ------
        InputError
            If an argument is not allowed, X is empty or holds infinity, a row has no class, the
            lengths differ, or the model would not fit in memory.
        ValueError
            If scikit-learn's checks refuse the input, as they do a continuous y.
        """
        _, counts = self._encode_and_count(self._read(X, y, sample_weight))
        self._set_table(self._smooth(counts), counts)
        return self
