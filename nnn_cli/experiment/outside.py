"""Predictions made outside, in R or Weka say, on folds that we exported."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset, Reading
from nnn_cli.data.interpret import conformed
from nnn_cli.data.load import read_sheet
from nnn_cli.data.sheet import find
from nnn_cli.errors import InputError, some
from nnn_cli.experiment.record import Fit
from nnn_cli.experiment.splits import Protocol, Split

_PROBABILITY = "p_"


def fold_tables(dataset: Dataset, protocol: Protocol) -> Iterator[pd.DataFrame]:
    """Each split's rows and their roles. Runs, folds and rows count from 1."""
    runs = protocol.splits(dataset.name, len(dataset.y), dataset.n_train)
    for split in dict.fromkeys(split for run in runs for split in run):
        roles = np.full(len(dataset.y), "train")
        roles[split.rows(dataset.labels)[1]] = "test"
        place = {"dataset": dataset.name, "run": split.run + 1, "fold": split.fold + 1}
        yield pd.DataFrame({**place, "row": dataset.numbers, "role": roles})


class Predictions:
    """A table with row and prediction, and as needed dataset, run, fold and p_CLASS."""

    def __init__(self, path: Path) -> None:
        self.path, reading = path, Reading(header=True)
        sheet = read_sheet(path, reading)
        names = [cells.name for cells in sheet.columns]
        kinds = {"dataset": False, "run": True, "fold": True, "role": False}
        wanted = {name: kind for name, kind in kinds.items() if find(name, names) is not None}
        self.shares = [name for name in names if name.startswith(_PROBABILITY)]
        wanted |= {"row": True, "prediction": False} | dict.fromkeys(self.shares, True)
        table = conformed(sheet, wanted, reading).assign(line=sheet.lines)
        table = table if "run" in table else table.assign(run=1)
        self.table = table[table["role"] != "train"] if "role" in table else table

    def _of(self, dataset: Dataset) -> pd.DataFrame:
        if "dataset" not in self.table:
            return self.table
        return self.table[self.table["dataset"].isin([dataset.name, f"'{dataset.name}"])]

    def n_runs(self, dataset: Dataset) -> int:
        return int(self._of(dataset)["run"].nunique())

    def _matching(self, dataset: Dataset, split: Split, run: int, test: Array) -> pd.DataFrame:
        if split.folds and "fold" not in self.table:
            raise InputError(
                f"{self.path} needs the `fold` column that `nnn folds` wrote. Keep it."
            )
        table, rows = self._of(dataset), dataset.numbers[test]
        table = table[table["run"] == run + 1]
        table = table[table["fold"] == split.fold + 1] if split.folds else table
        where = f"{dataset.name}, run {run + 1}, fold {split.fold + 1}"
        cure = "Give `nnn folds` and this command the same data, --folds, --runs and --seed."
        extra = table[~table["row"].isin(rows) | table["row"].duplicated()]
        if len(extra):
            raise InputError(
                f"{self.path}, line {extra['line'].iloc[0]}: row {extra['row'].iloc[0]:g} is "
                f"repeated or is not a test row of {where}. {cure}"
            )
        if len(table) < len(rows):
            absent = some(np.setdiff1d(rows, table["row"]).astype(int), 3)
            raise InputError(f"{self.path} lacks the rows {absent} of {where}. {cure}")
        return table.set_index("row").loc[rows]

    def fit(self, dataset: Dataset, split: Split, run: int) -> tuple[str, Fit]:
        """The key and the record of one split's predictions."""
        train, test = split.rows(dataset.labels)
        table, classes = self._matching(dataset, split, run, test), dataset.classes
        places = {label: place for place, label in enumerate(classes)}
        # Weka prints a label after its number, as in 2:yes.
        predicted = [
            places.get(label, places.get(re.sub(r"^(\d+:|')", "", str(label)), -1))
            for label in table["prediction"]
        ]
        if -1 in predicted:
            wrong = table.iloc[predicted.index(-1)]
            raise InputError(
                f"{self.path}, line {wrong['line']}, column 'prediction': {wrong['prediction']!r} "
                f"is not a class of {dataset.name}. Use {some(classes)}."
            )
        arrays: dict[str, Array] = {
            "train": train.astype(np.int32),
            "test": test.astype(np.int32),
            "truth": dataset.labels[test].astype(np.int16),
            "predicted": np.array(predicted, np.int16),
        }
        if self.shares:
            arrays["probabilities"] = self._probabilities(table, classes)
        digest = hashlib.sha256(dataset.digest.encode())
        for array in arrays.values():
            digest.update(array.tobytes())
        return digest.hexdigest()[:32], Fit(classes=classes, **arrays)  # type: ignore[arg-type]

    def _probabilities(self, table: pd.DataFrame, classes: list[str]) -> Array:
        names = [_PROBABILITY + label for label in classes]
        shares: Array = table.reindex(columns=names, fill_value=0).fillna(0).to_numpy(np.float32)
        wrong = (np.abs(shares.sum(axis=1) - 1) > 0.02) | (shares < 0).any(axis=1)
        if wrong.any():
            raise InputError(
                f"{self.path}, line {table['line'].iloc[wrong.argmax()]}: the columns "
                f"{some(names)} must hold probabilities that sum to 1."
            )
        return shares
