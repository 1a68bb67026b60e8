"""Opening a user's file: gzip, encodings and line ends."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from nnn_cli.data import limits
from nnn_cli.errors import InputError

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """The file's content, unpacked if it is gzip."""
    try:
        with path.open("rb") as file:
            packed = file.peek(2)[:2] == b"\x1f\x8b"
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if packed else file
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(f"{path} is a damaged gzip file. Copy or download it again.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def pieces(path: Path, *, bounded: bool = True) -> Iterator[bytes]:
    with open_bytes(path) as file:
        if bounded:
            limits.check_bytes(path, path.stat().st_size)
        size = 0
        while piece := file.read(2**20):
            size += len(piece)
            if bounded:
                limits.check_bytes(path, size, unpacked=True)
            yield piece


def find_encoding(path: Path, *, bounded: bool = True) -> str:
    """Reads the whole file, so its size is checked before any of it is parsed."""
    decoder, encoding = codecs.getincrementaldecoder("utf-8")(), "utf-8-sig"
    for number, piece in enumerate(pieces(path, bounded=bounded)):
        if number == 0:
            encoding = next((name for mark, name in _MARKS if piece.startswith(mark)), encoding)
            even, odd = piece[:400:2].count(0), piece[1:400:2].count(0)
            if encoding == "utf-8-sig" and abs(even - odd) > len(piece[:400]) / 4:
                encoding = "utf-16-be" if even > odd else "utf-16-le"
        if encoding == "utf-8-sig":
            try:
                decoder.decode(piece)
            except UnicodeDecodeError:
                encoding = "cp1252"
    return "cp1252" if encoding == "utf-8-sig" and decoder.getstate()[0] else encoding


def lines(path: Path, encoding: str) -> Iterator[str]:
    """Lines that end in a newline whatever ended them in the file."""
    with open_bytes(path) as file, io.TextIOWrapper(file, encoding, newline=None) as text:
        try:
            while line := text.readline(limits.LINE_CHARACTERS):
                if "\0" in line:
                    raise UnicodeError
                if len(line) == limits.LINE_CHARACTERS:
                    raise InputError(
                        f"{path} has a line of over {limits.LINE_CHARACTERS:,} characters, "
                        "the limit. Check that it is a table."
                    )
                if line != "\x1a":  # the end-of-file mark of DOS
                    yield line
        except UnicodeError:
            raise InputError(
                f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 CSV."
            ) from None
