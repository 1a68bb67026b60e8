"""What every reader produces: named columns of text or numbers, before they are given roles."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data import limits, numbers
from nnn_cli.data.dataset import cells_of, is_nominal
from nnn_cli.errors import InputError, unknown
from nnn_cli.options import Reading

Kind = Literal["numeric", "nominal"]
CellRow = tuple[int, Sequence[str | None]]  # line number and cells; None is missing


@dataclass(frozen=True)
class Texts:
    """A column as its distinct texts, and each row's place among them (-1: missing)."""

    values: list[str]
    codes: Array
    kind: Kind | None = None  # where the format says
    declared: list[str] | None = None  # the values that a header lists

    @staticmethod
    def of(cells: "Array | pd.Series") -> "Texts":
        codes, distinct = pd.factorize(cells)
        return Texts(distinct.tolist(), codes.astype(np.int32))

    def mapped(self, texts: Sequence[str | None]) -> "Texts":
        """With each value replaced by the text in its place. Equal texts merge."""
        if texts == self.values and len(set(texts)) == len(texts):
            return self
        merged = Texts.of(np.array([*texts, None], dtype=object))
        return replace(self, values=merged.values, codes=merged.codes[self.codes])

    def without(self, marks: Collection[str]) -> "Texts":
        return self.mapped([None if text in marks else text for text in self.values])

    def trimmed(self) -> "Texts":
        """Without blanks around the cells. Empty cells and ? are missing."""
        stripped = (text.strip() for text in self.values)
        return self.mapped([None if text in numbers.MISSING else text for text in stripped])

    def select(self, rows: Array) -> "Texts":
        codes, used = pd.factorize(self.codes[rows])
        texts = [self.values[code] if code >= 0 else None for code in used]
        return replace(self, values=[], codes=codes).mapped(texts)

    @property
    def counts(self) -> Array:
        return np.bincount(self.codes + 1, minlength=len(self.values) + 1)[1:]

    def first_row(self, among: Array) -> int:
        """The first row whose value is marked in `among`."""
        return int(np.append(among, False)[self.codes].argmax())


Cells = Texts | Array  # an array holds floats, with NaN for missing


def from_series(column: pd.Series) -> Cells:
    """A column of a loaded data set."""
    if is_nominal(column):
        return Texts(column.array.categories.tolist(), column.array.codes)
    return cells_of(column)


def as_texts(column: Cells) -> Texts:
    if isinstance(column, Texts):
        return column
    codes, distinct = pd.factorize(column)
    return Texts([numbers.spelt(number) for number in distinct.tolist()], codes)


