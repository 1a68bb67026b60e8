"""One column of new rows, read as the model's training rows were."""

import math
import unicodedata
from collections.abc import Callable, Collection, Hashable

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data import numbers
from nnn_cli.data.column_types import Converter, natural_order
from nnn_cli.data.remembered import Column
from nnn_cli.data.table import Texts
from nnn_cli.errors import InputError, count, in_prose

_TRUTHS = {"false": 0.0, "true": 1.0}
_THREE_YEARS = 1e8  # seconds; a spreadsheet's count of days, or 20241231, is less


def _in_any_case(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def _as_a_number(text: str) -> Hashable:
    """pandas and spreadsheets make 1 of 01, and of TRUE."""
    if not numbers.is_plain(text):
        return _TRUTHS.get(text.lower(), text)
    return numbers.exactly(text)


def _grouped(values: list[str], key: Callable[[str], Hashable]) -> dict[Hashable, list[str]]:
    groups: dict[Hashable, list[str]] = {}
    for value in values:
        groups.setdefault(key(value), []).append(value)
    return groups


def respelt(texts: list[str], known: list[str]) -> list[str]:
    """A text that training never saw becomes the known value that it fits, if only one does."""
    found, exact = list(texts), set(known)
    for key in (_in_any_case, _as_a_number):
        if exact.issuperset(found):
            break
        fitting = _grouped(known, key)
        for place, text in enumerate(found):
            if text not in exact and len(fits := fitting.get(key(text), [])) == 1:
                found[place] = fits[0]
    return found


class NewCells:
    def __init__(self, converter: Converter, column: Column, name: str) -> None:
        """`name` is the column's own in the new table."""
        self._converter, self._column, self._name = converter, column, name

    def _refusal(self, row: int, problem: str) -> InputError:
        return InputError(f"{self._converter.table.where(row, self._name)}: {problem}")

    # Nominal columns

    def nominal(self, texts: Texts) -> pd.Categorical:
        """Known values have the codes that they had in training, and new ones follow them."""
        known = self._column.values or []
        if self._name in self._converter.table.file.stored_as_numbers:
            self._check_numbers_tell_codes_apart(texts)
        spellings = respelt(texts.values, known)
        for old, new in zip(texts.values, spellings, strict=True):
            if old != new:
                self._converter.assumptions.append(f"{old!r} taken as {new!r} in {self._name!r}")
                break
        texts = texts.mapped(spellings)
        values = [*known, *natural_order(set(texts.values).difference(known))]
        return pd.Categorical.from_codes(texts.codes, texts.values).set_categories(values)

    def _check_numbers_tell_codes_apart(self, texts: Texts) -> None:
        fitting = _grouped(self._column.values or [], _as_a_number)
        for place, text in enumerate(texts.values):
            if len(fits := fitting.get(_as_a_number(text), [])) > 1:
                raise self._refusal(
                    int(np.argmax(texts.codes == place)),
                    f"the number {text} could be the code {in_prose([*map(repr, fits)], 'or')}. "
                    "Give the column as text.",
                )

    def with_lost_value(
        self, cells: pd.Categorical, gaps: Array, lost: Collection[str], cure: str
    ) -> pd.Categorical:
        """`lost` are the texts that this source has turned into `gaps`, as pandas does with NA."""
        fits = [value for value in self._column.values or [] if value in lost]
        if not (fits and gaps.any()) or cells.isin(fits).any():
            return cells
        if len(fits) > 1 or self._column.has_missing is not False:
            raise self._refusal(
                int(gaps.argmax()),
                f"the gap could be a missing value, or the known value {fits[0]!r}. {cure}",
            )
        self._converter.warnings.append(
            f"Column {self._name!r}: {count(int(gaps.sum()), 'gap')} taken as the value "
            f"{fits[0]!r}, since training had that value and no gap. {cure}"
        )
        cells = cells.copy()
        cells[gaps] = fits[0]
        return cells

    # Numeric columns

    def numeric(self, usual_decimal: str | None) -> Array:
        """`usual_decimal` is the mark of the training file."""
        converter, name = self._converter, self._name
        cells = converter.table.column(name)
        texts = converter.texts(name).values if isinstance(cells, Texts) else []
        if texts and all(text.lower() in _TRUTHS for text in texts):
            truths = [_TRUTHS[text.lower()] for text in texts]
            return np.append(truths, np.nan)[converter.texts(name).codes]
        if self._column.dated and not converter.is_numbers_or_dates(name):
            raise self._not_dates(0)
        mark = self._decimal_mark(texts, usual_decimal)
        found = converter.numeric(name, mark=mark, limits=self._column.limits)
        if np.isnan(found).all():
            return found
        self._check_dates(found)
        self._check_thousands(found)
        return self._in_the_same_unit(found, has_sign=any(text.endswith("%") for text in texts))

    def _decimal_mark(self, texts: list[str], usual: str | None) -> str | None:
        """For a column such as 3.417, unless the user or the rest of the table says otherwise."""
        if self._name in self._converter.table.file.stored_as_numbers:
            return "."
        if self._converter.reading.decimal or len(numbers.readings(texts)) < 2:
            return None
        used, other = (",", ".") if any("," in text for text in texts) else (".", ",")
        if used == self._column.thousands and self._converter.decimal != used:
            return other
        return used if used == usual and self._converter.decimal is None else None

    @property
    def _largest_in_training(self) -> float:
        return max(map(abs, self._column.range or [math.inf]))

    def _not_dates(self, row: int) -> InputError:
        return self._refusal(row, "training had dates here. Write them as 2024-12-31.")

    def _check_dates(self, found: Array) -> None:
        first, is_dated = int(np.isnan(found).argmin()), self._name in self._converter.dated
        if is_dated and self._column.dated is False:
            raise self._refusal(first, "this is a date, but training had numbers. Mend the column.")
        are_no_seconds = np.nanmax(np.abs(found)) < _THREE_YEARS <= self._largest_in_training
        if self._column.dated and not is_dated and are_no_seconds:
            raise self._not_dates(first)

    def _check_thousands(self, found: Array) -> None:
        """Another program may have read 3.417 as a fraction, where training read thousands."""
        if not self._column.thousands or self._converter.reading.decimal:
            return
        is_fine = np.abs(found - found.round(2)) > 1e-9
        if self._column.range and self._column.range[0] >= 1000:
            is_fine = found % 1 > 0
        if is_fine.any() and np.nanmax(np.abs(found)) < 1000:
            row = int(is_fine.argmax())
            raise self._refusal(
                row,
                f"in training, {self._column.thousands!r} separated thousands, so {found[row]:g} "
                f"may mean {1000 * found[row]:.0f}. For a file, say which with --decimal. In "
                "Python, give the file's path, or read the column as text.",
            )

    def _in_the_same_unit(self, found: Array, *, has_sign: bool) -> Array:
        """45% is 45 if training had such signs, but training may have had 0.45 for it."""
        if has_sign == self._column.percent or not self._column.range:
            return found
        row, largest = int(np.nanargmax(np.abs(found))), float(np.nanmax(np.abs(found)))
        if self._column.percent and 0 < largest <= 1 < self._largest_in_training:
            raise self._refusal(
                row,
                f"training had percent signs, so {found[row]:g} could mean {found[row]:g}% or "
                f"{100 * found[row]:g}%. Write the column with percent signs.",
            )
        room = 1.25 * self._largest_in_training
        if has_sign and largest / 100 <= room < largest / 10:
            self._converter.assumptions.append(f"percentages in {self._name!r} taken as fractions")
            return found / 100
        if has_sign and largest and self._largest_in_training <= 1:
            raise self._refusal(
                row,
                f"training had no percent signs, so {found[row]:g}% could mean {found[row]:g} or "
                f"{found[row] / 100:g}. Write the column without them, as in training.",
            )
        return found
