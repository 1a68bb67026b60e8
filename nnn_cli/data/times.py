"""The column that `--time` names: numbers, an ordered categorical, or dates in one format."""

import re
import shlex
from collections.abc import Iterable

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.data import time_formats
from nnn_cli.data.column_types import Converter
from nnn_cli.data.numbers import is_missing, looks_numeric
from nnn_cli.data.table import Texts
from nnn_cli.data.time_formats import ISO
from nnn_cli.errors import InputError

_HALF_A_CENTURY = 50 * 366 * 86_400  # seconds
_SHORTEST_PACKED_DATE = 5  # characters; shorter numbers without a leading zero are counts or years


def ranks_of(moments: Array) -> Array:
    return np.unique(moments, return_inverse=True)[1].astype(np.int32)


def _same_order(one: Array, other: Array) -> bool:
    return bool((ranks_of(one) == ranks_of(other)).all())


def _hides_century(form: str, moments: Array) -> bool:
    """`strptime` takes 68 as 2068, and 69 as 1969."""
    return "%y" in form and bool(np.ptp(moments) > _HALF_A_CENTURY)


def _options(forms: Iterable[str]) -> str:
    return " or ".join(f"--time-format {shlex.quote(form)}" for form in forms)


class _TimeColumn:
    """Its methods give a moment for each distinct text."""

    def __init__(self, converter: Converter, name: str) -> None:
        self._converter, self._name = converter, name
        texts = converter.texts(name)
        self.cells = texts.mapped([None if is_missing(text) else text for text in texts.values])

    def _refusal(self, problem: str, among: Array | None = None) -> InputError:
        cells = self.cells
        row = cells.first_row(np.ones(len(cells.values), bool) if among is None else among)
        where = self._converter.table.where(row, self._name)
        return InputError(f"{where}: {cells.values[cells.codes[row]][:40]!r} {problem}")

    def _century_refusal(self) -> InputError:
        return self._refusal(
            "has a year of two digits, and the column does not say in which century each lies. "
            "Write the years in full."
        )

    def by_format(self, form: str) -> Array:
        try:
            moments = time_formats.seconds(self.cells.values, form)
        except (ValueError, re.error) as error:
            raise InputError(f"--time-format {form!r} is no format of strptime: {error}") from None
        if (unread := np.isnan(moments)).any():
            others = _options(time_formats.readings(self.cells.values))
            cure = f"Pass {others}." if others else "Mend the cell or the format."
            raise self._refusal(f"is not in the format {form!r}. {cure}", unread)
        if _hides_century(form, moments):
            raise self._century_refusal()
        return moments

    def as_numbers(self) -> Array:
        """Unless they could be dates, such as 011521 or 2020.2, that lie in another order."""
        texts, by_row = self.cells.values, self._converter.numeric(self._name)
        numbers = np.empty(len(texts))
        numbers[self.cells.codes] = by_row
        could_be_dates = any(
            len(text) >= _SHORTEST_PACKED_DATE or re.match(r"0\d", text) for text in texts
        )
        found = time_formats.readings(texts) if could_be_dates else {}
        others = [form for form, moments in found.items() if not _same_order(moments, numbers)]
        # Of two such readings, 20210115 is in ISO 8601's form.
        if others and not ("%Y%m%d" in found and all(len(text) == 8 for text in texts)):
            raise self._refusal(
                "may be a date, and the rows may then be in another order than as numbers. Pass "
                f"{_options(found)}, or --numeric {shlex.quote(self._name)} if it is a number."
            )
        return numbers

    def as_dates(self) -> Array:
        texts = self.cells.values
        in_iso = time_formats.seconds(texts, ISO)
        if not (is_other := np.isnan(in_iso)).any():
            return in_iso
        found = time_formats.readings(texts)
        if not found and not is_other.all():
            raise self._refusal(
                f"is not written as {texts[is_other.argmin()][:40]!r} is. If a spreadsheet typed "
                "some cells as dates and left the rest as text, it may have swapped day and month. "
                "Write all dates as 2024-12-31.",
                is_other,
            )
        if not found:
            raise self._refusal(
                "is in no format that nnn finds for the whole column. Give one with --time-format, "
                "as for strptime, or write all dates as 2024-12-31."
            )
        if not (sound := {f: v for f, v in found.items() if not _hides_century(f, v)}):
            raise self._century_refusal()
        form, moments = next(iter(sound.items()))
        if not all(_same_order(moments, other) for other in sound.values()):
            raise self._refusal(
                "can be read in several ways, which order the rows differently. "
                f"Pass {_options(sound)}."
            )
        if form not in time_formats.guessed(texts):
            raise self._refusal(f"is not in ISO 8601. Pass {_options(sound)}.")
        return moments


def read_times(converter: Converter, name: str, *, is_numeric: bool = False) -> Array:
    """Each row's rank in time. Equal times have equal ranks."""
    column, table = _TimeColumn(converter, name), converter.table
    cells: Texts = column.cells
    if (gaps := cells.codes < 0).any():
        raise InputError(
            f"{table.where(int(gaps.argmax()), name)}: the time is missing, in {gaps.sum():,} of "
            f"{len(gaps):,} rows. Fill it in, or delete such rows."
        )
    if is_numeric:
        return ranks_of(converter.numeric(name))
    if form := converter.reading.time_format:
        moments = column.by_format(form)
    elif order := table.file.orders.get(name):
        moments = np.array([order.index(text) for text in cells.values])
    elif all(map(looks_numeric, cells.values)):
        moments = column.as_numbers()
    else:
        moments = column.as_dates()
    return ranks_of(moments[cells.codes])
