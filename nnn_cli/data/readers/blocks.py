"""Parsing a block of delimited lines with pandas, and telling whether that can be trusted.

pandas cannot tell a short row from missing cells, or 0389 from 389, and it skips blank lines
without saying where they were.
"""

import io
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data import limits, numbers
from nnn_cli.data.table import Cells, Texts

_NO_DECIMAL_MARK = "\x01"
# Before 3.1, pandas may misread a decimal's last bit unless it is asked. Later it warns if it is.
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
EXACT_DECIMALS = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


@dataclass
class BlockParser:
    """Columns are known by their place. Those that are not in `text_places` should be numbers."""

    separator: str
    quote: str
    escape: str | None
    decimal: str | None  # None leaves numbers with any mark unparsed
    width: int
    header: list[str]
    is_padded: bool  # whether blanks follow the separators
    gaps: set[str]  # the texts that mean missing among numbers
    text_places: set[int]
    word_places: set[int]  # text that pandas should see as such, which is quicker than telling it

    def parse(self, content: bytes) -> list[Cells | None]:
        """A column is None if it should be numbers but is not."""
        quote = self.quote.encode()
        words = self.word_places.copy()
        frame = pd.read_csv(
            io.BytesIO(content),
            sep=r"\s+" if self.separator == " " else self.separator,
            quotechar=self.quote,
            escapechar=self.escape,
            decimal=self.decimal or _NO_DECIMAL_MARK,
            header=None,
            skipinitialspace=self.is_padded or (quote in content and b" " + quote in content),
            dtype=dict.fromkeys(self.text_places - words, object),
            keep_default_na=False,
            na_values=dict.fromkeys(set(range(self.width)) - self.text_places, self.gaps),
            low_memory=False,
            **EXACT_DECIMALS,
        )
        if mistaken := {p for p, dtype in enumerate(frame.dtypes) if p in words and dtype != "str"}:
            self.word_places = self.word_places - mistaken
            return self.parse(content)
        columns: list[Cells | None] = []
        for place, column in frame.items():
            if place in self.text_places or (place >= self.width and column.dtype == "str"):
                columns.append(Texts.of(column).trimmed())
            elif column.dtype.kind in "iuf":
                columns.append(column.to_numpy(np.float64))
            else:
                columns.append(None)
        return columns

    def parse_regular(self, content: bytes) -> list[Cells] | None:
        """The columns, if each line is a whole row of data and no leading zero is lost."""
        try:
            parsed = self.parse(content)
        except ValueError:
            return None
        columns = [column for column in parsed if column is not None]
        if len(columns) < max(len(parsed), self.width):
            return None
        texts = {p: column for p, column in enumerate(columns) if isinstance(column, Texts)}
        is_regular = (
            n_rows(columns) == _count(content, "\n") + 1
            and all(_is_blank(trailing).all() for trailing in columns[self.width :])
            and not self._lacks_cells(content, columns)
            and not self._may_repeat_header(texts)
            and not any(map(_has_long_cell, texts.values()))
            and self._n_leading_zeros(content) <= sum(map(_n_leading_zeros_kept, texts.values()))
        )
        return columns[: self.width] if is_regular else None

    def _lacks_cells(self, content: bytes, columns: list[Cells]) -> bool:
        """Whether a row is short or blank."""
        if not _is_blank(columns[self.width - 1]).any():
            return False
        if np.all([_is_blank(column) for column in columns], axis=0).any():
            return True
        if self.separator == " ":
            n_words = len(content.split())
            return self.quote.encode() in content or n_words != n_rows(columns) * len(columns)
        n_separators = _count(content, self.separator)
        for column in columns:
            if isinstance(column, Texts):
                quoted = [text.count(self.separator) for text in column.values]
                n_separators -= int(column.counts @ quoted)
        return n_separators != n_rows(columns) * (len(columns) - 1)

    def _may_repeat_header(self, texts: dict[int, Texts]) -> bool:
        named = [(name.strip(), texts[p]) for p, name in enumerate(self.header) if p in texts]
        return bool(named) and all(not name or name in column.values for name, column in named)

    def _n_leading_zeros(self, content: bytes) -> int:
        """At least as many as the cells that start with a zero and another digit."""
        codes = np.frombuffer(content, np.uint8)
        zeros = np.flatnonzero(codes[:-1] == ord("0"))
        starts = zeros[codes[zeros + 1] - ord("0") < 10]
        is_border = _marking(f"{self.separator}\t\n")
        is_padding = _marking(f"{self.quote} ") & ~is_border
        found = 0
        while len(starts):  # step back over blanks and quotes
            before = codes[starts - 1]
            found += int(np.count_nonzero(is_border[before] | (starts == 0)))
            starts = starts[is_padding[before] & (starts > 0)] - 1
        return found


def n_rows(columns: list[Cells]) -> int:
    first = columns[0]
    return len(first.codes if isinstance(first, Texts) else first)


def _marking(characters: str) -> Array:
    """For each byte, whether it is one of these."""
    return np.isin(np.arange(256), list(characters.encode()))


def _count(content: bytes, character: str) -> int:
    return int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord(character)))


def _is_blank(column: Cells) -> Array:
    return column.codes < 0 if isinstance(column, Texts) else np.isnan(column)


def _has_long_cell(column: Texts) -> bool:
    return max(map(len, column.values), default=0) > limits.CELL_CHARACTERS


def _n_leading_zeros_kept(column: Texts) -> int:
    padded = [place for place, text in enumerate(column.values) if numbers.LEADING_ZERO.match(text)]
    return int(column.counts[padded].sum()) if padded else 0
