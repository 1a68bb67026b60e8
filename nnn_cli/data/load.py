"""One way in for every data set: by catalogue name, path or OpenML id."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import pandas as pd

from nnn_cli.data.catalogue import Catalogue
from nnn_cli.data.cohort import read_cohort
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.held_out import check_shared_labels, read_with_test
from nnn_cli.data.new_rows import RowReader
from nnn_cli.data.original import Original
from nnn_cli.data.readers.formats import open_table, read_table
from nnn_cli.data.readers.frame import FrameFile, Source, as_pandas
from nnn_cli.data.remote import openml
from nnn_cli.data.remote.fetch import Fetcher
from nnn_cli.data.roles import Roles, to_dataset
from nnn_cli.data.splits import read_splits, read_task_splits
from nnn_cli.data.table import TableFile, find, find_all
from nnn_cli.errors import InputError, some, unknown
from nnn_cli.files import expanded, is_file
from nnn_cli.options import MoreReading, Parsing, Reading, with_more

FRAME_NAME = "data"


def _read(name: str, file: TableFile, test: Source | None, reading: Reading) -> Dataset:
    if test is None:
        return to_dataset(name, read_table(file, Roles.of(file, reading).as_text), reading)
    return to_dataset(name, read_with_test(file, test, reading), reading)


def _checked_split(dataset: Dataset) -> Dataset:
    if dataset.n_train:
        trained, tested = dataset.y[: dataset.n_train], dataset.y[dataset.n_train :]
        check_shared_labels(dataset.name, list(trained.unique()), list(tested.unique()))
    return dataset


def from_frame(name: str, frame: pd.DataFrame, reading: Reading, test: Source | None) -> Dataset:
    dataset = _checked_split(_read(name, FrameFile(frame), test, reading))
    if isinstance(test, Path):
        return replace(dataset, test_file=str(test))
    whole = frame
    if test is not None:  # its columns were matched to the training table's, in any letter case
        labels = {str(label): label for label in frame.columns}
        matched = {label: labels.get(find(str(label), labels) or "") for label in test.columns}
        whole = pd.concat([frame, test.rename(columns=matched).filter(frame.columns)])
    # Options that change cells leave no table "as it is" for a pipeline.
    is_changed = reading.missing or reading.numeric
    original = None if is_changed else Original.of(whole.iloc[dataset.numbers - 1], dataset.X)
    test_file = "" if test is None else "the test table"
    return replace(dataset, original=original, index=whole.index, test_file=test_file)


def as_source(given: str | os.PathLike[str] | pd.DataFrame) -> Source:
    table = as_pandas(given)
    return table if isinstance(table, pd.DataFrame) else Path(given)


def check_columns(reading: Reading, datasets: Sequence[Dataset], prefix: str = "--") -> None:
    """Every column that the user named must be in one of the data sets."""
    columns = [dataset.file_columns for dataset in datasets]
    for option in ("target", "group", "time", "drop", "nominal", "numeric"):
        for name in getattr(reading, option):
            if (option, name) == ("nominal", "all"):
                continue
            if not any(find(name, names) for names in columns):
                error = unknown("column", name, (other for names in columns for other in names))
                in_index = any(d.index is not None and name in d.index.names for d in datasets)
                cure = " It is the index, so call reset_index() first." if in_index else ""
                raise InputError(f"{prefix}{option}: {error}{cure}")


def check_options(reading: Reading, datasets: Sequence[Dataset], *, is_parsed: bool) -> None:
    """Refuse an option that applies to no data set. `is_parsed` says that one is a user's file."""
    check_columns(reading, datasets)
    if reading.time_format and not reading.time:
        raise InputError("--time-format is for the column that --time names. Give that too.")
    for option in () if is_parsed else Parsing.model_fields.keys() & reading.changed:
        raise InputError(f"--{option} is for a file of your own, and none is read. Leave it out.")


def _is_parquet_folder(path: Path) -> bool:
    if not os.path.isdir(path):  # noqa: PTH112 (pathlib's raises for a name that is too long)
        return False
    return any(any(path.glob(pattern)) for pattern in ("*.parquet", "*=*"))


