"""Training on a file that does not fit in memory."""

import heapq
import random
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

from nnn_cli.api.deploy import own_estimator
from nnn_cli.api.studies import Setting, introduce
from nnn_cli.arrays import Array
from nnn_cli.data import limits
from nnn_cli.data.dataset import Dataset, Reading, is_nominal
from nnn_cli.data.interpret import conformed, interpret, label_core, target_place
from nnn_cli.data.load import check_columns
from nnn_cli.data.readers.formats import open_rows
from nnn_cli.data.sheet import Row, batches, collect, find
from nnn_cli.errors import InputError, count
from nnn_cli.experiment.spec import Spec
from nnn_cli.files import is_file
from nnn_cli.models.encoding.columns import Column, read_columns
from nnn_cli.models.linear.wanbia import SAMPLE_ROWS, WanbiaCClassifier

HELD_OUT = 10  # one row in this many is tested when there is no test file
_SAMPLE_CELLS = 2_000_000
_Chunk = tuple[pd.DataFrame, Array]


@dataclass(frozen=True)
class _Source:
    """The training or the test rows of a file. A seeded draw per row tells which."""

    path: Path
    reading: Reading
    seed: int
    held_out: bool | None  # None takes every row

    def rows(self, expected: list[str]) -> tuple[Any, Iterator[Row]]:
        layout, rows = open_rows(self.path, self.reading, expected, bounded=False)
        draw = random.Random(f"hold {self.seed}").random
        if self.held_out is not None:
            rows = (row for row in rows if (draw() < 1 / HELD_OUT) == self.held_out)
        return layout, rows

    def sample(self) -> Dataset:
        """A uniform sample of bounded size, and a row of each class that it misses."""
        layout, rows = self.rows([])
        names = [cells.name for cells in layout.columns]
        dropped = {find(name, names) for name in self.reading.drop}
        if (target := target_place(names, self.reading)) is None:
            target = max(set(range(len(names))) - dropped, default=0)
        size = min(SAMPLE_ROWS, _SAMPLE_CELLS // len(names))
        draw, kept = random.Random(f"sample {self.seed}").random, list[tuple[float, Row]]()
        by_class: dict[str | None, Row] = {}
        for row in rows:
            if len(by_class) <= 2 * limits.CLASSES:
                by_class.setdefault(row[1][target], row)
            if len(kept) < size:
                heapq.heappush(kept, (draw(), row))
            elif (lot := draw()) > kept[0][0]:
                heapq.heapreplace(kept, (lot, row))
        chosen = dict([*(row for _, row in kept), *by_class.values()])
        return interpret(str(self.path), collect(layout, sorted(chosen.items())), self.reading)

    def chunks(self, sample: Dataset, classes: Array) -> Iterator[_Chunk]:
        """Typed as the sample was, with labels as places in `classes` (-1 for another class)."""
        target = str(sample.y.name)
        schema = {name: not is_nominal(column) for name, column in sample.X.items()}
        reading = self.reading.model_copy(update={"decimal": sample.decimal})
        core = label_core if reading.merge_labels else str
        places = {core(label): place for place, label in enumerate(classes)}
        for sheet in batches(*self.rows(list(sample.file_columns))):
            table = conformed(sheet, schema | {target: False}, reading).dropna(subset=target)
            y = table.pop(target).cat
            known = np.array([places.get(core(label), -1) for label in y.categories], np.int32)
            if len(table):
                yield table, known[y.codes]


def train_stream(
    path: Path, test: Path | None, reading: Reading, spec: Spec, seed: int, setting: Setting
) -> tuple[WanbiaCClassifier, dict[str, Any]]:
    """Read the file to sample, to count, and to test; the passes that learn read a spool."""
    model, observer = own_estimator(spec, seed, 1), setting.observer
    if not isinstance(model, WanbiaCClassifier):
        raise InputError(f"--stream trains wanbia-c-cll, wanbia-c-mse, lr or ann, not {spec.name}.")
    model.set_params(solver="sgd")._check_arguments()
    model._missing_marks = reading.missing
    source, began = _Source(path, reading, seed, None if test else False), perf_counter()
    tested = _Source(test, reading, seed, None) if test else replace(source, held_out=True)
    if test and not is_file(test):
        raise InputError(f"There is no file {test}. Check the path.")
    observer.note(f"Sampling {path} for its column types and cut points.")
    sample = source.sample()
    check_columns(reading, [sample])
    if len(sample.classes) < 2:
        raise InputError(f"{path} has fewer than two classes. Check --target.")
    introduce(replace(sample, name="The sample"), None, observer)
    model._learn_encoder(*model._read(sample.X, sample.y))

    def columns() -> Iterator[tuple[list[Column], Array]]:
        for X, labels in source.chunks(sample, model.classes_):
            yield read_columns(model, X, reset=False), labels
        observer.note(f"Learning, in {count(model.passes, 'pass', 'passes')}.")

    observer.note("Counting.")
    try:
        with tempfile.TemporaryFile() as spool:
            model._fit_stream(columns(), spool)
    except OSError as error:
        raise InputError(
            f"Cannot keep the encoded rows in {tempfile.gettempdir()}: {error.strerror}. "
            "Set TMPDIR to a folder with room."
        ) from None
    seconds, right, n_test = perf_counter() - began, 0, 0
    observer.note("Testing.")
    for X, labels in tested.chunks(sample, model.classes_):
        right += int((model._blockwise_scores(X).argmax(axis=1) == labels).sum())
        n_test += len(labels)
    return model, {
        "runs": 1,
        "accuracy": right / n_test if n_test else None,
        **dict.fromkeys(("accuracy_std", "train_accuracy", "rmse")),
        "iterations": model.n_iter_,
        "seconds": seconds,
        "train_rows": int(model._counts[0].sum()),
        "test_rows": n_test,
    }
