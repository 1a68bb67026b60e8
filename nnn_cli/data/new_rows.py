"""New rows for a fitted model, from a file or a table, read as its training rows were."""

import os
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from pandas._libs.parsers import STR_NA_VALUES
from pydantic import Field, model_validator

from nnn_cli.arrays import Array
from nnn_cli.data import numbers
from nnn_cli.data.callers_types import as_the_caller_had_it
from nnn_cli.data.checks import abridged
from nnn_cli.data.column_types import Converter
from nnn_cli.data.dataset import Dataset
from nnn_cli.data.held_out import outside_range, unseen_values
from nnn_cli.data.new_cells import NewCells
from nnn_cli.data.readers.formats import open_table, read_table
from nnn_cli.data.readers.frame import FrameFile, as_pandas
from nnn_cli.data.remembered import Column, remembered, remembered_as_given
from nnn_cli.data.table import Sheet, TableFile, Texts, find, find_all, from_series
from nnn_cli.errors import InputError, count, some
from nnn_cli.options import Reading
from nnn_cli.schema import Record

_KEEP_NA = 'Give the file\'s path, or read it with keep_default_na=False. Write "" for missing.'
_ONLY_IN_PYTHON = "Open the model with load_model, and give it a DataFrame."


@dataclass(frozen=True)
class NewRows:
    raw: pd.DataFrame
    as_given: pd.DataFrame | Array  # the same, unless the model takes a Python caller's types
    sheet: Sheet  # with the columns that the model does not use too
    assumptions: list[str]
    warnings: list[str]


def digest_of(raw: pd.DataFrame) -> str:
    """Equal for the same rows, in any order."""
    return f"{pd.util.hash_pandas_object(raw, index=False).to_numpy().sum():016x}"


