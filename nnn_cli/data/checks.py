"""Warnings about data that would make an accuracy mean less than it seems to."""

import re

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset, is_nominal
from nnn_cli.data.interpret import lookalikes
from nnn_cli.data.numbers import looks_numeric
from nnn_cli.errors import count, some

_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|key|no|nr|number|row|mrn)$|^id[\W_])|[a-z]I[Dd]$")
_ENOUGH_ROWS = 10


def _identifies(name: str, column: pd.Series) -> bool:
    known = column.dropna()
    if len(known) < _ENOUGH_ROWS or known.nunique() < 0.95 * len(known):
        return False
    if is_nominal(column):
        return True
    values = known.to_numpy()
    dense = np.ptp(values) < 1.2 * len(values) or bool((np.diff(values) > 0).all())
    return bool((values % 1 == 0).all()) and (dense or bool(_ID_NAME.search(name)))


def _gives_away(column: pd.Series, labels: Array) -> bool:
    """Whether the column alone all but fixes the label, by its values or by ranges of them."""
    codes, distinct = pd.factorize(column, sort=True, use_na_sentinel=False)
    n_rows, n_classes = len(labels), int(labels.max()) + 1
    if n_rows < max(_ENOUGH_ROWS, 2 * n_classes) or n_classes < 2:
        return False
    if len(distinct) > max(n_rows / 5, n_classes):
        ordered = labels[np.lexsort((labels, codes))]
        return not is_nominal(column) and int(np.count_nonzero(np.diff(ordered))) < n_classes
    pairs, sizes = np.unique(codes * n_classes + labels, return_counts=True)
    majority = np.zeros(len(distinct), np.int64)
    np.maximum.at(majority, pairs // n_classes, sizes)
    return bool(n_rows - majority.sum() <= 0.02 * (n_rows - np.bincount(labels).max()))


def _repeats(dataset: Dataset) -> str | None:
    rows = pd.util.hash_pandas_object(dataset.X, index=False)
    if dataset.n_train:
        test = rows[dataset.n_train :]
        repeated = int(test.isin(rows[: dataset.n_train]).sum())
        return (
            f"{repeated:,} of {len(test):,} test rows also occur in training." if repeated else None
        )
    if repeated := int(rows.duplicated().sum()):
        return (
            f"{repeated:,} of {len(rows):,} rows duplicate an earlier one, so some test rows "
            "will also occur in training."
        )
    return None


def concerns(dataset: Dataset, folds: int | None) -> list[str]:
    found = list(dataset.warnings)
    for name, column in dataset.X.items():
        if _identifies(name, column):
            found.append(f"Column {name!r} looks like an identifier. Consider --drop.")
        elif _gives_away(column, dataset.labels):
            found.append(f"Column {name!r} gives the label away. If it is a leak, pass --drop.")
    classes, sizes = dataset.classes, np.bincount(dataset.labels)
    if len(classes) < 2:
        found.append(f"The target {dataset.y.name!r} has only one class. Check --target.")
    numbers = [label for label in classes if looks_numeric(label)]
    fractions = any(not re.fullmatch(r"[+-]?\d+(\.0*)?", label) for label in numbers)
    many = len(classes) > 30 or (len(classes) > 10 and (fractions or np.median(sizes) < 3))
    if len(numbers) >= 0.9 * len(classes) and many:
        found.append(
            f"The target {dataset.y.name!r} looks continuous: {len(classes)} distinct numbers, "
            "each taken as a class. Check --target."
        )
    found += [
        f"The labels {' and '.join(map(repr, group))} differ only by case or a final full stop. "
        "They stay apart unless you pass --merge-labels."
        for group in lookalikes(classes)
    ]
    if folds and (rare := [c for c, size in zip(classes, sizes, strict=True) if size < folds]):
        found.append(
            f"Fewer rows than the {folds} folds in {count(len(rare), 'class', 'classes')}: "
            f"{some(map(repr, rare), 4)}."
        )
    return [*found, *filter(None, [_repeats(dataset)])]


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
