"""Cut points for numeric attributes."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from nnn_cli.arrays import Array
from nnn_cli.models.docstrings import documented
from nnn_cli.models.encoding.columns import Nominal, as_numbers, n_rows, read_columns, read_labels
from nnn_cli.models.encoding.weighted_cuts import lower_quantiles, mdl_neighbours
from nnn_cli.models.kernels.mdl import accepted_cuts, group, tally
from nnn_cli.models.portable import log2


@lru_cache(maxsize=1)
def _n_log_n(n: int) -> Array:
    """c log₂ c for each count c up to n, in fixed point."""
    counts = np.arange(n + 1.0)
    table = counts * log2(np.maximum(counts, 1))
    return np.asarray(np.rint(table * (2.0**61 / (table[-1] + 1))), np.int64)


def midpoints(below: Array, above: Array) -> Array:
    """Cuts that part each value from the next, even if no number lies between them."""
    middle = below / 2 + above / 2  # (a + b) / 2 to the bit, without its overflow
    return np.where(middle < above, middle, below)


def mdl_cuts(values: Array, labels: Array) -> Array:
    """Fayyad and Irani's cut points, as Weka finds them. Missing values count nowhere."""
    # Sorting each class in place beats an argsort of all rows, and equal rows then merge.
    ends = np.cumsum(np.bincount(labels))
    by_class = group(values, labels, ends)
    for first, last in pairwise([0, *ends.tolist()]):
        by_class[first:last].sort()
    distinct, classes, sizes = tally(by_class, ends)
    order = np.argsort(distinct)
    distinct = distinct[order]
    table = _n_log_n(len(values))
    at = np.flatnonzero(accepted_cuts(distinct, classes[order], sizes[order], table, len(ends)))
    return midpoints(distinct[at - 1], distinct[at])


def equal_frequency_cuts(values: Array, n_bins: int, weights: Array | None = None) -> Array:
    is_known = ~np.isnan(values)
    known, levels = values[is_known], np.arange(1, n_bins) / n_bins
    if not len(known):
        return np.empty(0)
    if weights is None:
        cuts = np.unique(np.quantile(known, levels, method="lower"))
    else:
        cuts = np.unique(lower_quantiles(known, weights[is_known], levels))
    return np.asarray(cuts[cuts < known.max()])


def equal_width_cuts(values: Array, n_bins: int) -> Array:
    known = values[~np.isnan(values)]
    if not len(known) or known.min() == known.max():
        return np.empty(0)
    shares = np.arange(1, n_bins) / n_bins
    half_range = known.max() / 2 - known.min() / 2  # the whole range could overflow
    return np.unique(2 * (known.min() / 2 + shares * half_range))


@dataclass(frozen=True)
class Binning:
    """A way to cut numbers: "mdl", or `n_bins` of equal "frequency" or "width"."""

    method: str
    n_bins: int = 0

    def cuts(self, values: Array, labels: Array, weights: Array | None = None) -> Array:
        if self.method == "width":
            return equal_width_cuts(values, self.n_bins)
        if self.method == "frequency":
            return equal_frequency_cuts(values, self.n_bins, weights)
        if weights is None:
            return mdl_cuts(values, labels)
        return midpoints(*mdl_neighbours(values, labels, weights))

    def __str__(self) -> str:
        if self.method == "mdl":
            return "MDL bins"
        return f"{self.n_bins} bins of equal {self.method}"


def bin_numbers(values: Array, cuts: Array) -> Array:
    """The bin of each value, -1 where missing. A value equal to a cut falls below it."""
    return np.where(np.isnan(values), -1, np.searchsorted(cuts, values))


class MDLDiscretizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Supervised discretization by Fayyad and Irani's minimum description length rule.

    `transform` gives bin numbers from 0. Missing values stay missing, and nominal columns
    pass through unchanged.

    Attributes
    ----------
    cut_points_ : list of ndarray
        Ascending cuts, one array a column; empty for one bin, and for a nominal column.
    """

    @documented()
    def fit(self, X: Any, y: Any) -> Self:
        """Learn the cut points of each numeric column."""
        columns = read_columns(self, X, reset=True)
        _, labels = read_labels(y, n_rows(columns))
        self._nominal = [isinstance(column, Nominal) for column in columns]
        self.cut_points_ = [
            np.empty(0) if isinstance(column, Nominal) else mdl_cuts(column, labels)
            for column in columns
        ]
        return self

    @documented(returns="ndarray of shape (n_samples, n_features)")
    def transform(self, X: Any) -> Array:
        """Replace each number by its bin. A number equal to a cut falls in the lower bin.

        With nominal columns, the dtype is object.
        """
        check_is_fitted(self)
        columns = read_columns(self, X, reset=False)
        if any(self._nominal):
            out = np.array(X, dtype=object)
        else:
            out = np.empty((n_rows(columns), len(columns)))
        for place, column in enumerate(columns):
            if self._nominal[place]:
                continue
            bins = bin_numbers(as_numbers(column), self.cut_points_[place])
            out[:, place] = np.where(bins < 0, np.nan, bins)
        return out

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.string = True
        tags.input_tags.sparse = True
        tags.target_tags.required = True
        return tags
