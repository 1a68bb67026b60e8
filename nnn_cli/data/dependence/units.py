"""Units, such as patients, that have several rows and that a model could recognize."""

import math
import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import cells_of, is_nominal
from nnn_cli.data.dependence.excerpt import Excerpt

_NAME_OF_AN_ID = re.compile(
    r"[a-z]I[Dd]$|(?i:(^|[\W_])(id|mrn|uuid)$|^id[\W_]|^(p|pt|hh|u?subj)id$"
    r"|^(patient|subject|participant|person|user|customer|speaker|donor|animal|household)"
    r"[\W_]?(id|no|nr|nbr|num|number|code|name)?\W?$)"
)
_FEWEST_UNITS = 10
_LEAST_REPEATS = 0.1  # of the rows
_LARGEST_UNIT = 0.25  # likewise
_FEW_ROWS = 20  # to each value of an identifier
_LEAST_Z = 3  # of the agreement in class within units, so that noise is seldom measured
_LEAST_GAP = 0.07  # in AUC
_LEAST_ERRORS = 1.5  # standard errors of an AUC, which the gap must also exceed
_MOST_MEASURED, _MOST_ROWS, _MOST_COLUMNS, _MOST_CLASSES = 3, 2000, 40, 10
_N_TREES, _N_FOLDS = 20, 3


class _Candidate(NamedTuple):
    name: str
    units: Array  # of each row. A row with no value is a unit of its own
    n_values: int


def _candidates(excerpt: Excerpt) -> Iterator[_Candidate]:
    """Columns of text or whole numbers whose values repeat."""
    for name, column in excerpt.columns.items():
        if not is_nominal(column) and (column % 1 > 0).any():
            continue
        codes, values = pd.factorize(column)
        sizes, n_rows = np.bincount(codes[codes >= 0], minlength=1), len(codes)
        repeats = sizes.sum() - len(values) >= _LEAST_REPEATS * n_rows
        if repeats and (sizes > 1).sum() >= _FEWEST_UNITS and sizes.max() <= _LARGEST_UNIT * n_rows:
            units = np.where(codes < 0, len(values) + np.cumsum(codes < 0) - 1, codes)
            yield _Candidate(name, units, len(values))


def _agreement(units: Array, labels: Array) -> tuple[float, float]:
    """How much more often two rows of a unit share a class than any two do, and that as a z."""
    sizes, in_class = np.bincount(units), np.bincount(labels)
    alike = np.unique(units * len(in_class) + labels, return_counts=True)[1]
    n_pairs, n_rows = sizes @ (sizes - 1), len(labels)
    chance = in_class @ (in_class - 1) / (n_rows * (n_rows - 1))
    shares = in_class / n_rows
    variance = shares @ shares - 2 * (shares**3).sum() + (shares @ shares) ** 2
    # Each row's class is first centred, or a large unit of the commonest class would count.
    centring = 2 * ((sizes - 1)[units] @ (shares[labels] - shares @ shares))
    excess = (alike @ (alike - 1) - centring) / n_pairs - chance
    return excess, excess / math.sqrt(max(2 * variance / n_pairs, 1e-18))


def _attributes(excerpt: Excerpt, rows: Array, candidate: str) -> Array:
    names = list(excerpt.attributes)
    kept = {*names[:: math.ceil(len(names) / _MOST_COLUMNS)], candidate}
    X = np.column_stack([cells_of(excerpt.attributes[n])[rows] for n in names if n in kept])
    ranks = pd.DataFrame(X).rank(method="dense").fillna(0)  # any number then fits in 32 bits
    return np.asarray(ranks, np.float32)


def _auc(X: Array, labels: Array, folds: Array) -> float:
    """Of a small forest. Each class is set against the rest within each fold."""
    from sklearn.tree import ExtraTreeClassifier

    right = n_pairs = 0.0
    for fold in np.unique(folds):
        train, test = folds != fold, folds == fold
        trees = (ExtraTreeClassifier(random_state=seed) for seed in range(_N_TREES))
        shares = sum(tree.fit(X[train], labels[train]).predict_proba(X[test]) for tree in trees)
        ranks = pd.DataFrame(shares).rank().to_numpy()
        for place, label in enumerate(np.unique(labels[train])):
            inside = labels[test] == label
            n_in, n_out = inside.sum(), (~inside).sum()
            right += ranks[inside, place].sum() - n_in * (n_in + 1) / 2
            n_pairs += n_in * n_out
    return right / n_pairs if n_pairs else math.nan


def _aucs(excerpt: Excerpt, candidate: _Candidate) -> tuple[float, float, float]:
    """Shuffled, with each unit kept on one side, and the standard error of one such figure."""
    random, units = np.random.default_rng(0), candidate.units
    order = random.permutation(units.max() + 1)[units]
    n_kept = max(_MOST_ROWS * (units.max() + 1) // len(units), 3 * _FEWEST_UNITS)
    rows = random.permutation(np.flatnonzero(order < n_kept))[:_MOST_ROWS]  # of whole units
    by_size = np.argsort(np.argsort(-np.bincount(excerpt.labels), kind="stable"))
    labels = np.minimum(by_size[excerpt.labels[rows]], _MOST_CLASSES)
    X, n_rare = _attributes(excerpt, rows, candidate.name), max(int(np.count_nonzero(labels)), 1)
    error = math.sqrt((1 / n_rare + 1 / max(len(rows) - n_rare, 1)) / 12)
    shuffled, grouped = np.arange(len(rows)) % _N_FOLDS, order[rows] % _N_FOLDS
    return _auc(X, labels, shuffled), _auc(X, labels, grouped), error


def _cure(name: str) -> str:
    return f"If it names units such as patients, pass --group {shlex.quote(name)}."


def measured_units(excerpt: Excerpt) -> Iterator[str]:
    scored = [(_agreement(one.units, excerpt.labels), one) for one in _candidates(excerpt)]
    suspects = sorted(
        (pair for pair in scored if pair[0][1] >= _LEAST_Z),
        key=lambda pair: (not _NAME_OF_AN_ID.search(pair[1].name), -pair[0][0]),
    )
    for _, candidate in suspects[: _MOST_MEASURED if excerpt.attributes else 0]:
        shuffled, grouped, error = _aucs(excerpt, candidate)
        if shuffled - grouped >= max(_LEAST_GAP, _LEAST_ERRORS * error):
            yield (
                f"Shuffled, a forest reaches an AUC of {shuffled:.2f}. With each "
                f"{candidate.name!r} "
                f"kept on one side, it reaches {grouped:.2f}. {_cure(candidate.name)}"
            )


def named_units(excerpt: Excerpt) -> Iterator[str]:
    """Even where shuffling flatters no model, a test would count their rows as independent."""
    for name, units, n_values in _candidates(excerpt):
        n_rows = np.count_nonzero(units < n_values)
        if _NAME_OF_AN_ID.search(name) and n_rows / n_values <= min(_FEW_ROWS, n_values / 4):
            yield f"The column {name!r} has {n_values:,} values with a few rows each. {_cure(name)}"
