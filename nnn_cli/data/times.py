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

_DAY_AND_MONTH = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|\d\d)(?!\d)")
_HAS_YEAR = re.compile(r"\d{4}|\d{1,2}\W+\w+\W+\d\d(?!\d)|[a-z]{3}\W+\d{1,2}\W+\d\d", re.I)
_NAME_OF_A_TIME = re.compile(r"(^|[\W_])(date|timestamp|time|year|day)($|[\W_])", re.I)
_CURE = "Write dates as 2024-12-31."
_LOOKED_AT = 100  # rows, to see whether a column is in order


def _seconds(texts: list[str], *, day_first: bool) -> Array:
    """NaN for a text that is no date. One without a time zone is taken as UTC."""
    order = r"\2/\1/\3" if day_first else r"\1/\2/\3"
    dates = []
    for text in texts:
        short = _DAY_AND_MONTH.match(text)
        if short and int(short[2 if day_first else 1]) > 12:  # pandas would swap the two
            text = ""
        elif short:
            text = _DAY_AND_MONTH.sub(order, text, count=1)
        dates.append(text if _HAS_YEAR.search(text) else None)
    with warnings.catch_warnings(action="ignore"):
        moments = pd.to_datetime(dates, format="mixed", utc=True, errors="coerce")
    return np.asarray((moments - pd.Timestamp(0, unit="s", tz="UTC")) / np.timedelta64(1, "s"))


def ranks_of(moments: Array) -> Array:
    return np.unique(moments, return_inverse=True)[1].astype(np.int32)


def _dates(table: Sheet, name: str, column: Texts) -> Array:
    def cell(among: Array) -> str:
        row = column.first_row(among)
        return f"{table.where(row, name)}: {column.values[column.codes[row]][:40]!r}"

    both = [_seconds(column.values, day_first=first) for first in (True, False)]
    readings = [seconds for seconds in both if not np.isnan(seconds).any()]
    if not readings:
        unread = min(map(np.isnan, both), key=np.count_nonzero)
        raise InputError(f"{cell(unread)} is no date in the form of the others. {_CURE}")
    if (ranks_of(readings[0]) != ranks_of(readings[-1])).any():
        raise InputError(
            f"{cell(both[0] != both[1])} may have its day or its month first, and the order of "
            f"the rows depends on that. {_CURE}"
        )
    return np.append(readings[0], np.nan)[column.codes]


def read_times(converter: Converter, name: str) -> Array:
    """Each row's rank in time. Equal times have equal ranks."""
    table, texts = converter.table, converter.texts(name)
    texts = texts.mapped([None if is_missing(text) else text for text in texts.values])
    is_dated = any(_DAY_AND_MONTH.match(t) or not looks_numeric(t) for t in texts.values)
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
    return any(_is_in_order(_seconds(texts, day_first=first)) for first in (True, False))
