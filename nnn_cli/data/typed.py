"""Deciding whether a column of text is numeric or nominal, and converting it."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data import limits, numbers
from nnn_cli.data.dataset import Reading
from nnn_cli.data.sheet import Cells, Sheet
from nnn_cli.errors import InputError, some


def natural_order(texts: Sequence[str]) -> list[str]:
    """Sorted as text, but with whole numbers first and by size."""
    return sorted(texts, key=lambda text: (0, len(text), text) if text.isdigit() else (1, 0, text))


class Typer:
    """Converts the columns of one sheet, which share their decimal mark."""

    def __init__(self, sheet: Sheet, reading: Reading) -> None:
        self.sheet, self.reading = sheet, reading
        self.warnings: list[str] = []
        self.marks: set[str] = set()  # the decimal marks that were used

    def without_missing(self, cells: Cells) -> Cells:
        marks = {*self.reading.missing, *(numbers.MISSING if cells.declared is None else ())}
        whole = [mark for mark in self.reading.missing if mark.lstrip("-").isdigit()]
        # A missing 999 is also 999.0, but not 999.000, which may be thousands.
        marks |= {f"{m}{point}{'0' * n}" for m in whole for point in ".," for n in (1, 2, 4, 5, 6)}
        if marks.isdisjoint(cells.values):
            return cells
        return cells.mapped([None if text in marks else text for text in cells.values])

    @cached_property
    def usual_mark(self) -> str | None:
        """The decimal mark of the file's unambiguous columns, if they agree."""
        shown = set()
        for cells in self.sheet.columns:
            found = numbers.readings(self.without_missing(cells).values)
            if len(found) == 1:
                shown |= {mark for mark, parsed in found.items() if not parsed.words.any()} - {""}
        return shown.pop() if len(shown) == 1 else None

    def with_decimal_points(self) -> Sheet:
        """The sheet respelt if it has decimal commas, so that it can join one that has not."""

        def respelt(cells: Cells) -> Cells:
            parsed = numbers.parse(cells.values, ",")
            pairs = zip(cells.values, parsed.numbers.tolist(), strict=True)
            texts = [repr(x) if x == x and not text.isdigit() else text for text, x in pairs]
            return cells if parsed.words.any() else cells.mapped(texts)

        if self.usual_mark != ",":
            return self.sheet
        return replace(self.sheet, columns=[respelt(cells) for cells in self.sheet.columns])

    def _likelier_mark(self, cells: Cells) -> str | None:
        """For a column such as 1.234 or 1,234. Any reading as thousands is warned of."""
        separator, mark = self.sheet.layout.separator, self.usual_mark
        used = "," if any("," in text for text in cells.values) else "."
        if (used == "." and separator not in (";", "\t")) or (
            used == "," == separator and not mark
        ):
            mark = "."
        elif used == "." and separator == "\t":
            mark = mark or "."
        if mark and used != mark:
            self.warnings.append(
                f"In column {cells.name!r}, {used!r} is read as a thousands separator. "
                f"If it is the decimal mark, pass --decimal {used}"
            )
        return mark

    def _parse(self, cells: Cells) -> numbers.Parsed:
        if self.reading.decimal or cells.numeric:
            return numbers.parse(
                cells.values, "." if cells.numeric else self.reading.decimal or "."
            )
        found = numbers.readings(cells.values)
        mark = next(iter(found)) if len(found) == 1 else self._likelier_mark(cells)
        if mark is None:
            differ = ~np.isclose(found["."].numbers, found[","].numbers, equal_nan=True)
            row = cells.first_row(differ)
            raise InputError(
                f"{self.sheet.where(row, cells)}: {cells.values[cells.codes[row]]!r} can be read "
                "with a decimal mark or a thousands separator. Pass --decimal . or --decimal ,"
            )
        if not found[mark].words.any():
            self.marks |= {mark} - {""}
        return found[mark]

    def _stray(self, cells: Cells, among: Array, cure: str) -> InputError:
        row = cells.first_row(among)
        text = cells.values[cells.codes[row]]
        return InputError(f"{self.sheet.where(row, cells)}: {text[:40]!r} {cure}")

    def numeric(self, cells: Cells, parsed: numbers.Parsed | None = None) -> Array:
        cells = self.without_missing(cells)
        parsed = parsed or self._parse(cells)
        if (wrong := parsed.words | np.isinf(parsed.numbers)).any():
            raise self._stray(
                cells,
                wrong,
                "is no finite number, but the column is numeric. Mend the cell, name it with "
                "--missing, or pass the column to --nominal.",
            )
        return np.append(parsed.numbers, np.nan)[cells.codes]

    def nominal(self, cells: Cells) -> pd.Categorical:
        cells = self.without_missing(cells)
        if cells.declared is not None:
            order = [text for text in cells.declared if text not in self.reading.missing]
            allowed = set(order)
            if (wrong := np.array([text not in allowed for text in cells.values])).any():
                cure = f"is not among its declared values ({some(order)}). Mend one of them."
                raise self._stray(cells, wrong, cure)
        else:
            if not all(map(str.isascii, cells.values)):
                cells = cells.mapped([unicodedata.normalize("NFC", text) for text in cells.values])
            order = natural_order(cells.values)
        places = {text: place for place, text in enumerate(order)}
        codes = np.array([*(places[text] for text in cells.values), -1])[cells.codes]
        return pd.Categorical.from_codes(codes, order)

    def inferred(self, cells: Cells, *, nominal: bool) -> Array | pd.Categorical:
        cells = self.without_missing(cells)
        if not nominal and cells.numeric is not False:
            parsed = self._parse(cells)
            if cells.numeric or self._is_numeric(cells, parsed):
                return self.numeric(cells, parsed)
        if len(cells.values) > limits.DISTINCT_VALUES:
            raise InputError(
                f"{self.sheet.layout.source}: column {cells.name!r} has {len(cells.values):,} "
                f"distinct values; the limit is {limits.DISTINCT_VALUES:,}. Pass it to --drop."
            )
        return self.nominal(cells)

    def _is_numeric(self, cells: Cells, parsed: numbers.Parsed) -> bool:
        counts, found = cells.counts, ~np.isnan(parsed.numbers)
        n_words, n_numbers = counts[parsed.words].sum(), counts[found].sum()
        if not n_words:
            return bool(n_numbers) or not cells.values
        if n_words <= n_numbers / 9 or (n_words <= n_numbers and found.sum() > n_numbers / 2):
            return True  # stray words, which `numeric` reports
        if n_numbers >= n_words / 4:  # a scale such as 2, 3, 4, 5more
            row = cells.first_row(parsed.words)
            self.warnings.append(
                f"Column {cells.name!r} mixes numbers with words such as "
                f"{cells.values[cells.codes[row]][:40]!r} (line {self.sheet.lines[row]}), so it is "
                "nominal. If the word means missing, name it with --missing."
            )
        return False
