"""The one fitted wrapper: a learner's preparation, its estimator and its threshold."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from time import perf_counter, process_time
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin

from nnn_cli.arrays import Array
from nnn_cli.data.labels import positive_class
from nnn_cli.errors import InputError, describe_error, some
from nnn_cli.learners.built import Built
from nnn_cli.learners.context import Context
from nnn_cli.learners.contract import Learner
from nnn_cli.learners.estimators.fitting import fit_estimator
from nnn_cli.learners.estimators.nesting import chain, predicts_the_likeliest
from nnn_cli.learners.inputs.forms import Cut, InputTable
from nnn_cli.learners.inputs.labels import Labelling
from nnn_cli.learners.inputs.rows import Rows, Steps
from nnn_cli.learners.inputs.selection import (
    check_selectors_found_columns,
    selects_texts,
    with_texts,
)

_CURE_FOR_A_TABLE = (
    "It got the table as it is. Let it impute and encode, or set nnn_input = 'numbers' on it to "
    "get standardized numbers, followed by one-hot nominal values."
)


class Answers(NamedTuple):
    labels: Array
    probabilities: Array | None
    decision_values: Array | None
    seconds: float  # that the labels took
    cpu_seconds: float


@dataclass(eq=False, repr=False)
class Model(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Any learner as a scikit-learn classifier of raw tables.

    It prepares its input from the rows that it is fitted on, so it leaks in no inner fold. The
    engine calls `learn` and `answers`, which speak of a class by its place among the classes.
    """

    learner: Learner
    random_state: int | None = None
    threshold: float | None = None  # a row is called positive from this probability up
    n_jobs: int | None = 1

    nnn_input = "raw"
    nnn_groups = True

    def build(self) -> Self:
        self.built_ = Built(self.learner, self.random_state, self.n_jobs)
        return self

    def learn(self, rows: Rows, context: Context) -> Self:
        """After `build`."""
        estimator, traits = self.built_.estimator, self.built_.traits
        self.labelling_ = Labelling(context, traits)
        self.positive_ = positive_class(context.classes, context.positive)
        self.n_classes_ = len(context.classes)
        form, cuts = traits.input, None
        if leak := context.cut_on:
            cuts = Cut().fit(leak.rows.raw, leak.context.labels)
        elif self.built_.bins_itself:
            form = "raw"
        self.steps_ = rows.steps_to(form, traits.sparse, context.labels, cuts)
        is_files_table = form == "table" and context.from_file
        self.takes_texts_ = is_files_table and selects_texts(estimator)
        X = self.input(rows)
        began, began_cpu = perf_counter(), process_time()
        with self._explained():
            fit_estimator(estimator, traits, X, self.labelling_, context)
        self.seconds_, self.cpu_seconds_ = perf_counter() - began, process_time() - began_cpu
        if is_files_table:
            check_selectors_found_columns(estimator)
        return self

    @classmethod
    def of_fitted(cls, built: Built, steps: Steps, context: Context, takes_texts: bool) -> Self:
        """`context` needs only one label of each class that training saw."""
        model = cls(Learner("saved"))
        model.built_, model.steps_, model.takes_texts_ = built, steps, takes_texts
        model.labelling_, model.n_classes_ = Labelling(context, built.traits), len(context.classes)
        return model

    def input(self, rows: Rows) -> InputTable:
        """In the form that it takes. Forms are shared, and an estimator may change its input."""
        traits = self.built_.traits
        if self.takes_texts_:
            return with_texts(rows.raw)
        X = rows.as_given if traits.input == "table" else rows.after(self.steps_)
        return X if "input" in traits.shortcuts else X.copy()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self.built_.traits.input != "table" or isinstance(error, InputError):
                raise
            raise InputError(f"{describe_error(error).rstrip('.')}. {_CURE_FOR_A_TABLE}") from error

    def _ask(self, method: str, rows: Rows) -> Any:
        X = self.input(rows)
        with self._explained():
            return getattr(self.built_.estimator, method)(X)

    def labels(self, rows: Rows) -> Array:
        if self.threshold is not None:
            return self._decided(self.probabilities(rows))
        predicted = self.labelling_.places(self._ask("predict", rows), "What predict returned")
        if len(predicted) != len(rows):
            raise InputError(f"predict returned {len(predicted)} labels for {len(rows)} rows.")
        return predicted

    def _decided(self, probabilities: Array | None) -> Array:
        if probabilities is None:
            raise InputError("A threshold needs a model that gives probabilities.")
        if self.threshold is None or self.positive_ is None:
            columns = self._columns()  # of tied classes, the estimator's own first
            return np.asarray(columns[probabilities[:, columns].argmax(axis=1)])
        is_positive = probabilities[:, self.positive_] >= self.threshold
        return np.where(is_positive, self.positive_, 1 - self.positive_)

    def probabilities(self, rows: Rows) -> Array | None:
        """With a column for every class of the data set; one that training lacked gets 0."""
        if not hasattr(self.built_.estimator, "predict_proba"):
            return None
        given = np.asarray(self._ask("predict_proba", rows), dtype=float)
        shaped = given.shape == (len(rows), len(self._columns()))
        if not (shaped and (np.abs(given.sum(axis=1) - 1) <= 1e-3).all()):
            raise InputError(
                "predict_proba must give each row one probability a class, summing to 1."
            )
        if given.min() < -1e-9:  # less than that is rounding
            raise InputError(f"predict_proba gave a negative probability, {given.min():.3g}.")
        return self._for_every_class(np.maximum(given, 0))

    def decision_values(self, rows: Rows) -> Array | None:
        """Laid out as probabilities are, where scikit-learn's scorers would rank rows by them."""
        estimator = self.built_.estimator
        if not hasattr(estimator, "decision_function"):
            return None
        n_columns, last = len(self._columns()), chain(estimator)[-1]
        if hasattr(estimator, "predict_proba"):
            if n_columns > 2 or not hasattr(estimator, "classes_"):
                return None
        elif n_columns > 2 and getattr(last, "decision_function_shape", "") == "ovo":
            return None
        with suppress(Exception):  # a class need not mean by that name what scikit-learn does
            given = np.asarray(self._ask("decision_function", rows), dtype=float)
            if given.ndim == 1:
                given = np.column_stack([-given, given])
            if given.shape == (len(rows), n_columns) and not np.isnan(given).any():
                return self._for_every_class(given)
        return None

    def answers(self, rows: Rows) -> Answers:
        built = self.built_
        if self.steps_:  # preparation is shared, and is no part of a model's time
            rows.after(self.steps_)
        began, began_cpu = perf_counter(), process_time()
        is_likeliest = "predict" in built.traits.shortcuts or predicts_the_likeliest(
            built.estimator
        )
        found = self.probabilities(rows) if is_likeliest else None
        labels = self.labels(rows) if found is None else self._decided(found)
        times = perf_counter() - began, process_time() - began_cpu
        if found is not None:
            return Answers(labels, found, None, *times)
        return Answers(labels, self.probabilities(rows), self.decision_values(rows), *times)

    def _columns(self) -> Array:
        """The class of each column that the estimator gives."""
        if hasattr(self.built_.estimator, "classes_"):
            return self.labelling_.places(self.built_.estimator.classes_, "classes_")
        return self.labelling_.trained

    def _for_every_class(self, given: Array) -> Array:
        widened = np.zeros((len(given), self.n_classes_))
        widened[:, self._columns()] = given
        return widened

    # As a scikit-learn classifier

    def fit(self, X: Any, y: Any, groups: Any = None, nnn_context: Context | None = None) -> Self:
        self.classes_, context = Context.of_arguments(y, groups, nnn_context)
        self.columns_ = list(X.columns) if isinstance(X, pd.DataFrame) else None
        return self.build().learn(Rows(X), context)

    def predict(self, X: Any) -> Array:
        return np.asarray(self.classes_[self.labels(self._rows(X))])

    def predict_proba(self, X: Any) -> Array:
        """A model without probabilities gives 1 to the class that it predicts."""
        rows = self._rows(X)
        probabilities = self.probabilities(rows)
        return (
            np.eye(self.n_classes_)[self.labels(rows)] if probabilities is None else probabilities
        )

    def decision_function(self, X: Any) -> Array:
        values = self.decision_values(self._rows(X))
        if values is None:
            values = self.predict_proba(X)
        return values[:, 1] if self.n_classes_ == 2 else values

    def _rows(self, X: Any) -> Rows:
        if self.columns_ is None:
            return Rows(X)
        if not isinstance(X, pd.DataFrame):
            return Rows(pd.DataFrame(X, columns=self.columns_))
        if lacking := [name for name in self.columns_ if name not in X]:
            raise InputError(f"The table lacks the columns {some(lacking)}, which fit had.")
        return Rows(X[self.columns_])
