"""The one fitted model: in a fold, inside a search or a stack, and when it is saved."""

import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from time import perf_counter, process_time
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from nnn_cli.arrays import Array
from nnn_cli.data.classes import called_positive, positive_class, typed_labels
from nnn_cli.errors import InputError, describe_error
from nnn_cli.learners.context import Context
from nnn_cli.learners.contract import Traits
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

if TYPE_CHECKING:  # no fit runs this code, so it stays out of the keys of fits
    from nnn_cli.data.new_rows import NewRows, RowReader
    from nnn_cli.learners.validation import Validation
    from nnn_cli.options import Reading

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
class FittedModel(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """What `Report.fit` and `load_model` return: a scikit-learn classifier of raw tables.

    It reads new rows as it read its training rows, and warns of those that differ from them.

    Attributes
    ----------
    estimator_ : estimator
        The fitted estimator of its own library, which takes prepared input.
    threshold : float or None
        A row is called positive from this probability up. With None, the likeliest class is named.
    classes_ : ndarray of shape (n_classes,)
        The labels, sorted.
    """

    estimator_: Any
    traits: Traits
    labelling: Labelling
    steps: Steps = ()  # that prepare its input
    takes_texts: bool = False  # nominal columns as plain text, and not as categoricals
    seconds: float = 0  # of training
    cpu_seconds: float = 0
    # What follows is set only on a model that the user takes away.
    threshold: float | None = None
    positive: str | None = None
    reader: "RowReader | None" = None
    validation: "Validation | None" = None
    disclosure: str = ""  # why a saved copy would give away training rows, if it would

    # For the engine, which speaks of a class by its place in `classes`

    @property
    def classes(self) -> list[str]:
        return self.labelling.classes

    def input(self, rows: Rows) -> InputTable:
        """In the form that it takes. Forms are shared, and an estimator may change its input."""
        if self.takes_texts:
            return with_texts(rows.raw)
        X = rows.as_given if self.traits.input == "table" else rows.after(self.steps)
        return X if "input" in self.traits.shortcuts else X.copy()

    def _ask(self, method: str, rows: Rows) -> Any:
        X = self.input(rows)
        with _explained(self.traits):
            return getattr(self.estimator_, method)(X)

    def labels(self, rows: Rows) -> Array:
        if self.threshold is not None:
            return self._decided(self.probabilities(rows))
        predicted = self.labelling.places(self._ask("predict", rows), "What predict returned")
        if len(predicted) != len(rows):
            raise InputError(f"predict returned {len(predicted)} labels for {len(rows)} rows.")
        return predicted

    def _decided(self, probabilities: Array | None) -> Array:
        positive = positive_class(self.classes, self.positive)
        if probabilities is not None and self.threshold is None:
            columns = self._columns()  # of tied classes, the estimator's own first
            return np.asarray(columns[probabilities[:, columns].argmax(axis=1)])
        if probabilities is None or positive is None or len(self.classes) != 2:
            raise InputError(
                "A threshold needs a model of two classes that gives probabilities. "
                "Leave out --threshold."
            )
        assert self.threshold is not None
        return called_positive(probabilities, positive, self.threshold)

    def probabilities(self, rows: Rows) -> Array | None:
        """With a column for every class of the data set; one that training lacked gets 0."""
        if not hasattr(self.estimator_, "predict_proba"):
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
        estimator = self.estimator_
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
        if self.steps:  # preparation is shared, and is no part of a model's time
            rows.after(self.steps)
        began, began_cpu = perf_counter(), process_time()
        is_likeliest = "predict" in self.traits.shortcuts or predicts_the_likeliest(self.estimator_)
        found = self.probabilities(rows) if is_likeliest else None
        labels = self.labels(rows) if found is None else self._decided(found)
        times = perf_counter() - began, process_time() - began_cpu
        if found is not None:
            return Answers(labels, found, None, *times)
        return Answers(labels, self.probabilities(rows), self.decision_values(rows), *times)

    def _columns(self) -> Array:
        """The class of each column that the estimator gives."""
        if hasattr(self.estimator_, "classes_"):
            return self.labelling.places(self.estimator_.classes_, "classes_")
        return self.labelling.trained

    def _for_every_class(self, given: Array) -> Array:
        widened = np.zeros((len(given), len(self.classes)))
        widened[:, self._columns()] = given
        return widened

    # For the user

    def read(
        self,
        source: Any,
        options: "Reading | None" = None,
        as_text: Collection[str] = (),
        only: Array | None = None,
    ) -> "tuple[Rows, NewRows]":
        """A file or a table, read as the training rows were."""
        assert self.reader is not None
        new = self.reader.read(source, options, as_text, only)
        return Rows(new.as_given, new.raw), new

    def answers_to_new(self, rows: Rows) -> Answers:
        """A model from a file may fail in any way, and the user needs a message for each."""
        try:
            return self.answers(rows)
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                f"The model failed on these rows: {describe_error(error).rstrip('.')}. If they are "
                "like its training rows, install the versions that fitted it, or train it again."
            ) from error

    def _rows(self, X: Any) -> Rows:
        rows, new = self.read(X)
        for warning in new.warnings:
            warnings.warn(warning, stacklevel=3)
        return rows

    def predict(self, X: Any) -> Array:
        """Each row's class, by the threshold if there is one. `X` is a table or a file's path."""
        return np.array(typed_labels(self.classes))[self.answers_to_new(self._rows(X)).labels]

    def predict_proba(self, X: Any) -> Array:
        """Each row's probabilities, in the order of `classes_`."""
        if (found := self.answers_to_new(self._rows(X)).probabilities) is None:
            raise InputError("This model gives no probabilities. Call predict.")
        return found[:, np.argsort(typed_labels(self.classes))]

    def fit(self, X: Any, y: Any) -> Self:
        raise InputError(
            "This model is fitted already. To validate it, save it and give `compare` the path."
        )

    @property
    def classes_(self) -> Array:
        return np.sort(typed_labels(self.classes))

    @property
    def feature_names_in_(self) -> Array:
        return np.array(self.reader.names if self.reader else [], object)

    @property
    def n_features_in_(self) -> int:
        return len(self.feature_names_in_)

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def __sklearn_clone__(self) -> Self:
        return self

    def __repr__(self) -> str:
        name = self.validation.model if self.validation else type(self.estimator_).__name__
        return f"FittedModel({name!r})"


