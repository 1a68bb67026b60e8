"""What all our classifiers share: their traits, checking, encoding, counting and prediction."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, has_fit_parameter

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.models import rules
from nnn_cli.models.docstrings import documented
from nnn_cli.models.encoding.columns import (
    Column,
    identifies_rows,
    n_rows,
    read_columns,
    read_labels,
    select_rows,
)
from nnn_cli.models.encoding.count import count, log_probabilities
from nnn_cli.models.encoding.discretize import Binning
from nnn_cli.models.encoding.encode import Attribute, Encoder, learn_attribute
from nnn_cli.models.portable import log_softmax, softmax
from nnn_cli.models.state import FittedState, checked_array
from nnn_cli.models.traits import trait
from nnn_cli.models.weights import ClassWeight, TrainingRows, class_weights, read_sample_weight

_PREDICTION_ROWS = 16_384


class TableClassifier(ClassifierMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """A classifier of raw mixed tables. A subclass supplies `fit` and `_scores`.

    The names that begin with `nnn_` are what the rest of the package may ask of a model.
    """

    _rules: ClassVar[dict[str, rules.Rule]]
    # Arguments that make a toy fit quick and leave it using the same kernels.
    _warm_up_arguments: ClassVar[dict[str, object]] = {}

    nnn_labels = "categorical"
    nnn_calibrated: Any = True  # a subclass may make these a `trait`
    nnn_objective: Any = ""

    class_weight: ClassWeight = None
    classes_: Array
    feature_importances_: Array
    _encoder: Encoder
    _identifying: Sequence[int] = ()  # places of columns

    @trait
    def nnn_random(self) -> bool:
        """Whether two fits on the same rows may differ."""
        return hasattr(self, "random_state") and self.random_state is None

    @trait
    def nnn_groups(self) -> bool:
        """Whether `fit` takes `groups`, and keeps each in one of its inner folds."""
        return bool(has_fit_parameter(self, "groups"))

    def nnn_check(self) -> None:
        """Raise InputError if an argument is not allowed."""
        for name, rule in self._rules.items():
            if not rule.allows(value := getattr(self, name)):
                raise InputError(f"{name} must be {rule.wanted}, not {value!r}.")

    def check_savable(self) -> None:
        """Raise InputError if the arguments make a model that `fitted_state` cannot describe."""

    def nnn_warm_up(self) -> None:
        """Compile or load the model's kernels."""
        for warm_up in self.warm_ups().values():
            warm_up()

    def warm_ups(self) -> dict[str, Callable[[], None]]:
        """For each set of kernels that can be compiled by itself, what compiles or loads it."""
        return {type(self).__name__: partial(self._fit_a_toy, **self._warm_up_arguments)}

    def _fit_a_toy(self, **arguments: object) -> None:
        rows = np.arange(60)
        X = pd.DataFrame({"number": rows / 2, "name": pd.Categorical(rows % 4)})
        toy = clone(self).set_params(**arguments)
        toy.class_weight = None
        with warnings.catch_warnings(action="ignore"):
            toy.fit(X, rows // 20).predict(X)

    def nnn_diagnostics(self) -> dict[str, Array]:
        """Arrays about the fit, by name, for reports."""
        return {"importances": self.feature_importances_}

    def fitted_attributes(self) -> list[Attribute]:
        """How the fitted model takes each column: as numbers, or as the values that it lists."""
        return self._encoder.attributes

    def identifying_columns(self) -> list[str]:
        """Those whose cells identified training rows, which a saved copy would give away."""
        names = getattr(self, "feature_names_in_", None)
        return [f"column{p + 1}" if names is None else names[p] for p in self._identifying]

    def fitted_state(self) -> FittedState:
        """All that the fitted model needs, beside its arguments, in order to predict."""
        names = getattr(self, "feature_names_in_", None)
        return FittedState(
            classes=self.classes_,
            column_names=None if names is None else names.tolist(),
            attributes=self._encoder.attributes,
            arrays=self._saved_arrays() | {"feature_importances": self.feature_importances_},
        )

    def restore(self, state: FittedState) -> Self:
        """The reverse of `fitted_state`. Parts that do not fit together raise ValueError."""
        self.nnn_check()
        if state.classes.ndim != 1 or not len(state.classes) or not state.attributes:
            raise ValueError("A model needs a list of classes and an attribute.")
        self.classes_ = state.classes
        self._encoder = Encoder(state.attributes)
        self.n_features_in_ = len(state.attributes)
        if state.column_names is not None:
            names = np.array(state.column_names, dtype=object)
            self.feature_names_in_ = names.reshape(self.n_features_in_)
        self.feature_importances_ = checked_array(
            state.arrays, "feature_importances", (self.n_features_in_,)
        )
        self._restore_arrays(state.arrays)
        return self

    @abstractmethod
    def _scores(self, columns: list[Column]) -> Array:
        """Class scores, (n_rows, n_classes), whose softmax is the prediction."""

    @abstractmethod
    def _saved_arrays(self) -> dict[str, Array]:
        """The learned arrays that `_scores` needs."""

    @abstractmethod
    def _restore_arrays(self, arrays: Mapping[str, Array]) -> None:
        """Take back what `_saved_arrays` gave, checking each array."""

    def _generator(self) -> np.random.Generator:
        return np.random.default_rng(check_random_state(self.random_state).randint(2**31))

    def _read(self, X: Any, y: Any, sample_weight: Any = None) -> TrainingRows:
        """Check the arguments and the table, and learn the classes. Rows of weight 0 go."""
        self.nnn_check()
        columns = read_columns(self, X, reset=True)
        self._identifying = [place for place, one in enumerate(columns) if identifies_rows(one)]
        classes, labels = read_labels(y, n_rows(columns))
        given = None
        if sample_weight is not None:
            given = read_sample_weight(sample_weight, len(labels))
            kept = given > 0
            present, places = np.unique(labels[kept], return_inverse=True)
            classes, labels = classes[present], places.astype(np.int32)
            columns, given = select_rows(columns, kept), given[kept]
        self.classes_ = classes
        weights = class_weights(self.class_weight, classes, np.bincount(labels, given))[labels]
        if given is not None:
            weights *= given
        return TrainingRows(columns, labels, weights, given)

    def _blockwise_scores(self, X: Any) -> Array:
        check_is_fitted(self)
        columns = read_columns(self, X, reset=False)
        if n_rows(columns) <= _PREDICTION_ROWS:
            return self._scores(columns)
        scores = np.empty((n_rows(columns), len(self.classes_)))
        for first in range(0, len(scores), _PREDICTION_ROWS):
            block = slice(first, first + _PREDICTION_ROWS)
            scores[block] = self._scores(select_rows(columns, block))
        return scores

    @documented(returns="ndarray of shape (n_samples,)")
    def predict(self, X: Any) -> Array:
        """Predict the most probable class of each row; of tied ones, the first in `classes_`."""
        best = self._blockwise_scores(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    @documented(returns="ndarray of shape (n_samples, n_classes)")
    def predict_proba(self, X: Any) -> Array:
        """Predict the probability of each class. The columns are in the order of `classes_`."""
        return softmax(self._blockwise_scores(X))

    @documented(returns="ndarray of shape (n_samples, n_classes)")
    def predict_log_proba(self, X: Any) -> Array:
        """Predict the natural logarithm of each class's probability."""
        return log_softmax(self._blockwise_scores(X))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.string = True
        tags.input_tags.sparse = True
        return tags


@dataclass(eq=False, repr=False, kw_only=True)
class CountingClassifier(TableClassifier):
    """A model that starts from naive Bayes's counts. `NaiveBayesClassifier` has the arguments."""

    smoothing: str = "m-estimate"
    prior_weight: float = 1.0
    missing: str = "value"
    bins: str | int = "mdl"
    binning: str = "frequency"
    class_weight: ClassWeight = None

    _rules: ClassVar[dict[str, rules.Rule]] = {
        "smoothing": rules.one_of("m-estimate", "add-one", "floor"),
        "prior_weight": rules.POSITIVE,
        "missing": rules.one_of("value", "skip"),
        "bins": rules.one_of("mdl") | rules.whole(2, 1000),
        "binning": rules.one_of("frequency", "width"),
        "class_weight": rules.CLASS_WEIGHT,
    }

    @trait
    def nnn_input(self) -> str:
        """The input: "cut" if the model would only bin its numbers by MDL, else "raw"."""
        return "cut" if self.bins == "mdl" else "raw"

    def nnn_check(self) -> None:
        super().nnn_check()
        if self.binning == "width" and self.bins == "mdl":
            raise InputError("binning='width' needs a number of bins, as in bins=10.")

    def _binning(self) -> Binning:
        if self.bins == "mdl":
            return Binning("mdl")
        return Binning(self.binning, int(self.bins))

    def _learn_encoder(self, rows: TrainingRows) -> None:
        binning = self._binning()
        self._encoder = Encoder(
            [learn_attribute(column, rows, binning, self.missing) for column in rows.columns]
        )
        rules.check_memory(64 * self._encoder.n_slots * len(self.classes_), "The count tables")

    def _encode_and_count(self, rows: TrainingRows) -> tuple[Array, Array]:
        self._learn_encoder(rows)
        codes = self._encoder.encode(rows.columns)
        return codes, count(self._encoder, codes, rows.labels, rows.weights, len(self.classes_))

    def _smooth(self, counts: Array) -> Array:
        return log_probabilities(self._encoder, counts, self.smoothing, self.prior_weight)

    def _table_shape(self) -> tuple[int, int]:
        return self._encoder.n_slots, len(self.classes_)
