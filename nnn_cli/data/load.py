"""One way in for every data set: by catalogue name, path or OpenML id."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypedDict, Unpack

from nnn_cli.data.catalogue import Catalogue, built_in
from nnn_cli.data.dataset import Dataset, Reading
from nnn_cli.data.in_memory import from_table as from_table
from nnn_cli.data.interpret import interpret, target_place
from nnn_cli.data.readers.formats import open_rows
from nnn_cli.data.remote import openml
from nnn_cli.data.remote.fetch import Fetcher
from nnn_cli.data.sheet import Sheet, collect, find, joined
from nnn_cli.data.typed import Typer
from nnn_cli.errors import InputError, some, unknown
from nnn_cli.files import expanded, is_file
from nnn_cli.schema import checked


class OtherReadingOptions(TypedDict, total=False):
    """The options for reading files, but for `target`, `drop` and `nominal`."""

    group: str | Sequence[str] | None
    missing: str | Sequence[str] | None
    merge_labels: bool
    header: bool | None
    separator: str | None
    decimal: str | None


class ReadingOptions(OtherReadingOptions, total=False):
    """Every option that the commands have for reading files, as Python callers give them."""

    target: str | Sequence[str] | None
    drop: str | Sequence[str] | None
    nominal: str | Sequence[str] | None


def reading_from(options: ReadingOptions) -> Reading:
    """The options, checked. One that is None is left to be inferred."""
    given = {name: value for name, value in options.items() if value is not None}
    if given.get("separator") in ("tab", r"\t"):
        given["separator"] = "\t"
    return checked(Reading, given)


def read_sheet(path: Path, reading: Reading, expected: Sequence[str] = ()) -> Sheet:
    return collect(*open_rows(path, reading, expected))


def _read(name: str, path: Path, test: Path | None, reading: Reading) -> Dataset:
    sheet = read_sheet(path, reading)
    if test:
        names = [cells.name for cells in sheet.columns] if sheet.layout.headed else []
        sheets = [sheet, read_sheet(test, reading, names)]
        typers = [Typer(one, reading) for one in sheets]
        if not reading.decimal and {typer.usual_mark for typer in typers} == {".", ","}:
            sheets = [typer.with_decimal_points() for typer in typers]
        sheet = joined(sheets[0], sheets[1], reading.drop)
    return interpret(name, sheet, reading)


def check_columns(reading: Reading, datasets: Sequence[Dataset]) -> None:
    """Every column that the user named must be in one of the data sets."""
    columns = [list(dataset.file_columns) for dataset in datasets]
    for option in ("target", "group", "drop", "nominal"):
        for name in getattr(reading, option):
            if (option, name) == ("nominal", "all"):
                continue
            if not columns:
                raise InputError(f"--{option} applies to files, and no data set is a file.")
            if all(find(name, names) is None for names in columns):
                error = unknown("column", name, (other for names in columns for other in names))
                raise InputError(f"--{option}: {error}")


class Loader:
    def __init__(
        self, catalogues: Sequence[Path] = (), fetcher: Fetcher | None = None, folder: Path = Path()
    ) -> None:
        self.catalogue = Catalogue(catalogues)
        self.fetcher = fetcher or Fetcher()
        self.folder = folder  # where relative paths start

    def suite(self, name: str) -> list[str]:
        if openml.is_openml(name):
            return openml.suite(name, self.fetcher.downloader)
        return self.catalogue.suite(name)

    def canonical(self, given: str) -> str:
        """The name that tables show. Raises unless the data set can be looked for."""
        if openml.is_openml(given):
            return given.casefold()
        if given not in self.catalogue:
            path = self.folder / expanded(given)
            if is_file(path):
                return given
            if Path(given).suffix or os.sep in given:
                raise InputError(f"There is no file {path}. Check the path.")
        return self.catalogue.name(given)

    def load(self, given: str, reading: Reading, test: Path | None = None) -> Dataset:
        name = self.canonical(given)
        if name in self.catalogue:
            if test:
                raise InputError(f"--test goes with a file, but {name} is in the catalogue.")
            return self._from_catalogue(name, reading)
        if not openml.is_openml(name):
            return _read(name, self.folder / expanded(name), test, reading)
        path, described = openml.fetch(name, self.fetcher.downloader)
        rules = Reading(format="arff", target=described.targets, drop=described.ignored)
        dataset = _read(name, path, test, rules.overridden(reading))
        chosen = target_place(list(dataset.file_columns), reading) is not None
        if len(described.targets) != 1 and not chosen:
            defaults = some(described.targets) or "none"
            raise InputError(f"{name} has no single default target ({defaults}). Pass --target.")
        warnings = (*described.warnings, *dataset.warnings)
        return replace(dataset, warnings=warnings, credit=described.title)

    def _from_catalogue(self, name: str, reading: Reading) -> Dataset:
        entry = self.catalogue.entries[name]
        train, *test = map(self.fetcher.locate, entry.files)
        dataset = _read(name, train, test[0] if test else None, entry.read.overridden(reading))
        try:
            check_columns(entry.read, [dataset])
        except InputError as error:
            raise InputError(f"{name}: read.{str(error).removeprefix('--')}") from None
        shape = (*dataset.X.shape, len(dataset.classes))
        if reading == Reading() and entry.shape not in (None, shape):
            raise InputError(
                f"{name} has {shape} rows, attributes and classes, but its catalogue entry says "
                f"{entry.shape}. Mend the entry's `read` or `shape`."
            )
        return replace(
            dataset,
            n_train=dataset.n_train if entry.split else None,
            credit=" ".join(filter(None, [entry.credit, entry.licence and f"({entry.licence})"])),
            caveat=entry.caveat,
            curated=entry is built_in().get(name),
        )


def load_dataset(
    name_or_path: str | os.PathLike[str],
    target: str | None = None,
    *,
    drop: Sequence[str] = (),
    nominal: Sequence[str] = (),
    test: str | os.PathLike[str] | None = None,
    **options: Unpack[OtherReadingOptions],
) -> Dataset:
    """Load a catalogue name, a file or ``"openml:ID"``.

    The result has `.X`, a DataFrame whose nominal columns are categorical, and `.y`. With a
    fixed split, `.n_train` counts the leading training rows. A file's target defaults to its
    last column. The other arguments are the commands' options for reading files.
    """
    reading = reading_from({"target": target, "drop": drop, "nominal": nominal, **options})
    dataset = Loader().load(os.fspath(name_or_path), reading, Path(test) if test else None)
    check_columns(reading, [dataset])
    return dataset
