"""Checking that a model can be saved, and applying a saved one to new rows."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from nnn_cli.api.kept.columns import model_input, nominal_names, unlike_training
from nnn_cli.api.kept.foreign import check_importable
from nnn_cli.api.kept.held_rows import will_hold_rows
from nnn_cli.api.kept.model import KeptModel
from nnn_cli.api.saved import HOLDS_ROWS, load_model
from nnn_cli.arrays import Array
from nnn_cli.data.column_types import Converter
from nnn_cli.data.held_out import check_shared_labels, unseen_values
from nnn_cli.data.labels import positive_class, without_missing
from nnn_cli.data.readers.formats import open_table, read_table
from nnn_cli.data.table import TableFile, find_all
from nnn_cli.errors import InputError, count, some
from nnn_cli.experiment.fit import software
from nnn_cli.experiment.key import model_seed
from nnn_cli.learners.built import Built
from nnn_cli.learners.registry import from_spec
from nnn_cli.learners.spec import Spec
from nnn_cli.models.base import TableClassifier
from nnn_cli.observer import Observer
from nnn_cli.options import Reading


def own_estimator(spec: Spec, seed: int, jobs: int | None) -> TableClassifier:
    """Seeded like the first run of an experiment."""
    learner = from_spec(spec, Path())
    learner.check()
    model = Built(learner, model_seed(seed, run=0, fold=0), threads=jobs)
    estimator: TableClassifier = model.estimator
    model.check_arguments()
    return estimator


def check_before_fitting(spec: Spec, with_rows: bool) -> None:
    learner = from_spec(spec, Path())
    learner.check()
    estimator = Built(learner, seed=None).estimator
    if isinstance(estimator, TableClassifier):
        estimator.check_savable()
    check_importable([f"{type(estimator).__module__}.{type(estimator).__name__}"])
    if will_hold_rows(estimator) and not with_rows:
        raise InputError(HOLDS_ROWS)


def _name_by_place(file: TableFile, names: list[str], observer: Observer) -> None:
    """Name a headerless file's columns after the model's."""
    if set(names) < set(file.names):
        return
    if len(file.names) != len(names):
        raise InputError(
            f"{file.path} has no header and {len(file.names)} columns, but the model takes "
            f"{len(names)}: {some(names)}. Add a header."
        )
    observer.warn(f"{file.path} has no header; its columns are taken as {some(names)}.")
    file.names = names


def _class_names(model: KeptModel | TableClassifier) -> list[str]:
    if isinstance(model, KeptModel):
        return model.facts.classes
    return [str(label) for label in model.classes_]


def _answers(model: KeptModel | TableClassifier, X: pd.DataFrame) -> tuple[Array, Array | None]:
    """Each row's place among the classes, and any probabilities."""
    if isinstance(model, KeptModel):
        if model.facts.takes_callers_table:
            raise InputError(
                "This pipeline was fitted on a table in Python, whose types a file lacks. Open it "
                "with load_model, and give it a table of the same kind."
            )
        rows = model.rows_of(X)
        return model.model.labels(rows), model.model.probabilities(rows)
    if not hasattr(model, "feature_names_in_"):
        X = X.set_axis(range(X.shape[1]), axis=1)
    places = pd.Index(model.classes_).get_indexer(model.predict(X))
    return places, model.predict_proba(X)


def _decisions(
    model: KeptModel | TableClassifier, X: pd.DataFrame, threshold: float | None, observer: Observer
) -> pd.DataFrame:
    classes = _class_names(model)
    places, probabilities = _answers(model, X)
    facts = model.facts if isinstance(model, KeptModel) else None
    if threshold is None and facts:
        threshold = facts.threshold
    if threshold is not None:
        positive = positive_class(classes, facts.positive if facts else None)
        if len(classes) != 2 or positive is None or probabilities is None:
            raise InputError(
                "A threshold needs a model of two classes that gives probabilities. "
                "Leave out --threshold."
            )
        places = np.where(probabilities[:, positive] >= threshold, positive, 1 - positive)
        observer.note(f"A row is called {classes[positive]!r} from a probability of {threshold:g}.")
    table = pd.DataFrame({"row": np.arange(1, len(X) + 1), "prediction": np.array(classes)[places]})
    if probabilities is None:
        return table
    return table.join(pd.DataFrame(probabilities, columns=[f"p_{name}" for name in classes]))


def _tell_of(model: KeptModel, observer: Observer) -> None:
    validation = model.facts.validation
    observer.note(str(validation))
    then, now = validation.versions["scikit-learn"], software()["scikit-learn"]
    if then != now and not isinstance(model.estimator_, TableClassifier):
        observer.warn(
            f"The model was fitted with scikit-learn {then}, and this is {now}. Install that "
            "version, or train it again."
        )


def predict_file(
    model_path: Path,
    path: Path,
    reading: Reading,
    observer: Observer,
    threshold: float | None = None,
    trust: Sequence[str] = (),
) -> pd.DataFrame:
    """A row for each of the file's: its number, its label and a probability for each class."""
    if threshold is not None and not 0 < threshold < 1:
        raise InputError(f"--threshold is a probability between 0 and 1, not {threshold:g}.")
    model = load_model(model_path, trust=trust)
    if isinstance(model, KeptModel):
        _tell_of(model, observer)
    reading = Reading(missing=model.origin.missing_marks).overridden(reading)
    is_named = hasattr(model, "feature_names_in_")
    numbered = [f"column{place + 1}" for place in range(model.n_features_in_)]
    names = list(model.feature_names_in_) if is_named else numbered
    file = open_table(path, reading, names)
    if not file.headed or not (is_named or set(names) <= set(file.names)):
        _name_by_place(file, names, observer)
    targets = find_all([model.origin.target], file.names)
    as_text = find_all(nominal_names(names, model), file.names) + targets
    converter = Converter(read_table(file, as_text), file.rules.overridden(reading))
    X = model_input(converter, names, model)
    facts = [count(len(X), "row"), *file.assumptions, *converter.assumptions]
    observer.note(f"{path}: {'; '.join(facts)}.")
    for warning in (*file.warnings, *converter.warnings, *unlike_training(X, model)):
        observer.warn(warning)
    for target in targets:
        classes = _class_names(model)
        labels = converter.categorical(
            target, without_missing(converter.texts(target), [], classes), classes
        )
        if len(labels.categories):
            check_shared_labels(str(path), classes, list(labels.categories))
        for warning in unseen_values(target, labels, classes):
            observer.warn(warning)
    return _decisions(model, X, threshold, observer)
