"""Fitting one model to keep, and applying it to new rows."""

import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from nnn_cli.api.experiments import Request
from nnn_cli.api.saved import check_savable, load_model
from nnn_cli.api.studies import Setting
from nnn_cli.data.dataset import Reading
from nnn_cli.data.interpret import conformed
from nnn_cli.data.load import read_sheet
from nnn_cli.data.sheet import Sheet
from nnn_cli.errors import InputError, count, some
from nnn_cli.experiment.model import from_spec
from nnn_cli.experiment.prepare import training_table
from nnn_cli.experiment.spec import Spec
from nnn_cli.experiment.splits import Protocol
from nnn_cli.models.base import TableClassifier
from nnn_cli.observer import Observer


def own_estimator(spec: Spec, seed: int, jobs: int | None) -> TableClassifier:
    """Seeded like the first run of an experiment."""
    estimator: TableClassifier = from_spec(spec, Path()).build(Protocol(seed=seed).model_seed(0, 0))
    check_savable(estimator)
    if hasattr(estimator, "n_jobs"):
        estimator.n_jobs = jobs
    return estimator


def fit_on_training_rows(estimator: TableClassifier, request: Request, setting: Setting) -> int:
    """All rows, or the training rows of a fixed split. Returns how many."""
    planner = request.planner("train", setting.observer, models="nb")
    (how,) = planner.study.experiments.values()
    (dataset,) = planner.load(how)
    rows = np.arange(dataset.n_train or len(dataset.y))
    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        estimator.fit(training_table(dataset, rows), dataset.y.iloc[rows])
    entry = planner.loader.catalogue.entries.get(dataset.name)
    estimator._missing_marks = (entry.read if entry else how.read).missing
    return len(rows)


def schema_of(model: TableClassifier, names: list[str]) -> dict[str, bool]:
    """Whether the model takes each of its columns as numbers."""
    pairs = zip(names, model._encoder.attributes, strict=True)
    return {name: attribute.values is None for name, attribute in pairs}


def _by_position(sheet: Sheet, names: list[str], observer: Observer) -> Sheet:
    """Name a headerless file's columns after the model's."""
    given = [cells.name for cells in sheet.columns]
    if sheet.layout.headed or (set(names) <= set(given) and len(given) > len(names)):
        return sheet
    if len(given) != len(names):
        raise InputError(
            f"{sheet.layout.source} has no header and {len(given)} columns, but the model takes "
            f"{len(names)}: {some(names)}. Add a header."
        )
    observer.warn(f"{sheet.layout.source} has no header; its columns are taken as {some(names)}.")
    return replace(
        sheet, columns=[replace(c, name=n) for c, n in zip(sheet.columns, names, strict=True)]
    )


def predict_file(
    model_path: Path, path: Path, reading: Reading, observer: Observer
) -> pd.DataFrame:
    """A row for each of the file's: its number, its label and a probability for each class."""
    model = load_model(model_path)
    reading = Reading(missing=model._missing_marks).overridden(reading)
    numbered = [f"column{place + 1}" for place in range(model.n_features_in_)]
    names = list(getattr(model, "feature_names_in_", numbered))
    sheet = read_sheet(path, reading, names)
    if not hasattr(model, "feature_names_in_") and not set(names) <= {
        c.name for c in sheet.columns
    }:
        sheet.layout.headed = False
    X = conformed(_by_position(sheet, names, observer), schema_of(model, names), reading)
    observer.note(f"{path}: {'; '.join([count(len(X), 'row'), *sheet.layout.assumptions])}.")
    for name, attribute in zip(names, model._encoder.attributes, strict=True):
        if attribute.values is not None and (new := set(X[name].dropna()) - set(attribute.values)):
            values = some(map(repr, sorted(new)), 3)
            observer.warn(f"Column {name!r}: training never saw {values}; such cells are skipped.")
    if not hasattr(model, "feature_names_in_"):
        X.columns = range(len(names))
    table = pd.DataFrame(model.predict_proba(X), columns=[f"p_{c}" for c in model.classes_])
    table.insert(0, "prediction", model.predict(X))
    table.insert(0, "row", np.arange(1, len(X) + 1))
    return table
