"""Predictions made outside, in R or Weka say, on folds that we exported."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.named import read_named
from nnn_cli.errors import InputError, some
from nnn_cli.learners.account import Account

_PROBABILITY = "p_"
_DECORATION = re.compile(r"^(\d+:|')")  # Weka prints 2:yes, and our own CSV may print '=yes
_SAME_FOLDS = "Give `nnn folds` and this command the same data, --folds, --runs and --seed."


@dataclass(frozen=True)
class Predicted:
    labels: Array  # places in the data set's classes
    probabilities: Array | None


class PredictionFile:
    """A table with row and prediction, and as needed dataset, run, fold and p_CLASS."""

    def __init__(self, path: Path) -> None:
        self.path, named = path, read_named(path)
        self._shares = [name for name in named.names if name.startswith(_PROBABILITY)]
        columns = {"line": named.lines, "prediction": named.texts("prediction")}
        columns |= {name: named.numbers(name) for name in ("row", *self._shares)}
        columns |= {name: named.numbers(name) for name in ("run", "fold") if named.has(name)}
        columns |= {name: named.texts(name) for name in ("dataset", "role") if named.has(name)}
        table = pd.DataFrame({"run": 1, **columns})
        self._table = table[table["role"] != "train"] if "role" in table else table

    @property
    def account(self) -> Account:
        return Account(
            model=f"made outside nnn, which read its predictions from {self.path.name} and checked "
            "only that they cover the test rows of each split"
        )

    def n_runs(self, dataset: Dataset) -> int:
        return int(self._rows_of(dataset)["run"].nunique())

    def predicted(self, dataset: Dataset, test: Array, run: int, fold: int | None) -> Predicted:
        """Runs and folds count from 0. `fold` is None where a run has a single split."""
        table = self._matching(dataset, dataset.numbers[test], run, fold)
        places = {label: place for place, label in enumerate(dataset.classes)}
        labels = []
        for label, line in zip(table["prediction"], table["line"], strict=True):
            place = places.get(label, places.get(_DECORATION.sub("", str(label))))
            if place is None:
                raise InputError(
                    f"{self.path}, line {line}, column 'prediction': {label!r} is not a class of "
                    f"{dataset.name}. Use {some(dataset.classes)}."
                )
            labels.append(place)
        probabilities = self._probabilities(table, dataset.classes) if self._shares else None
        return Predicted(np.array(labels, np.int16), probabilities)

    def _rows_of(self, dataset: Dataset) -> pd.DataFrame:
        if "dataset" not in self._table:
            return self._table
        return self._table[self._table["dataset"].isin([dataset.name, f"'{dataset.name}"])]

    def _matching(self, dataset: Dataset, rows: Array, run: int, fold: int | None) -> pd.DataFrame:
        table = self._rows_of(dataset)
        table = table[table["run"] == run + 1]
        if fold is not None:
            if "fold" not in table:
                raise InputError(
                    f"{self.path} needs the `fold` column that `nnn folds` wrote. Keep it."
                )
            table = table[table["fold"] == fold + 1]
        where = f"{dataset.name}, run {run + 1}, fold {(fold or 0) + 1}"
        extra = table[~table["row"].isin(rows) | table["row"].duplicated()]
        if len(extra):
            raise InputError(
                f"{self.path}, line {extra['line'].iloc[0]}: row {extra['row'].iloc[0]:g} is "
                f"repeated or is not a test row of {where}. {_SAME_FOLDS}"
            )
        if len(table) < len(rows):
            absent = some(np.setdiff1d(rows, table["row"]).astype(int), 3)
            raise InputError(f"{self.path} lacks the rows {absent} of {where}. {_SAME_FOLDS}")
        return table.set_index("row").loc[rows]

    def _probabilities(self, table: pd.DataFrame, classes: list[str]) -> Array:
        names = [_PROBABILITY + label for label in classes]
        shares: Array = table.reindex(columns=names, fill_value=0).fillna(0).to_numpy(float)
        wrong = (np.abs(shares.sum(axis=1) - 1) > 0.02) | (shares < 0).any(axis=1)
        if wrong.any():
            raise InputError(
                f"{self.path}, line {table['line'].iloc[wrong.argmax()]}: the columns "
                f"{some(names)} must hold probabilities that sum to 1."
            )
        return shares
