"""Choosing the reader for a file."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from nnn_cli.data.dataset import Format, Reading
from nnn_cli.data.readers import arff, binary, delimited, libsvm, text
from nnn_cli.data.sheet import Layout, Row
from nnn_cli.errors import InputError

_BY_MAGIC: dict[bytes, Format] = {b"PK\x03\x04": "xlsx", b"PAR1": "parquet"}
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_BY_SUFFIX: dict[str, Format] = {".arff": "arff", ".libsvm": "libsvm", ".svm": "libsvm"}
_SPARSE_LINE = re.compile(r"[^\s,;:]+(\s+(\d+|qid):[^\s,;:]+)+\s*")


def _text_format(path: Path, head: list[str]) -> Format:
    if known := _BY_SUFFIX.get(Path(path.name.lower().removesuffix(".gz")).suffix):
        return known
    lines = [line.strip() for line in head if line.strip()[:1] not in "%#"][:20]
    if lines and lines[0].lower().startswith(("@relation", "@attribute")):
        return "arff"
    sparse = [bool(_SPARSE_LINE.fullmatch(line.partition("#")[0])) for line in lines]
    first_fits = bool(lines) and (sparse[0] or re.fullmatch(r"[+-]?\d+", lines[0]))
    return "libsvm" if first_fits and 2 * sum(sparse) >= len(lines) else "delimited"


def open_rows(
    path: Path, reading: Reading, expected: Sequence[str] = (), *, bounded: bool = True
) -> tuple[Layout, Iterator[Row]]:
    """A file's layout and rows. The format is told from its content, unless `reading` names it."""
    source, names = str(path), [*expected, *reading.target]
    with text.open_bytes(path) as file:
        magic = file.read(4)
    if magic == _OLD_EXCEL:
        raise InputError(f"{source} is an old or locked Excel file. Save it as .xlsx or as CSV.")
    kind = reading.format or _BY_MAGIC.get(magic)
    if kind == "xlsx":
        return binary.read_xlsx(source, b"".join(text.pieces(path)), reading, names)
    if kind == "parquet":
        return binary.read_parquet(source, b"".join(text.pieces(path)))
    encoding = text.find_encoding(path, bounded=bounded)
    lines = text.lines(path, encoding)
    head = list(islice(lines, 500))
    kind, lines = kind or _text_format(path, head), chain(head, lines)
    if kind == "delimited":
        layout, rows = delimited.read(source, lines, reading, names)
    else:
        layout, rows = (arff if kind == "arff" else libsvm).read(source, lines)
    if encoding != "utf-8-sig":
        name = "Windows-1252" if encoding == "cp1252" else encoding.upper()
        layout.assumptions.append(f"encoded as {name}")
    return layout, rows
