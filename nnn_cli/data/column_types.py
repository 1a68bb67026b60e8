"""Deciding whether a column is numeric or nominal, and converting it."""

import re
import shlex
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import compress, pairwise

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data import numbers
from nnn_cli.data.dataset import Notation
from nnn_cli.data.table import Cells, Sheet, Texts, as_texts
from nnn_cli.errors import InputError
from nnn_cli.options import Reading

_WHOLE = re.compile(r"[+-]?(?:(?:0|[1-9][0-9]*)(?:\.0+|,0)?|[0-9]\.[0-9]+e\+[0-9]{2})")
_FRACTION = re.compile(r"[+-]?[0-9]*[.,][0-9]*[1-9][0-9]*")
_MARKED_AMOUNT = re.compile(r"[(<>≤≥~]? ?[\d.,]+[)+-]?")  # such as (0.4) or <5
_LIMIT = re.compile(r"^[<>≤≥]=? ?(?=[+-]?[.,]?\d)")  # as a laboratory writes <0.5
_TICKED = re.compile(r"\d\d?(,\d\d?)*")  # as a survey lists the boxes that were ticked
_MOST_STEPS_OF_A_SCALE = 10
_MOST_HEADERS = 5
_FEW_WORDS = 1 / 10  # of a column's cells; so few are strays, unless they are codes
_FEWEST_CODES = 1 / 50  # of its cells; fewer varied words are typing mistakes
_NOTABLE_NUMBERS = 1 / 5  # of a nominal column's cells; so many get a warning
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?", re.ASCII)


def natural_order(texts: Iterable[str]) -> list[str]:
    """Sorted as text, but with whole numbers first and by size."""
    return sorted(texts, key=lambda text: (0, len(text), text) if text.isdigit() else (1, 0, text))


def one_spelling(texts: Sequence[str], known: Sequence[str] = ()) -> list[str]:
    """Each text as its value is first spelt, among `known` or else among the texts.

    True and TRUE are one value. So are 1, +1 and 1.0, unless the column has fractions: among
    diagnosis codes such as 250.1, 250 and 250.0 differ.
    """
    texts = [unicodedata.normalize("NFC", text) for text in texts]
    has_fractions = any(map(_FRACTION.fullmatch, known or texts))

    def value(text: str) -> str | Decimal:
        if not has_fractions and _WHOLE.fullmatch(text):
            return Decimal(text.replace(",", "."))
        return text.lower() if text.lower() in ("true", "false") else text

    first: dict[str | Decimal, str] = {}
    for text in (*known, *texts):
        first.setdefault(value(text), text)
    exact = set(known)
    return [text if text in exact else first[value(text)] for text in texts]


def _seconds(texts: list[str]) -> Array | None:
    """Since 1970, if the texts are ISO 8601 dates. One without a time zone is taken as UTC."""
    if not all(_ISO_DATE.fullmatch(text) or numbers.is_missing(text) for text in texts):
        return None
    dates = [None if numbers.is_missing(text) else text for text in texts]
    try:
        moments = pd.to_datetime(dates, format="ISO8601", utc=True)
    except ValueError:
        return None
    seconds = np.asarray((moments - pd.Timestamp(0, unit="s", tz="UTC")) / np.timedelta64(1, "s"))
    return seconds if any(dates) else None


def _zero_padded_code(texts: list[str]) -> str | None:
    """A text such as 0389, if its zero seems to matter."""
    padded = [t for t in texts if numbers.LEADING_ZERO.match(t) and numbers.looks_numeric(t)]
    if not padded:
        return None
    amounts = [text for text in texts if numbers.looks_numeric(text)]
    all_digits = all(map(str.isdigit, amounts))
    has_twin = not {text.lstrip("0") for text in padded}.isdisjoint(texts)
    return padded[0] if all_digits or has_twin else None


def _has_number(column: Cells, row: int) -> bool:
    if not isinstance(column, Texts):
        return True
    return column.codes[row] >= 0 and numbers.looks_numeric(column.values[column.codes[row]])


def _without_limits(column: Texts) -> list[str]:
    return [_LIMIT.sub("", text) for text in column.values]