class TableFile(ABC):
    """A file whose columns have been found. A reader is a subclass."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.names: list[str] = []
        self.headed = True  # whether the names are the file's own
        self.unnamed: set[str] = set()  # the columns whose cell in the header is empty
        self.sparse = False  # a column that is left out is zero
        self.separator = ""
        self.decimal: str | None = None  # the mark that its first rows show
        self.rules = Reading()  # the roles that it gives its own columns
        self.index: list[str] = []  # the columns that it says are pandas's index
        self.orders: dict[str, list[str]] = {}  # the values of its ordered categoricals
        self.stored_as_numbers: set[str] = set()  # the columns that cannot tell 01 from 1
        self.bare_na_is_missing = False  # even among words, because all text is quoted
        self.empty_lines: set[int] = set()  # the rows of empty cells that were passed over
        self.assumptions: list[str] = []
        self.warnings: list[str] = []

    def rename(self, names: list[str]) -> None:
        pairs = zip(self.names, names, strict=True)
        self.stored_as_numbers = {new for old, new in pairs if old in self.stored_as_numbers}
        self.names = list(names)

    @abstractmethod
    def batches(self, as_text: Collection[str]) -> Iterator["Sheet"]:
        """The rows, a bounded number at a time. The columns in `as_text` keep their spelling."""

    def table(self, columns: Iterable[Cells], lines: Array) -> "Sheet":
        return Sheet(self, dict(zip(self.names, columns, strict=True)), lines)

    def text_batches(self, rows: Iterator[CellRow]) -> Iterator[tuple[list[Texts], Array]]:
        """Rows turned into columns, with their line numbers."""
        while batch := list(islice(rows, max(1, limits.BATCH_CELLS // len(self.names)))):
            grid = np.array([cells for _, cells in batch], dtype=object)
            yield [Texts.of(cells) for cells in grid.T], np.array([line for line, _ in batch])


@dataclass(frozen=True)
class Sheet:
    file: TableFile
    columns: dict[str, Cells]
    lines: Array  # of each row, in its file
    test_start: int | None = None  # the row at which a second file starts
    test_path: Path | None = None

    def where(self, row: int, name: str) -> str:
        in_test = self.test_start is not None and row >= self.test_start
        path = self.test_path if in_test else self.file.path
        return f"{path}, line {self.lines[row]}, column {name!r}"

    def column(self, name: str) -> Cells:
        if name in self.columns:
            return self.columns[name]
        if found := find(name, self.columns):
            return self.columns[found]
        if self.file.sparse and re.fullmatch(r"x\d+", name):
            return np.zeros(len(self.lines))
        raise InputError(f"{self.file.path}: {unknown('column', name, self.columns)}")

    @property
    def text_names(self) -> set[str]:
        return {name for name, column in self.columns.items() if isinstance(column, Texts)}

    def select(self, rows: Array) -> "Sheet":
        """The given rows, which must be in order."""
        columns = {
            name: column.select(rows) if isinstance(column, Texts) else column[rows]
            for name, column in self.columns.items()
        }
        start = None if self.test_start is None else int(np.searchsorted(rows, self.test_start))
        return replace(self, columns=columns, lines=self.lines[rows], test_start=start)

    def with_empty_rows(self) -> "Sheet":
        """With the rows of empty cells that stand above its last row, all missing."""
        empty = sorted(line for line in self.file.empty_lines if line < self.lines[-1])
        if not empty:
            return self
        places = np.searchsorted(self.lines, empty)
        columns: dict[str, Cells] = {
            name: replace(column, codes=np.insert(column.codes, places, -1))
            if isinstance(column, Texts)
            else np.insert(column, places, np.nan)
            for name, column in self.columns.items()
        }
        return replace(self, columns=columns, lines=np.insert(self.lines, places, empty))


def _folded(name: str) -> str:
    return "".join(name.casefold().replace("_", " ").removeprefix("# ").split())


def find(name: str, names: Collection[str]) -> str | None:
    """This name if it is there; failing that, the only one that differs by case or spacing."""
    if name in names:
        return name
    near = [other for other in names if _folded(other) == _folded(name)]
    return near[0] if len(near) == 1 else None


def find_all(wanted: Iterable[str], names: Collection[str]) -> list[str]:
    """Those of the wanted names that are there, as `names` spells them."""
    return [found for name in wanted if (found := find(name, names))]


def stacked(parts: Sequence[Cells]) -> Cells:
    """One column below another. It has the first's kind, and all their declared values."""
    arrays = [part for part in parts if not isinstance(part, Texts)]
    if len(arrays) == len(parts):
        return np.concatenate(arrays)
    texts = [as_texts(part) for part in parts]
    places: dict[str, int] = {}
    codes = []
    for part in texts:
        new_codes = [places.setdefault(text, len(places)) for text in part.values]
        codes.append(np.array([*new_codes, -1], np.int32)[part.codes])
    declared = texts[0].declared
    if declared is not None:
        declared = list(dict.fromkeys([*declared, *places]))
    return Texts(list(places), np.concatenate(codes), texts[0].kind, declared)


def concatenated(parts: Sequence[Sheet]) -> Sheet:
    """Batches of one file as one table. They are emptied, so that memory is not doubled."""
    names = list(parts[0].columns)
    columns = {name: stacked([part.columns.pop(name) for part in parts]) for name in names}
    return Sheet(parts[0].file, columns, np.concatenate([part.lines for part in parts]))
