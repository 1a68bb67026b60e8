"""Telling in which form a table of scores is, and opening it."""

from collections.abc import Callable
from pathlib import Path

from nnn_cli.data import limits
from nnn_cli.data.named import NamedTable, read_named
from nnn_cli.data.readers import text as text_files
from nnn_cli.data.readers.frame import Source
from nnn_cli.data.scores import latex, markdown, pasted, weka
from nnn_cli.data.scores.grid import Grid, GridFile
from nnn_cli.decoding import encoding_of
from nnn_cli.errors import InputError
from nnn_cli.options import Reading

_BINARY = (b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0")
_HEAD = 20_000  # characters that tell a pasted table from a delimited one


def _reader(text: str) -> Callable[[str], Grid] | None:
    if latex.START.search(text):
        return latex.read
    if weka.HEADING.search(text):
        return weka.read
    if markdown.RULE.search(text):
        return markdown.read
    is_delimited = any(mark in text[:_HEAD] for mark in ",;\t|")
    return pasted.read if pasted.looks_pasted(text[:_HEAD]) or not is_delimited else None


def _grid(path: Path, reading: Reading) -> Grid | None:
    """None for a spreadsheet or a delimited file."""
    with text_files.open_bytes(path) as file:
        content = file.read(limits.PRINTED_TABLE_BYTES + 1)
    if content.startswith(_BINARY):
        return None
    text = content.decode(reading.encoding or encoding_of(content), "replace").lstrip("\ufeff")
    lines = text.replace("\xa0", " ").splitlines()
    text = "\n".join([""] * reading.skip + lines[reading.skip :])
    if (read := _reader(text)) and len(content) > limits.PRINTED_TABLE_BYTES:
        raise InputError(
            f"it has over {limits.PRINTED_TABLE_BYTES // 2**10} KiB, the limit for a printed "
            "table. "
            "Keep only the table, or save it as CSV."
        )
    return read(text) if read else None


def open_scores(source: Source, reading: Reading, *, is_long: bool) -> tuple[NamedTable, str]:
    """With its caption."""
    is_told = is_long or reading.separator or reading.format or reading.comment
    if isinstance(source, Path) and not is_told and source.is_file():
        try:
            grid = _grid(source, reading)
            file = grid and GridFile(source, grid, reading.drop)
        except InputError as error:
            raise InputError(f"{source}: {error}") from None
        if grid and file:
            return NamedTable(file, reading), grid.caption
    return read_named(source, reading), ""