class Loader:
    def __init__(
        self,
        catalogues: Sequence[Path] = (),
        fetcher: Fetcher | None = None,
        folder: Path = Path(),
        names: Mapping[str, str] | None = None,
    ) -> None:
        self._catalogues, self.names = catalogues, names or {}  # a study's own, for other sets
        self.catalogue = Catalogue(catalogues)
        self.fetcher = fetcher or Fetcher()
        self.folder = folder  # where relative paths start

    def suite(self, name: str) -> list[str]:
        if openml.is_openml(name):
            return openml.suite(name, self.fetcher.downloader)
        return self.catalogue.suite(name)

    def canonical(self, given: str) -> str:
        """The name that tables show. Raises unless the data set can be looked for."""
        if given in self.names:
            return given
        if openml.is_openml(given):
            return given.casefold()
        if given not in self.catalogue:
            path = self.folder / expanded(given)
            if is_file(path) or _is_parquet_folder(path):
                return given
            if Path(given).suffix or os.sep in given:
                raise InputError(f"There is no file {path}. Check the path.")
        return self.catalogue.name(given)

    def load(
        self,
        given: str,
        reading: Reading,
        test: Source | None = None,
        readers: Sequence[RowReader] = (),
    ) -> Dataset:
        """With `readers`, a file is read as those saved models read new rows."""
        name = self.canonical(given)
        if name in self.names:
            unnamed = Loader(self._catalogues, self.fetcher, self.folder)
            return replace(unnamed.load(self.names[name], reading, test, readers), name=name)
        if name in self.catalogue:
            if test is not None:
                raise InputError(f"--test goes with a file, but {name} is in the catalogue.")
            load = self._from_built_in if self.catalogue.is_built_in(name) else self._from_catalogue
            return load(name, reading)
        if openml.is_openml(name):
            return _checked_split(self._from_openml(name, reading, test))
        if readers:
            return read_cohort(name, self.folder / expanded(name), reading, readers)
        file = open_table(self.folder / expanded(name), reading)
        return _checked_split(_read(name, file, test, reading))

    def _from_openml(self, name: str, reading: Reading, test: Source | None) -> Dataset:
        fetched = openml.fetch(name, self.fetcher.downloader)
        if test is not None and fetched.splits:
            raise InputError(f"{name} has splits of its own. Leave out --test.")
        file = open_table(fetched.path, Reading(format="arff").overridden(reading))
        targets = openml.column_names(fetched.targets, file.names)
        if not find_all(reading.target, file.names):
            if len(targets) != 1:
                defaults = some(targets) or "none"
                raise InputError(
                    f"{name} has no single default target ({defaults}). Pass --target."
                )
            if not find(targets[0], file.names):
                raise InputError(
                    f"{name} lacks {targets[0]!r}, the column that OpenML names as its target. "
                    "Pass --target."
                )
        rules = Reading(target=targets, drop=openml.column_names(fetched.ignored, file.names))
        dataset = _read(name, file, test, rules.overridden(reading))
        return replace(
            dataset,
            warnings=(*fetched.warnings, *dataset.warnings),
            credit=fetched.title,
            is_listed=True,
            is_public=bool(fetched.splits) and not fetched.warnings,
            splits=read_task_splits(fetched.splits, dataset) if fetched.splits else None,
        )

    def _from_built_in(self, name: str, reading: Reading) -> Dataset:
        """Its file is known, so options of parsing are not for it. Others may change the set."""
        parsing = {key: field.default for key, field in Parsing.model_fields.items()}
        listed = replace(self._from_catalogue(name, Reading()), curated=True, is_public=True)
        if not (reading := reading.model_copy(update=parsing)).changed:
            return listed
        dataset = self._from_catalogue(name, reading)
        if dataset.digest == listed.digest and dataset.groups is None and dataset.times is None:
            return listed
        caveat = f"{name} is not the usual set: it was read with `{'`, `'.join(reading.changed)}`."
        return replace(dataset, caveat=f"{dataset.caveat} {caveat}".strip())

    def _from_catalogue(self, name: str, reading: Reading) -> Dataset:
        entry, locate = self.catalogue.entries[name], self.fetcher.locate
        rules = entry.read.overridden(reading)
        test = locate(entry.test) if entry.test else None
        dataset = _read(name, open_table(locate(entry.file), rules), test, rules)
        check_columns(entry.read, [dataset], prefix=f"{name}: read.")
        shape = (*dataset.X.shape, len(dataset.classes))
        if not reading.changed and entry.shape not in (None, shape):
            raise InputError(
                f"{name} has {shape} rows, attributes and classes, but its catalogue entry says "
                f"{entry.shape}. Mend the entry's `read` or `shape`."
            )
        splits, tuning_splits = (
            read_splits(locate(file), dataset) if file else None
            for file in (entry.splits, entry.tuning_splits)
        )
        licence = f"({entry.licence})" if entry.licence else ""
        dataset = replace(
            dataset,
            n_train=dataset.n_train if entry.split else None,
            splits=splits,
            tuning_splits=tuning_splits,
            credit=f"{entry.credit} {licence}".strip(),
            reference=entry.reference,
            caveat=entry.caveat,
            is_listed=True,
            folds=entry.folds,
        )
        return _checked_split(dataset)


def load_dataset(
    name_or_path: str | os.PathLike[str] | pd.DataFrame,
    target: str | None = None,
    *,
    drop: Sequence[str] = (),
    nominal: Sequence[str] = (),
    test: str | os.PathLike[str] | pd.DataFrame | None = None,
    catalogue: str | os.PathLike[str] | None = None,
    **options: Unpack[MoreReading],
) -> Dataset:
    """Load a data set from the catalogue, from a file or a DataFrame, or from OpenML.

    Parameters
    ----------
    name_or_path : str, path or DataFrame
        A catalogue name, a file, a table, ``"openml:ID"`` or ``"openml-task:ID"``.
    target : str, optional
        The class column. A file's is otherwise its last.
    drop : list of str
        Columns to leave out.
    nominal : list of str
        Columns whose numbers are codes.
    test : path or DataFrame, optional
        Test rows, which give a fixed split.
    catalogue : path, optional
        A catalogue file of your own.
    **options
        The commands' other options for reading files: `group`, `time`, `time_format`, `numeric`,
        `missing`, `merge_labels`, `header`, `separator`, `decimal`, `encoding`, `skip` and
        `comment`.

    Returns
    -------
    Dataset
        `X` is a DataFrame whose nominal columns are categorical, and `y` holds the classes.
        With a fixed split, the first `n_train` rows are for training.

    Raises
    ------
    InputError
        If the set is unknown, cannot be downloaded or read, passes a size limit or lacks a
        named column, or if an option is wrong.
    """
    reading = Reading.among(with_more(locals(), options, Reading))
    loader = Loader([Path(catalogue)] if catalogue else [])
    tested = None if test is None else as_source(test)
    if isinstance(table := as_pandas(name_or_path), pd.DataFrame):
        dataset = from_frame(FRAME_NAME, table, reading, tested)
        check_options(reading, [dataset], is_parsed=False)
        return dataset
    dataset = loader.load(os.fspath(name_or_path), reading, tested)
    check_options(reading, [dataset], is_parsed=not loader.catalogue.is_built_in(dataset.name))
    return dataset
