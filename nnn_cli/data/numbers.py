"""Numbers as people write them: with a decimal point or comma, and thousands separators."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from nnn_cli.arrays import Array

MISSING = frozenset({"", "?"})
# These mean missing only among numbers; in a nominal column they are values.
NOT_AVAILABLE = frozenset({"na", "n/a", "nan", "null", "#n/a", "<na>"})
NOT_A_NUMBER = MISSING | NOT_AVAILABLE | {"none", ".", "-", "–", "—"}
LEADING_ZERO = re.compile(r"0[0-9]")
_PLAIN = re.compile(r"[0-9eE+\-.\n]*")
_PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]*|,[0-9]{1,2})?([eE][+-]?[0-9]{1,3})?")
_SURELY_POINT = re.compile(r"\.(?!\d{3}$)|^[+-]?(?:0|\d{4,})?\.", re.MULTILINE)
_UNIT = re.compile(r"^([+-]?)[$€£¥] ?|[ ]?[$€£¥%]$")
_SPELLING = str.maketrans({"−": "-", "\xa0": " ", "\u202f": " ", "\u2009": " ", "’": "'"})


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    in_threes = rf"[1-9]\d{{0,2}}(?:[{thousands} ']\d{{3}})+"
    in_lakhs = rf"[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"
    digits = rf"(?:\d+|{in_threes}|{in_lakhs})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[+-]?(?:{digits})(?:[eE][+-]?\d+)?", re.ASCII)


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def is_missing(text: str) -> bool:
    return text.casefold() in NOT_A_NUMBER


def number(text: str, decimal: str) -> float | None:
    """NaN for a missing mark; None for anything else that is no number."""
    if is_missing(text):
        return np.nan
    text = _UNIT.sub(r"\1", text.translate(_SPELLING))
    if _PATTERNS[decimal].fullmatch(text):
        return float(re.sub(rf"[^\deE+\-{decimal}]", "", text).replace(",", "."))
    return np.inf if text.casefold().lstrip("+-") in ("inf", "infinity") else None


def looks_numeric(text: str) -> bool:
    if _PATTERNS["."].fullmatch(text):
        return True
    return not is_missing(text) and any(number(text, mark) is not None for mark in ".,")


def is_plain(text: str) -> bool:
    """Whether it is a number with no unit and no thousands separator."""
    return bool(_PLAIN_NUMBER.fullmatch(text))


def exactly(plain: str) -> Decimal:
    return Decimal(plain.replace(",", "."))


def has_fractions(values: Array) -> bool:
    return bool((values > np.floor(values)).any())


def spelt(value: object) -> str:
    """A value as text, with a whole number written without its .0."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return str(value)


@dataclass(frozen=True)
class Parsed:
    numbers: Array
    words: Array  # marks the texts that are neither numbers nor missing


def parse(texts: list[str], decimal: str) -> Parsed:
    whole = "\n".join(texts)
    if _PLAIN.fullmatch(whole) and (decimal == "." or "." not in whole):
        try:
            return Parsed(np.array(texts, dtype=np.float64), np.zeros(len(texts), bool))
        except ValueError:
            pass
    found = [number(text, decimal) for text in texts]
    return Parsed(np.array(found, np.float64), np.array([x is None for x in found], bool))


def readings(texts: list[str]) -> dict[str, Parsed]:
    """The column under each decimal mark that suits it best; "" if the mark makes no odds."""
    point, whole = parse(texts, "."), "\n".join(text for text in texts if text != ".")
    if "." not in whole and "," not in whole:
        return {"": point}
    if "," not in whole and not point.words.any() and _SURELY_POINT.search(whole):
        return {".": point}
    comma = parse(texts, ",")
    if point.words.sum() != comma.words.sum():
        return {".": point} if point.words.sum() < comma.words.sum() else {",": comma}
    if np.array_equal(point.numbers, comma.numbers, equal_nan=True):
        return {"": point}
    return {".": point, ",": comma}


def marks_shown(columns: Iterable[list[str]]) -> set[str]:
    """The decimal marks of those columns that are numeric under only one."""
    shown = set()
    for texts in columns:
        if not all(looks_numeric(text) or is_missing(text) for text in texts[:20]):
            continue  # without the time that a long column of words would take
        (mark, parsed), *others = readings(texts).items()
        if mark and not others and not parsed.words.any():
            shown.add(mark)
    return shown