@contextmanager
def _explained(traits: Traits) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if traits.input != "table" or isinstance(error, InputError):
            raise
        raise InputError(f"{describe_error(error).rstrip('.')}. {_CURE_FOR_A_TABLE}") from error


def fit_model(estimator: Any, traits: Traits, rows: Rows, context: Context) -> FittedModel:
    """The input is prepared from these rows alone, so that it leaks in no inner fold."""
    form, cuts = traits.input, None
    if leak := context.cut_on:
        cuts = Cut().fit(leak.rows.raw, leak.context.labels)
    elif traits.bins_itself:
        form = "raw"
    is_files_table = form == "table" and context.from_file
    model = FittedModel(
        estimator,
        traits,
        Labelling(context.classes, context.labels, context.positive, traits),
        steps=rows.steps_to(form, traits.sparse, context.labels, cuts),
        takes_texts=is_files_table and selects_texts(estimator),
    )
    X = model.input(rows)
    began, began_cpu = perf_counter(), process_time()
    with _explained(traits):
        fit_estimator(estimator, traits, X, model.labelling, context)
    model.seconds, model.cpu_seconds = perf_counter() - began, process_time() - began_cpu
    if is_files_table:
        check_selectors_found_columns(estimator)
    return model


def shares_of(model: FittedModel, rows: Rows) -> Array:
    """Its probabilities. A model without any gives 1 to the class that it predicts."""
    found = model.probabilities(rows)
    return np.eye(len(model.classes))[model.labels(rows)] if found is None else found
