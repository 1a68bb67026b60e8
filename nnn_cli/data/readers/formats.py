"""Choosing the reader for a file, and reading it whole."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from nnn_cli.data import limits
from nnn_cli.data.readers import text
from nnn_cli.data.readers.arff import ArffFile
from nnn_cli.data.readers.delimited import DelimitedFile
from nnn_cli.data.readers.frame import FrameFile, Source
from nnn_cli.data.readers.libsvm import LibsvmFile
from nnn_cli.data.readers.parquet import ParquetFile
from nnn_cli.data.readers.xlsx import XlsxFile
from nnn_cli.data.table import Sheet, TableFile, Texts, concatenated
from nnn_cli.decoding import encoding_of
from nnn_cli.errors import InputError
from nnn_cli.options import FileFormat, Reading

_BY_MAGIC: dict[bytes, FileFormat] = {b"PK\x03\x04": "xlsx", b"PAR1": "parquet"}
_STREAM_SAMPLE_BYTES = 2**24  # that tell the encoding of a file too large for memory
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_BY_SUFFIX: dict[str, FileFormat] = {".arff": "arff", ".libsvm": "libsvm", ".svm": "libsvm"}
_SPARSE_LINE = re.compile(r"([^\s,;:]+|\d+(,\d+)+)(\s+(\d+|qid):[^\s,;:]+)+\s*")


def _text_format(path: Path, encoding: str) -> FileFormat:
    if known := _BY_SUFFIX.get(Path(path.name.lower().removesuffix(".gz")).suffix):
        return known
    with text.open_lines(path, encoding) as lines:
        stripped = (line.strip() for line in lines)
        head = list(islice((line for line in stripped if line and line[0] not in "%#"), 20))
    if not head:
        return "delimited"
    if head[0].lower().startswith(("@relation", "@attribute")):
        return "arff"
    sparse = [bool(_SPARSE_LINE.fullmatch(line.partition("#")[0])) for line in head]
    first_fits = sparse[0] or re.fullmatch(r"[+-]?\d+", head[0])
    return "libsvm" if first_fits and 2 * sum(sparse) >= len(head) else "delimited"


def open_table(
    path: Source, reading: Reading, expected: Sequence[str] = (), *, bounded: bool = True
) -> TableFile:
    """The format is told from the content, unless `reading` names it.

    `expected` are column names that would prove a first row to be a header. Without `bounded`,
    a file that is read in batches may have any size.
    """
    if not isinstance(path, Path):
        return FrameFile(path)
    if path.is_dir():
        return ParquetFile(path)
    with text.open_bytes(path) as content:
        magic = content.read(4)
    if magic == _OLD_EXCEL:
        raise InputError(f"{path} is an old or locked Excel file. Save it as .xlsx or as CSV.")
    kind = reading.format or _BY_MAGIC.get(magic)
    if bounded or kind == "xlsx":
        text.check_size(path)
    expected = [*expected, *reading.target]
    if kind == "xlsx":
        return XlsxFile(path, reading, expected)
    if kind == "parquet":
        return ParquetFile(path)
    with text.open_bytes(path) as content:
        n_bytes = -1 if bounded else _STREAM_SAMPLE_BYTES
        encoding = reading.encoding or encoding_of(content.read(n_bytes))
    file: TableFile
    match kind or _text_format(path, encoding):
        case "arff":
            file = ArffFile(path, encoding, reading)
        case "libsvm":
            file = LibsvmFile(path, encoding)
        case _:
            file = DelimitedFile(path, encoding, reading, expected)
    if not encoding.startswith("utf-8"):
        name = "Windows-1252" if encoding == "cp1252" else encoding.replace("_", "-").upper()
        file.assumptions.append(f"encoded as {name}")
    return file


def _all_rows(batches: Iterable[Sheet]) -> list[Sheet]:
    parts, n_rows = [], 0
    for part in batches:
        parts.append(part)
        n_rows += len(part.lines)
        limits.check_shape(part.file.path, n_rows, len(part.columns))
    return parts


def read_table(
    file: TableFile,
    as_text: Collection[str] = (),
    keep: Callable[[Iterable[Sheet]], list[Sheet]] = _all_rows,
) -> Sheet:
    """The rows that `keep` takes from the file's batches, as one table."""
    parts = keep(file.batches(as_text))
    if not parts:
        raise InputError(f"{file.path} has no rows of data. Check that it is the right file.")
    if isinstance(file, DelimitedFile):
        misread = {name for name in file.names if _needs_its_text(name, parts)}
        if misread:
            parts.clear()
            parts = keep(file.batches({*as_text, *misread}))
    return concatenated(parts)


def _needs_its_text(name: str, parts: list[Sheet]) -> bool:
    """Whether a column was parsed as numbers, but has words further down or no number at all."""
    columns = [part.columns[name] for part in parts]
    parsed = [column for column in columns if not isinstance(column, Texts)]
    if not parsed:
        return False
    return len(parsed) < len(columns) or all(np.isnan(column).all() for column in parsed)
