"""What every reader produces: named columns of text, before any type is decided."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data import limits
from nnn_cli.errors import InputError, unknown

Row = tuple[int, Sequence[str | None]]  # line number and cells; None is missing
_BATCH_CELLS = 500_000


@dataclass(frozen=True)
class Cells:
    """A column as its distinct texts, and each row's place among them (-1: missing)."""

    name: str
    values: list[str]
    codes: Array
    numeric: bool | None = None  # where the format says
    declared: list[str] | None = None

    def mapped(self, texts: Sequence[str | None]) -> "Cells":
        """With each value replaced by the text in its place; equal texts merge."""
        places, distinct = pd.factorize(np.array(texts, dtype=object))
        codes = np.append(places, -1).astype(np.int32)[self.codes]
        return replace(self, values=distinct.tolist(), codes=codes)

    def select(self, rows: Array) -> "Cells":
        kept = replace(self, codes=self.codes[rows])
        return kept.mapped(
            [v if n else None for v, n in zip(self.values, kept.counts, strict=True)]
        )

    @property
    def counts(self) -> Array:
        return np.bincount(self.codes + 1, minlength=len(self.values) + 1)[1:]

    def first_row(self, among: Array) -> int:
        """The first row whose value is marked in `among`."""
        return int(np.append(among, False)[self.codes].argmax())


@dataclass
class Layout:
    """What a reader knows of a file before its rows."""

    source: str
    columns: list[Cells]  # without rows
    separator: str = ""
    sparse: bool = False  # a column that is left out is zero
    headed: bool = True
    assumptions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Sheet:
    layout: Layout
    columns: list[Cells]
    lines: Array
    second: tuple[int, str] | None = None  # the row at which a second file starts, and its name

    def where(self, row: int, column: Cells) -> str:
        source = self.second[1] if self.second and row >= self.second[0] else self.layout.source
        return f"{source}, line {self.lines[row]}, column {column.name!r}"

    def select(self, rows: Array) -> "Sheet":
        second = self.second and (int(np.searchsorted(rows, self.second[0])), self.second[1])
        return Sheet(self.layout, [c.select(rows) for c in self.columns], self.lines[rows], second)


def heading(name: str, numeric: bool | None = None, declared: list[str] | None = None) -> Cells:
    return Cells(name, [], np.empty(0, np.int32), numeric, declared)


def find(name: str, names: Sequence[str]) -> int | None:
    """The column of this name; failing that, the only one that differs by case or spacing."""
    if name in names:
        return names.index(name)

    def folded(text: str) -> str:
        return "".join(text.casefold().replace("_", " ").split())

    near = [place for place, other in enumerate(names) if folded(other) == folded(name)]
    return near[0] if len(near) == 1 else None


def _stacked(parts: Sequence[Cells]) -> Cells:
    codes, values = [], list[str]()
    for part in parts:
        codes.append(np.where(part.codes < 0, -1, part.codes + len(values)))
        values += part.values
    return replace(parts[0], codes=np.concatenate(codes)).mapped(values)


def batches(layout: Layout, rows: Iterable[Row]) -> Iterator[Sheet]:
    """Sheets of a bounded size, with blanks around the cells trimmed."""
    limits.check_shape(layout.source, 0, len(layout.columns))
    rows = iter(rows)
    while batch := list(islice(rows, max(1, _BATCH_CELLS // len(layout.columns)))):
        grid = np.array([cells for _, cells in batch], dtype=object)
        columns = []
        for column, texts in zip(layout.columns, grid.T, strict=True):
            codes, distinct = pd.factorize(texts)
            found = replace(column, values=distinct.tolist(), codes=codes.astype(np.int32))
            trimmed = [text.strip() for text in found.values]
            columns.append(found if trimmed == found.values else found.mapped(trimmed))
        yield Sheet(layout, columns, np.array([line for line, _ in batch]))


def collect(layout: Layout, rows: Iterable[Row]) -> Sheet:
    parts, n_rows = [], 0
    for part in batches(layout, rows):
        parts.append(part)
        n_rows += len(part.lines)
        limits.check_shape(layout.source, n_rows, len(layout.columns))
    if not parts:
        raise InputError(f"{layout.source} has no rows of data. Check that it is the right file.")
    columns = [_stacked(pieces) for pieces in zip(*(part.columns for part in parts), strict=True)]
    return Sheet(layout, columns, np.concatenate([part.lines for part in parts]))


def column_named(sheet: Sheet, name: str) -> Cells:
    names = [column.name for column in sheet.columns]
    if (place := find(name, names)) is not None:
        return sheet.columns[place]
    if sheet.layout.sparse and re.fullmatch(r"x\d+", name):
        return Cells(name, ["0"], np.zeros(len(sheet.lines), np.int32), True)
    raise InputError(f"{sheet.layout.source}: {unknown('column', name, names)}")


def joined(train: Sheet, test: Sheet, unused: Sequence[str]) -> Sheet:
    """The test rows below the training rows. Columns are matched by name where both have names."""
    names = [column.name for column in train.columns]
    if train.layout.sparse and len(test.columns) > len(names):
        names = [column.name for column in test.columns]
    if not (train.layout.headed and test.layout.headed) and len(test.columns) == len(names):
        renamed = [replace(c, name=name) for c, name in zip(test.columns, names, strict=True)]
        test = replace(test, columns=renamed)
    dropped = {find(name, names) for name in unused}
    columns = []
    for place, name in enumerate(names):
        blank = replace(heading(name), codes=np.full(len(test.lines), -1, np.int32))
        below = blank if place in dropped else column_named(test, name)
        columns.append(_stacked([column_named(train, name), below]))
    train.layout.warnings += test.layout.warnings
    lines = np.concatenate([train.lines, test.lines])
    return Sheet(train.layout, columns, lines, (len(train.lines), test.layout.source))
