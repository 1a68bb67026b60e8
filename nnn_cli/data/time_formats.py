"""The `strptime` formats that could read a column of dates, and reading it by one of them."""

import calendar
import re
import warnings
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from nnn_cli.arrays import Array

ISO = "ISO8601"
_ORDERS = ("dmY", "mdY", "Ymd", "dmy", "mdy", "ymd", "mY", "Ym", "my", "ym", "GV", "VG")
_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AP]M)?(?=$|[ Z+-])", re.IGNORECASE)
_OFFSET = re.compile(r"([+-]\d\d:?\d\d|Z)$")
_MONTHS = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:]])
_FIELD = re.compile(rf"\d+|{_MONTHS}", re.IGNORECASE)
_LONGEST = 60  # characters of a date
_LAST_DAY = pd.Timestamp(2000, 12, 31)


def _weeks(texts: Sequence[str], form: str) -> Array:
    """Each by its last day, since the first days of a week 0 lie in the year before."""
    if "%V" in form:
        return seconds([f"{text} 7" for text in texts], f"{form.replace('%Y', '%G')} %u")
    return seconds([f"{text} {0 if '%W' in form else 6}" for text in texts], f"{form} %w")


def seconds(texts: Sequence[str], form: str) -> Array:
    """Since 1970, or NaN for a text that is not in that form. One without a zone is in UTC."""
    if form != ISO and not form.startswith(("%Y", "%G")):
        width = len(_LAST_DAY.strftime(form))  # a spreadsheet drops the leading zeros of 011521
        texts = [text.zfill(width) if text.isdigit() else text for text in texts]
    directives = set(re.findall("%(.)", form))
    if directives & set("VWU") and not directives & set("aAuw"):  # a week needs a day
        return _weeks(texts, form)
    with warnings.catch_warnings(action="ignore"):
        moments = pd.to_datetime(list(texts), format=form, utc=True, errors="coerce")
    return np.asarray((moments - pd.Timestamp(0, unit="s", tz="UTC")) / np.timedelta64(1, "s"))


def guessed(texts: Sequence[str]) -> list[str]:
    """pandas's own guesses, from a few cells, since May is both a full name and a short one."""
    with warnings.catch_warnings(action="ignore"):
        found = [
            guess_datetime_format(text[:_LONGEST], dayfirst)
            for text in texts[:: len(texts) // 5 + 1]
            for dayfirst in (False, True)
        ]
    # Nobody writes a year, a day and then a month.
    return [form for form in dict.fromkeys(found) if form and not re.match("%Y.?%d", form)]


def _clock_format(clock: re.Match[str]) -> str:
    hour, half = ("%I", clock[3][:-2] + "%p") if clock[3] else ("%H", "")
    seconds = ":%S" if clock[1] else ""
    fraction = ".%f" if clock[2] else ""
    return f"{hour}:%M{seconds}{fraction}{half}"


def _shapes(text: str) -> Iterator[str]:
    """The text with a day, a month and a year, in each usual order, in place of its fields."""
    text = text[:_LONGEST].replace("%", "%%")
    if _CLOCK.search(text):
        text = _CLOCK.sub(_clock_format, _OFFSET.sub("%z", text), 1)
    fields, (first, *gaps) = _FIELD.findall(text), _FIELD.split(text)
    for order in _ORDERS:
        directives = [f"%{letter}" for letter in order]
        if len(fields) == 1 and fields[0].isdigit() and order != "VG":
            directives = ["".join(directives)]
        if len(directives) == len(fields):
            for place, field in enumerate(fields):
                if not field.isdigit() and directives[place] == "%m":
                    directives[place] = "%b" if len(field) == 3 else "%B"
            yield first + "".join(map("".join, zip(directives, gaps, strict=True)))


def readings(texts: Sequence[str]) -> dict[str, Array]:
    """By each format that reads all of these distinct texts, the likeliest first."""
    few, found = texts[:: len(texts) // 20 + 1], {}
    shapes = [shape for text in (texts[0], texts[-1]) for shape in _shapes(text)]
    for form in dict.fromkeys([*guessed(texts), *shapes]):
        try:
            if not np.isnan(seconds(few, form)).any():
                found[form] = seconds(texts, form)
        except (ValueError, re.error):  # the text made no format
            continue
    return {form: moments for form, moments in found.items() if not np.isnan(moments).any()}
