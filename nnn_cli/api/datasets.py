"""Fetching, listing and describing data sets."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from nnn_cli.api.request import DEFAULT_SUITE, Request
from nnn_cli.data import checks
from nnn_cli.data.catalogue import Catalogue
from nnn_cli.data.dataset import is_nominal
from nnn_cli.data.load import Loader
from nnn_cli.data.remote import openml
from nnn_cli.data.remote.fetch import Fetcher, whereabouts
from nnn_cli.errors import InputError, some
from nnn_cli.observer import Observer
from nnn_cli.resampling.resample import n_folds

# The fields of these records are keys of the commands' JSON.


@dataclass(frozen=True)
class FetchedFile:
    dataset: str
    file: str
    source: str


@dataclass(frozen=True)
class ListedSet:
    name: str
    rows: int | None
    attributes: int | None
    classes: int | None
    suites: str
    available: str
    credit: str
    licence: str


@dataclass(frozen=True)
class ColumnFacts:
    name: str
    type: str
    missing: int
    distinct: int
    values: str


@dataclass(frozen=True)
class SetFacts:
    name: str
    summary: str
    rows: int
    train_rows: int | None
    target: str
    classes: dict[str, int]
    columns: list[ColumnFacts]
    assumptions: list[str]
    warnings: list[str]
    notes: list[str]


def fetch_all(
    names: list[str],
    suites: list[str],
    mirror: str | None,
    catalogues: list[str],
    observer: Observer,
) -> tuple[list[FetchedFile], list[str]]:
    """Where each file came from, and why the others could not be had."""
    loader = Loader([Path(path) for path in catalogues], Fetcher(mirror, observer=observer))
    wanted = [name if openml.is_openml(name) else loader.catalogue.name(name) for name in names]
    if not (names or suites):
        suites = [DEFAULT_SUITE]
    for suite in suites:
        wanted += loader.suite(suite)
    found: dict[Path, FetchedFile] = {}
    failures, passed_over = [], list[str]()
    for name in dict.fromkeys(wanted):
        try:
            if openml.is_openml(name):
                path = openml.fetch(name, loader.fetcher.downloader).path
                found[path] = FetchedFile(name, path.name, "OpenML")
                continue
            for file in loader.catalogue.entries[name].files:
                got = loader.fetcher.fetch(file)
                found.setdefault(got.path, FetchedFile(name, file.name, got.origin))
                passed_over += got.failures
        except InputError as error:
            failures.append(str(error))
    if passed_over:
        observer.note(f"Passed over {'; '.join(dict.fromkeys(passed_over))}.")
    return list(found.values()), failures


def listing(suites: list[str], catalogues: list[str]) -> list[ListedSet]:
    catalogue = Catalogue([Path(path) for path in catalogues])
    names = [name for suite in suites for name in catalogue.suite(suite)] or catalogue.entries
    records = []
    for name in dict.fromkeys(names):
        entry = catalogue.entries[name]
        n_rows, n_attributes, n_classes = entry.shape or (None, None, None)
        records.append(
            ListedSet(
                name=name,
                rows=n_rows,
                attributes=n_attributes,
                classes=n_classes,
                suites=" ".join(entry.suites),
                available=min(map(whereabouts, entry.files)),
                credit=entry.credit,
                licence=entry.licence,
            )
        )
    return records


def _column(name: str, column: pd.Series) -> ColumnFacts:
    known = column.dropna()
    if is_nominal(column):
        values = some(known.cat.remove_unused_categories().cat.categories, 4)
    else:
        values = f"{known.min():g} to {known.max():g}" if len(known) else ""
    return ColumnFacts(
        name=name,
        type="nominal" if is_nominal(column) else "numeric",
        missing=len(column) - len(known),
        distinct=int(known.nunique()),
        values=values,
    )


def describe(request: Request, observer: Observer) -> SetFacts:
    sources = request.data_sources(observer)
    (dataset,) = sources.load(request.setup)
    entry = sources.loader.catalogue.get(dataset.name)
    note = entry.note if entry else ""
    return SetFacts(
        name=dataset.name,
        summary=checks.summary(dataset),
        rows=len(dataset.y),
        train_rows=dataset.n_train,
        target=dataset.y.name,
        classes={label: int(n) for label, n in dataset.y.value_counts(sort=False).items()},
        columns=[_column(name, column) for name, column in dataset.X.items()],
        assumptions=list(dataset.assumptions),
        warnings=checks.concerns(dataset, n_folds(request.setup, dataset)),
        notes=[text for text in (note, dataset.caveat, dataset.credit) if text],
    )
