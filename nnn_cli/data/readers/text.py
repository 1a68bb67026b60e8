"""Opening a user's file: gzip, encodings and line ends."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from nnn_cli.data import limits
from nnn_cli.errors import InputError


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


def check_size(path: Path) -> None:
    with open_bytes(path) as file:
        limits.check_bytes(path, path.stat().st_size)
        if isinstance(file, gzip.GzipFile):
            limits.check_bytes(path, file.seek(limits.UNPACKED_BYTES + 1), unpacked=True)


class Lines:
    """A text file's lines, each ending in a newline whatever ended it in the file."""

    def __init__(self, path: Path, text: IO[str]) -> None:
        self._path, self._text = path, text
        self._started = False

    def __iter__(self) -> Iterator[str]:
        return iter(self.read, "")

    def read(self, at_least: int = 0) -> str:
        """Whole lines, of at least so many characters if the file has them; -1 takes all."""
        start = self._text.read(at_least)
        end = self._text.readline(limits.LINE_CHARACTERS)
        if len(end) == limits.LINE_CHARACTERS:
            raise InputError(
                f"{self._path} has a line of over {limits.LINE_CHARACTERS:,} characters, "
                "the limit. Check that it is a table."
            )
        text = (start + end).removesuffix("\x1a")  # the end-of-file mark of DOS
        if "\0" in text:
            raise UnicodeError
        if not self._started:
            self._started = True
            return text.removeprefix("\ufeff")
        return text


@contextmanager
def open_lines(path: Path, encoding: str) -> Iterator[Lines]:
    with open_bytes(path) as file, io.TextIOWrapper(file, encoding, newline=None) as text:
        try:
            yield Lines(path, text)
        except UnicodeError:
            raise InputError(
                f"{path} is not text in {encoding.upper()}. Name its encoding with --encoding, or "
                "save it as UTF-8 CSV."
            ) from None
