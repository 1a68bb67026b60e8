"""Made-up data and two learners that are fast enough to be cross-validated a million times.

Each model sees three columns of its own. All of a model's columns are equally telling, so two
models whose columns have the same `gap` between the classes are equally good.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from nnn_cli.arrays import Array

N_COLUMNS = 3
GROUP_SIZE = 5
_SHARED_IN_A_GROUP = 0.5  # of a column's variance, and the chance of having the group's class
_EDGES = np.linspace(-1.5, 2.0, 9)


def draw_labels(n_rows: int, share: float, grouped: bool, random: np.random.Generator) -> Array:
    labels = random.random(n_rows) < share
    if grouped:
        of_group = (random.random(n_rows // GROUP_SIZE) < share).repeat(GROUP_SIZE)
        labels = np.where(random.random(n_rows) < _SHARED_IN_A_GROUP, of_group, labels)
    return labels.astype(np.int16)


def draw_columns(labels: Array, gap: float, grouped: bool, random: np.random.Generator) -> Array:
    noise = random.normal(size=(len(labels), N_COLUMNS))
    if grouped:
        of_group = random.normal(size=(len(labels) // GROUP_SIZE, N_COLUMNS))
        noise *= np.sqrt(1 - _SHARED_IN_A_GROUP)
        noise += np.sqrt(_SHARED_IN_A_GROUP) * of_group.repeat(GROUP_SIZE, axis=0)
    return np.asarray(noise + gap * labels[:, None])


@dataclass(frozen=True)
class Learner:
    """The stable one takes the nearest class mean. The unstable one is a tree of ten leaves on the
    column that looks best. Both rest on sums over rows, so a fold's are subtracted from the whole.
    """

    is_stable: bool

    def sums(self, X: Array, labels: Array, fold_of_row: Array) -> Array:
        """(folds, classes, 1 + columns + columns × leaves): rows, totals and rows in each leaf."""
        terms = [np.ones((len(X), 1)), X]
        if not self.is_stable:
            terms.append(np.eye(len(_EDGES) + 1)[_EDGES.searchsorted(X)].reshape(len(X), -1))
        by_row = np.hstack(terms)
        n_cells, width = 2 * (fold_of_row.max() + 1), by_row.shape[1]
        places = (2 * fold_of_row + labels)[:, None] * width + np.arange(width)
        return np.bincount(places.ravel(), by_row.ravel(), n_cells * width).reshape(-1, 2, width)

    def probabilities(self, trained: Array, X: Array, fold_of_row: Array) -> Array:
        """Of class 1, for each row by the `trained` sums of its fold."""
        counts = trained[:, :, 0] + 1
        means = trained[:, :, 1 : 1 + N_COLUMNS] / counts[:, :, None]
        gaps, prior = means[:, 1] - means[:, 0], counts[:, 1] / counts.sum(axis=1)
        if self.is_stable:
            offsets = np.log(prior / (1 - prior)) - (gaps * means.mean(axis=1)).sum(axis=1)
            return np.asarray(expit((gaps[fold_of_row] * X).sum(axis=1) + offsets[fold_of_row]))
        column = np.abs(gaps).argmax(axis=1)[fold_of_row]
        leaf = _EDGES.searchsorted(X[np.arange(len(X)), column])
        in_leaf = trained[fold_of_row, :, 1 + N_COLUMNS + column * (len(_EDGES) + 1) + leaf]
        return np.asarray((in_leaf[:, 1] + prior[fold_of_row]) / (in_leaf.sum(axis=1) + 1))
