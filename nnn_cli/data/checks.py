"""Warnings about data that would make an accuracy mean less than it seems to."""

import re

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.copies import Copies
from nnn_cli.data import identifiers
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.dependence.copied_rows import copied_rows
from nnn_cli.data.dependence.excerpt import Excerpt
from nnn_cli.data.held_out import outside_range, unseen_values
from nnn_cli.data.labels import lookalikes
from nnn_cli.data.numbers import looks_numeric
from nnn_cli.data.table import Cells, Texts, find_all, from_series
from nnn_cli.data.time_formats import readings
from nnn_cli.errors import InputError, count, some

_MANY_VALUES = 1000
_MOST_OF_A_KIND = 10


def _gives_away(column: Cells, labels: Array) -> bool:
    """Whether the column alone all but fixes the label, by its values or by ranges of them."""
    n_rows, n_classes = len(labels), int(labels.max()) + 1
    if n_rows < max(identifiers.ENOUGH_ROWS, 2 * n_classes) or n_classes < 2:
        return False
    cells = column.codes if isinstance(column, Texts) else column
    distinct, codes = np.unique(cells, return_inverse=True)
    pairs = codes * n_classes + labels
    if len(distinct) > max(n_rows / 5, n_classes):
        ordered = np.sort(pairs) % n_classes
        n_changes = np.count_nonzero(ordered[1:] != ordered[:-1])
        return not isinstance(column, Texts) and bool(n_changes < n_classes)
    pairs, sizes = np.unique(pairs, return_counts=True)
    majority = np.zeros(len(distinct), np.int64)
    np.maximum.at(majority, pairs // n_classes, sizes)
    return bool(n_rows - majority.sum() <= 0.02 * (n_rows - np.bincount(labels).max()))


def _argument(name: str) -> str:
    return name if re.fullmatch(r"[\w.-]+", name) else repr(name)


def _about_meaning(dataset: Dataset, name: str, column: Cells) -> str | None:
    is_text = isinstance(column, Texts) and name not in dataset.declared
    values = column.values if isinstance(column, Texts) else []
    if is_text and values and not all(map(looks_numeric, values[:50])) and readings(values):
        return (
            f"Column {name!r} looks like dates, as in {values[0][:40]!r}, but is nominal "
            f"with {count(len(values), 'value')}. Write dates as 2024-12-31 to make them numbers, "
            "or pass it to --time or --drop."
        )
    if name not in dataset.dated and identifiers.identifies_rows(name, column):
        return f"Column {name!r} looks like an identifier. Consider --drop."
    if _gives_away(column, dataset.labels):
        return f"Column {name!r} gives the label away. If it is a leak, pass --drop."
    if is_text and len(values) > _MANY_VALUES:
        return (
            f"Column {name!r} is nominal with {len(values):,} values. If they are amounts or "
            "names, pass it to --numeric or --drop."
        )
    return None


def _about_spelling(name: str, column: Texts) -> list[str]:
    alike = lookalikes(column.values)
    if not alike:
        return []
    return [
        f"In column {name!r}, {' and '.join(map(repr, alike[0]))} differ only by case or a final "
        "full stop, and stay apart. If they are one value, spell them alike."
    ]


def _about_test_rows(name: str, column: Cells, n_train: int) -> list[str]:
    if isinstance(column, Texts):
        seen = [column.values[code] for code in np.unique(column.codes[:n_train]) if code >= 0]
        if len(seen) == len(column.values):
            return []
        test = pd.Categorical.from_codes(column.codes[n_train:], column.values)
        return unseen_values(name, test, seen)
    train = column[:n_train][~np.isnan(column[:n_train])]
    return outside_range(name, column[n_train:], train.min(), train.max()) if len(train) else []


def check_has_classes(dataset: Dataset, nominal: list[str]) -> None:
    """Refuse a target of amounts, unless the user has called it nominal."""
    target, classes = str(dataset.y.name or ""), dataset.classes
    if dataset.is_listed or "all" in nominal or find_all(nominal, [target]):
        return
    if _looks_continuous(dataset):
        cure = f"pass --nominal {_argument(target)}" if target else "give them as words"
        raise InputError(
            f"{dataset.name}: the target {target or 'y'!r} looks continuous, with {len(classes):,} "
            "distinct numbers, and nnn only classifies. Name the class column with --target, or "
            f"cut the numbers into classes. If they are classes already, {cure}."
        )


def _looks_continuous(dataset: Dataset) -> bool:
    classes, numbers = dataset.classes, list(filter(looks_numeric, dataset.classes))
    fractions = any(not re.fullmatch(r"[+-]?\d+(\.0*)?", label) for label in numbers)
    is_sparse = fractions or np.median(np.bincount(dataset.labels)) < 3
    return bool(len(classes) > 10 and len(numbers) >= 0.9 * len(classes) and is_sparse)


def _about_target(dataset: Dataset, folds: int | None) -> list[str]:
    found = []
    target, classes, sizes = (
        dataset.y.name,
        dataset.classes,
        np.bincount(dataset.labels, minlength=len(dataset.classes)),
    )
    if len(classes) < 2:
        found.append(f"The target {target!r} has only one class. Check --target.")
    if _looks_continuous(dataset) or (len(classes) > 30 and all(map(looks_numeric, classes))):
        found.append(
            f"The target {target!r} looks continuous: {len(classes)} distinct numbers, "
            "each taken as a class. Check --target."
        )
    for group in lookalikes(classes):
        found.append(
            f"The labels {' and '.join(map(repr, group))} differ only by case or a final full "
            "stop. They stay apart unless you pass --merge-labels."
        )
    if folds and (rare := [c for c, size in zip(classes, sizes, strict=True) if size < folds]):
        found.append(
            f"Fewer rows than the {folds} folds in {count(len(rare), 'class', 'classes')}: "
            f"{some(map(repr, rare), 4)}. Merge such a class with another, or leave it out."
        )
    if dataset.n_train:
        found += _about_test_rows(str(target), from_series(dataset.y), dataset.n_train)
    return found


def _about_repeats(dataset: Dataset, folds: int | None) -> list[str]:
    """Where the splits are not nnn's to question, or the user has said how rows belong together."""
    n_train, groups = dataset.n_train, dataset.groups
    if n_train and groups is not None and (shared := set(groups[:n_train]) & set(groups[n_train:])):
        return [
            f"{count(len(shared), 'group')} of {dataset.group_column!r} occur in both the training "
            "and the test rows. Keep each in one file."
        ]
    sides = groups
    if n_train and not folds:
        sides = np.arange(len(dataset.y)) < n_train
    if sides is None:
        return []
    kind, rows = copied_rows(excerpt := Excerpt.of(dataset))
    if kind is Copies.NONE:
        return []
    n_parted = int((pd.Series(sides[excerpt.rows]).groupby(rows).nunique() > 1).sum())
    where = "in several groups" if sides is groups else "in both the training and the test rows"
    rows_have = count(n_parted, "row has", "rows have")
    if not excerpt.is_whole:
        rows_have = f"At least {rows_have}"
    return [f"{rows_have} copies {where}. Remove the copies."] if n_parted else []


def _about_unlabelled(dataset: Dataset) -> list[str]:
    if not dataset.n_unlabelled:
        return []
    return [
        f"Left out for having no class: {count(dataset.n_unlabelled, 'row')}. Fill in their class, "
        "or delete them."
    ]


def abridged(warnings: list[str]) -> list[str]:
    """The first few of many warnings about columns."""
    if len(warnings) <= _MOST_OF_A_KIND + 1:
        return warnings
    n_more = len(warnings) - _MOST_OF_A_KIND
    return [*warnings[:_MOST_OF_A_KIND], f"{n_more:,} more columns have such warnings."]


def concerns(dataset: Dataset, folds: int | None) -> list[str]:
    columns = {name: from_series(series) for name, series in dataset.X.items()}
    meanings, spellings, differences = [], [], []
    for name, column in columns.items():
        if warning := _about_meaning(dataset, name, column):
            meanings.append(warning)
        if isinstance(column, Texts) and name not in dataset.declared:
            spellings += _about_spelling(name, column)
        if dataset.n_train:
            differences += _about_test_rows(name, column, dataset.n_train)
    return [
        *dataset.warnings,
        *_about_unlabelled(dataset),
        *meanings,
        *abridged(spellings),
        *abridged(differences),
        *_about_target(dataset, folds),
        *_about_repeats(dataset, folds),
    ]


def named_concerns(dataset: Dataset, folds: int | None) -> list[str]:
    """For a report. The faults of a public set are not the user's to mend."""
    found = [] if dataset.is_public else concerns(dataset, folds)
    return [f"{dataset.name}: {concern}" for concern in found]


def summary(dataset: Dataset) -> str:
    """What was read and assumed, in a sentence."""
    X = dataset.X
    split = f" ({dataset.n_train:,} for training)" if dataset.n_train else ""
    facts = [
        f"{count(len(X), 'row')}{split}, {count(len(dataset.classes), 'class', 'classes')}",
        f"{dataset.n_numeric} numeric and {X.shape[1] - dataset.n_numeric} nominal attributes",
        count(int(X.isna().to_numpy().sum()), "missing value"),
    ]
    return "; ".join([*facts, *dataset.assumptions]) + "."
