"""Training and test rows that a file lists."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.dataset import Fold as Fold
from nnn_cli.data.dataset import GivenSplits as GivenSplits
from nnn_cli.data.named import NamedTable, read_named
from nnn_cli.data.readers.text import check_size, open_bytes, open_lines
from nnn_cli.errors import InputError, some


def read_splits(path: Path, dataset: Dataset) -> GivenSplits:
    """From a table as `nnn folds` writes it: row and role, and as needed dataset, run and fold.

    Rows count from 1 in the data file. Those that are not listed are unused, unless a fold lists
    only test rows; then the rest train. A file of nothing but numbers has a line of training rows
    and a line of test rows for each fold, counted from 0.
    """
    if (numbers := _lines_of_numbers(path)) is not None:
        return _checked_splits(path, _alternating(path, numbers), dataset, first_row=0)
    table = read_named(path)
    listed = pd.DataFrame(
        {
            "line": table.lines,
            "run": _counter(table, "run"),
            "fold": _counter(table, "fold"),
            "row": table.numbers("row"),
            "role": table.texts("role"),
        }
    )
    if table.has("dataset"):
        names = pd.Series(table.texts("dataset"))
        # `nnn folds` puts a quote before a name that a spreadsheet would take for a formula.
        listed = listed[names.isin([dataset.name, f"'{dataset.name}"])]
        if listed.empty:
            raise InputError(
                f"{path} has no rows for {dataset.name}, only for {some(names.unique())}. "
                "Mend or delete its `dataset` column."
            )
    return _checked_splits(path, listed, dataset, first_row=1)


def read_task_splits(path: Path, dataset: Dataset) -> GivenSplits:
    """From the ARFF file of an OpenML task, whose rows count from 0."""
    table = read_named(path)
    listed = pd.DataFrame(
        {
            "line": table.lines,
            "run": table.numbers("repeat"),
            "fold": table.numbers("fold"),
            "row": table.numbers("rowid"),
            "role": table.texts("type"),
        }
    )
    if table.has("sample"):  # the points of a learning curve, of which the last has every row
        listed = listed[table.numbers("sample") == table.numbers("sample").max()]
    return _checked_splits(path, listed, dataset, first_row=0)


def _lines_of_numbers(path: Path) -> dict[int, list[str]] | None:
    """The words of each line by its number, if the file starts with a line of row numbers."""
    with open_bytes(path) as file:
        if not re.fullmatch(rb"\s*[0-9][0-9\s,]*", file.readline(1000)):
            return None
    check_size(path)
    with open_lines(path, "ascii") as lines:
        numbered = enumerate(lines, 1)
        return {place: line.replace(",", " ").split() for place, line in numbered if line.strip()}


def _alternating(path: Path, lines: dict[int, list[str]]) -> pd.DataFrame:
    sides = []
    for place, (line, words) in enumerate(lines.items()):
        if not all(word.removeprefix("-").isdigit() for word in words):
            raise InputError(f"{path}, line {line} must hold only row numbers. Mend it.")
        side = {"line": line, "run": 0, "fold": place // 2, "role": ("train", "test")[place % 2]}
        sides.append(pd.DataFrame({**side, "row": np.array(words, float)}))
    return pd.concat(sides, ignore_index=True)


def _counter(table: NamedTable, name: str) -> Array:
    return table.numbers(name) if table.has(name) else np.ones(len(table.lines))


def _checked_splits(
    path: Path, listed: pd.DataFrame, dataset: Dataset, first_row: int
) -> GivenSplits:
    """`listed` has the columns line, run, fold, row and role. Rows count from `first_row`."""

    def refuse_any(wrong: pd.Series, problem: str) -> None:
        if wrong.any():
            entry = listed[wrong].iloc[0]
            raise InputError(f"{path}, line {entry['line']}: {problem.format(**entry)}")

    refuse_any(listed.isna().any(axis=1), "a cell is empty. Fill it in.")
    listed = listed.assign(role=listed["role"].str.casefold())
    refuse_any(~listed["role"].isin(["train", "test"]), "the role {role!r} must be train or test.")
    n_file_rows = len(dataset.y) + dataset.n_unlabelled
    last_row = first_row + n_file_rows - 1
    refuse_any(
        ~listed["row"].between(first_row, last_row) | (listed["row"] % 1 != 0),
        f"there is no row {{row:.15g}}. The data's rows count from {first_row} to {last_row}.",
    )
    refuse_any(
        listed.duplicated(["run", "fold", "row", "role"]),
        "row {row:.15g} is listed twice in one fold. Delete one.",
    )
    refuse_any(
        listed.duplicated(["run", "fold", "row"]),
        "row {row:.15g} is both a training and a test row of one fold. Delete one.",
    )
    places = np.full(n_file_rows, -1)  # stays -1 for a row that has no class
    places[dataset.numbers - 1] = np.arange(len(dataset.y))
    listed = listed.assign(place=places[listed["row"].to_numpy(np.int64) - first_row])
    return [
        [_fold_rows(path, fold, len(dataset.y)) for _, fold in run.groupby("fold")]
        for _, run in listed.groupby("run")
    ]


def _fold_rows(path: Path, fold: pd.DataFrame, n_rows: int) -> Fold:
    places, is_test = fold["place"].to_numpy(), (fold["role"] == "test").to_numpy()
    test = np.sort(places[is_test & (places >= 0)])
    train = np.sort(places[~is_test & (places >= 0)])
    if is_test.all():
        train = np.setdiff1d(np.arange(n_rows), test)
    if not (len(train) and len(test)):
        side = "test" if len(train) else "training"
        raise InputError(
            f"{path}, line {fold['line'].iloc[0]}: the fold that starts here has no {side} rows. "
            "Add some."
        )
    return Fold(train, test)
