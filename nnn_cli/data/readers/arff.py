"""Weka's ARFF, dense and sparse, and KEEL's variant of it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.data import limits
from nnn_cli.data.readers.text import open_lines
from nnn_cli.data.table import CellRow, Kind, Sheet, TableFile, Texts, find_all
from nnn_cli.errors import InputError, some
from nnn_cli.options import Reading

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_TOKEN = re.compile(rf"""\s*+({_QUOTED}|[{{}},]|%.*|[^\s'"{{}},%][^\s{{}},%]*+|\S)""")
_NEEDS_TOKENS = re.compile(r"""['"{}%]""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
# The fields of Java's date patterns, and strptime's for them.
_DAY = {"yyyy": "%Y", "yy": "%y", "dd": "%d", "d": "%d", "EEE": "%a"}
_MONTH = {"MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m"}
_HOUR = {"HH": "%H", "H": "%H", "hh": "%I", "h": "%I", "a": "%p"}
_ZONE = {"Z": "%z", "X": "%z", "XXX": "%z", "z": "%Z"}
_DATE_FIELDS = _DAY | _MONTH | _HOUR | _ZONE | {"mm": "%M", "ss": "%S", "SSS": "%f"}
_KEEL_MISSING = "<null>"


class _Fault(Exception):
    """A mistake on the current line."""


def _tokens(line: str) -> list[str]:
    tokens: list[str] = _TOKEN.findall(line.rstrip())
    if "'" in tokens or '"' in tokens:
        raise _Fault("a quote is not closed. Close it, or escape it with a backslash")
    return tokens[:-1] if tokens and tokens[-1].startswith("%") else tokens


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), token[1:-1])


def _items(tokens: list[str]) -> list[list[str]]:
    """The runs of tokens between commas."""
    items: list[list[str]] = [[]]
    for token in tokens:
        if token == ",":
            items.append([])
        elif token in "{}":
            raise _Fault(f"a stray {token!r}. Quote the value that holds it")
        else:
            items[-1].append(token)
    return items


def _value(tokens: list[str]) -> str | None:
    return None if tokens in ([], ["?"]) else " ".join(map(_unquoted, tokens))


def _date_format(pattern: str) -> str:
    def field(found: re.Match[str]) -> str:
        if found[1] is not None:
            return found[1]
        if found[0] not in _DATE_FIELDS:
            raise _Fault(f"the date field {found[0]!r} is unknown. Declare the attribute a string")
        return _DATE_FIELDS[found[0]]

    return re.sub(r"'([^']*)'|([A-Za-z])\2*", field, pattern.replace("%", "%%"))


@dataclass(frozen=True)
class _Declaration:
    kind: Kind
    omitted: str | None = None  # what a sparse row means by leaving the cell out
    declared: list[str] | None = None
    date_format: str = ""


class ArffFile(TableFile):
    def __init__(self, path: Path, encoding: str, reading: Reading) -> None:
        super().__init__(path)
        self._encoding = encoding
        self._missing = [_KEEL_MISSING, *reading.missing]
        self._attributes: list[_Declaration] = []
        with open_lines(path, encoding) as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if self._ends_header(line):
                        self._header_lines = number
                        return
                except _Fault as fault:
                    raise InputError(f"{path}, line {number}: {fault}.") from None
        raise InputError(f"{path} has no @data line. Check that the ARFF file is complete.")

    def _ends_header(self, line: str) -> bool:
        """Take in one line of the header."""
        word = "".join(line.lower().split("%")[0].split()[:1])
        if word == "@attribute":
            tokens = self._without_weight(_tokens(line)[1:], "attribute")
            if len(tokens) < 2:
                raise _Fault("@attribute needs a name and a type")
            self.names.append(_unquoted(tokens[0]))
            self._attributes.append(self._attribute(self.names[-1], tokens[1:]))
            limits.check_shape(self.path, 0, len(self.names))
        elif word in ("@input", "@inputs", "@output", "@outputs"):
            listed = find_all(map(_unquoted, _tokens(line)[1:]), self.names)
            if word.startswith("@input"):
                rules = Reading(drop=[name for name in self.names if name not in listed])
            elif len(listed) == 1:
                rules = Reading(target=listed)
            else:
                raise _Fault("@outputs must name one of the attributes")
            self.rules = self.rules.overridden(rules)
        elif word == "@data":
            if not self.names or len(set(self.names)) < len(self.names):
                raise _Fault("@data needs attributes above it, each with a name of its own")
        elif word and word != "@relation":
            raise _Fault("expected @relation, @attribute or @data. Start a comment with %")
        return word == "@data"

    def _without_weight(self, tokens: list[str], owner: str) -> list[str]:
        """An attribute or a row may end in a weight, as in {0.5}."""
        n_before = 2 if owner == "attribute" else 1
        if len(tokens) < n_before + 3 or (tokens[-3], tokens[-1]) != ("{", "}"):
            return tokens
        warning = f"Its {owner} weights are ignored: every {owner} counts once."
        if tokens[-2] not in ("1", "1.0") and warning not in self.warnings:
            self.warnings.append(warning)
        return tokens[:-4] if tokens[-4] == "," else tokens[:-3]

    def _attribute(self, name: str, tokens: list[str]) -> _Declaration:
        kind = tokens[0].lower()
        if kind == "{":
            if tokens[-1] != "}":
                raise _Fault(f"the values of {name!r} have no closing brace. Add it")
            items = _items(tokens[1:-1])
            if len(items) == 1:  # blanks may separate values too
                items = [[token] for token in items[0]]
            values = [" ".join(map(_unquoted, item)) for item in items if item]
            return _Declaration("nominal", values[0] if values else None, [*dict.fromkeys(values)])
        if kind.startswith(("numeric", "real", "integer")):
            return _Declaration("numeric", omitted="0")
        if kind == "string":
            self.assumptions.append(f"string attribute {name!r} taken as nominal")
            return _Declaration("nominal")
        if kind == "date":
            self.assumptions.append(f"date attribute {name!r} taken as seconds since 1970")
            pattern = _value(tokens[1:]) or "yyyy-MM-dd'T'HH:mm:ss"
            return _Declaration("numeric", date_format=_date_format(pattern))
        raise _Fault(
            f"{name!r} has the type {tokens[0]!r}. Use numeric, string, date or {{values}}, "
            "and quote a name that has spaces"
        )

    def batches(self, as_text: Collection[str]) -> Iterator[Sheet]:
        for columns, lines in self.text_batches(self._rows()):
            yield self.table([self._checked(p, c, lines) for p, c in enumerate(columns)], lines)

    def _checked(self, place: int, column: Texts, lines: Array) -> Texts:
        """A column held to its declaration."""
        name, attribute = self.names[place], self._attributes[place]
        declared = set(attribute.declared or ())
        # Blanks inside quotes count only where the header tells such values apart.
        by_trimmed = {value.strip(): value for value in attribute.declared or ()}
        texts: list[str | None] = []
        for code, text in enumerate(column.values):
            if text in declared:
                texts.append(text)
            elif text in self._missing:
                texts.append(None)
            elif attribute.declared is not None:
                if text.strip() not in by_trimmed:
                    raise InputError(
                        f"{self.path}, line {lines[np.argmax(column.codes == code)]}, column "
                        f"{name!r}: {text[:40]!r} is not among its declared values "
                        f"({some(attribute.declared)}). Mend one of them."
                    )
                texts.append(by_trimmed[text.strip()])
            elif attribute.date_format:
                try:
                    moment = datetime.strptime(text, attribute.date_format)
                except (ValueError, re.error):
                    raise InputError(
                        f"{self.path}, line {lines[np.argmax(column.codes == code)]}: column "
                        f"{name!r} holds {text!r}, which does not fit its date format. "
                        "Mend one of them."
                    ) from None
                texts.append(repr(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()))
            else:
                texts.append(text.strip() if attribute.kind == "numeric" else text)
        return replace(column.mapped(texts), kind=attribute.kind, declared=attribute.declared)

    def _rows(self) -> Iterator[CellRow]:
        width = len(self.names)
        with open_lines(self.path, self._encoding) as lines:
            for number, line in islice(enumerate(lines, 1), self._header_lines, None):
                cells = [cell.strip() for cell in line.split(",")]
                if len(cells) == width and line.strip() and not _NEEDS_TOKENS.search(line):
                    yield number, [None if cell in ("", "?") else cell for cell in cells]
                    continue
                try:
                    if tokens := _tokens(line):
                        yield number, self._row(self._without_weight(tokens, "row"))
                except _Fault as fault:
                    raise InputError(f"{self.path}, line {number}: {fault}.") from None

    def _row(self, tokens: list[str]) -> list[str | None]:
        width = len(self.names)
        if tokens[:1] == ["{"] and tokens[-1] == "}":
            cells = [attribute.omitted for attribute in self._attributes]
            for index, *value in filter(None, _items(tokens[1:-1])):
                if not (re.fullmatch("[0-9]{1,9}", index) and int(index) < width and value):
                    raise _Fault(f"{index!r} should be an index from 0 to {width - 1} and a value")
                cells[int(index)] = _value(value)
            return cells
        items = _items(tokens)
        if len(items) == width + 1 and not items[-1]:
            items.pop()
        if len(items) != width:  # blanks separate values too
            items = [[token] for item in items for token in item]
        if len(items) != width:
            raise _Fault(f"{len(items)} values where {width} attributes are declared. Mend the row")
        return [_value(item) for item in items]
