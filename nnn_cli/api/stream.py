"""Training on a file that does not fit in memory."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from time import perf_counter

import numpy as np
import pandas as pd

from nnn_cli.api.studies import describe_dataset
from nnn_cli.arrays import Array
from nnn_cli.data import sampling
from nnn_cli.data.checks import named_concerns
from nnn_cli.data.classes import label_core
from nnn_cli.data.column_types import Converter
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.held_out import check_shared_labels, open_test
from nnn_cli.data.labels import without_missing
from nnn_cli.data.load import check_columns
from nnn_cli.data.new_rows import NewRows, RowReader
from nnn_cli.data.privacy import check_identifies_no_rows
from nnn_cli.data.readers.formats import open_table, read_table
from nnn_cli.data.roles import Roles, group_values, to_dataset
from nnn_cli.data.table import Sheet, TableFile, find_all
from nnn_cli.errors import InputError, count, some
from nnn_cli.experiment.key import model_seed
from nnn_cli.learners.building import build, check_arguments
from nnn_cli.learners.fitted import FittedModel
from nnn_cli.learners.inputs.labels import Labelling
from nnn_cli.learners.registry import from_spec
from nnn_cli.learners.spec import Spec
from nnn_cli.models import SAMPLE_ROWS, WanbiaCClassifier
from nnn_cli.observer import Observer
from nnn_cli.options import Reading

HELD_OUT = 10  # one row or group in this many is tested when there is no test file
_SAMPLE_CELLS = 2_000_000
_Chunk = tuple[NewRows, Array]


class _Stream:
    """A training file and its test rows, which are typed as a sample of it was."""

    def __init__(self, path: Path, test: Path | None, reading: Reading, seed: int) -> None:
        self._file = open_table(path, reading, bounded=False)
        self._test_file = open_test(test, self._file, reading, bounded=False) if test else None
        self._reading = self._file.rules.overridden(reading)
        self._roles = Roles.of(self._file, reading)
        self._hold_out = sampling.HoldOut(HELD_OUT, self._roles.group, seed)
        self.unseen_labels = Counter[str]()
        size = min(SAMPLE_ROWS, _SAMPLE_CELLS // len(self._file.names))
        target = self._roles.target or self._roles.last

        def sampled(batches: Iterable[Sheet]) -> list[Sheet]:
            return sampling.sample(self._for_training(batches), size, target, seed)

        table = read_table(self._file, self._roles.as_text, sampled)
        self.sample: Dataset = to_dataset(str(path), table, reading)
        self.reader = RowReader.of(self.sample, self.sample.X)

    def _for_training(self, batches: Iterable[Sheet]) -> Iterable[Sheet]:
        return batches if self._test_file else self._hold_out.side(batches, held_out=False)

    def _batches(self, file: TableFile) -> Iterator[Sheet]:
        as_text = [*self.reader.text_names, *self._roles.as_text, str(self.sample.y.name)]
        return file.batches(find_all(as_text, file.names))

    def training_chunks(self, model: WanbiaCClassifier) -> Iterator[_Chunk]:
        return self._chunks(self._for_training(self._batches(self._file)), model)

    def test_chunks(self, model: WanbiaCClassifier) -> Iterator[_Chunk]:
        if self._test_file:
            return self._chunks(self._batches(self._test_file), model)
        held_out = self._hold_out.side(self._batches(self._file), held_out=True)
        return self._chunks(held_out, model)

    def _chunks(self, batches: Iterable[Sheet], model: WanbiaCClassifier) -> Iterator[_Chunk]:
        """The labelled rows. A label is its place among the model's classes, or else -1."""
        core = label_core if self._reading.merge_labels else str
        places = {core(label): place for place, label in enumerate(model.classes_)}
        for batch in batches:
            reading = self._reading
            if batch.file.separator == self._file.separator:
                reading = reading.model_copy(update={"decimal": self.sample.decimal})
            converter, target = Converter(batch, reading), str(self.sample.y.name)
            texts = without_missing(converter.texts(target), [], self.sample.classes)
            labels = converter.categorical(target, texts, self.sample.classes)
            labelled = np.flatnonzero(labels.codes >= 0)
            if not len(labelled):
                continue
            if len(labelled) < len(labels):
                batch, labels = batch.select(labelled), labels[labelled]
            converter = Converter(batch, reading)
            if self._roles.group and batch.file is self._file:
                group_values(converter, self._roles.group)  # refuses a missing one
            known = [places.get(core(label), -1) for label in labels.categories]
            y = np.array(known, np.int32)[labels.codes]
            self.unseen_labels.update(labels[y < 0])
            yield self.reader.converted(batch, reading), y


