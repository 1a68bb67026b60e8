"""Applying a saved model to a file's rows."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from nnn_cli.data.classes import positive_class
from nnn_cli.data.column_types import Converter
from nnn_cli.data.held_out import check_shared_labels, unseen_values
from nnn_cli.data.labels import without_missing
from nnn_cli.data.new_cells import respelt
from nnn_cli.data.table import Sheet, as_texts, find
from nnn_cli.errors import InputError, count, unknown
from nnn_cli.learners.fitted import FittedModel
from nnn_cli.observer import Observer
from nnn_cli.options import Reading
from nnn_cli.saving.opening import open_model


def _about_labels(model: FittedModel, sheet: Sheet, reading: Reading) -> list[str]:
    """If the file has the class column, other classes there suggest the wrong file or model."""
    assert model.reader is not None
    if not (target := find(model.reader.target, sheet.columns)):
        return []
    converter = Converter(sheet, Reading(missing=model.reader.missing_marks).overridden(reading))
    texts = without_missing(converter.texts(target), [], model.classes)
    texts = texts.mapped(respelt(texts.values, model.classes))
    if texts.values:
        check_shared_labels(str(sheet.file.path), model.classes, texts.values)
    labels = pd.Categorical.from_codes(texts.codes, texts.values)
    return unseen_values(target, labels, model.classes)


def _copied(sheet: Sheet, names: Sequence[str], taken: Sequence[str]) -> dict[str, object]:
    columns: dict[str, object] = {}
    for asked in names:
        if not (name := find(asked, sheet.columns)):
            raise InputError(f"--keep: {unknown('column', asked, sheet.columns)}")
        if name in taken:
            raise InputError(f"--keep: the output has a column {name!r} of its own. Rename yours.")
        texts = as_texts(sheet.columns[name])
        columns[name] = np.array([*texts.values, ""], object)[texts.codes]
    return columns


def predict_file(
    model_path: Path,
    path: Path,
    reading: Reading,
    observer: Observer,
    threshold: float | None = None,
    trust: Sequence[str] = (),
    keep: Sequence[str] = (),
) -> pd.DataFrame:
    """A row for each of the file's: its number, its label and a probability for each class."""
    if threshold is not None and not 0 < threshold < 1:
        raise InputError(f"--threshold is a probability between 0 and 1, not {threshold:g}.")
    model, of_versions, _ = open_model(model_path, trust)
    model = replace(model, threshold=threshold or model.threshold)
    if model.validation:
        observer.note(str(model.validation))
    rows, new = model.read(path, reading, keep)
    observer.note(f"{path}: {'; '.join([count(len(rows), 'row'), *new.assumptions])}.")
    for warning in (*of_versions, *new.warnings, *_about_labels(model, new.sheet, reading)):
        observer.warn(warning)
    answers, classes = model.answers_to_new(rows), model.classes
    if model.threshold and (place := positive_class(classes, model.positive)) is not None:
        observer.note(
            f"A row is called {classes[place]!r} from a probability of {model.threshold:g}."
        )
    found: dict[str, object] = {"prediction": np.array(classes)[answers.labels]}
    if answers.probabilities is not None:
        found |= {f"p_{name}": p for name, p in zip(classes, answers.probabilities.T, strict=True)}
    copied = _copied(new.sheet, keep, ["row", *found])
    return pd.DataFrame({"row": np.arange(1, len(rows) + 1), **copied, **found})
