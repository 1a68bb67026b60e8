"""Made-up data and two learners that are fast enough to be cross-validated a million times.

Each model sees three columns of its own. All of a model's columns are equally telling, so two
models whose columns have the same `gap` between the classes are equally good.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter
from scipy.special import expit, ndtri

from nnn_cli.arrays import Array

N_COLUMNS = 3
GROUP_SIZE = 5
_SHARED_IN_A_GROUP = 0.5  # of the variance of a column, and of the score behind the class
_EDGES = np.linspace(-1.5, 2.0, 9)


class Dependence(NamedTuple):
    grouped: bool = False
    autocorrelation: float = 0.0

    def noise(self, n_rows: int, n_columns: int, random: np.random.Generator) -> Array:
        """Standard normal in each cell."""
        noise = random.normal(size=(n_rows, n_columns))
        if self.grouped:
            of_group = random.normal(size=(n_rows // GROUP_SIZE, n_columns))
            noise *= np.sqrt(1 - _SHARED_IN_A_GROUP)
            noise += np.sqrt(_SHARED_IN_A_GROUP) * of_group.repeat(GROUP_SIZE, axis=0)
        noise[1:] *= np.sqrt(1 - self.autocorrelation**2)
        return np.asarray(lfilter([1], [1, -self.autocorrelation], noise, axis=0))


INDEPENDENT = Dependence()


def draw_labels(n_rows: int, share: float, rows: Dependence, random: np.random.Generator) -> Array:
    return np.asarray(rows.noise(n_rows, 1, random)[:, 0] < ndtri(share), np.int16)


def draw_columns(labels: Array, gap: float, rows: Dependence, random: np.random.Generator) -> Array:
    return np.asarray(rows.noise(len(labels), N_COLUMNS, random) + gap * labels[:, None])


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
