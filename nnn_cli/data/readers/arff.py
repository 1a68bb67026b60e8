"""Weka's ARFF, dense and sparse."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from nnn_cli.data import limits
from nnn_cli.data.sheet import Layout, Row, heading
from nnn_cli.errors import InputError

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_TOKEN = re.compile(rf"""\s*+({_QUOTED}|[{{}},]|%.*|[^\s'"{{}},%][^\s{{}},%]*+|\S)""")
_NEEDS_TOKENS = re.compile(r"""['"{}%]""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_DATE_FIELDS = {
    **{"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d"},
    **{"d": "%d", "HH": "%H", "H": "%H", "hh": "%I", "h": "%I", "mm": "%M", "ss": "%S"},
    **{"SSS": "%f", "a": "%p", "EEE": "%a", "Z": "%z", "X": "%z", "XXX": "%z", "z": "%Z"},
}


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
        if found[1] is None and found[0] not in _DATE_FIELDS:
            raise _Fault(f"the date field {found[0]!r} is unknown. Declare the attribute a string")
        return found[1] if found[1] is not None else _DATE_FIELDS[found[0]]

    return re.sub(r"'([^']*)'|([A-Za-z])\2*", field, pattern.replace("%", "%%"))


class _Parser:
    def __init__(self, source: str) -> None:
        self.layout = Layout(source, [])
        self.dates: dict[int, str] = {}
        self.omitted: list[str | None] = []  # what a sparse row means by leaving a cell out
        self.weighted = False

    def declare(self, tokens: list[str]) -> None:
        if len(tokens) < 2:
            raise _Fault("@attribute needs a name and a type")
        name, kind, columns = _unquoted(tokens[0]), tokens[1].lower(), self.layout.columns
        limits.check_shape(self.layout.source, 0, len(columns) + 1)
        if kind == "{":
            if tokens[-1] != "}":
                raise _Fault(f"the values of {name!r} have no closing brace. Add it")
            items = _items(tokens[2:-1])
            items = items if len(items) > 1 else [[token] for token in items[0]]
            values = [" ".join(map(_unquoted, item)).strip() for item in items if item]
            columns.append(heading(name, False, list(dict.fromkeys(values))))
            self.omitted.append(values[0] if values else None)
        elif kind.startswith(("numeric", "real", "integer")):
            columns.append(heading(name, True))
            self.omitted.append("0")
        elif kind in ("date", "string"):
            if kind == "date":
                pattern = _value(tokens[2:]) or "yyyy-MM-dd'T'HH:mm:ss"
                self.dates[len(columns)] = _date_format(pattern)
            columns.append(heading(name, kind == "date"))
            self.omitted.append(None)
            taken = "seconds since 1970" if kind == "date" else "nominal"
            self.layout.assumptions.append(f"{kind} attribute {name!r} taken as {taken}")
        else:
            raise _Fault(
                f"{name!r} has the type {tokens[1]!r}. Use numeric, string, date or {{values}}, "
                "and quote a name that has spaces"
            )

    def row(self, line: str) -> list[str | None]:
        width = len(self.omitted)
        cells: list[str | None]
        if _NEEDS_TOKENS.search(line) or line.count(",") != width - 1:
            cells = self._careful_row(line)
        else:
            cells = [None if (text := cell.strip()) in "?" else text for cell in line.split(",")]
        for place, pattern in self.dates.items() if cells else ():
            if (text_date := cells[place]) is not None:
                try:
                    moment = datetime.strptime(text_date, pattern)
                except (ValueError, re.error):
                    raise _Fault(
                        f"column {self.layout.columns[place].name!r} holds {text_date!r}, which "
                        "does not fit its date format. Mend one of them"
                    ) from None
                cells[place] = repr(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
        return cells

    def _careful_row(self, line: str) -> list[str | None]:
        tokens, width = _tokens(line), len(self.omitted)
        if not tokens:
            return []
        if len(tokens) > 3 and (tokens[-3], tokens[-1]) == ("{", "}"):
            if tokens[-2] not in ("1", "1.0") and not self.weighted:
                self.weighted = True
                self.layout.warnings.append("Its row weights are ignored: every row counts once.")
            del tokens[-4 if tokens[-4] == "," else -3 :]
        if tokens[:1] == ["{"] and tokens[-1] == "}":
            cells = self.omitted.copy()
            for index, *value in filter(None, _items(tokens[1:-1])):
                if not (re.fullmatch("[0-9]{1,9}", index) and int(index) < width and value):
                    raise _Fault(f"{index!r} should be an index from 0 to {width - 1} and a value")
                cells[int(index)] = _value(value)
            return cells
        items = _items(tokens)
        if len(items) == width + 1 and not items[-1]:
            items.pop()
        if len(items) == 1:  # blanks may separate values too
            items = [[token] for token in items[0]]
        if len(items) != width:
            raise _Fault(f"{len(items)} values where {width} attributes are declared. Mend the row")
        return [_value(item) for item in items]


def read(source: str, lines: Iterator[str]) -> tuple[Layout, Iterator[Row]]:
    parser, numbered = _Parser(source), enumerate(lines, 1)

    def rows() -> Iterator[Row]:
        for number, line in numbered:
            try:
                if line.strip() and (cells := parser.row(line)):
                    yield number, cells
            except _Fault as fault:
                raise InputError(f"{source}, line {number}: {fault}.") from None

    for number, line in numbered:
        word = "".join(line.lower().split("%")[0].split()[:1])
        try:
            if word == "@attribute":
                parser.declare(_tokens(line)[1:])
            elif word == "@data":
                names = [column.name for column in parser.layout.columns]
                if not names or len(set(names)) < len(names):
                    raise _Fault("@data needs attributes above it, each with a name of its own")
                return parser.layout, rows()
            elif word and word != "@relation":
                raise _Fault("expected @relation, @attribute or @data. Start a comment with %")
        except _Fault as fault:
            raise InputError(f"{source}, line {number}: {fault}.") from None
    raise InputError(f"{source} has no @data line. Check that the ARFF file is complete.")
