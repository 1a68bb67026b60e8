"""Columns that say when: numbers, or dates as people write them."""

import re
import warnings
from contextlib import suppress

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data.column_types import Converter
from nnn_cli.data.numbers import is_missing, looks_numeric
from nnn_cli.data.table import Cells, Sheet, Texts
from nnn_cli.errors import InputError

_THREE_NUMBERS = re.compile(r"(?<![\d:])(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"\d{4}[-/. ]+\d\d?[-/. ]+\d")
_ORDERS = ("dmy", "mdy", "ymd")
# Numbers that are dates, but are not in order as numbers.
_PACKED_DATES = (
    re.compile(r"[0-3]?\d[0-3]\d(19|20)\d\d"),
    re.compile(r"(1[0-2]|0?[1-9])\.(19|20)\d\d?"),
    re.compile(r"(19|20)\d\d\.(1[0-2]|[1-9])"),
)
_IMPLAUSIBLE_SPAN = 3  # times that of another reading
_HAS_YEAR = re.compile(r"\d{4}|\d{1,2}\W+\w+\W+\d\d(?!\d)|[a-z]{3}\W+\d{1,2}\W+\d\d", re.I)
_NAME_OF_A_TIME = re.compile(r"(^|[\W_])(date|timestamp|time|year|day)($|[\W_])", re.I)
_CURE = "Write dates as 2024-12-31."
_LOOKED_AT = 100  # rows, to see whether a column is in order


def _month_first(text: str, order: str) -> str | None:
    """Left to itself, pandas would choose the order cell by cell."""
    if _YEAR_FIRST.search(text) or not (found := _THREE_NUMBERS.search(text)):
        return text if _HAS_YEAR.search(text) else None
    parts = dict(zip(order, found.groups(), strict=True))
    if int(parts["m"]) > 12 or int(parts["d"]) > 31 or len(parts["y"]) < 2:
        return None
    return text.replace(found[0], "{m}/{d}/{y}".format(**parts), 1)


def _seconds(texts: list[str], order: str) -> Array:
    """NaN for a text that is no date. One without a time zone is taken as UTC."""
    dates = [_month_first(text, order) for text in texts]
    with warnings.catch_warnings(action="ignore"):
        moments = pd.to_datetime(dates, format="mixed", utc=True, errors="coerce")
    return np.asarray((moments - pd.Timestamp(0, unit="s", tz="UTC")) / np.timedelta64(1, "s"))


def ranks_of(moments: Array) -> Array:
    return np.unique(moments, return_inverse=True)[1].astype(np.int32)


def _dates(table: Sheet, name: str, column: Texts) -> Array:
    def cell(among: Array) -> str:
        row = column.first_row(among)
        return f"{table.where(row, name)}: {column.values[column.codes[row]][:40]!r}"

    orders = _ORDERS if any(map(_THREE_NUMBERS.search, column.values)) else _ORDERS[:1]
    tried = {order: _seconds(column.values, order) for order in orders}
    readings = {order: found for order, found in tried.items() if not np.isnan(found).any()}
    if not readings:
        unread = min(map(np.isnan, tried.values()), key=np.count_nonzero)
        raise InputError(f"{cell(unread)} is no date in the form of the others. {_CURE}")
    if "ymd" in readings:  # days that are taken for years of two digits span decades
        widest = _IMPLAUSIBLE_SPAN * min(map(np.ptp, readings.values()))
        readings = {order: found for order, found in readings.items() if np.ptp(found) <= widest}
    first, *others = readings.values()
    for other in others:
        if (ranks_of(first) != ranks_of(other)).any():
            raise InputError(
                f"{cell(first != other)} may have its day or its month first, or its year, and "
                f"the order of the rows depends on that. {_CURE}"
            )
    return np.append(first, np.nan)[column.codes]


def _check_not_packed(table: Sheet, name: str, texts: list[str]) -> None:
    whole, month_year, year_month = (all(map(form.fullmatch, texts)) for form in _PACKED_DATES)
    if whole or month_year or (year_month and max(map(len, texts)) > len("2024.9")):
        raise InputError(
            f"{table.file.path}: {name!r} seems to hold dates, as in {texts[0]!r}, which are not "
            f"in order as numbers. {_CURE}"
        )


def read_times(converter: Converter, name: str) -> Array:
    """Each row's rank in time. Equal times have equal ranks."""
    table, texts = converter.table, converter.texts(name)
    texts = texts.mapped([None if is_missing(text) else text for text in texts.values])
    is_dated = any(_THREE_NUMBERS.search(t) or not looks_numeric(t) for t in texts.values)
    if texts.values and not is_dated:
        _check_not_packed(table, name, texts.values)
    moments = _dates(table, name, texts) if is_dated else converter.numeric(name)
    if (gaps := np.isnan(moments)).any():
        raise InputError(
            f"{table.where(int(gaps.argmax()), name)}: the time is missing, in {gaps.sum():,} of "
            f"{len(gaps):,} rows. Fill it in, or delete such rows."
        )
    return ranks_of(moments)


def _is_in_order(moments: Array) -> bool:
    steps = np.diff(moments)
    return bool(np.count_nonzero(steps) and ((steps >= 0).all() or (steps <= 0).all()))


def is_ordered_time(name: str, column: Cells) -> bool:
    """Whether it holds dates, or numbers under a name such as `year`, in order."""
    if not isinstance(column, Texts):
        return bool(_NAME_OF_A_TIME.search(name)) and _is_in_order(column[~np.isnan(column)])
    codes = column.codes[column.codes >= 0]
    texts = [column.values[code] for code in codes[:: len(codes) // _LOOKED_AT + 1]]
    with suppress(ValueError):
        return is_ordered_time(name, np.array(texts, float))
    if not _HAS_YEAR.search(texts[0]):
        return False
    return any(_is_in_order(_seconds(texts, order)) for order in _ORDERS)
