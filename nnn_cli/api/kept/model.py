"""A validated model as a scikit-learn classifier of raw tables."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin

from nnn_cli.analysis.results import Results
from nnn_cli.api.kept.columns import model_input, nominal_names, origin_of
from nnn_cli.api.kept.held_rows import holds_rows
from nnn_cli.api.kept.validation import ValidationRecord, validation_of
from nnn_cli.arrays import Array
from nnn_cli.data.column_types import Converter
from nnn_cli.data.dataset import is_nominal
from nnn_cli.data.labels import positive_class, typed_labels
from nnn_cli.data.readers.formats import read_table
from nnn_cli.data.readers.frame import FrameFile, as_pandas
from nnn_cli.errors import InputError, some
from nnn_cli.experiment.refit import Refit
from nnn_cli.learners.contract import Traits
from nnn_cli.learners.inputs.rows import Rows
from nnn_cli.learners.model import Model
from nnn_cli.models.encoding.encode import Attribute
from nnn_cli.models.state import Origin
from nnn_cli.options import Reading
from nnn_cli.schema import Record


class Facts(Record):
    """All that a kept model is, besides its estimator and the steps that prepare its input."""

    classes: list[str]  # in the order of the `Model`
    trained: list[int]  # the places of those that training saw
    positive: str | None  # the class that the threshold is of
    positive_in_training: str | None
    threshold: float | None
    columns: list[str]
    attributes: list[Attribute]
    origin: Origin
    traits: Traits
    takes_texts: bool
    takes_callers_table: bool  # with the types that it had in Python, and not with ours
    holds_rows: bool
    validation: ValidationRecord


class KeptModel(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """What `Report.fit` and `load_model` return. It is fitted already, and takes raw tables."""

    def __init__(self, model: Model, facts: Facts) -> None:
        self.model, self.facts = model, facts

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"KeptModel({self.facts.validation.model!r})"

    def fit(self, X: Any, y: Any) -> "KeptModel":
        raise InputError("This model is the one that was validated. For new rows, call `compare`.")

    @property
    def estimator_(self) -> Any:
        """The fitted estimator of its own library, which takes prepared input."""
        return self.model.built_.estimator

    @property
    def classes_(self) -> Array:
        return np.sort(typed_labels(self.facts.classes))

    @property
    def feature_names_in_(self) -> Array:
        return np.array(self.facts.columns, object)

    @property
    def n_features_in_(self) -> int:
        return len(self.facts.columns)

    @property
    def origin(self) -> Origin:
        return self.facts.origin

    def fitted_attributes(self) -> list[Attribute]:
        return self.facts.attributes

    def predict(self, X: Any) -> Array:
        """Each row's class, by the threshold if there is one."""
        return np.array(typed_labels(self.facts.classes))[self.model.labels(self._rows(X))]

    def predict_proba(self, X: Any) -> Array:
        """Each row's probabilities, in the order of `classes_`."""
        if (found := self.model.probabilities(self._rows(X))) is None:
            raise InputError("This model gives no probabilities. Call predict.")
        return found[:, np.argsort(typed_labels(self.facts.classes))]

    def _rows(self, X: Any) -> Rows:
        names, given = self.facts.columns, as_pandas(X)
        if isinstance(given, pd.DataFrame):
            labels = {str(label): label for label in given.columns}
            if lacking := [name for name in names if name not in labels]:
                raise InputError(f"The table lacks the columns {some(lacking)}, which fit had.")
            given = given[[labels[name] for name in names]]
        elif np.shape(given)[1:] != (len(names),):
            raise InputError(f"The model takes rows of {len(names)} values: {some(names)}.")
        frame = pd.DataFrame(given).set_axis(names, axis=1)
        sheet = read_table(FrameFile(frame), nominal_names(names, self))
        raw = model_input(Converter(sheet, Reading(missing=self.origin.missing_marks)), names, self)
        for name, attribute in zip(names, self.facts.attributes, strict=True):
            if attribute.values and set(frame[name].dropna().map(str)) <= set(attribute.values):
                written = frame[name].map(str, na_action="ignore").to_numpy(object)
                raw[name] = pd.Categorical(written, attribute.values)  # as a pair was read
        rows = self.rows_of(raw)
        return Rows(given, rows.raw) if self.facts.takes_callers_table else rows

    def rows_of(self, typed: pd.DataFrame) -> Rows:
        """Nominal values get the codes that they had in training, and new ones follow them."""
        raw = typed.copy(deep=False)
        for name, attribute in zip(self.facts.columns, self.facts.attributes, strict=True):
            if attribute.values is not None:
                values = dict.fromkeys([*attribute.values, *raw[name].cat.categories])
                raw[name] = raw[name].cat.set_categories(list(values))
            elif is_nominal(raw[name]):  # truth values
                raw[name] = raw[name].map(lambda text: text.lower() == "true").astype(float)
        return Rows(raw, raw)

    def decide_from(self, threshold: float | None) -> None:
        self.model.threshold = threshold
        self.model.positive_ = positive_class(self.facts.classes, self.facts.positive)


def kept_model(results: Results, ref: str, refit: Refit) -> KeptModel:
    fitted, dataset = refit.run(), refit.dataset
    model, raw = fitted.model, fitted.train.raw
    place = results.positive(dataset.name)
    facts = Facts(
        classes=fitted.classes,
        trained=sorted(model.labelling_.trained.tolist()),
        positive=None if place is None else dataset.classes[place],
        positive_in_training=refit.job.positive,
        threshold=results.study.threshold,
        columns=list(raw.columns),
        attributes=[
            Attribute(values=list(map(str, column.cat.categories)) if is_nominal(column) else None)
            for _, column in raw.items()
        ],
        origin=origin_of(dataset, Reading(missing=refit.missing_marks)),
        traits=model.built_.traits,
        takes_texts=model.takes_texts_,
        takes_callers_table=model.built_.traits.input == "table" and dataset.as_given is not None,
        holds_rows=holds_rows(model, fitted.train),
        validation=validation_of(results, ref, dataset.name, len(raw), fitted.choices),
    )
    kept = KeptModel(model, facts)
    kept.decide_from(facts.threshold)
    return kept