def _learn(model: WanbiaCClassifier, stream: _Stream, observer: Observer) -> None:
    def chunks() -> Iterator[tuple[pd.DataFrame, Array]]:
        observer.note("Counting.")
        yield from ((new.raw, labels) for new, labels in stream.training_chunks(model))
        observer.note(f"Learning, in {count(model.passes, 'pass', 'passes')}.")

    model.begin_stream(stream.sample.X, stream.sample.y)
    try:
        with tempfile.TemporaryFile() as spool:
            model.fit_stream(chunks(), spool)
    except OSError as error:
        raise InputError(
            f"Cannot keep the encoded rows in {tempfile.gettempdir()}: {error.strerror}. "
            "Set TMPDIR to a folder with room."
        ) from None


def _test(model: WanbiaCClassifier, stream: _Stream, observer: Observer) -> tuple[int, int]:
    """How many test rows the model gets right, and how many there are."""
    observer.note("Testing.")
    n_right = n_rows = 0
    for new, labels in stream.test_chunks(model):
        if not n_rows:
            for warning in new.warnings:
                observer.warn(f"Among the first test rows: {warning}")
        n_right += int((model.predict_proba(new.raw).argmax(axis=1) == labels).sum())
        n_rows += len(labels)
    if unseen := stream.unseen_labels:
        if unseen.total() == n_rows:
            check_shared_labels(stream.sample.name, stream.sample.classes, unseen)
        observer.warn(
            f"Training never saw the labels {some(map(repr, unseen), 3)}, in "
            f"{unseen.total():,} of {count(n_rows, 'test row')}."
        )
    return n_right, n_rows


@dataclass(frozen=True, kw_only=True)
class Streamed:
    """Its fields are those of a row of results in JSON, some of which one fit cannot fill."""

    runs: int = 1
    accuracy: float | None
    accuracy_std: None = None
    train_accuracy: None = None
    rmse: None = None
    iterations: int
    seconds: float
    train_rows: int
    test_rows: int


def train_stream(
    path: Path,
    test: Path | None,
    reading: Reading,
    spec: Spec,
    seed: int,
    observer: Observer,
    *,
    is_private: bool = False,
) -> tuple[FittedModel, Streamed]:
    """Read the file to sample, to count, and to test; the passes that learn read a spool.

    If the data `is_private`, a column that identifies rows is refused.
    """
    learner = from_spec(spec, Path())
    learner.check()
    model, traits = build(learner, model_seed(seed, run=0, fold=0))
    check_arguments(learner, model)
    if not isinstance(model, WanbiaCClassifier):
        raise InputError(f"--stream trains wanbia-c-cll, wanbia-c-mse, lr or ann, not {spec.name}.")
    model.set_params(solver="sgd").nnn_check()

    began = perf_counter()
    observer.note(f"Sampling {path} for its column types and cut points.")
    stream = _Stream(path, test, reading, seed)
    check_columns(reading, [stream.sample])
    if len(stream.sample.classes) < 2:
        raise InputError(f"{path} has fewer than two classes. Check --target.")
    if is_private:
        check_identifies_no_rows(stream.sample)
    sample = replace(stream.sample, name="The sample")
    describe_dataset(sample, named_concerns(sample, None), observer)
    if stream.sample.group_column and not test:
        observer.note(f"Whole groups of {stream.sample.group_column!r} are held out for testing.")
    _learn(model, stream, observer)
    seconds = perf_counter() - began
    n_right, n_test = _test(model, stream, observer)
    labelling = Labelling(stream.sample.classes, stream.sample.labels, None, traits)
    return FittedModel(model, traits, labelling, reader=stream.reader), Streamed(
        accuracy=n_right / n_test if n_test else None,
        iterations=model.n_iter_,
        seconds=seconds,
        train_rows=model.n_samples_seen_,
        test_rows=n_test,
    )
