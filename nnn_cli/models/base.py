"""What all our classifiers share: checking, encoding, counting and prediction."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.models import rules
from nnn_cli.models.encoding.columns import Column, Nominal, n_rows, read_columns, read_labels
from nnn_cli.models.encoding.count import count, log_probabilities
from nnn_cli.models.encoding.encode import Encoder, learn_attribute

_PREDICTION_ROWS = 16_384


def select_rows(columns: list[Column], rows: Any) -> list[Column]:
    return [
        Nominal(column.codes[rows], column.values) if isinstance(column, Nominal) else column[rows]
        for column in columns
    ]


class TableClassifier(ClassifierMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """A classifier of raw mixed tables. A subclass supplies `fit` and `_scores`."""

    _rules: ClassVar[dict[str, rules.Rule]] = {
        "smoothing": rules.one_of("m-estimate", "add-one", "floor"),
        "prior_weight": rules.POSITIVE,
        "missing": rules.one_of("value", "skip"),
        "bins": rules.one_of("mdl") | rules.whole(2, 1000),
    }
    smoothing: str
    prior_weight: float
    missing: str
    bins: str | int
    classes_: Array
    _encoder: Encoder

    @abstractmethod
    def _scores(self, columns: list[Column]) -> Array:
        """Class scores, (n_rows, n_classes), whose softmax is the prediction."""

    @abstractmethod
    def _saved_shapes(self) -> dict[str, tuple[int, ...]]:
        """The learned arrays that prediction needs, and the shape that each must have."""

    def _check_arguments(self) -> None:
        for name, rule in self._rules.items():
            if hasattr(self, name) and not rule.allows(value := getattr(self, name)):
                raise InputError(f"{name} must be {rule.wanted}, not {value!r}.")

    def _read(self, X: Any, y: Any) -> tuple[list[Column], Array]:
        self._check_arguments()
        columns = read_columns(self, X, reset=True)
        self.classes_, labels = read_labels(y, n_rows(columns))
        return columns, labels

    def _learn_encoder(self, columns: list[Column], labels: Array) -> None:
        self._encoder = Encoder(
            [learn_attribute(column, labels, self.bins, self.missing) for column in columns]
        )
        rules.check_memory(64 * self._table_size(), "The count tables")

    def _encode_and_count(self, X: Any, y: Any) -> tuple[Array, Array, Array]:
        columns, labels = self._read(X, y)
        self._learn_encoder(columns, labels)
        codes = self._encoder.encode(columns)
        return codes, labels, count(self._encoder, codes, labels, len(self.classes_))

    def _smooth(self, counts: Array) -> Array:
        return log_probabilities(self._encoder, counts, self.smoothing, self.prior_weight)

    def _table_shape(self) -> tuple[int, int]:
        return int(self._encoder.offsets[-1]), len(self.classes_)

    def _table_size(self) -> int:
        return int(np.prod(self._table_shape()))

    def _blockwise_scores(self, X: Any) -> Array:
        check_is_fitted(self)
        columns = read_columns(self, X, reset=False)
        scores = np.empty((n_rows(columns), len(self.classes_)))
        for first in range(0, len(scores), _PREDICTION_ROWS):
            block = slice(first, first + _PREDICTION_ROWS)
            scores[block] = self._scores(select_rows(columns, block))
        return scores

    def predict(self, X: Any) -> Array:
        """The most probable class of each row; of tied classes, the first in `classes_`."""
        best = self._blockwise_scores(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def predict_proba(self, X: Any) -> Array:
        """Class probabilities, with columns in the order of `classes_`."""
        return np.asarray(softmax(self._blockwise_scores(X), axis=1))

    def predict_log_proba(self, X: Any) -> Array:
        return np.asarray(log_softmax(self._blockwise_scores(X), axis=1))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


def attribute_shares(encoder: Encoder, counts: Array, table: Array) -> Array:
    """How far each attribute moves the class scores over the training rows, summing to 1.

    `table` is (slot, class) or (slot, class, neuron). The measure is the standard deviation
    of an attribute's contribution, once shifts common to all classes are taken out.
    """
    share = counts.sum(axis=1, keepdims=True) / counts[0].sum()
    centred = (table - table.mean(axis=1, keepdims=True)).reshape(len(table), -1)
    firsts = encoder.offsets[:-1]
    mean = np.add.reduceat(share * centred, firsts)
    variance = np.add.reduceat(share * centred**2, firsts) - mean**2
    spread = np.sqrt(np.maximum(variance.sum(axis=1), 0))[1:]
    return np.asarray(spread / (spread.sum() or 1))