def _could_be_ticked_boxes(text: str) -> bool:
    return bool(_TICKED.fullmatch(text)) and all(
        0 < int(one) < int(other) for one, other in pairwise(text.split(","))
    )


def _are_strays(column: Texts, parsed: numbers.Parsed) -> bool:
    """Whether a column's words are faults among measurements, rather than values like the rest."""
    is_number = ~np.isnan(parsed.numbers)
    n_words, n_numbers = column.counts[parsed.words].sum(), column.counts[is_number].sum()
    share = n_words / (n_words + n_numbers)
    codes = [w for w in compress(column.values, parsed.words) if not _MARKED_AMOUNT.fullmatch(w)]
    words_vary = len(codes) > 2 and len(codes) > n_words / 4  # as ticket numbers do
    if share <= _FEW_WORDS:
        among_codes = share >= _FEWEST_CODES and not numbers.has_fractions(parsed.numbers)
        return not (words_vary and among_codes)
    numbers_seldom_repeat = is_number.sum() > n_numbers / 2  # unlike the scale 2, 3, 4, 5more
    return bool(n_words <= n_numbers and numbers_seldom_repeat and not words_vary)


class Converter:
    """Converts the columns of one table, which share their decimal mark."""

    def __init__(self, table: Sheet, reading: Reading) -> None:
        self.table, self.reading = table, reading
        self.assumptions: list[str] = []
        self.warnings: list[str] = []
        self.dated: set[str] = set()  # the columns whose dates became numbers
        self.notations: dict[str, Notation] = {}
        self._missing_texts = set(reading.missing)
        for mark in reading.missing:
            if mark.lstrip("-").isdigit():  # 999 is also 999.0, but 999.000 may be thousands
                zeros = ["0", "00", "0000", "00000", "000000"]
                self._missing_texts |= {f"{mark}{point}{end}" for point in ".," for end in zeros}
        self._missing_numbers = numbers.parse(reading.missing, table.file.decimal or ".").numbers

    def texts(self, name: str) -> Texts:
        """The column as it is written, with the user's marks for missing applied."""
        return as_texts(self.table.column(name)).without(self._missing_texts)

    @cached_property
    def _marks_shown(self) -> dict[str, set[str]]:
        """For each decimal mark, the columns that are numeric under it alone."""
        shown: dict[str, set[str]] = {".": set(), ",": set()}
        for name, column in self.table.columns.items():
            if isinstance(column, Texts):
                for mark in numbers.marks_shown([self.texts(name).values]):
                    shown[mark].add(name)
            elif self.table.file.decimal and numbers.has_fractions(column):
                shown[self.table.file.decimal].add(name)
        return shown

    @property
    def decimal(self) -> str | None:
        """The mark of the table's unambiguous columns, if they agree."""
        if self.reading.decimal:
            return self.reading.decimal
        shown = [mark for mark, names in self._marks_shown.items() if names]
        return shown[0] if len(shown) == 1 else None

    def _likelier_mark(self, name: str, column: Texts) -> str | None:
        """For a column such as 1.234 or 1,234. Any reading as thousands is warned of."""
        separator, mark = self.table.file.separator, self.decimal
        used = "," if any("," in text for text in column.values) else "."
        if used == "." and separator not in (";", "\t"):
            mark = "."
        elif (used, separator) == (".", "\t"):
            mark = mark or "."
        if mark and used != mark:
            self.warnings.append(
                f"In column {name!r}, {used!r} is read as a thousands separator. "
                f"If it is the decimal mark, pass --decimal {used}"
            )
        return mark

    def is_numbers_or_dates(self, name: str) -> bool:
        if not isinstance(self.table.column(name), Texts):
            return True
        texts = self.texts(name).values
        return _seconds(texts) is not None or not numbers.parse(texts, ".").words.any()

    def _parse(self, name: str, column: Texts, mark: str | None = None) -> numbers.Parsed:
        if column.kind == "numeric":
            return numbers.parse(column.values, ".")
        if (seconds := _seconds(column.values)) is not None:
            self.dated.add(name)
            self.assumptions.append(f"dates in {name!r} taken as seconds since 1970")
            return numbers.Parsed(seconds, np.zeros(len(seconds), bool))
        mark, parsed = self._reading(name, column, mark or self.reading.decimal)
        written = "".join(compress(column.values, ~np.isnan(parsed.numbers)))
        self.notations[name] = Notation(percent="%" in written, thousands=None, limits=False)
        if mark == "," and "." in written:
            self.notations[name]["thousands"] = "."
        elif mark == "." and "," in written:
            self.notations[name]["thousands"] = ","
        return parsed

    def _reading(self, name: str, column: Texts, mark: str | None) -> tuple[str, numbers.Parsed]:
        """The decimal mark, which is "" if it makes no odds, and the column under it."""
        if mark:
            return mark, numbers.parse(column.values, mark)
        found = numbers.readings(column.values)
        mark = next(iter(found)) if len(found) == 1 else self._likelier_mark(name, column)
        if mark is None:
            differ = ~np.isclose(found["."].numbers, found[","].numbers, equal_nan=True)
            row = column.first_row(differ)
            raise InputError(
                f"{self.table.where(row, name)}: {column.values[column.codes[row]]!r} can be read "
                "with a decimal mark or a thousands separator. Pass --decimal . or --decimal ,"
            )
        return mark, found[mark]

    def _not_a_number(self, name: str, row: int, text: str) -> InputError:
        cure = "Mend the cell, name it with --missing, or pass the column to --nominal."
        table = self.table
        rows = range(min(len(table.lines), _MOST_HEADERS))
        first = next((r for r in rows if any(_has_number(c, r) for c in table.columns.values())), 0)
        if row < first and table.file.headed:
            cure += f" If this line is a second header, pass --skip {table.lines[first - 1] - 1}."
        return InputError(
            f"{self.table.where(row, name)}: {text[:40]!r} is no finite number, but the column is "
            f"numeric. {cure}"
        )

    def _numbers(self, name: str, column: Texts, parsed: numbers.Parsed) -> Array:
        if (wrong := parsed.words | np.isinf(parsed.numbers)).any():
            row = column.first_row(wrong)
            raise self._not_a_number(name, row, column.values[column.codes[row]])
        return np.append(parsed.numbers, np.nan)[column.codes]

    def numeric(self, name: str, *, mark: str | None = None, limits: bool = False) -> Array:
        """`mark` is the decimal mark, if it is known. With `limits`, <0.5 is taken as 0.5."""
        column = self.table.column(name)
        if isinstance(column, Texts):
            column = self.texts(name)
            limit = next(filter(_LIMIT.match, column.values), None) if limits else None
            if limit:
                self.assumptions.append(f"cells such as {limit[:40]!r} in {name!r} taken as limits")
                column = column.mapped(_without_limits(column))
            parsed = self._parse(name, column, mark)
            if limit and name in self.notations:
                self.notations[name]["limits"] = True
            return self._numbers(name, column, parsed)
        if self.reading.missing:
            column = np.where(np.isin(column, self._missing_numbers), np.nan, column)
        if (infinite := np.isinf(column)).any():
            row = int(infinite.argmax())
            raise self._not_a_number(name, row, str(column[row]))
        return column

    def categorical(self, name: str, column: Texts, known: Sequence[str] = ()) -> pd.Categorical:
        """`known` are a fitted model's values, whose spelling is kept."""
        if column.declared is None:
            if column.kind == "nominal" and not known:  # stored as text, so each spelling is meant
                known = self._training_values(column)
            respelt = one_spelling(column.values, known)
            for old, new in zip(column.values, respelt, strict=True):
                if old != new and old.isascii():
                    self.assumptions.append(f"{old!r} taken as {new!r} in {name!r}")
                    break
            column = column.mapped(respelt)
            order = natural_order(column.values)
        else:
            order = [text for text in column.declared if text not in self._missing_texts]
        places = {text: place for place, text in enumerate(order)}
        codes = np.array([*(places[text] for text in column.values), -1], np.int32)
        return pd.Categorical.from_codes(codes[column.codes], order, validate=False)

    def _training_values(self, column: Texts) -> list[str]:
        if self.table.test_start is None:
            return column.values
        return column.select(np.arange(self.table.test_start)).values

    def nominal(self, name: str, known: Sequence[str] = ()) -> pd.Categorical:
        return self.categorical(name, self.texts(name), known)

    def inferred(self, name: str) -> Array | pd.Categorical:
        if not isinstance(self.table.column(name), Texts):
            return self.numeric(name)
        column = self.texts(name)
        if column.kind == "nominal" and (column.declared or _seconds(column.values) is None):
            is_numbers = column.values and all(map(numbers.looks_numeric, column.values))
            if is_numbers and column.declared is None:
                self._warn_of_codes(name, "holds numbers that are stored as text")
            return self.categorical(name, column)
        if column.kind is None and (code := _zero_padded_code(self._training_values(column))):
            self._warn_of_codes(name, f"has leading zeros, as in {code[:40]!r}")
            return self.categorical(name, column)
        parsed = self._parse(name, column)
        has_numbers = not np.isnan(parsed.numbers).all()
        if column.kind == "numeric" or not column.values:
            return self._numbers(name, column, parsed)
        self._check_for_limits(name, column, parsed)
        self._check_for_ticked_boxes(name, column)
        if has_numbers and (not parsed.words.any() or _are_strays(column, parsed)):
            if padded := next(filter(numbers.LEADING_ZERO.match, column.values), None):
                self.warnings.append(
                    f"Column {name!r} is numeric, though {padded[:40]!r} has a leading zero. "
                    "If it holds codes, pass it to --nominal."
                )
            return self._numbers(name, column, parsed)
        self._warn_of_mixture(name, column, parsed)
        return self.categorical(name, column)

    def _check_for_limits(self, name: str, column: Texts, parsed: numbers.Parsed) -> None:
        """Among measurements, that is. A scale such as <5, 5, 6, >6 is nominal."""
        words, amounts = compress(column.values, parsed.words), parsed.numbers[~parsed.words]
        is_measured = len(amounts) > _MOST_STEPS_OF_A_SCALE or numbers.has_fractions(amounts)
        if is_measured and parsed.words.any() and all(map(_LIMIT.match, words)):
            row, quoted = column.first_row(parsed.words), shlex.quote(name)
            raise InputError(
                f"{self.table.where(row, name)}: {column.values[column.codes[row]][:40]!r} is a "
                f"limit among measurements. Pass --numeric {quoted} to take each limit as its "
                f"value, or --nominal {quoted} to take every cell as a category."
            )

    def _check_for_ticked_boxes(self, name: str, column: Texts) -> None:
        """1,3 is a number only if the table gives no reason to doubt its decimal commas."""
        has_comma = np.array(["," in text for text in column.values])
        if self.reading.decimal or not has_comma.any():
            return
        texts = [text for text in column.values if not numbers.is_missing(text)]
        if not all(map(_could_be_ticked_boxes, texts)) or name not in self._marks_shown[","]:
            return
        points, commas = self._marks_shown.values()
        if points or (commas == {name} and self.table.file.separator == ","):
            row, quoted = column.first_row(has_comma), shlex.quote(name)
            raise InputError(
                f"{self.table.where(row, name)}: {column.values[column.codes[row]]!r} could be a "
                f"list of answers, or have a decimal comma. Pass --nominal {quoted} for the "
                f"first, or --numeric {quoted} for the second."
            )

    def _warn_of_codes(self, name: str, reason: str) -> None:
        self.warnings.append(
            f"Column {name!r} {reason}, so it is nominal. If it holds amounts, pass it to "
            "--numeric."
        )

    def _warn_of_mixture(self, name: str, column: Texts, parsed: numbers.Parsed) -> None:
        n_words = column.counts[parsed.words].sum()
        n_numbers = column.counts[~np.isnan(parsed.numbers)].sum()
        if n_words and n_numbers / (n_words + n_numbers) >= _NOTABLE_NUMBERS:
            row = column.first_row(parsed.words)
            self.warnings.append(
                f"Column {name!r} mixes numbers with words such as "
                f"{column.values[column.codes[row]][:40]!r} (line {self.table.lines[row]}), so it "
                "is nominal. If the word means missing, name it with --missing."
            )
