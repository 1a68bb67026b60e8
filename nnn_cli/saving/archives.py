"""The limit on what a saved model unpacks to, through every archive inside it."""

import io
import zipfile
from collections.abc import Iterable

from nnn_cli.data import limits

_ZIP = b"PK\x03\x04"
_DEEPEST = 3  # the model's own, skops's, and that of a sparse matrix


class TooLarge(Exception):
    pass


def unpacked_size(
    archive: zipfile.ZipFile, names: Iterable[str] | None = None, depth: int = 1
) -> int:
    """Of these members, or of all. One that is named twice counts twice."""
    members = archive.infolist() if names is None else [archive.getinfo(name) for name in names]
    size = sum(member.file_size for member in members)
    for member in members:
        if size > limits.UNPACKED_BYTES or depth > _DEEPEST:
            raise TooLarge
        with archive.open(member) as content:
            is_archive = content.read(len(_ZIP)) == _ZIP or member.filename.endswith(".skops")
        if is_archive:
            inner = zipfile.ZipFile(io.BytesIO(archive.read(member)))
            size += unpacked_size(inner, depth=depth + 1) - member.file_size
    if size > limits.UNPACKED_BYTES:
        raise TooLarge
    return size
