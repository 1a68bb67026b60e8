"""Fitting one model to keep, and applying it to new rows."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from nnn_cli.api.request import Request
from nnn_cli.api.saved import check_savable, load_model
from nnn_cli.data.checks import abridged
from nnn_cli.data.column_types import Converter
from nnn_cli.data.dataset import Dataset, is_nominal
from nnn_cli.data.held_out import check_shared_labels, outside_range, unseen_values
from nnn_cli.data.labels import without_missing
from nnn_cli.data.readers.formats import open_table, read_table
from nnn_cli.data.table import Cells, TableFile, Texts, find_all
from nnn_cli.errors import InputError, count, some
from nnn_cli.experiment.key import model_seed
from nnn_cli.learners.built import Built
from nnn_cli.learners.inputs.rows import split_rows
from nnn_cli.learners.registry import from_spec
from nnn_cli.learners.spec import Spec
from nnn_cli.models.base import TableClassifier
from nnn_cli.models.state import Origin
from nnn_cli.observer import Observer
from nnn_cli.options import Reading


def own_estimator(spec: Spec, seed: int, jobs: int | None) -> TableClassifier:
    """Seeded like the first run of an experiment."""
    learner = from_spec(spec, Path())
    learner.check()
    model = Built(learner, model_seed(seed, run=0, fold=0), threads=jobs)
    estimator: TableClassifier = model.estimator
    check_savable(estimator)
    model.check_arguments()
    return estimator


def fit_on_training_rows(estimator: TableClassifier, request: Request, observer: Observer) -> int:
    """All rows, or the training rows of a fixed split. Returns how many."""
    sources = request.data_sources(observer)
    (dataset,) = sources.load(request.setup)
    rows = np.arange(dataset.n_train or len(dataset.y))
    train, _ = split_rows(dataset, rows, test=rows[:0])
    is_grouped = dataset.groups is not None and estimator.nnn_groups
    groups = {"groups": dataset.groups[rows]} if is_grouped and dataset.groups is not None else {}
    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        estimator.fit(train.raw, dataset.y.iloc[rows], **groups)
    entry = sources.loader.catalogue.get(dataset.name)
    estimator.origin = origin_of(
        dataset, (entry.read if entry else Reading()).overridden(request.setup.read)
    )
    return len(rows)


def origin_of(dataset: Dataset, reading: Reading) -> Origin:
    """What a model keeps of its training rows, to check new files against."""
    numeric = dataset.X[: dataset.n_train].select_dtypes("number").dropna(axis=1, how="all")
    ranges = zip(numeric.min().tolist(), numeric.max().tolist(), strict=True)
    return Origin(
        missing_marks=reading.missing,
        target=str(dataset.y.name or ""),
        ranges=dict(zip(numeric.columns, ranges, strict=True)),
    )


def model_input(converter: Converter, names: Sequence[str], model: TableClassifier) -> pd.DataFrame:
    """The named columns of a table, with the types and spellings that a fitted model knows."""
    columns = {}
    for name, attribute in zip(names, model.fitted_attributes(), strict=True):
        if not attribute.is_numeric:
            columns[name] = converter.nominal(name, attribute.values or ())
        elif _holds_booleans(converter.table.column(name)):  # which the model takes as 0 and 1
            columns[name] = converter.nominal(name)
        else:
            columns[name] = converter.numeric(name)
    return pd.DataFrame(columns, copy=False)


def _holds_booleans(column: Cells) -> bool:
    if not isinstance(column, Texts) or not column.values:
        return False
    return all(text.lower() in ("true", "false") for text in column.values)


def nominal_names(names: Sequence[str], model: TableClassifier) -> list[str]:
    pairs = zip(names, model.fitted_attributes(), strict=True)
    return [name for name, attribute in pairs if not attribute.is_numeric]


def unlike_training(X: pd.DataFrame, model: TableClassifier) -> list[str]:
    """Warnings about values that the model has not seen, and numbers far from those it has."""
    found, ranges = [], model.origin.ranges
    for (name, column), attribute in zip(X.items(), model.fitted_attributes(), strict=True):
        if not attribute.is_numeric:
            values = column.cat.categories
            seen = {*(attribute.values or ()), *values} - set(attribute.unseen(values))
            for warning in unseen_values(name, column.array, seen):
                found.append(f"{warning} Such cells are skipped.")
        elif name in ranges and not is_nominal(column):
            found += outside_range(name, column.to_numpy(), *ranges[name])
    return abridged(found)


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


def predict_file(
    model_path: Path, path: Path, reading: Reading, observer: Observer
) -> pd.DataFrame:
    """A row for each of the file's: its number, its label and a probability for each class."""
    model = load_model(model_path)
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
        classes = [str(label) for label in model.classes_]
        labels = converter.categorical(
            target, without_missing(converter.texts(target), [], classes), classes
        )
        if len(labels.categories):
            check_shared_labels(str(path), classes, list(labels.categories))
        for warning in unseen_values(target, labels, classes):
            observer.warn(warning)
    if not is_named:
        X.columns = range(len(names))
    table = pd.DataFrame(model.predict_proba(X), columns=[f"p_{c}" for c in model.classes_])
    table.insert(0, "prediction", model.predict(X))
    table.insert(0, "row", np.arange(1, len(X) + 1))
    return table
