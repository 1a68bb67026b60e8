"""LIBSVM's sparse `label index:value` lines."""

import io
import re
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from nnn_cli.arrays import Array
from nnn_cli.data import limits
from nnn_cli.data.readers.blocks import EXACT_DECIMALS
from nnn_cli.data.readers.text import open_lines
from nnn_cli.data.table import Sheet, TableFile, Texts
from nnn_cli.errors import InputError

_NUMBER = r"[+-]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][+-]?+[0-9]++)?+"
_WHOLE = re.compile(r"[+-]?[0-9]{1,18}(\.0*)?")
_ITEMS = re.compile(rf"(?:[0-9]{{1,15}}+:(?:{_NUMBER}|(?i:nan|na|\?))(?:[ \t]++|$))*+")


def _pairs(items: list[str]) -> tuple[Array, Array]:
    """The indices and the values of all the lines."""
    text = "\n".join(items).lower().replace(" ", "\n").replace("\t", "\n")
    if not text.strip():
        return np.empty(0), np.empty(0)
    pairs = pd.read_csv(
        io.StringIO(text),
        sep=":",
        header=None,
        dtype=float,
        na_values=["?", "na"],
        **EXACT_DECIMALS,
    )
    return pairs[0].to_numpy(), pairs[1].to_numpy()


class LibsvmFile(TableFile):
    """Columns are named x1, x2, ... by their index, and the label is `class`."""

    def __init__(self, path: Path, encoding: str) -> None:
        super().__init__(path)
        self.sparse = True
        lines, labels, items = [], [], []
        with open_lines(path, encoding) as file:
            for number, line in enumerate(file.read(-1).split("\n"), 1):
                if text := line.partition("#")[0].strip():
                    label, listed = self._split(text, number)
                    lines.append(number)
                    labels.append(label)
                    items.append(listed)
        self._lines, self._labels = np.array(lines), np.array(labels, dtype=object)
        indices, self._values = _pairs(items)
        lowest, highest = int(indices.min(initial=1)), int(indices.max(initial=0))
        limits.check_shape(path, len(lines), highest + 1)
        self.names = [*(f"x{index}" for index in range(lowest, highest + 1)), "class"]
        self._places = indices.astype(np.intp) - lowest
        self._rows = np.repeat(np.arange(len(items)), [listed.count(":") for listed in items])
        cells = np.sort(self._rows * len(self.names) + self._places)
        if len(repeated := cells[1:][np.diff(cells) == 0]):
            row, place = divmod(int(repeated[0]), len(self.names))
            raise InputError(
                f"{path}, line {lines[row]}: the index {place + lowest} is given twice. Delete one."
            )

    def _split(self, text: str, line: int) -> tuple[str | None, str]:
        """A line's label, and its items."""
        first = text.split(maxsplit=1)[0]
        label = "" if ":" in first else first
        if "," in label:
            raise InputError(
                f"{self.path}, line {line}: {label[:40]!r} is several labels, but multi-label "
                "LIBSVM files are not supported. Give each row one label."
            )
        items = text[len(label) :].strip()
        if not _ITEMS.fullmatch(items):
            items = " ".join(word for word in items.split() if not word.startswith("qid:"))
            for place, word in enumerate(items.split(), 2):
                if not _ITEMS.fullmatch(word):
                    raise InputError(
                        f"{self.path}, line {line}, column {place}: {word[:40]!r} should be "
                        "index:number."
                    )
        if _WHOLE.fullmatch(label):
            label = str(int(label.partition(".")[0]))  # +1, 1 and 1.0 are one class
        return label or None, items

    def batches(self, as_text: Collection[str]) -> Iterator[Sheet]:
        if len(self._lines):
            dense = np.zeros((len(self.names) - 1, len(self._lines)))
            dense[self._places, self._rows] = self._values
            yield self.table([*dense, Texts.of(self._labels).trimmed()], self._lines)
