"""LIBSVM's sparse `label index:value` lines."""

import re
from collections.abc import Iterator

from nnn_cli.data import limits
from nnn_cli.data.sheet import Layout, Row, heading
from nnn_cli.errors import InputError

_ITEM = re.compile(r"([0-9]{1,18}):(\S+)")


def read(source: str, lines: Iterator[str]) -> tuple[Layout, Iterator[Row]]:
    """Columns are named x1, x2, ... by their index, and the label is `class`."""
    entries, lowest, highest = [], 1, 0
    for number, line in enumerate(lines, 1):
        if not (words := line.partition("#")[0].split()):
            continue
        cells: dict[int, str] = {}
        label = None if ":" in words[0] else words.pop(0)
        for place, word in enumerate(words, 2):
            if word.startswith("qid:"):
                continue
            if not (item := _ITEM.fullmatch(word)) or int(item[1]) in cells:
                raise InputError(
                    f"{source}, line {number}, column {place}: {word[:40]!r} should be "
                    "index:value, with each index once a line."
                )
            cells[int(item[1])] = item[2]
        lowest, highest = min([lowest, *cells]), max([highest, *cells])
        if label and re.fullmatch(r"[+-]?[0-9]{1,18}(\.0*)?", label):
            label = str(int(label.partition(".")[0]))  # +1, 1 and 1.0 are one class
        entries.append((number, label, cells))
        limits.check_shape(source, len(entries), highest + 1)
    indices = range(lowest, highest + 1)
    columns = [*(heading(f"x{index}", True) for index in indices), heading("class", False)]
    rows = (
        (number, [*(cells.get(index, "0") for index in indices), label])
        for number, label, cells in entries
    )
    return Layout(source, columns, sparse=True), rows
