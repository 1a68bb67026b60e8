"""Numbers as people write them: with a decimal point or comma, and thousands separators."""

import re
from dataclasses import dataclass

import numpy as np

from nnn_cli.arrays import Array

MISSING = frozenset({"", "?"})
# These mean missing only among numbers; in a nominal column they are values.
_NOT_A_NUMBER = MISSING | {"na", "n/a", "nan", "null", "none", "#n/a", "<na>", ".", "-", "–", "—"}
_PLAIN = re.compile(r"[0-9eE+\-.\n]*")
_SURELY_POINT = re.compile(r"\.(?!\d{3}$)|^[+-]?(?:0|\d{4,})?\.", re.MULTILINE)
_UNIT = re.compile(r"^([+-]?)[$€£¥] ?|[ ]?[$€£¥%]$")
_SPELLING = str.maketrans({"−": "-", "\xa0": " ", "\u202f": " ", "\u2009": " ", "’": "'"})
_PATTERNS = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{other} ']\d{{3}})+|[1-9]\d?(?:{re.escape(other)}\d\d)+"
        rf"[{other}]\d{{3}})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}


def is_missing(text: str) -> bool:
    return text.casefold() in _NOT_A_NUMBER


def number(text: str, decimal: str) -> float | None:
    """NaN for a missing mark; None for anything else that is no number."""
    if is_missing(text):
        return np.nan
    text = _UNIT.sub(r"\1", text.translate(_SPELLING))
    if _PATTERNS[decimal].fullmatch(text):
        return float(re.sub(rf"[^\deE+\-{decimal}]", "", text).replace(",", "."))
    return np.inf if text.casefold().lstrip("+-") in ("inf", "infinity") else None


def looks_numeric(text: str) -> bool:
    return not is_missing(text) and any(number(text, mark) is not None for mark in ".,")


@dataclass(frozen=True)
class Parsed:
    numbers: Array
    words: Array  # marks the texts that are neither numbers nor missing


def parse(texts: list[str], decimal: str) -> Parsed:
    if _PLAIN.fullmatch(whole := "\n".join(texts)) and (decimal == "." or "." not in whole):
        try:
            return Parsed(np.array(texts, dtype=np.float64), np.zeros(len(texts), bool))
        except ValueError:
            pass
    found = [number(text, decimal) for text in texts]
    return Parsed(np.array(found, np.float64), np.array([x is None for x in found], bool))


def readings(texts: list[str]) -> dict[str, Parsed]:
    """The column under each decimal mark that suits it best; "" if the mark makes no odds."""
    point, whole = parse(texts, "."), "\n".join(texts)
    if "." not in whole and "," not in whole:
        return {"": point}
    if "," not in whole and not point.words.any() and _SURELY_POINT.search(whole):
        return {".": point} if any("." in text and text != "." for text in texts) else {"": point}
    comma = parse(texts, ",")
    if point.words.sum() != comma.words.sum():
        return {".": point} if point.words.sum() < comma.words.sum() else {",": comma}
    if np.array_equal(point.numbers, comma.numbers, equal_nan=True):
        return {"": point}
    return {".": point, ",": comma}
