"""Saved models in an experiment. They are scored on all rows of a new cohort, with no fit."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from nnn_cli.data.classes import positive_class
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.new_cells import respelt
from nnn_cli.data.new_rows import RowReader, digest_of
from nnn_cli.data.table import find, find_all
from nnn_cli.errors import InputError, count, some
from nnn_cli.experiment.fit import Fit
from nnn_cli.learners.account import Account
from nnn_cli.options import Reading, Splitting
from nnn_cli.resampling.contract import Design, Split, digest_of_rows
from nnn_cli.resampling.resample import Resampled
from nnn_cli.study.experiment import Experiment


class SavedModel:
    def __init__(self, path: Path, trust: Collection[str]) -> None:
        from nnn_cli.saving.opening import open_model

        self.path, (self.model, self._warnings, _) = path, open_model(path, trust)
        assert self.model.reader is not None
        self.reader: RowReader = self.model.reader

    @property
    def account(self) -> Account:
        model, text = self.model, f"the one saved in {self.path.name}"
        if validation := model.validation:
            rows = count(validation.n_rows, "row")
            text += f", which is {validation.model} as fitted on {rows} of {validation.dataset}"
        if model.threshold:
            text += f", with a threshold of {model.threshold:g} for {model.positive}"
        return Account(model=text)

    def scored(self, dataset: Dataset) -> tuple[Fit, list[str]]:
        """Its answers for every row, and the warnings about those rows."""
        if dataset.source:
            path, reading = dataset.source
            rows, new = self.model.read(path, reading, only=dataset.numbers)
        else:
            rows, new = self.model.read(dataset.X if dataset.as_given is None else dataset.as_given)
        warnings = [*self._warnings, *new.warnings]
        if digest_of(new.raw) == self.reader.training_digest:
            warnings.append(
                f"These are the rows on which {self.path.name} was fitted, so its figures are "
                "optimistic. Validate it on other rows."
            )
        answers = self.model.answers_to_new(rows)
        columns = [self.model.classes.index(label) for label in dataset.classes]
        by_class = {
            name: found[:, columns]
            for name in ("probabilities", "decision_values")
            if (found := getattr(answers, name)) is not None
        }
        fit = Fit(
            classes=dataset.classes,
            train=np.empty(0, np.int32),
            test=np.arange(len(dataset.y), dtype=np.int32),
            truth=dataset.labels.astype(np.int16),
            predicted=np.argsort(columns)[answers.labels].astype(np.int16),
            groups=dataset.groups,
            **by_class,
        )
        return fit, warnings


def check_needs_no_fit(experiment: Experiment, fitted: Sequence[str]) -> None:
    """`fitted` are the labels of its models that would need fitting."""
    if fitted:
        raise InputError(
            f"A saved model is scored on all rows, which leaves none to fit {some(fitted)} on. "
            "Save those too, with `nnn train --save`, or compare them in a command of their own."
        )
    unused = [name for name in Splitting.model_fields if name in experiment.changed]
    unused = [name for name in unused if name not in ("seed", "independent", "default_folds")]
    for name in [*unused, *(["time"] if experiment.read.time else []), *experiment.grid]:
        raise InputError(
            f"A saved model is scored once, on all rows. Leave out --{name.replace('_', '-')}."
        )


def check_reading(models: Sequence[SavedModel], reading: Reading) -> None:
    used = {name for model in models for name in model.reader.names}
    for option in ("drop", "nominal", "numeric"):
        for name in find_all(getattr(reading, option), used):
            raise InputError(
                f"A saved model reads {name!r} as it did in training. Leave out --{option} for it."
            )


def with_classes_of(models: Sequence[SavedModel], dataset: Dataset, *, is_told: bool) -> Dataset:
    """The cohort with the models' classes. `is_told` says that the user named its target."""
    (first, *others), name = models, dataset.name
    classes, target = first.model.classes, first.reader.target
    for other in others:
        if set(other.model.classes) != set(classes):
            raise InputError(
                f"{first.path} and {other.path} have different classes. Validate each by itself."
            )
    if target and not is_told and find(target, dataset.X.columns):
        raise InputError(f"{name}: the model predicts {target!r}. Say which column is the target.")
    labels = respelt(dataset.classes, classes)
    if strangers := [label for label in labels if label not in classes]:
        raise InputError(
            f"{name} has the classes {some(map(repr, strangers))} in {dataset.y.name or 'y'!r}, "
            f"but {first.path} knows only {some(map(repr, classes))}. Spell them as the model "
            "does, delete those rows, or name another column with --target."
        )
    if len(set(labels)) < 2:
        raise InputError(f"{name} has only the class {labels[0]!r}. Validation needs two or more.")
    y = pd.Categorical(np.array(labels)[dataset.labels], classes)
    X, group = dataset.X, dataset.group_column
    if group and any(find(group, model.reader.names) for model in models):
        X = X.assign(**{group: dataset.set_aside[group]})  # they see it, though it groups the rows
    return replace(dataset, X=X, y=pd.Series(y, name=dataset.y.name), n_train=None)


def shared_positive(models: Sequence[SavedModel]) -> str | None:
    found = {
        None if place is None else one.model.classes[place]
        for one in models
        for place in [positive_class(one.model.classes, one.model.positive)]
    }
    if len(found) > 1:
        raise InputError("The saved models differ in their positive class. Pass --positive.")
    return found.pop()


def shared_threshold(models: Sequence[SavedModel], positive: str | None) -> float | None:
    """If all were saved with one threshold, of this class."""
    (threshold, of_class), *others = {(one.model.threshold, one.model.positive) for one in models}
    return (
        None if others or respelt([positive or ""], [of_class or ""]) != [of_class] else threshold
    )


def all_rows(dataset: Dataset) -> Resampled:
    rows, grouped = np.arange(len(dataset.y)), dataset.groups is not None
    design = Design(
        description="on all rows, with no fitting"
        + (f", grouped by {dataset.group_column}" if grouped else ""),
        same_rows=True,
        grouped=grouped,
        rows_digests=[digest_of_rows([rows])],
    )
    return Resampled([[Split(len(rows), test=rows, chosen_train=rows[:0])]], design)