class RowReader(Record):
    """It is saved with the model."""

    columns: list[Column] = Field(min_length=1)
    target: str = ""
    missing_marks: list[str] = []
    decimal: Literal[".", ","] | None = None
    from_file: bool = True  # rather than from a table in Python
    takes_array: bool = False
    fills_numbers: bool = False  # with their medians
    training_digest: str = ""

    @model_validator(mode="after")
    def _has_distinct_names(self) -> Self:
        if len(set(self.names)) < len(self.names):
            raise ValueError("two columns have one name")
        return self

    @classmethod
    def of(
        cls, dataset: Dataset, raw: pd.DataFrame, as_given: Any = None, fills_numbers: bool = False
    ) -> Self:
        """Of these training rows. `as_given` are the caller's own, if the model takes those."""
        if as_given is None:
            columns = [remembered(dataset, name, column) for name, column in raw.items()]
        else:
            pairs = zip(raw.items(), pd.DataFrame(as_given).items(), strict=True)
            columns = [
                remembered_as_given(dataset, name, ours, hers) for (name, ours), (_, hers) in pairs
            ]
        return cls(
            columns=columns,
            target=str(dataset.y.name or ""),
            missing_marks=dataset.missing_marks,
            decimal=dataset.decimal,
            from_file=dataset.index is None and dataset.original is None,
            takes_array=isinstance(as_given, np.ndarray),
            fills_numbers=fills_numbers,
            training_digest=digest_of(raw),
        )

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def text_names(self) -> list[str]:
        """The columns whose spelling matters."""
        return [one.name for one in self.columns if one.values is not None or one.thousands]

    def read(
        self,
        source: Any,
        options: Reading | None = None,
        as_text: Collection[str] = (),
        only: Array | None = None,
    ) -> NewRows:
        """Of a file: `as_text` are further columns whose spelling matters, and `only` the numbers
        of the rows to read."""
        reading = Reading(missing=self.missing_marks).overridden(options or Reading())
        if isinstance(source, str | os.PathLike):
            sheet = self._sheet(Path(source), reading, as_text)
            return self.converted(sheet if only is None else sheet.select(only - 1), reading)
        given = as_pandas(source)
        frame = self._frame(given)
        new = self.converted(read_table(FrameFile(frame), self.text_names), reading, frame)
        if any(map(_is_opaque, self.columns)) and not isinstance(given, pd.DataFrame):
            return replace(new, as_given=given)
        return new

    def _check_has_columns(self, source: object, names: Collection[str]) -> None:
        if lacking := [name for name in self.names if not find(name, names)]:
            raise InputError(
                f"{source} lacks {'the column' if len(lacking) == 1 else 'the columns'} "
                f"{some(map(repr, lacking))}, which the model was trained on. It has "
                f"{some(map(repr, names))}. Add or rename what is lacking."
            )

    def _frame(self, given: Any) -> pd.DataFrame:
        """The model's columns, under its names."""
        if isinstance(given, pd.DataFrame):
            labels = {str(label): label for label in given.columns}
            self._check_has_columns("The table", labels)
            given = given[[labels[name] for name in find_all(self.names, labels)]]
        if np.shape(given)[1:] != (len(self.names),):
            raise InputError(f"The model takes rows of {len(self.names)}: {some(self.names)}.")
        return pd.DataFrame(given).set_axis(self.names, axis=1)

    def _sheet(self, path: Path, reading: Reading, as_text: Collection[str]) -> Sheet:
        if opaque := [column.name for column in self.columns if _is_opaque(column)]:
            raise InputError(
                f"This pipeline was fitted in Python, and the model does not know how to make the "
                f"type of {some(map(repr, opaque))} from a file. {_ONLY_IN_PYTHON}"
            )
        file = open_table(path, reading, self.names)
        self._name_by_place(file)
        if not file.sparse:
            self._check_has_columns(path, file.names)
        as_text = find_all([*self.text_names, self.target, *as_text], file.names)
        sheet = read_table(file, as_text)
        # R writes NA for what it read as missing, which may be a value that training had.
        with_na = [c.name for c in self.columns if "NA" in (c.values or ()) and not c.has_missing]
        if with_na and file.bare_na_is_missing:
            file.bare_na_is_missing = False
            literal = read_table(file, as_text)
            sheet.columns.update({n: literal.columns[n] for n in find_all(with_na, file.names)})
        return sheet.with_empty_rows()

    def _name_by_place(self, file: TableFile) -> None:
        """If the file or the training rows had no names for their columns."""
        is_unnamed = all(name.removeprefix("column").isdigit() for name in self.names)
        if set(self.names) <= set(file.names) and (
            file.headed or len(file.names) > len(self.names)
        ):
            return
        if file.sparse or (file.headed and not is_unnamed):
            return
        cause = "The model's columns have no names" if file.headed else f"{file.path} has no header"
        if len(file.names) != len(self.names):
            raise InputError(
                f"{cause}, and the file has {len(file.names)} columns where the model takes "
                f"{len(self.names)}. Give it a header with {some(self.names)}."
            )
        file.warnings.append(f"{cause}, so the file's columns are taken as {some(self.names)}.")
        file.rename(self.names)

    def converted(
        self, sheet: Sheet, reading: Reading, frame: pd.DataFrame | None = None
    ) -> NewRows:
        """`frame` is the table that the sheet was read from, if it is not a file's."""
        names = {name: find(name, sheet.columns) or name for name in self.names}
        # Only amounts can show the table's decimal mark, and codes such as 250.1 cannot.
        amounts = {names[c.name]: sheet.column(c.name) for c in self.columns if c.values is None}
        rules = sheet.file.rules.overridden(reading)
        converter = Converter(replace(sheet, columns=amounts), rules)
        raw, differences = {}, []
        for column in self.columns:
            name = names[column.name]
            cells = NewCells(converter, column, name)
            if frame is not None and _is_opaque(column):
                raw[column.name] = frame[name].array
            elif column.values is None:
                raw[column.name] = found = cells.numeric(self.decimal)
                differences += outside_range(name, found, *column.range) if column.range else []
            else:
                raw[column.name] = self._nominal(cells, column, Converter(sheet, rules), frame)
                differences += unseen_values(name, raw[column.name], column.values)
        table = pd.DataFrame(raw, copy=False)
        return NewRows(
            raw=table,
            as_given=self._as_given(table, frame),
            sheet=sheet,
            assumptions=[*sheet.file.assumptions, *converter.assumptions],
            warnings=[
                *sheet.file.warnings,
                *abridged([*converter.warnings, *differences]),
                *self._about_gaps(table),
            ],
        )

    def _nominal(
        self, cells: NewCells, column: Column, whole: Converter, frame: pd.DataFrame | None
    ) -> pd.Categorical:
        texts = whole.texts(column.name)
        if frame is None:
            found = cells.nominal(texts)
            if self.from_file:
                return found
            return cells.with_lost_value(found, found.isna(), numbers.MISSING, _ONLY_IN_PYTHON)
        hers = frame[column.name]
        found = cells.nominal(texts if self.from_file else _untrimmed(hers, texts, column))
        if not self.from_file or isinstance(hers.dtype, pd.CategoricalDtype):
            return found
        return cells.with_lost_value(found, hers.isna().to_numpy(), STR_NA_VALUES, _KEEP_NA)

    def _as_given(self, raw: pd.DataFrame, frame: pd.DataFrame | None) -> pd.DataFrame | Array:
        hers = {}
        for column, (name, cells) in zip(self.columns, raw.items(), strict=True):
            if (kind := column.callers) is None:
                return raw
            if kind.cells:
                ours = from_series(cells) if column.values is None else cells.array
                cells = as_the_caller_had_it(ours, kind)
            hers[name if kind.number is None else kind.number] = cells
        table = pd.DataFrame(hers).set_axis(raw.index if frame is None else frame.index)
        return np.asarray(table.to_numpy()) if self.takes_array else table

    def _about_gaps(self, raw: pd.DataFrame) -> list[str]:
        is_gap, found = raw.isna(), []
        gaps = {name: int(n) for name, n in is_gap.sum().items() if n}
        filled = {c.name for c in self.columns if c.values is None and self.fills_numbers}
        for outcome, names in (
            ("filled in with the median of the training rows", [n for n in gaps if n in filled]),
            ("passed to the model as missing", [n for n in gaps if n not in filled]),
        ):
            if total := sum(gaps[name] for name in names):
                where = some(f"{gaps[name]:,} in {name!r}" for name in names)
                cells = count(total, "empty cell was", "empty cells were")
                found.append(f"{cells} {outcome}: {where}.")
        if n_empty := int(is_gap.all(axis=1).sum()):
            rows = count(n_empty, "row has", "rows have")
            found.append(f"{rows} no value that the model uses, and so only a default prediction.")
        return found


def _is_opaque(column: Column) -> bool:
    return column.callers is not None and column.callers.cells is None


def _untrimmed(hers: pd.Series, texts: Texts, column: Column) -> Texts:
    """A table in Python may have had "?" or padded text as values of their own."""
    odd = [v for v in column.values or [] if v != v.strip() or v in numbers.MISSING]
    if not (is_odd := hers.isin(odd).to_numpy()).any():
        return texts
    trimmed = np.array([*texts.values, None], object)[texts.codes]
    return Texts.of(np.where(is_odd, hers.to_numpy(object), trimmed))
