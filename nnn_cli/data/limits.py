"""Limits on users' data, all set above real use."""

from nnn_cli.errors import InputError

FILE_BYTES = 2**30
UNPACKED_BYTES = 2**30
PRINTED_TABLE_BYTES = 2**19
LINE_CHARACTERS = 2**23
COLUMNS = 20_000
CELLS = 200_000_000
SUBGROUPS = 100
CLASSES = 1_000
DISTINCT_VALUES = 65_000
CELL_CHARACTERS = 2**17  # the limit of the standard library's CSV reader
BATCH_CELLS = 500_000  # about as many are parsed at a time


def check_bytes(source: object, size: int, *, unpacked: bool = False) -> None:
    limit, verb = (UNPACKED_BYTES, "unpacks to") if unpacked else (FILE_BYTES, "is")
    if size > limit:
        raise InputError(
            f"{source} {verb} more than {limit / 2**20:,.0f} MiB, the limit for a table in "
            "memory. Use fewer rows, or `nnn train --stream`."
        )


def check_shape(source: object, n_rows: int, n_columns: int) -> None:
    if n_columns > COLUMNS:
        raise InputError(
            f"{source} has {n_columns:,} columns; the limit is {COLUMNS:,}. Select fewer."
        )
    if n_rows * n_columns > CELLS:
        raise InputError(
            f"{source} has more than {CELLS:,} cells, the limit for a table in memory. "
            "Use fewer rows, or `nnn train --stream`."
        )
