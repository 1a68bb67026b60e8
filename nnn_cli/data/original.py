"""The types and names that a Python caller's table had, for her pipelines."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array


@dataclass(frozen=True, eq=False)
class Original:
    given: pd.DataFrame | Array
    as_read: pd.DataFrame  # the attributes that were made of it

    @classmethod
    def of(cls, given: pd.DataFrame | Array, as_read: pd.DataFrame) -> "Original":
        return cls(given.copy(), as_read.copy())

    def form_of(self, X: pd.DataFrame) -> pd.DataFrame | Array:
        """The data set's table, in which each column that is still as it was read is her own."""
        given = pd.DataFrame(self.given)
        labels = {str(label): label for label in given.columns}
        table = given[[labels[name] for name in X if name in labels]]
        if not (X.equals(self.as_read) and table.shape == X.shape):
            columns = {}
            for name, column in X.items():
                is_as_read = name in self.as_read and column.equals(self.as_read[name])
                source = given[labels[name]] if is_as_read else column
                columns[labels.get(name, name)] = source.array
            table = pd.DataFrame(columns, given.index)
        if isinstance(self.given, np.ndarray):
            return np.asarray(table.to_numpy())
        made_nominal = [
            label
            for label, hers, ours in zip(table.columns, table.dtypes, X.dtypes, strict=True)
            if hers.kind in "iuf" and isinstance(ours, pd.CategoricalDtype)
        ]
        return table.astype(dict.fromkeys(made_nominal, "category")) if made_nominal else table
