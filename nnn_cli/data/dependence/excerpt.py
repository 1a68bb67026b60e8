"""As much of a table as can be searched for dependence in a second or two."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset

_MOST_ROWS, _MOST_COLUMNS, _MOST_CELLS = 30_000, 200, 1_000_000


def _ends(n: int, most: int) -> Array:
    """Identifiers stand in the first or last columns, and over-samplers append their copies."""
    places = np.arange(n)
    return places[(places < most // 2) | (places >= n - most // 2)]


@dataclass(frozen=True)
class Excerpt:
    attributes: dict[str, pd.Series]
    set_aside: dict[str, pd.Series]  # dropping a column does not make its rows independent
    labels: Array
    rows: Array  # their places in the data set
    dated: frozenset[str]
    is_whole: bool

    @classmethod
    def of(cls, dataset: Dataset) -> "Excerpt":
        X, aside = dataset.X, list(dataset.set_aside)
        rows = _ends(len(X), _MOST_ROWS)
        columns = _ends(X.shape[1], min(_MOST_COLUMNS, _MOST_CELLS // max(len(rows), 1)))
        return cls(
            attributes={X.columns[p]: pd.Series(X.iloc[:, p].array[rows]) for p in columns},
            set_aside={
                aside[p]: pd.Series(dataset.set_aside[aside[p]][rows])
                for p in _ends(len(aside), _MOST_CELLS // _MOST_ROWS)
            },
            labels=np.unique(dataset.labels[rows], return_inverse=True)[1],
            rows=rows,
            dated=dataset.dated,
            is_whole=len(rows) == len(X),
        )

    @property
    def columns(self) -> dict[str, pd.Series]:
        return self.attributes | self.set_aside
